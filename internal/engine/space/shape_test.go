package space

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTouchesByHand(t *testing.T) {
	cone := func(degrees value) Shape { return Shape{Kind: Cone, Radius: 5 * one, Angle: degrees * one} }
	box := Shape{Kind: Box, Length: 6 * one, Width: 4 * one, Height: 6 * one}
	// The body is exactly gap away from a shape that points along +x. A slanted side may round it down by a step.
	for name, c := range map[string]struct {
		shape  Shape
		center Vec
		gap    float64
	}{
		"sphere":              {shape: Shape{Radius: 4 * one}, center: at(0, 3, -4), gap: 1},
		"cone's cap":          {shape: cone(90), center: at(8, 6, 0), gap: 5},
		"cone's side":         {shape: cone(180), center: at(-1, 0, 3), gap: 1},
		"cone's rim":          {shape: cone(180), center: at(-3, 0, 9), gap: 5},
		"behind a cone":       {shape: cone(90), center: at(-2, 0, 0), gap: 2},
		"behind a shut cone":  {shape: cone(0), center: at(-2, 0, 0), gap: 2},
		"behind a whole cone": {shape: cone(360), center: at(-6, 0, 0), gap: 1},
		"behind a box":        {shape: box, center: at(-1, 3, 2), gap: 1},
		"box's corner":        {shape: box, center: at(7, -5, 4), gap: 3},
		"beside a thin ray":   {shape: Shape{Kind: Ray, Length: 9 * one}, center: at(5, 0, 2), gap: 2},
		"past a thick ray":    {shape: Shape{Kind: Ray, Length: 9 * one, Radius: one}, center: at(12, 0, 0), gap: 2},
	} {
		assert.True(t, c.shape.Touches(Vec{}, Vec{X: 1}, c.center, units(c.gap)), name)
		assert.False(t, c.shape.Touches(Vec{}, Vec{X: 1}, c.center, units(c.gap)-2), name)
	}
	assert.True(t, box.Touches(Vec{}, Vec{}, at(0, 0, 6), 0), "no direction means forward")
	assert.Equal(t, 7*one, Shape{Kind: Box, Length: 6 * one, Width: 4 * one, Height: 6 * one}.Reach())
}

// shapeGap is the distance from an offset to a shape, negative inside.
func shapeGap(s Shape, dir, p fvec) float64 {
	radius, length := float64(s.Radius), float64(s.Length)
	switch s.Kind {
	case Cone:
		if p.len() == 0 {
			return 0
		}
		past := p.degrees(dir)*math.Pi/180 - radians((s.Angle+1)/2)
		if past <= 0 {
			return max(p.len()-radius, p.len()*math.Sin(max(past, -math.Pi/2)))
		}
		sin, cos := math.Sincos(past)
		return lowest(radius, func(d float64) float64 { return math.Hypot(p.len()*cos-d, p.len()*sin) })
	case Box:
		p = p.unrotate(-math.Atan2(dir.y, math.Hypot(dir.x, dir.z)), math.Atan2(dir.x, dir.z), 0)
		return boxGap(p.sub(fvec{z: length / 2}), fvec{float64(s.Width), float64(s.Height), length}.scale(0.5))
	case Ray:
		return lowest(length, func(d float64) float64 { return p.sub(dir.unit().scale(d)).len() }) - radius
	}
	return p.len() - radius
}

func TestTouchesMatchesFloats(t *testing.T) {
	r := seeded(9)
	for range 10000 {
		world := r.world()
		s := Shape{
			Kind: ShapeKind(r.IntN(4)), Radius: r.upTo(world), Angle: r.within(fullTurn).Abs(),
			Length: r.upTo(world), Width: r.upTo(world), Height: r.upTo(world),
		}
		origin, center, dir := r.vec(world>>r.IntN(3)), r.vec(world>>r.IntN(3)), facing(r.vec(r.world()))
		gap, slack := shapeGap(s, float(dir), float(center.Sub(origin))), tolerance(world)
		radius := value(max(math.Ceil(gap+slack), 0))
		require.True(t, s.Touches(origin, dir, center, radius), "%+v at %v along %v, body %v", s, origin, dir, center)
		require.LessOrEqual(t, origin.Dist(center), s.Reach()+radius)
		if gap > slack {
			require.False(t, s.Touches(origin, dir, center, value(gap-slack)), "%+v at %v along %v, body %v", s, origin, dir, center)
		}
	}
}
