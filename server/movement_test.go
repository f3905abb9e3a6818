package server_test

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

func TestALongWalkInBothDirectionsDoesNotDrift(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		owner, observer := k.runner(), k.runner()
		id, heading := owner.Self().ID(), flatVec(0.731, -0.377)
		owner.stroll(id, &heading)
		walking := true
		k.every(tick, func() {
			if post := k.world().Entity(trackPost); walking {
				require.NoError(t, k.world().Move(trackPost, post.Position().Add(flatVec(-0.0137, 0.0049)), gas.Vec{}))
			}
		})
		k.run(20 * time.Second)
		late := k.runner()
		k.run(20 * time.Second)
		heading, walking = gas.Vec{}, false
		k.run(time.Second)

		require.Greater(t, k.where(id).X, float32(180))
		k.requireAgreed(id, wire.Vector3(owner.Self().Position()), owner, observer, late)
		require.Less(t, k.where(trackPost).X, float32(-10))
		k.requireAgreed(trackPost, k.where(trackPost), owner, observer, late)
		require.Less(t, late.View().Entity(id).Facing().Sub(owner.Self().Facing()).Len().Float64(), 0.01)
		require.Empty(t, k.jumps)
		require.Empty(t, k.log.String())
	})
}

func TestTeleportsReachOwnerAndObservers(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		owner, observer := k.runner(), k.runner()
		id := owner.Self().ID()
		told, seen := teleportsTo(owner.wire, id), teleportsTo(observer.wire, id)
		expect := func(x, z float32, toOwner, toObserver int) {
			t.Helper()
			k.run(1500 * time.Millisecond)
			k.requireAgreed(id, flat(x, z), owner, observer)
			require.NoError(t, owner.Move(flatVec(float64(x)+1, float64(z)), gas.Vec{}))
			k.run(time.Second)
			k.requireAgreed(id, flat(x+1, z), owner, observer)
			require.Equal(t, []int{toOwner, toObserver}, []int{*told, *seen})
		}

		require.NoError(t, k.world().Teleport(id, flatVec(-30, 4), flatVec(0, -1)))
		require.NoError(t, k.world().Teleport(trackPost, flatVec(3, 3), gas.Vec{}))
		expect(-30, 4, 1, 1)
		require.InDelta(t, -1, wire.Facing(observer.Object(id).Pose().Rotation).Z.Float64(), 0.01)
		require.NoError(t, k.world().Move(trackPost, flatVec(3.5, 3), gas.Vec{}))

		_, err := owner.Activate("Blink", gas.Target{Direction: flatVec(1, 0)})
		require.NoError(t, err)
		expect(-22, 4, 1, 2) // the owner has blinked already

		k.inflict(id, "Kill")
		expect(10, 10, 2, 3)
		k.requireAgreed(trackPost, flat(3.5, 3), owner, observer)
		require.Empty(t, k.corrections())
	})
}

func TestDeltasInFlightAcrossATeleportLeaveNoError(t *testing.T) {
	for name, to := range map[string]gas.Vec{"far": flatVec(-40, -40), "near": flatVec(13, 9), "origin": flatVec(0.3, -0.2)} {
		t.Run(name, func(t *testing.T) {
			onEveryTrack(t, func(t *testing.T, k *track) {
				owner, observer := k.puppet(sim.Link{RoundTrip: 400 * time.Millisecond}), k.runner()
				owner.velocity = flat(5, 0)
				for _, facing := range []gas.Vec{{}, flatVec(0, 1), {}} {
					k.run(300 * time.Millisecond) // the owner's answer to one is still on its way at the next
					require.NoError(t, k.world().Teleport(owner.id, to, facing))
				}
				owner.walk(5, 0, time.Second)
				require.InDelta(t, to.X.Float64()+3.75, owner.pose.Position.X, 0.3)
				k.requireAgreed(owner.id, owner.pose.Position, observer)
				require.Len(t, owner.teleports, 3)
				require.Contains(t, owner.teleports, transform.RPCTeleportRotated.Hash(k.version))
				require.Empty(t, k.corrections())
			})
		})
	}
}

func TestALostPongAfterATeleportLeavesNoError(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		owner := k.puppet(sim.Link{RoundTrip: 100 * time.Millisecond})
		owner.velocity, owner.dropPongs = flat(5, 0), 2
		k.run(time.Second)
		require.NoError(t, k.world().Teleport(owner.id, flatVec(-1, 0), flatVec(0, 1)))
		owner.walk(5, 0, time.Second)
		require.Greater(t, owner.pose.Position.X, float32(1))
		k.requireAgreed(owner.id, owner.pose.Position)
		require.Empty(t, k.corrections())
	})
}

func TestAPlainClientIsTeleportedAtTheEndOfAMotion(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		owner, observer := k.puppet(sim.Link{RoundTrip: 100 * time.Millisecond}), k.runner()
		seen := teleportsTo(observer.wire, owner.id)
		k.inflict(owner.id, "Shove")
		k.run(time.Second)
		end := flat(10+2*math.Sqrt2, 10+2*math.Sqrt2)
		requireSamePlace(t, end, owner.pose.Position)
		k.requireAgreed(owner.id, end, observer)
		owner.walk(5, 0, time.Second)
		k.requireAgreed(owner.id, flat(end.X+5, end.Z), observer)
		require.Len(t, owner.teleports, 1)
		require.Zero(t, *seen, "observers see it slide")
	})
}

func TestALostLastUnreliableMoveIsMended(t *testing.T) {
	k := newTrack(t, "Unreliable", mirrorproto.V96_11_0)
	lossy := func(accept mirrorproto.Accept, losses *int) mirrorproto.Accept {
		return func(conn mirrorproto.Conn) mirrorproto.Handler {
			return &syncLoser{Handler: accept(twoChannels{conn}), losses: losses}
		}
	}
	var up, down int
	owner := &player{Client: client.New(client.Options{Clock: k.Now}), rig: k.rig}
	k.Connect(sim.Link{}, lossy(k.server.Accept, &up), lossy(owner.Accept, &down))
	k.every(tick, func() {
		_, owner.err = owner.Update()
		require.NoError(t, owner.Flush())
	})
	k.run(time.Second)

	up, down = 1, math.MaxInt
	require.NoError(t, owner.Move(flatVec(10.2, 10), gas.Vec{}))
	require.NoError(t, k.world().Move(trackPost, flatVec(1, 2), gas.Vec{}))
	k.run(time.Second)
	require.Zero(t, up)
	require.Less(t, down, math.MaxInt)
	k.requireAgreed(owner.Self().ID(), flat(10.2, 10), owner)
	k.requireAgreed(trackPost, flat(1, 2), owner)
}

type twoChannels struct{ mirrorproto.Conn }

func (twoChannels) Multiplexed() bool { return false }

// syncLoser loses some unreliable batches with a remote call in them.
type syncLoser struct {
	mirrorproto.Handler
	losses *int
}

func (l *syncLoser) Receive(ch mirrorproto.Channel, batch []byte) {
	isCall := func(m message) bool { return m.id == mirrorproto.IDRPC || m.id == mirrorproto.IDCommand }
	if ch == mirrorproto.Unreliable && *l.losses > 0 && slices.ContainsFunc(messagesOf(batch), isCall) {
		*l.losses--
		return
	}
	l.Handler.Receive(ch, batch)
}

func TestInstantHitsAreRewoundToWhereTransformsShowedTheTarget(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		target, hunter := k.runner(), k.runner()
		hunter.wire.RoundTrip = 300 * time.Millisecond
		id, heading := target.Self().ID(), flatVec(1, 0)
		require.NoError(t, k.world().Teleport(id, flatVec(-10, 10), gas.Vec{}))
		target.stroll(id, &heading)
		k.RunUntil(k.Now()+10*time.Second, func() bool { return hunter.View().Entity(id).Position().X > flatVec(11, 0).X })
		requireSamePlace(t, hunter.Object(id).Pose().Position, wire.Vector3(hunter.View().Entity(id).Position()))
		require.Greater(t, k.where(id).X, float32(11.6), "it is out of reach by now")
		_, err := hunter.Activate("Jab", gas.Target{Direction: heading})
		require.NoError(t, err)
		k.run(time.Second)
		require.EqualValues(t, 99, k.world().Entity(id).Current("Health").Float64())
	})
}

func TestAMovingBotWalks(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		p := k.runner()
		b, id := bot.New(p.Client, bot.Style{Random: true, Move: true, Seed: 3}), p.Self().ID()
		walked, last := 0.0, k.world().Entity(id).Position()
		k.every(tick, func() {
			b.Play()
			at := k.world().Entity(id).Position()
			walked, last = walked+at.Sub(last).Len().Float64(), at
		})
		k.run(10 * time.Second)
		require.Greater(t, walked, 40.0)
		require.Empty(t, k.jumps)
	})
}

type capturedStep struct {
	Name     string
	Messages []struct{ From, Type, Hex string }
	State    struct {
		Server struct{ Position, Rotation []float32 }
	}
}

func TestAStockOwnersCapturedMovesEndWhereAStockServerHasThem(t *testing.T) {
	for _, c := range []struct {
		file, kind string
		version    mirrorproto.Version
	}{
		{"transform_reliable", "Reliable", mirrorproto.V96_11_0},
		{"transform_unreliable", "Unreliable", mirrorproto.V96_11_0},
		{"v96.0.1/transform_reliable", "Reliable", mirrorproto.V96_0_1},
	} {
		t.Run(c.file, func(t *testing.T) {
			text, err := os.ReadFile("../testdata/mirror/" + c.file + "_client_to_server.json")
			require.NoError(t, err)
			var capture struct{ Steps []capturedStep }
			require.NoError(t, json.Unmarshal(text, &capture))
			k := newTrack(t, c.kind, c.version, "[10, 0, 10], yaw: 90", "[1.234, 0, -5.678], yaw: 30",
				"Speed: 5", "Speed: 5000", "allowTeleport: false", "allowTeleport: true", "walls:", "#", "respawn: 1s", "fly: true", "seats: 5", "ground: -100")
			owner, observer := k.puppet(sim.Link{}), k.runner()
			owner.stubborn = true // so that it sends no moves of its own
			if c.version == mirrorproto.V96_0_1 {
				// Its first delta counts from zero, and is in the capture.
				require.NoError(t, k.world().Teleport(owner.id, flatVec(1.234, -5.678), gas.Vec{}))
				k.settle()
			}
			for _, step := range capture.Steps[2:] {
				owner.replay(step)
				at, turn := step.State.Server.Position, step.State.Server.Rotation
				k.requireAgreed(owner.id, mirrorproto.Vector3{X: at[0], Y: at[1], Z: at[2]}, observer)
				q := observer.Object(owner.id).Pose().Rotation
				require.InDelta(t, 1, math.Abs(float64(q.X*turn[0]+q.Y*turn[1]+q.Z*turn[2]+q.W*turn[3])), 0.001, step.Name)
			}
			require.Empty(t, k.corrections())
		})
	}
}

func (p *puppet) replay(step capturedStep) {
	for _, m := range step.Messages {
		if m.From == "owner" {
			raw, err := hex.DecodeString(m.Hex)
			require.NoError(p.track.t, err)
			raw[2] = byte(p.id)
			require.NoError(p.track.t, p.out.SendOn(mirrorproto.Reliable, binary.LittleEndian.Uint16(raw), raw[2:]))
			p.track.run(4 * tick)
		}
	}
	p.track.run(time.Second)
}
