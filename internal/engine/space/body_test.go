package space

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const body = one / 2

var (
	floorSlab = Wall{Center: at(0, -0.5, 0), Size: at(100, 1, 100)}
	// block stands on y = 0, from x = -2 to 2 and z = 4 to 6, and is 2 high.
	block = Wall{Center: at(0, 1, 5), Size: at(4, 2, 2)}
	// ramp rises at 30 degrees toward +z, and its top passes through the origin.
	ramp = Wall{Size: at(4, 0, 20), Rotation: at(-30, 0, 0)}
)

// doorway returns two walls from z = 4 to 6 with a gap about x = 0.
func doorway(width float64) []Wall {
	return []Wall{{Center: at(-2-width/2, 1, 5), Size: block.Size}, {Center: at(2+width/2, 1, 5), Size: block.Size}}
}

func assertNear(t *testing.T, want, got Vec, name string) {
	t.Helper()
	assert.LessOrEqual(t, want.Dist(got), one/100, "%s: want %v, got %v", name, want, got)
}

func TestTravelByHand(t *testing.T) {
	for name, c := range map[string]struct {
		walls          []Wall
		from, to, want Vec
	}{
		"at a wall":                 {walls: []Wall{block}, to: at(0, 0, 9), want: at(0, 0, 3.5)},
		"at a shallow angle":        {walls: []Wall{block}, from: at(-2, 0, 3.4), to: at(2, 0, 3.6), want: at(0, 0, 3.5)},
		"past a corner":             {walls: []Wall{block}, from: at(2.3, 0, 0), to: at(2.3, 0, 9), want: at(2.3, 0, 3.6)},
		"along a wall":              {walls: []Wall{block}, from: at(-3, 0, 3.5), to: at(3, 0, 3.5), want: at(3, 0, 3.5)},
		"out of a wall":             {walls: []Wall{block}, from: at(0, 0, 3.8), want: Vec{}},
		"deeper into a wall":        {walls: []Wall{block}, from: at(0, 0, 3.8), to: at(0, 0, 9), want: at(0, 0, 3.8)},
		"through a narrow gap":      {walls: doorway(0.8), to: at(0, 0, 9), want: at(0, 0, 3.7)},
		"through a gap of its size": {walls: doorway(1), to: at(0, 0, 9), want: at(0, 0, 9)},
		"at a boulder":              {walls: []Wall{{Kind: SphereWall, Center: at(0, 0, 5), Radius: one}}, to: at(0, 0, 9), want: at(0, 0, 3.5)},
		"over a floor":              {walls: []Wall{floorSlab, block}, to: at(0, 0, 9), want: at(0, 0, 3.5)},
		"over a wall's top":         {walls: []Wall{block}, from: at(0, 2, 0), to: at(0, 2, 9), want: at(0, 2, 9)},
		"across a slope":            {walls: []Wall{ramp}, to: at(9, 0, 0), want: at(9, 0, 0)},
		"into a slope":              {walls: []Wall{ramp}, from: at(0, 0, -5), to: at(0, 0, 5), want: at(0, 0, 0.03)},
		"down a crack":              {walls: doorway(0.4), from: at(0, 2, 5), to: at(0, -2, 5), want: at(0, 2, 5)},
	} {
		assertNear(t, c.want, NewWalls(c.walls).Travel(c.from, c.to, body), name)
	}
}

func TestSlideByHand(t *testing.T) {
	kerb := Wall{Center: at(0, 0, 5), Size: at(4, 0.5, 2)}
	for name, c := range map[string]struct {
		walls          []Wall
		from, to, want Vec
	}{
		"along a wall":        {walls: []Wall{block}, to: at(1, 0, 9), want: at(1, 0, 3.5)},
		"round a corner":      {walls: []Wall{block}, from: at(1, 0, 3.5), to: at(2.5, 0, 5), want: at(2.5, 0, 5)},
		"into a narrow gap":   {walls: doorway(0.8), from: at(0.05, 0, 3), to: at(0, 0, 9), want: at(0, 0, 3.7)},
		"onto a kerb":         {walls: []Wall{kerb}, from: at(0, 0, 3.9), to: at(0, 0.25, 4.4), want: at(0, 0.25, 4.4)},
		"onto a wall's top":   {walls: []Wall{block}, from: at(0, 1, 3.5), to: at(0, 2, 4.2), want: at(0, 2, 4.2)},
		"off a wall's top":    {walls: []Wall{block}, from: at(0, 2, 4.2), to: at(0, 0, 3.5), want: at(0, 0, 3.5)},
		"off a high platform": {walls: []Wall{block}, from: at(0, 2, 3.9), to: at(0, -1, 3.4), want: at(0, -1, 3.4)},
		"up a slope":          {walls: []Wall{ramp}, from: at(0, 0, -1), to: at(0, 1, 1.732), want: at(0, 1, 1.732)},
	} {
		end, _ := NewWalls(c.walls).Slide(c.from, c.to, body)
		assertNear(t, c.want, end, name)
	}
}

func TestFreeByHand(t *testing.T) {
	side := Wall{Center: at(2.5, 1, 0), Size: at(1, 2, 20)}
	for name, c := range map[string]struct {
		walls    []Wall
		at, want Vec
	}{
		"on a floor":        {walls: []Wall{floorSlab}},
		"in a floor":        {walls: []Wall{floorSlab}, at: at(0, -0.7, 0)},
		"leaning on a wall": {walls: []Wall{floorSlab, block}, at: at(1, 0, 3.9), want: at(1, 0, 3.5)},
		"inside a wall":     {walls: []Wall{floorSlab, block}, at: at(0, 0, 5.1), want: at(0, 0, 6.5)},
		"in a corner":       {walls: []Wall{block, side}, at: at(1.9, 0, 3.9), want: at(1.5, 0, 3.5)},
		"in a narrow gap":   {walls: doorway(0.8), at: at(0, 0, 4.5), want: at(0, 0, 3.7)},
	} {
		assertNear(t, c.want, NewWalls(c.walls).Free(c.at, body), name)
	}
}

func TestFloorByHand(t *testing.T) {
	for name, c := range map[string]struct {
		wall Wall
		at   Vec
		want float64
	}{
		"over the ground": {wall: block, at: at(0, 9, 0), want: -3},
		"over a wall":     {wall: block, at: at(0, 9, 5), want: 2},
		"on a wall":       {wall: block, at: at(0, 2, 5), want: 2},
		"over its edge":   {wall: block, at: at(0, 9, 3.7), want: 2},
		"beside it":       {wall: block, at: at(0, 1, 3.5), want: -3},
		"under it":        {wall: block, at: at(0, -1, 5), want: -3},
		"over a slope":    {wall: ramp, at: at(0, 9, 1.732), want: 1},
		"over a cliff":    {wall: Wall{Size: ramp.Size, Rotation: at(-80, 0, 0)}, at: at(0, 9, 0), want: -3},
	} {
		assert.InDelta(t, c.want, NewWalls([]Wall{c.wall}).Floor(c.at, body, -3*one).Float64(), 0.001, name)
	}
}

func TestNoMoveEndsInAWall(t *testing.T) {
	r := seeded(9)
	for range 5000 {
		world := []value{one, 10 * one, 100 * one, Limit / 4}[r.IntN(4)]
		walls := NewWalls([]Wall{r.wall(world/2, world), r.wall(world/2, world), r.wall(world/2, world)})
		radius := r.upTo(r.upTo(world/4)) * r.upTo(1)
		from, to := walls.Free(r.vec(world), radius), r.vec(world)
		require.False(t, walls.Overlaps(from, radius))
		end := walls.Travel(from, to, radius)
		require.False(t, walls.Overlaps(end, radius))
		end, _ = walls.Slide(from, to, radius)
		require.False(t, walls.Overlaps(end, radius))
	}
}

func TestAbsurdSizesDoNotHang(t *testing.T) {
	r := seeded(11)
	for range 2000 {
		const huge = 1 << 61
		walls := NewWalls([]Wall{r.wall(huge, huge), r.wall(one, huge), r.wall(one, one)})
		from, radius := r.vec(Limit), r.within(huge)
		walls.Floor(from, radius, -Limit)
		walls.Slide(from, r.vec(Limit), radius)
		require.True(t, walls.Free(from, radius).Valid())
	}
}

// The walls are upright and tall, so that none is underfoot.
func TestALevelTravelStopsAtFirstContact(t *testing.T) {
	r := seeded(10)
	stopped := 0
	for range 3000 {
		w := r.wall(0, 10*one)
		w.Size.Y, w.Height, w.Rotation = 50*one, 50*one, Vec{Y: w.Rotation.Y}
		w.Radius += one
		walls, radius := NewWalls([]Wall{raised(w)}), r.upTo(2*one)
		from, to := walls.Free(r.vec(15*one).Flat(), radius), r.vec(15*one).Flat()
		end := walls.Travel(from, to, radius)
		step := float(end).sub(float(from))
		gap := func(d float64) float64 {
			return wallGap(w, float(from).add(step.scale(d/max(step.len(), 1)))) - float64(radius)
		}
		require.Greater(t, lowest(step.len(), gap), -float64(overlapSlack+3), "went into %+v from %v to %v", w, from, to)
		if end != to {
			stopped++
			require.Less(t, gap(step.len()), float64(overlapSlack), "stopped short of %+v from %v to %v", w, from, to)
		}
	}
	assert.InDelta(t, 1500, stopped, 1200, "both outcomes are common")
}
