package space

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
)

func TestVecByHand(t *testing.T) {
	assert.Equal(t, 13*one, at(3, -4, 12).Len())
	assert.Equal(t, at(3, 0, -2), at(3, 7, -2).Flat())
	assert.Equal(t, at(0.6, 0, -0.8), Vec{X: 3, Z: -4}.Unit())
	assert.Equal(t, at(-30000, 0, -40000), Vec{X: 3, Z: 4}.WithLen(-Limit))
	assert.Zero(t, Vec{}.Unit())
	assert.True(t, splat(-Limit).Valid())
	assert.False(t, Vec{Y: math.MinInt64}.Valid())
	assert.Equal(t, Vec{X: Limit, Y: -Limit, Z: 1}, Vec{X: Limit + 1, Y: -Limit - 1, Z: 1}.Clamp())
	assert.Equal(t, attributes.MaxValue, splat(attributes.MaxValue).Len())
}

func TestVecMatchesFloats(t *testing.T) {
	r := seeded(1)
	for range 5000 {
		world := r.world()
		a, b, length, yaw := r.vec(world), r.vec(world), r.upTo(r.world()), r.within(3*fullTurn)
		require.InDelta(t, float(a).sub(float(b)).len()-0.5, float64(a.Dist(b)), 0.501)
		require.Less(t, float(Rotate(a, yaw)).unrotate(0, radians(yaw), 0).sub(float(a)).len(), tolerance(world))
		if !a.IsZero() {
			require.Less(t, float(a).unit().scale(float64(length)).sub(float(a.WithLen(length))).len(), 2.0)
		}
		den := 1 + r.Int64N(1<<r.IntN(62))
		num := r.Int64N(den)
		want := float(a).add(float(b).sub(float(a)).scale(float64(num) / float64(den)))
		require.Less(t, want.sub(float(Lerp(a, b, num, den))).len(), 1.0)
		require.Equal(t, []Vec{a, b}, []Vec{Lerp(a, b, 0, den), Lerp(a, b, den, den)})
	}
}

func TestYawIsClockwiseFromForward(t *testing.T) {
	assert.Equal(t, []Vec{Forward, at(0.5, 0, 0.866), at(1, 0, 0), at(0, 0, -1), at(-1, 0, 0)},
		[]Vec{Heading(0), Heading(30 * one), Heading(90 * one), Heading(540 * one), Heading(-90 * one)})
	assert.Equal(t, Vec{X: 7, Y: 1, Z: -Limit}, Rotate(Vec{X: Limit, Y: 1, Z: 7}, 90*one))
}

func TestTurnByHand(t *testing.T) {
	right := at(1, 0, 0)
	assert.Equal(t, Heading(30*one), Turn(Forward, right, 30*one))
	assert.Equal(t, right, Turn(Forward, at(9, 0, 0), 100*one))
	assert.Equal(t, Heading(10*one), Turn(Forward, at(0, 0, -3), 10*one), "opposite")
	assert.Equal(t, right, Turn(at(0, 1, 0), at(0, -1, 0), 90*one), "opposite and vertical")
	assert.Equal(t, at(0, 0, -1), Turn(Forward, at(0, 0, -3), 350*one))
	assert.Equal(t, Forward, Turn(Forward, right, -one))
	assert.Equal(t, []Vec{right, right, Forward},
		[]Vec{Turn(Vec{}, right, one), Turn(right, Vec{}, one), Turn(Vec{}, Vec{}, one)})
}

func TestTurnTakesTheShortestWay(t *testing.T) {
	const degrees = 0.01 // the rounding of a unit vector
	r := seeded(2)
	for range 5000 {
		dir, toward, limit := facing(r.vec(r.world())), facing(r.vec(r.world())), r.upTo(200*one>>r.IntN(12))
		if r.IntN(4) == 0 {
			toward = facing(r.vec(1).Sub(dir))
		}
		got, whole := float(Turn(dir, toward, limit)), float(dir).degrees(float(toward))
		turned := min(whole, limit.Float64())
		require.InDelta(t, float64(one), got.len(), 1)
		require.InDelta(t, turned, got.degrees(float(dir)), degrees, "%v to %v", dir, toward)
		require.InDelta(t, whole-turned, got.degrees(float(toward)), degrees, "%v to %v", dir, toward)
	}
}

func TestNothingPanicsOrHangsBeyondTheLimit(t *testing.T) {
	r := seeded(3)
	n := func() value {
		if r.IntN(4) == 0 {
			return []value{0, math.MinInt64, math.MaxInt64}[r.IntN(3)]
		}
		return value(r.Uint64()) >> r.IntN(64)
	}
	v := func() Vec { return Vec{X: n(), Y: n(), Z: n()} }
	assert.NotPanics(t, func() {
		var grid Grid[int]
		for i := range 2000 {
			Turn(Rotate(v(), n()), Lerp(v(), v().WithLen(n()), int64(n()), int64(n())), n())
			Sweep(v(), v(), v(), n())
			shape := Shape{Kind: ShapeKind(r.IntN(5)), Radius: n(), Angle: n(), Length: n(), Width: n(), Height: n()}
			shape.Touches(v(), v(), v(), shape.Reach())
			walls := make([]Wall, r.IntN(6))
			for w := range walls {
				walls[w] = Wall{Kind: WallKind(r.IntN(4)), Center: v(), Size: v(), Rotation: v(), Radius: n(), Height: n()}
			}
			NewWalls(walls).Reach(v(), v(), n())
			grid.Move(i, v(), v())
			grid.Near(nil, v(), n())
		}
	})
}
