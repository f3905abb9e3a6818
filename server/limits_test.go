package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

func limitedTo(limits server.Limits) func(*server.Config) {
	return func(c *server.Config) { c.Limits = limits }
}

// addressed gives a simulated connection a network address.
type addressed struct {
	mirrorproto.Conn
	address string
}

func (a addressed) RemoteAddr() string { return a.address }

func (r *rig) acceptFrom(address string) mirrorproto.Accept {
	return func(c mirrorproto.Conn) mirrorproto.Handler { return r.server.Accept(addressed{c, address}) }
}

func (r *rig) connectFrom(address string) *raw {
	c := &raw{rig: r}
	c.conn = r.Connect(sim.Link{}, r.acceptFrom(address), func(mirrorproto.Conn) mirrorproto.Handler { return c }).Up
	r.run(time.Millisecond)
	return c
}

func (r *rig) exceeded() map[string]uint64 {
	counts := map[string]uint64{}
	for name, n := range tally.Of(r.server).LimitsByName() {
		if n > 0 {
			counts[name] = n
		}
	}
	return counts
}

func (c *raw) requireTurnedAway(why string) {
	t := c.rig.t
	t.Helper()
	require.True(t, c.closed)
	require.Len(t, c.received("Refusal"), 1)
	require.Contains(t, string(c.received("Refusal")[0].body), why)
	require.Contains(t, c.rig.log.String(), why)
}

func TestAFullServerRefusesUntilAClientLeaves(t *testing.T) {
	r := newRig(t, limitedTo(server.Limits{Connections: 2}))
	bystander, second := r.join(client.Options{}), r.connect()
	r.join(client.Options{}).requireRefused("the server is full")
	r.connectFrom("127.0.0.1:1").requireTurnedAway("the server is full")
	second.conn.Close()
	r.settle()
	r.join(client.Options{}).requireHealthy()
	bystander.requireHealthy()
	assert.Equal(t, map[string]uint64{"connections": 2}, r.exceeded())
	assert.EqualValues(t, 2, tally.Of(r.server).DropsByName()["limit"])
}

func TestAnAddressHoldsOnlyItsShare(t *testing.T) {
	r := newRig(t)
	var first *raw
	for i := range 64 {
		first = r.connectFrom(fmt.Sprintf("[2001:db8::%x]:1", i))
		require.False(t, first.closed)
	}
	r.connectFrom("[2001:db8::1:1]:1").requireTurnedAway("too many connections from this address")
	assert.False(t, r.connectFrom("[2001:db8:0:1::1]:1").closed, "another /64")
	for range 200 {
		require.False(t, r.connectFrom("127.0.0.1:1").closed)
	}
	first.conn.Close()
	r.settle()
	assert.False(t, r.connectFrom("[2001:db8::1:1]:1").closed)
	assert.Equal(t, map[string]uint64{"per_address": 1}, r.exceeded())
}

func TestChurnIsSlowedAndFillsNoLog(t *testing.T) {
	r := newRig(t, limitedTo(server.Limits{ConnectionsPerAddress: 6}))
	bystander := r.join(client.Options{})
	admitted := 0
	for range 1000 {
		c := r.connectFrom("192.0.2.1:1")
		if !c.closed {
			admitted++
		}
		c.conn.Close()
		r.run(time.Millisecond)
	}
	assert.Equal(t, 12, admitted)
	assert.Equal(t, map[string]uint64{"connect_rate": 988}, r.exceeded())
	assert.InDelta(t, 101, strings.Count(r.log.String(), "connects too often"), 1)
	assert.False(t, r.connectFrom("192.0.2.2:1").closed)
	r.run(10 * time.Second)
	assert.False(t, r.connectFrom("192.0.2.1:1").closed)
	bystander.requireHealthy()
}

func TestARoomTooManyIsCounted(t *testing.T) {
	r := newRig(t, limitedTo(server.Limits{Rooms: 1}))
	bystander := r.join(client.Options{Room: "ours"})
	r.join(client.Options{Room: "theirs"}).requireRefused("the server is full")
	assert.Equal(t, map[string]uint64{"rooms": 1}, r.exceeded())
	bystander.requireHealthy()
}

func TestAFloodDropsOnlyItsSender(t *testing.T) {
	small, large := slices.Repeat([]message{msg("Ready")}, 2500), []message{msg("Ready", make([]byte, 16000)...)}
	for _, test := range []struct {
		kind, why string
		limits    server.Limits
		batch     []message
		allowed   int // batches within one tick
	}{
		{"message_rate", "more than 1000 messages a second", server.Limits{}, small, 4},
		{"byte_rate", "more than 10000 bytes a second", server.Limits{BytesPerSecond: 10000}, large, 6},
		{"message_size", "a message of 16000 bytes: the limit is 100", server.Limits{MessageBytes: 100}, large, 0},
		{"inbox", "more than 524288 bytes in one tick", server.Limits{}, large, 32},
	} {
		t.Run(test.kind, func(t *testing.T) {
			r := newRig(t, limitedTo(test.limits))
			bystander, c := r.join(client.Options{}), r.connect()
			c.enter()
			for range test.allowed {
				c.send(test.batch...)
			}
			r.run(time.Millisecond)
			require.False(t, c.closed)
			c.exchange(test.batch...)
			c.requireTurnedAway(test.why)
			assert.Equal(t, map[string]uint64{test.kind: 1}, r.exceeded())
			bystander.requireHealthy()
		})
	}
}

func TestPingsBeforeASeatAreLimitedToo(t *testing.T) {
	r := newRig(t, limitedTo(server.Limits{MessagesPerSecond: 10}))
	c := r.connect()
	c.exchange(slices.Repeat([]message{pingMessage(r)}, 500)...)
	assert.True(t, c.closed)
	assert.Len(t, c.received("Pong"), 100)
}

func pingMessage(r *rig) message {
	var w mirrorproto.Writer
	mirrorproto.Ping{LocalTime: r.Now().Seconds()}.Encode(&w)
	return msg("Ping", w.Bytes()...)
}

func TestTooManyCastsGetAVerdictAndNoDrop(t *testing.T) {
	r := newRig(t, limitedTo(server.Limits{CastsPerSecond: 1}))
	bystander, p := r.join(client.Options{}), r.join(client.Options{})
	for range 30 {
		_, err := p.Activate("Zap", gas.Target{Entity: dummy})
		require.NoError(t, err)
	}
	r.run(time.Second)
	refused := slices.DeleteFunc(slices.Clone(p.events), func(ev gas.Event) bool { return ev.Kind != gas.Refused || ev.Reason != gas.QueueFull })
	assert.Equal(t, 10, p.count(gas.Accepted))
	assert.Len(t, refused, 20)
	assert.EqualValues(t, 900, r.world().Entity(dummy).Current("Health").Int())
	assert.Equal(t, map[string]uint64{"cast_rate": 20}, r.exceeded())
	bystander.requireHealthy()
	p.requireHealthy()
}

func TestLimitsAreChecked(t *testing.T) {
	for want, limits := range map[string]server.Limits{
		"Limits.CastsPerSecond is negative": {CastsPerSecond: -1}, "Limits.MessageBytes is over": {MessageBytes: 1 << 20},
	} {
		config := testConfig(t)
		config.Limits = limits
		_, err := server.New(config)
		require.ErrorContains(t, err, want)
	}
}
