package server_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	frameSeconds = 0.025
	unityGravity = 9.81
)

// stallingLinks are walkersLinks, and the same with a 600 ms stall every few seconds.
func stallingLinks() (links []sim.Link) {
	for _, link := range walkersLinks {
		stalling := link
		stalling.StallEvery, stalling.StallFor = 5*time.Second, 600*time.Millisecond
		links = append(links, link, stalling)
	}
	return links
}

// hop runs along x and jumps again on each landing. The level is the height of the floor at an x.
func (p *player) hop(height, speed float64, level func(x float64) float64) {
	var climb float64
	p.rig.every(tick/2, func() {
		self := p.Self()
		if self.Motion().End != 0 {
			return
		}
		x, y := self.Position().X.Float64(), self.Position().Y.Float64()
		if y <= level(x) {
			climb = math.Sqrt(2 * unityGravity * height)
		}
		if ahead := x + speed*frameSeconds; level(ahead) <= y {
			x = ahead
		}
		y = max(y+(climb-unityGravity*frameSeconds/2)*frameSeconds, level(x))
		climb -= unityGravity * frameSeconds
		to := self.Position()
		to.X, to.Y = attributes.Value(math.Round(x*attributes.Scale)), attributes.Value(math.Round(y*attributes.Scale))
		require.NoError(p.rig.t, p.Move(to, gas.Vec{}))
	})
}

// Three steps, each 1.5 high, lead up to a drop of 4.5.
func TestHonestJumpsAndFallsAreNeverCorrected(t *testing.T) {
	const steps = "walls: [{box: [12, 3, 40], at: [26, 0, 10]}, {box: [8, 6, 40], at: [28, 0, 10]}, {box: [4, 9, 40], at: [30, 0, 10]}] #"
	level := func(x float64) float64 {
		if x < 19.5 || x > 32.5 {
			return 0
		}
		return 1.5 * min(math.Floor((x-19.5)/4)+1, 3)
	}
	for i, link := range stallingLinks() {
		t.Run(fmt.Sprint(link.RoundTrip, "/", link.StallFor), func(t *testing.T) {
			k := newTrack(t, []string{"Reliable", "Unreliable"}[i/2%2], mirrorproto.V96_11_0, "walls:", steps)
			owner := k.runner()
			owner.wire.Link = link
			k.run(3 * time.Second)
			owner.hop(2, 4.5, level)
			k.run(15 * time.Second)
			require.Greater(t, k.where(owner.Self().ID()).X, float32(40))
			for _, ability := range []string{"Jab", "Rush", "Blink", "Phase"} {
				_, err := owner.Activate(ability, gas.Target{Direction: flatVec(1, 0)})
				require.NoError(t, err)
				k.run(4 * time.Second)
			}
			require.Empty(t, k.corrections())
		})
	}
}

func TestAClientThatFallsSilentInTheAirIsBroughtDown(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		cheat, observer := k.puppet(sim.Link{RoundTrip: 100 * time.Millisecond}), k.runner()
		cheat.pose.Position.Y = 1.9
		k.run(time.Second)
		k.requireAgreed(cheat.id, mirrorproto.Vector3{X: 10, Y: 1.9, Z: 10}, observer)
		k.run(1500 * time.Millisecond)
		k.requireAgreed(cheat.id, flat(10, 10), observer)
		requireSamePlace(t, flat(10, 10), cheat.pose.Position)
	})
}

// The walker's collider is as wide as the body, or slimmer, and it keeps to the wall through each corner.
func TestAWalkAlongWallsIsNeverCorrected(t *testing.T) {
	const floorAndBlock = "walls: [{box: [99, 1, 99], at: [0, -0.5, 0]}, {box: [4, 4, 0.2], at: [10, 2, 11]}] #"
	for i, link := range stallingLinks() {
		for _, collider := range []float64{0.5, 0.3} {
			t.Run(fmt.Sprint(link.RoundTrip, "/", link.StallFor, "/", collider), func(t *testing.T) {
				k := newTrack(t, []string{"Reliable", "Unreliable"}[i/2%2], mirrorproto.V96_11_0, "walls:", floorAndBlock)
				owner := k.runner()
				owner.wire.Link = link
				k.run(3 * time.Second)
				id := owner.Self().ID()
				k.every(tick/2, func() {
					at := owner.Self().Position()
					x, z := at.X.Float64(), at.Z.Float64()
					nearX, nearZ := min(max(x, 8), 12), min(max(z, 10.9), 11.1)
					gap := math.Hypot(x-nearX, z-nearZ)
					outX, outZ, stride := (x-nearX)/gap, (z-nearZ)/gap, 4*frameSeconds
					gap = max(gap-stride/2, collider)
					require.NoError(t, owner.Move(flatVec(nearX+outX*gap-outZ*stride, nearZ+outZ*gap+outX*stride), gas.Vec{}))

					body := k.world().Entity(id)
					require.False(t, k.world().View().Rules().InWall(body.Position(), body.Radius()), wire.Vector3(body.Position()))
				})
				k.run(20 * time.Second)
				require.Empty(t, k.corrections())
			})
		}
	}
}
