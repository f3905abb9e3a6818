package server_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// serverMoves take a runner elsewhere along x. Each returns where to, once that is known.
var serverMoves = map[string]func(*track, gas.EntityID) gas.Vec{
	"near teleport": func(k *track, id gas.EntityID) gas.Vec { return k.teleportBy(id, flatVec(1, 0)) },
	"far teleport":  func(k *track, id gas.EntityID) gas.Vec { return k.teleportBy(id, flatVec(80, 0)) },
	"knockback": func(k *track, id gas.EntityID) gas.Vec {
		e := k.world().Entity(id)
		require.NoError(k.t, k.world().Teleport(trackPost, e.Position().Sub(flatVec(9, 0)), gas.Vec{}))
		k.inflict(id, "Shove")
		k.RunUntil(k.Now()+time.Second, func() bool { return e.Motion().To.X != e.Motion().From.X || e.Position().X > flatVec(33, 0).X })
		if e.Motion().End == 0 {
			return e.Position()
		}
		return e.Motion().To
	},
	"respawn": func(k *track, id gas.EntityID) gas.Vec {
		k.inflict(id, "Kill")
		return flatVec(10, 10)
	},
}

func (k *track) teleportBy(id gas.EntityID, offset gas.Vec) gas.Vec {
	to := k.world().Entity(id).Position().Add(offset)
	require.NoError(k.t, k.world().Teleport(id, to, gas.Vec{}))
	return to
}

// The runner walks, blinks and dashes only along z, so its x is the server's doing alone.
func TestTheServersMoveStandsInARace(t *testing.T) {
	for _, kind := range []string{"Reliable", "Unreliable", "none"} {
		for name, move := range serverMoves {
			for _, own := range []string{"Jab", "Blink", "Hop", "Rush", "Phase", "refused Blink", "refused Rush"} {
				t.Run(fmt.Sprint(kind, "/", name, "/", own), func(t *testing.T) {
					edits := []string{"walls:", "#", "respawn: 1s", "respawn: 100ms"}
					if kind == "none" {
						edits = append(edits, "units:", "units:\n  Ghost: {assetId: 9, attributes: {Health: 100, Speed: 5}, "+
							"abilities: [Jab, Rush, Blink, Hop, Phase], respawn: 100ms}", "players: [Runner]", "players: [Ghost]", "Mirror.NetworkTransformKIND", "Mirror.NetworkTransformReliable")
					}
					k := newTrack(t, kind, mirrorproto.V96_11_0, edits...)
					race(t, k, own, move)
				})
			}
		}
	}
}

// race makes the server's move at each moment around the owner's own.
func race(t *testing.T, k *track, own string, move func(*track, gas.EntityID) gas.Vec) {
	owner, observer := k.runner(), k.runner()
	owner.wire.Link = sim.Link{RoundTrip: 200 * time.Millisecond}
	id := owner.Self().ID()
	var heading gas.Vec
	owner.stroll(id, &heading)
	for delay := time.Duration(0); delay <= 700*time.Millisecond; delay += tick {
		require.NoError(t, k.world().Teleport(id, flatVec(30, 0), gas.Vec{}))
		k.run(1500 * time.Millisecond)
		heading = flatVec(0, 1)
		k.At(k.Now()+250*time.Millisecond, func() {
			var ability string
			if _, err := fmt.Sscanf(own, "refused %s", &ability); err == nil {
				k.inflict(id, "Hold")
			} else {
				ability = own
			}
			_, _ = owner.Activate(ability, gas.Target{Direction: heading, Point: owner.Self().Position().Add(flatVec(0, 5))})
		})
		k.run(delay)
		to := move(k, id)
		k.run(time.Second)
		heading = gas.Vec{}
		k.run(100 * time.Millisecond)
		_, err := owner.Activate("Jab", gas.Target{Direction: flatVec(0, 1)}) // with no transform, only this tells its place
		require.NoError(t, err)
		k.run(time.Second)

		require.InDelta(t, to.X.Float64(), k.where(id).X, 0.021, "after %v", delay)
		require.InDelta(t, to.X.Float64(), owner.Self().Position().X.Float64(), 0.021, "after %v", delay)
		requireSamePlace(t, k.where(id), wire.Vector3(observer.View().Entity(id).Position()), "for the observer after ", delay)
		if k.kind != "none" {
			requireSamePlace(t, k.where(id), wire.Vector3(owner.Self().Position()), "for the owner after ", delay)
			require.Empty(t, k.corrections(), "after %v", delay)
		}
	}
}

// A blink this short could pass for a step, so only the owner's basis tells them apart.
func TestAShortBlinkCountsOnce(t *testing.T) {
	for name, blink := range map[string]string{
		"after a cast": "castTime: 300ms",
		"unpredicted":  "predict: false",
	} {
		t.Run(name, func(t *testing.T) {
			onEveryTrack(t, func(t *testing.T, k *track) {
				owner := k.runner()
				owner.wire.RoundTrip = 200 * time.Millisecond
				k.run(3 * time.Second)
				id, heading := owner.Self().ID(), flatVec(0, -1)
				owner.stroll(id, &heading)
				owner.wire.Up.Hold(400 * time.Millisecond)
				_, err := owner.Activate("Phase", gas.Target{Direction: flatVec(1, 0)})
				require.NoError(t, err)
				for range 40 {
					k.run(tick)
					want := 10 + 0.2*float64(len(k.jumps))
					require.InDelta(t, want, k.where(id).X, 0.021)
				}
				require.Len(t, k.jumps, 1)
			}, "castTime: 300ms, effects: [{dash: {distance: 7}}]", blink+", effects: [{dash: {distance: 0.2}}]")
		})
	}
}

func TestATransformDoesNotPullTheViewBackIntoAKnockback(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		observer := k.runner()
		observer.wire.RoundTrip = 200 * time.Millisecond
		k.run(3 * time.Second)
		require.NoError(t, k.world().Apply(gas.Application{Effect: "Shove", Target: trackPost, Source: observer.Self().ID()}))
		var furthest float64
		for range 60 {
			k.run(tick / 2)
			shown := observer.View().Entity(trackPost).Position().Len().Float64()
			require.GreaterOrEqual(t, shown, furthest-0.021)
			furthest = shown
		}
		require.InDelta(t, 4, furthest, 0.021)
	}, "duration: 200ms", "duration: 600ms")
}
