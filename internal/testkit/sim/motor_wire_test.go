package sim_test

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// forger sends inputs of its own making over a client's connection.
type forger struct {
	t      *testing.T
	sim    *sim.Sim
	client *sim.Client
	seq    uint32
}

func (f *forger) send(id uint16, write func(*codec.Codec)) {
	c, out := newCodec(f.sim), mirrorproto.NewOutbox(f.client.Wire.Up)
	write(c)
	require.NoError(f.t, c.Err())
	require.NoError(f.t, out.Send(id, c.Bytes()))
	_, err := out.Flush()
	require.NoError(f.t, err)
}

// steer sends one input for each tick, counted from the server's present one.
func (f *forger) steer(entity gas.EntityID, in move.Input, ticks ...gas.Tick) {
	for _, tick := range ticks {
		f.seq++
		inputs := []codec.Steer{{Input: in, Seq: f.seq, Tick: max(f.sim.World().Tick()+tick, 1)}}
		f.send(idSteer, func(c *codec.Codec) { c.Steers(&entity, &inputs) })
	}
}

// muted is a link that keeps back its own inputs, which would take a forger's back.
type muted struct{ tap.Link }

func mute(link tap.Link, _ wire.Hello) tap.Link { return muted{link} }

func (muted) FlushUnreliable(wire.Sender, bool) error { return nil }

func TestAModifiedClientGainsNoDistance(t *testing.T) {
	ahead := move.Input{Direction: move.Direction{X: move.Full}}
	random := rand.New(rand.NewPCG(1, 1))
	for name, cheat := range map[string]func(f *forger, id gas.EntityID, tick int){
		"honest": func(f *forger, id gas.EntityID, _ int) { f.steer(id, ahead, 1) },
		"extra":  func(f *forger, id gas.EntityID, _ int) { f.steer(id, ahead, 1, 1, 1, 2, 2, 3, 4, 5, 6, 7) },
		"early":  func(f *forger, id gas.EntityID, _ int) { f.steer(id, ahead, 1, 30, 1000, 1<<40) },
		"late":   func(f *forger, id gas.EntityID, _ int) { f.steer(id, ahead, -60, -30, -2, -1) },
		"withheld": func(f *forger, id gas.EntityID, tick int) {
			for missed := range gas.Tick(30) {
				if tick%30 == 29 {
					f.steer(id, ahead, missed-29)
				}
			}
		},
		"a long diagonal": func(f *forger, id gas.EntityID, _ int) {
			f.steer(id, move.Input{Direction: move.Direction{X: -128, Z: -128}}, 1)
		},
		"a direction and a destination": func(f *forger, id gas.EntityID, _ int) {
			f.steer(id, move.Input{Direction: ahead.Direction, Order: move.GoTo, Destination: core.Vec(vec(1000, 1000*random.Float64()))}, 1, 2)
		},
		"destinations a step apart": func(f *forger, id gas.EntityID, _ int) {
			next := f.sim.World().Entity(id).Position().Add(vec(0.215, 0))
			f.steer(id, move.Input{Order: move.GoTo, Destination: core.Vec(next)}, 1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := startRunners(t, "")
			s.Tap = func(*sim.Client) tap.Tap { return mute }
			f := &forger{t: t, sim: s, client: joined(t, s, sim.Link{}, client.Options{})}
			var walked float64
			for tick := range 150 {
				from := truth(s, f.client)
				cheat(f, f.client.Self().ID(), tick)
				require.NoError(t, s.Run(time.Second/30))
				step := apart(from, truth(s, f.client))
				require.LessOrEqual(t, step, runSpeed/30+0.0002, "tick %d", tick)
				walked += step
			}
			assert.Greater(t, walked, 20.0, "its inputs are heeded")
		})
	}
}

func TestAClientCanNeitherPlaceItsMotorNorSteerAnothers(t *testing.T) {
	s := startRunners(t, "")
	f := &forger{t: t, sim: s, client: joined(t, s, sim.Link{}, client.Options{})}
	victim := joined(t, s, sim.Link{}, client.Options{})
	f.steer(victim.Self().ID(), move.Input{Direction: move.Direction{X: move.Full}}, 1)
	require.ErrorContains(t, s.World().Claim(f.client.Self().ID(), east, east), "takes no claims")
	f.send(idRequest, func(c *codec.Codec) {
		c.Request(&core.Request{
			Activation: core.Activation{Entity: f.client.Self().ID(), Seq: 1}, Tick: s.World().Tick() + 1,
			Placed: true, Pose: core.Pose{Position: core.Vec(vec(0.1, 0))},
		})
	})
	f.client.Wire.Down.Hold(time.Hour) // or the verdict, which it never asked for, would end its connection
	require.NoError(t, s.Run(time.Second))
	assert.Equal(t, gas.Vec{}, truth(s, victim))
	assert.Equal(t, gas.Vec{}, truth(s, f.client))
	assert.InDelta(t, 1.5*runSpeed, s.World().Entity(f.client.Self().ID()).Speed().Float64(), 0, "the request has run")
}

func TestPlainClientsFollowTransformsAndOursOnlyHearOfTurns(t *testing.T) {
	s := startRunners(t, "")
	s.NoAudits = true
	walker, watcher := joined(t, s, sim.Link{}, client.Options{}), joined(t, s, sim.Link{}, client.Options{})
	id := walker.Self().ID()
	settings := s.Room.Game().Prefabs[0].Components[0].Transform

	var baseline transform.Baseline
	var plainSees transform.Pose
	plain := &stock.Client{Scenes: []string{"Main"}}
	var frame func()
	frame = func() {
		plain.Frame(s.Now())
		s.At(s.Now()+time.Second/60, frame)
	}
	s.Connect(sim.Link{}, s.Server.Accept, plain.Accept).Down.Tap = func(batch []byte) {
		for r := mirrorproto.ReadBatch(batch); r.Next(); {
			var state mirrorproto.EntityState
			if r.ID() == mirrorproto.IDEntityState && state.Decode(r.Body()) == nil && state.NetID == uint32(id) {
				require.NoError(t, mirrorproto.ReadState(state.State, func(_ int, r *mirrorproto.Reader) error {
					baseline.ReadDelta(r, settings, &plainSees)
					return nil
				}))
			}
		}
	}
	frame()
	require.NoError(t, s.Run(time.Second))

	bytesIn := func(d time.Duration) int64 {
		before := watcher.Stats().Received
		require.NoError(t, s.Run(d))
		return watcher.Stats().Received - before
	}
	idle := bytesIn(10 * time.Second)
	onNextFrame(t, s, walker, func() error { return walker.Walk(north, still) })
	assert.Less(t, bytesIn(10*time.Second)-idle, int64(40), "ten seconds' walk")
	onNextFrame(t, s, walker, walker.Halt)
	require.NoError(t, s.Run(time.Second))

	assert.InDelta(t, 60, truth(s, walker).Z.Float64(), 0.5)
	assert.InDelta(t, truth(s, walker).Z.Float64(), plainSees.Position.Z, 0.011)
	assert.Equal(t, wire.Vector3(truth(s, walker)), watcher.Object(id).Pose().Position)
}

func TestTheOthersAreNotToldWhereAPlayerClicked(t *testing.T) {
	overheard := func(destination gas.Vec) (batches [][]byte) {
		s := startRunners(t, "")
		walker, spy := joined(t, s, sim.Link{}, client.Options{}), joined(t, s, sim.Link{}, client.Options{})
		spy.Wire.Down.Tap = func(batch []byte) { batches = append(batches, bytes.Clone(batch)) }
		onNextFrame(t, s, walker, func() error { return walker.WalkTo(destination) })
		require.NoError(t, s.Run(2*time.Second))
		require.Greater(t, shown(spy, walker.Self().ID()).Z.Float64(), 8.0)
		return batches
	}
	assert.Equal(t, overheard(vec(30, 40)), overheard(vec(300, 400)))
}
