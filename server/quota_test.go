package server_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// joinFrom is join for a client with an address, whose every frame runs play first.
func (r *rig) joinFrom(address string, frame time.Duration, play func(*player)) *player {
	p := &player{Client: client.New(client.Options{Clock: r.Now}), rig: r}
	p.wire = r.Connect(sim.Link{RoundTrip: 20 * time.Millisecond}, r.acceptFrom(address), p.Accept)
	start := r.Now() + time.Second
	r.every(frame, func() {
		if r.Now() > start {
			play(p)
		}
		events, err := p.Update()
		if p.events, p.err = append(p.events, events...), err; err == nil {
			p.err = p.Flush()
		}
	})
	r.run(time.Second)
	return p
}

func TestAClientThatTalksButDoesNotReadIsDropped(t *testing.T) {
	r := newRig(t)
	bystander := r.joinFrom("192.0.2.1:1", tick/2, func(*player) {})
	deaf, silent := r.connectFrom("192.0.2.2:1"), r.connectFrom("192.0.2.3:1")
	deaf.enter()
	silent.enter()
	r.every(100*time.Millisecond, func() { _ = deaf.conn.Send(mirrorproto.Reliable, batchOf(pingMessage(r))) })
	r.run(29 * time.Second)
	require.False(t, deaf.closed)
	r.run(2 * time.Second)
	deaf.requireTurnedAway("it has stopped reading")
	r.run(time.Minute)
	assert.False(t, silent.closed, "a lost link is not the client's fault")
	assert.Equal(t, map[string]uint64{"not_reading": 1}, r.exceeded())
	bystander.requireHealthy()
}

// Each frame has a time snapshot, a ping and a command, as from a
// stock client whose send rate and ping rate are raised to its frame rate.
func TestAFastStockClientSurvivesAStall(t *testing.T) {
	r := newRig(t)
	c := r.connect()
	c.enter()
	var command mirrorproto.Writer
	mirrorproto.Command{NetID: 999, Args: make([]byte, 56)}.Encode(&command)
	r.every(time.Second/240, func() {
		c.send(msg("TimeSnapshot", make([]byte, 8)...), pingMessage(r), msg("Command", command.Bytes()...))
	})
	r.run(5 * time.Second)
	c.conn.(*sim.End).Hold(10 * time.Second)
	r.run(20 * time.Second)
	assert.False(t, c.closed)
	assert.Empty(t, r.exceeded())
}

func TestAHeldKeySurvivesAStall(t *testing.T) {
	for _, test := range []struct {
		frames  time.Duration
		refused bool
	}{{frames: 60}, {frames: 240, refused: true}} {
		r := newRig(t)
		// The ability has no cooldown, so the client holds back no request.
		p := r.joinFrom("192.0.2.1:1", time.Second/test.frames, func(p *player) { _, _ = p.Activate("Zap", gas.Target{Entity: dummy}) })
		r.run(4 * time.Second)
		p.wire.Up.Hold(5 * time.Second)
		r.run(6 * time.Second)
		require.NoError(t, p.err)
		counts := r.exceeded()
		assert.Equal(t, test.refused, counts["cast_rate"] > 0)
		delete(counts, "cast_rate")
		assert.Empty(t, counts)
	}
}
