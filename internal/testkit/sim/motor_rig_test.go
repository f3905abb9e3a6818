package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

const runners = `
version: 1
players: [Runner]
speedAttribute: Speed
attributes: {Health: , Speed: }
prefabs:
  Runner: {assetId: 1, components: [{type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}]}
units:
  Runner:
    movement: server
    attributes: {Health: 1000, Speed: 6}
    abilities: [Sprint, Trudge, Dash, Blink, Aim, Brace, Meditate, Hamstring, Snipe]
effects:
  Fast: {duration: infinite, modifiers: [{attribute: Speed, multiply: 1.5}]}
  Slow: {duration: 1s, modifiers: [{attribute: Speed, compound: 0.5}]}
  Hit: {modifiers: [{attribute: Health, add: -1}]}
abilities:
  Sprint: {kind: toggle, effects: [Fast]}
  Trudge: {cooldown: 1s, effects: [Slow]}
  Dash: {cooldown: 1s, target: direction, effects: [{dash: {distance: 4, duration: 200ms}}]}
  Blink: {cooldown: 1s, target: direction, effects: [{dash: {distance: 4}}]}
  Aim: {castTime: 500ms, moveSpeed: 0.5}
  Brace: {castTime: 500ms, moveSpeed: 0}
  Meditate: {castTime: 1s, cancelOnMove: true}
  Hamstring: {target: {kind: entity, team: enemy}, effects: [Slow]}
  Snipe: {target: direction, effects: [{effect: Hit, shape: {ray: {length: 100, radius: 0.01}}}]}
`

const runSpeed = 6.0

var (
	east, north, still = vec(1, 0), vec(0, 1), gas.Vec{}

	idSteer   = mirrorproto.MessageID("GasMirror.SteerMessage")
	idRequest = mirrorproto.MessageID("GasMirror.RequestMessage")
	idRepeat  = mirrorproto.MessageID("GasMirror.RepeatMessage")
)

func vec(x, z float64) gas.Vec {
	return gas.Vec{X: attributes.Value(x * attributes.Scale), Z: attributes.Value(z * attributes.Scale)}
}

func apart(a, b gas.Vec) float64 { return a.Sub(b).Len().Float64() }

func runnersConfig(t *testing.T, more string) server.Config {
	t.Helper()
	game, err := ruleset.Parse(runners + more)
	require.NoError(t, err)
	return server.Config{Game: game}
}

func startRunners(t *testing.T, more string) *sim.Sim {
	t.Helper()
	return start(t, runnersConfig(t, more), 1)
}

// joined returns a client that has had the time to measure its link.
func joined(t *testing.T, s *sim.Sim, link sim.Link, options client.Options) *sim.Client {
	t.Helper()
	c := s.Join(link, options)
	require.NoError(t, s.Run(3*time.Second+4*link.RoundTrip))
	return c
}

// onNextFrame runs do between a client's Update and Flush, and lets that frame pass.
func onNextFrame(t *testing.T, s *sim.Sim, c *sim.Client, do func() error) {
	t.Helper()
	usual, done := c.OnFrame, false
	c.OnFrame = func() {
		require.NoError(t, do())
		c.OnFrame, done = usual, true
	}
	for !done {
		require.NoError(t, s.Run(time.Millisecond))
	}
}

func cast(c *sim.Client, ability string, target gas.Target) func() error {
	return func() error {
		_, err := c.Activate(ability, target)
		return err
	}
}

func shown(c *sim.Client, id gas.EntityID) gas.Vec {
	position, _, _ := c.Shown(id)
	return position
}

func truth(s *sim.Sim, c *sim.Client) gas.Vec { return s.World().Entity(c.Self().ID()).Position() }

func newCodec(s *sim.Sim) *codec.Codec {
	return &codec.Codec{World: core.New((*rules.Sealed)(s.World().View().Rules()), core.Derive, 0, core.Extensions{})}
}

// punctuality watches what reaches the server from one client.
type punctuality struct {
	sim                    *sim.Sim
	codec                  *codec.Codec
	lastInput, lastRequest uint64
	// A thing is late if the server first has it after its tick has run.
	inputs, late int
	lateAt       time.Duration
}

func watchPunctuality(s *sim.Sim, c *sim.Client) *punctuality {
	p := &punctuality{sim: s, codec: newCodec(s), lateAt: -time.Hour}
	c.Wire.Down.Arrived = func(batch []byte) {
		for r := mirrorproto.ReadBatch(batch); r.Next(); {
			p.read(r.ID(), r.Body())
		}
	}
	return p
}

func (p *punctuality) read(id uint16, body []byte) {
	p.codec.Read(body)
	switch id {
	case idSteer:
		var entity gas.EntityID
		var inputs []codec.Steer
		p.codec.Steers(&entity, &inputs)
		for _, in := range inputs {
			p.note(&p.lastInput, uint64(in.Seq), in.Tick)
		}
	case idRequest, idRepeat:
		var r core.Request
		if p.codec.Request(&r); r.Seq == p.lastRequest+1 {
			p.note(&p.lastRequest, r.Seq, r.Tick)
		}
	}
}

func (p *punctuality) note(last *uint64, seq uint64, tick gas.Tick) {
	if seq <= *last {
		return
	}
	*last = seq
	p.inputs++
	if tick <= p.sim.World().Tick() {
		p.late++
		p.lateAt = p.sim.Now()
	}
}
