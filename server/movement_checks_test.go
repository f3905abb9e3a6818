package server_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/variant"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server"
)

var walkersLinks = []sim.Link{
	{},
	{RoundTrip: 100 * time.Millisecond, Jitter: 50 * time.Millisecond},
	{RoundTrip: 400 * time.Millisecond, Jitter: 50 * time.Millisecond},
}

// Each round has one incident, and on most a 600 ms stall in one direction around it.
func TestAnHonestWalkerIsNeverCorrected(t *testing.T) {
	for i, incident := range []string{"Jab", "Rush", "Blink", "Phase", "Slow", "Root", "Shove", "Hold"} {
		for j, link := range walkersLinks {
			t.Run(fmt.Sprint(incident, "/", link.RoundTrip), func(t *testing.T) {
				k := newTrack(t, []string{"Reliable", "Unreliable"}[(i+j)%2], mirrorproto.Version(i/2%2), "walls:", "#")
				walkThrough(t, k, link, incident)
			})
		}
	}
}

func walkThrough(t *testing.T, k *track, link sim.Link, incident string) {
	owner, random := k.runner(), rand.New(rand.NewPCG(1, 2))
	owner.wire.Link = link
	k.run(3 * time.Second)
	id, heading := owner.Self().ID(), flatVec(1, 0)
	told := teleportsTo(owner.wire, id)
	owner.stroll(id, &heading)
	for round := range 9 {
		heading = flatVec(random.Float64()-0.3, random.Float64()-0.3)
		if end := []*sim.End{nil, owner.wire.Up, owner.wire.Down}[round%3]; end != nil {
			k.At(k.Now()+time.Duration(random.Int64N(int64(1200*time.Millisecond))), func() { end.Hold(600 * time.Millisecond) })
		}
		k.run(600 * time.Millisecond)
		switch incident {
		case "Slow", "Root", "Shove":
			k.inflict(id, incident)
		case "Hold": // which refuses a blink that the owner has predicted
			k.inflict(id, incident)
			_, _ = owner.Activate("Blink", gas.Target{Direction: heading})
		default:
			_, err := owner.Activate(incident, gas.Target{Direction: heading})
			require.NoError(t, err)
		}
		k.run(7 * time.Second)
	}
	heading = gas.Vec{}
	k.run(2 * time.Second)
	require.Empty(t, k.corrections())
	require.Zero(t, *told)
	require.Greater(t, k.where(id).X+k.where(id).Z, float32(100))
	k.requireAgreed(id, wire.Vector3(owner.Self().Position()), owner)
}

func TestBotsInTheMobaAreRarelyCorrected(t *testing.T) {
	game, err := ruleset.Load(variant.OwnerMoved())
	require.NoError(t, err)
	reasons := map[gas.Reason]int{}
	r := newRig(t, func(c *server.Config) {
		c.Game, c.Extensions = game, gas.Extensions{}
		c.Hooks.Tick = func(_ *server.Room, events []gas.Event) {
			for _, ev := range events {
				if ev.Kind == gas.Teleported {
					reasons[ev.Reason]++
				}
			}
		}
	})
	r.every(game.Rules.Duration(1), r.server.Advance)
	for i := range 8 {
		p := r.join(client.Options{Unit: game.Players[i%4]})
		p.wire.Link = sim.Link{RoundTrip: time.Duration(i) * 57 * time.Millisecond, Jitter: 30 * time.Millisecond}
		if i%3 == 1 {
			p.wire.StallEvery, p.wire.StallFor = 4*time.Second, 600*time.Millisecond
		}
		b := bot.New(p.Client, bot.Style{Random: true, Rate: 2, Move: true, Seed: uint64(i)})
		r.every(tick/2, func() { p.events = nil; b.Play() })
	}
	r.run(20 * time.Second)
	t.Log(reasons)
	require.NotZero(t, reasons[gas.OK])
	require.LessOrEqual(t, reasons[gas.OutOfRange]+reasons[gas.NoLineOfSight], 1)
}

// watchPlaces checks every place at which the server or an observer has an object from now on.
func (k *track) watchPlaces(id gas.EntityID, check func(mirrorproto.Vector3)) *player {
	observer := k.runner()
	k.every(tick/2, func() {
		require.NoError(k.t, observer.err)
		check(k.where(id))
		check(observer.Object(id).Pose().Position)
	})
	return observer
}

func TestASpeedCheatGainsNoGround(t *testing.T) {
	for _, stubborn := range []bool{false, true} {
		onEveryTrack(t, func(t *testing.T, k *track) {
			cheat := k.puppet(sim.Link{RoundTrip: 100 * time.Millisecond})
			start := time.Duration(math.MaxInt64)
			k.watchPlaces(cheat.id, func(at mirrorproto.Vector3) {
				require.LessOrEqual(t, float64(at.X-10), 5.5*(1+max(k.Now()-start, 0).Seconds())+0.02)
			})
			start, cheat.stubborn = k.Now(), stubborn
			cheat.walk(15, 0, 10*time.Second)
			require.NotEmpty(t, cheat.teleports)
			require.Equal(t, gas.OutOfRange, k.jumps[0].Reason)
			if !stubborn {
				k.requireAgreed(cheat.id, cheat.pose.Position)
			}
		})
	}
}

func TestAWallCheatStaysOnItsSide(t *testing.T) {
	for _, stubborn := range []bool{false, true} {
		onEveryTrack(t, func(t *testing.T, k *track) {
			cheat := k.puppet(sim.Link{RoundTrip: 100 * time.Millisecond})
			k.watchPlaces(cheat.id, func(at mirrorproto.Vector3) { require.LessOrEqual(t, at.Z, float32(20)) })
			cheat.stubborn = stubborn
			cheat.walk(0, 4.7, 5*time.Second)
			require.Greater(t, k.where(cheat.id).Z, float32(19))
			require.NotEmpty(t, cheat.teleports)
			require.Equal(t, gas.NoLineOfSight, k.jumps[0].Reason)
		})
	}
}

func TestAClientThatIgnoresBeingMovedMustWalkBack(t *testing.T) {
	moves := map[string]func(*track, gas.EntityID){
		"knockback": func(k *track, id gas.EntityID) { k.inflict(id, "Shove") },
		"teleport": func(k *track, id gas.EntityID) {
			require.NoError(k.t, k.world().Teleport(id, flatVec(14, 10), gas.Vec{}))
		},
	}
	for name, move := range moves {
		t.Run(name, func(t *testing.T) {
			onEveryTrack(t, func(t *testing.T, k *track) {
				cheat := k.puppet(sim.Link{})
				cheat.stubborn, cheat.velocity = true, flat(-0.3, 0)
				away := func() float64 { return k.world().Entity(cheat.id).Position().Sub(flatVec(10, 10)).Len().Float64() }
				move(k, cheat.id)
				k.RunUntil(k.Now()+time.Second, func() bool { return away() > 3.99 })
				for moved := k.Now(); k.Now() < moved+500*time.Millisecond; k.run(tick) {
					require.GreaterOrEqual(t, away(), 4-1.3-5.5*(k.Now()-moved).Seconds())
				}
				require.NotEmpty(t, k.corrections())

				// One that does not own up to hearing stays where it was put.
				cheat.dropPongs = math.MaxInt
				require.NoError(t, k.world().Teleport(cheat.id, flatVec(12, 10), gas.Vec{}))
				k.run(3 * time.Second)
				k.requireAgreed(cheat.id, flat(12, 10))
			})
		})
	}
}

func TestImpossiblePosesAreRefusedAndNeverRelayed(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	onEveryTrack(t, func(t *testing.T, k *track) {
		cheat := k.puppet(sim.Link{})
		home := cheat.pose
		var observer *player
		observer = k.watchPlaces(cheat.id, func(at mirrorproto.Vector3) {
			requireSamePlace(t, home.Position, at)
			require.True(t, observer.Object(cheat.id).Pose().Finite())
		})
		poses := []transform.Pose{{Position: flat(60000, 0), Rotation: home.Rotation}, {Position: flat(0, -1e15), Rotation: home.Rotation}}
		if k.kind == "Unreliable" {
			poses = append(poses, transform.Pose{Position: flat(nan, 0), Rotation: home.Rotation}, transform.Pose{Position: flat(0, inf), Rotation: home.Rotation})
		} else {
			poses = append(poses, transform.Pose{Position: flat(11, 10), Rotation: mirrorproto.Quaternion{W: nan}}, transform.Pose{Position: flat(11, 10)})
		}
		for i, pose := range poses {
			cheat.pose = pose
			cheat.sendPose()
			cheat.pose, cheat.sent = home, home
			k.run(time.Second)
			require.Len(t, cheat.teleports, i+1)
		}
		require.False(t, cheat.closed)
	}, "allowTeleport: false", "compressRotation: false")
}

func TestCmdTeleportIsRefusedUnlessAllowed(t *testing.T) {
	ask := func(k *track, to mirrorproto.Vector3, want mirrorproto.Vector3) {
		owner, observer := k.puppet(sim.Link{}), k.runner()
		var w mirrorproto.Writer
		w.Vector3(to)
		owner.command(transform.CmdTeleport, w.Bytes())
		k.run(time.Second)
		requireSamePlace(t, want, owner.pose.Position)
		k.requireAgreed(owner.id, want, observer)
	}
	onEveryTrack(t, func(t *testing.T, k *track) {
		ask(k, flat(90, 90), flat(10, 10))
		require.Contains(t, k.log.String(), "set allowTeleport in the manifest")
	})
	onEveryTrack(t, func(_ *testing.T, k *track) {
		ask(k, flat(90, 90), flat(90, 90))
		ask(k, flat(float32(math.NaN()), 90), flat(10, 10))
	}, "allowTeleport: false", "allowTeleport: true")
}

func TestAnOwnerCannotSetWhatItsTransformDoesNotSynchronize(t *testing.T) {
	k := newTrack(t, "Unreliable", mirrorproto.V96_11_0, "allowTeleport: false", "syncPosition: false")
	cheat := k.puppet(sim.Link{})
	cheat.settings.Position = true
	cheat.walk(1, 0, time.Second)
	k.requireAgreed(cheat.id, flat(10, 10))
}
