package server_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// stage is how far a client has come.
type stage int

const (
	connected stage = iota
	plain
	greeted
	playing
)

func (c *raw) reach(s stage) {
	c.exchange([][]message{plain: {msg("Ready"), msg("AddPlayer")}, greeted: {hello}, playing: {hello, msg("AddPlayer")}}[s]...)
}

type badInput struct {
	stage stage
	batch []byte
	want  string
}

func badInputs() []badInput {
	var nan mirrorproto.Writer
	nan.Float64(math.NaN())
	list := []badInput{
		{connected, batchOf(request(1, 1, 1)), "before its hello"},
		{plain, batchOf(request(1, 1, 1)), "before its hello"},
		{connected, batchOf(msg("Hello", 1)), "the client speaks protocol 1 and the server 2, so update the client (its gasmirror Unity package"},
		{connected, batchOf(msg("Hello", 3)), "the client speaks protocol 3 and the server 2, so update the server"},
		{plain, batchOf(msg("Hello", 2, 0)), "unusable hello: the data ends too early"},
		{connected, batchOf(msg("Hello", 2, 1, 0xff)), "not UTF-8"},
		{connected, batchOf(msg("Hello", append([]byte{2, 0x80, 2}, make([]byte, 300)...)...)), "256 is outside 0 to 255"},
		{greeted, batchOf(hello), "said hello twice"},
		{greeted, batchOf(request(1, 1, 1)), "before the first snapshot"},
		{playing, batchOf(msg("Request")), "malformed request: the data ends too early"},
		{playing, batchOf(request(4, 0, 1)), "counter is not a client's"},
		{playing, batchOf(msg("Request", 4, 3, 0, zap, 0, 0)), "counter is not a client's"},
		{playing, batchOf(msg("Request", 4, 2, 0, 9, 0, 0)), "9 is outside 0 to 1"},
		{playing, batchOf(msg("Request", 4, 2, 0, zap, 0, 9)), "9 is outside 0 to 8"},
		{playing, batchOf(msg("Request", 4, 2, 0, zap, 0, 0, 0)), "left over"},
		{playing, batchOf(msg("Request", 4, 2, 0, zap, 2, 0, 0x80, 0x80, 0x40, 0, 0)), "from the origin"},
	}
	for name := range strings.FieldsSeq("Welcome Refusal Rules Clock Snapshot Changes Audit Part") {
		list = append(list, badInput{playing, batchOf(msg(name)), "is not expected now"})
	}
	for s := range playing + 1 {
		list = append(list,
			badInput{s, []byte{1, 2, 3}, "too few for a timestamp"},
			badInput{s, nan.Bytes(), "timestamp is NaN"},
			badInput{s, append(batchOf(), 200, 1, 2), "malformed batch"},
			badInput{s, batchOf(message{id: 7}), "unknown message id 7"},
			badInput{s, batchOf(msg("Spawn")), "unknown message id 34916"})
		for name := range strings.FieldsSeq("Ping Pong TimeSnapshot Command EntityState") {
			list = append(list, badInput{s, batchOf(msg(name, 1)), "malformed " + name})
		}
	}
	return list
}

func TestBadInputDropsOnlyItsSender(t *testing.T) {
	r := newRig(t)
	bystander := r.join(client.Options{})
	for _, bad := range badInputs() {
		c := r.connect()
		c.reach(bad.stage)
		r.log.Reset()
		require.NoError(t, c.conn.Send(mirrorproto.Reliable, bad.batch))
		r.run(2 * tick)
		require.True(t, c.closed, bad.want)
		assert.Contains(t, r.log.String(), bad.want)
		assert.Equal(t, 1, strings.Count(r.log.String(), "\n"), r.log.String())

		refusals := c.received("Refusal")
		if bad.stage >= greeted || namesOf(messagesOf(bad.batch)) == "Hello" {
			require.Len(t, refusals, 1, bad.want)
			assert.Contains(t, string(refusals[0].body), bad.want)
		} else {
			assert.Empty(t, refusals, "a plain client knows no refusal")
		}
	}
	bystander.requireHealthy()
	assert.Len(t, slices.Collect(bystander.View().Entities()), 3)
	assert.Equal(t, []string{"room-1"}, r.rooms(), "every seat was given back")
}

func TestARequestForAnothersEntityIsNotAllowed(t *testing.T) {
	r := newRig(t)
	victim, c := r.join(client.Options{}), r.connect()
	c.enter()
	for i, caster := range []gas.EntityID{victim.Self().ID(), dummy, 99} {
		counter := byte(i + 1)
		got := c.exchange(request(caster, counter, dummy))
		assert.Equal(t, msg("Changes", 0, byte(gas.NotAllowed)<<4|3, counter-1, 0), got[0])
	}
	assert.EqualValues(t, 1000, r.world().Entity(dummy).Current("Health").Int())
	victim.requireHealthy() // its own counter 1 is still unused
}

func TestARepeatedCounterDoesNothingTwice(t *testing.T) {
	r := newRig(t)
	c := r.connect()
	self := c.enter()
	c.exchange(request(self, 2, dummy), request(self, 2, dummy))
	c.batches = nil
	c.exchange(request(self, 2, dummy), request(self, 1, dummy))
	r.settle()
	assert.EqualValues(t, 990, r.world().Entity(dummy).Current("Health").Int())
	require.NotEmpty(t, c.received("Changes"))
	for _, m := range c.received("Changes") {
		assert.Len(t, m.body, 1, "there is no second verdict")
	}
	c.exchange(request(self, 3, dummy))
	assert.EqualValues(t, 980, r.world().Entity(dummy).Current("Health").Int())
}

func FuzzBatches(f *testing.F) {
	for _, bad := range badInputs() {
		f.Add(uint8(bad.stage), bad.batch, []byte{})
	}
	f.Add(uint8(playing), batchOf(request(4, 1, 3), msg("AuditRequest")), batchOf(msg("Request", 4, 4, 50, 1, 6, 0, 4, 0, 4, 0, 0, 4, 0, 1, 1, 8)))
	f.Add(uint8(connected), batchOf(msg("AddPlayer")), batchOf(hello, request(4, 1, 1)))
	f.Fuzz(func(t *testing.T, s uint8, first, second []byte) {
		r := newRig(t)
		healthy, c := r.join(client.Options{}), r.connect()
		c.reach(stage(s) % (playing + 1))
		for _, batch := range [][]byte{first, second} {
			_ = c.conn.Send(mirrorproto.Reliable, batch) // it may have been dropped
			r.run(tick)
		}
		healthy.requireHealthy()
		require.NotContains(t, r.log.String(), "level=ERROR")
	})
}
