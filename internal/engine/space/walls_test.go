package space

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCastByHand(t *testing.T) {
	const miss = -1
	box := Wall{Center: at(0, 1, 5), Size: at(4, 2, 2)}
	pillar := Wall{Kind: CapsuleWall, Center: Vec{Y: skin, Z: 5 * one}, Radius: one, Height: 6 * one}
	fallen := pillar
	fallen.Rotation = at(90, 0, 0)
	for name, c := range map[string]struct {
		wall     Wall
		from, to Vec
		want     float64
	}{
		"box standing on the path": {wall: box, to: at(0, 0, 9), want: 4},
		"box of odd height":        {wall: Wall{Center: Vec{Y: skin + 2, Z: one}, Size: Vec{Y: 3}}, to: at(0, 0, 9), want: 1},
		"yawed box":                {wall: Wall{Center: box.Center, Size: box.Size, Rotation: at(0, 90, 0)}, to: at(0, 0, 9), want: 3},
		"under a box":              {wall: box, from: Vec{Y: -skin - 1}, to: Vec{Y: -skin - 1, Z: 9 * one}, want: miss},
		"along a box's top":        {wall: box, from: at(0, 2, 0), to: at(0, 2, 9), want: miss},
		"ending on a box":          {wall: box, to: at(0, 0, 4), want: 4},
		"ending short":             {wall: box, to: at(0, 0, 3.9999), want: miss},
		"starting inside":          {wall: box, from: box.Center, want: 0},
		"standing inside":          {wall: pillar, from: pillar.Center, to: pillar.Center, want: 0},
		"standing outside":         {wall: pillar, want: miss},
		"sphere":                   {wall: Wall{Kind: SphereWall, Center: Vec{X: 3 * one, Y: skin, Z: 9 * one}, Radius: 5 * one}, to: at(0, 0, 9), want: 5},
		"capsule's side":           {wall: pillar, to: at(0, 0, 9), want: 4},
		"capsule's end":            {wall: fallen, to: at(0, 0, 9), want: 2},
		// Z lays the axis along x, X leaves it there, and Y turns it onto z.
		"Euler order": {wall: Wall{Center: at(0, 0, 5), Size: at(1, 6, 2), Rotation: at(90, 90, 90)}, to: at(0, 0, 9), want: 2},
	} {
		dist, hit := NewWalls([]Wall{c.wall}).Cast(c.from, c.to)
		assert.Equal(t, c.want != miss, hit, name)
		assert.Equal(t, units(max(c.want, 0)), dist, name)
	}
}

func TestNoWallsIsOpenSpace(t *testing.T) {
	for _, walls := range []*Walls{nil, NewWalls(nil)} {
		assert.True(t, walls.Clear(Vec{}, Forward))
		assert.Equal(t, Forward, walls.Reach(Vec{}, Forward, one))
	}
}

// raised returns the wall that stands exactly where w is described.
func raised(w Wall) Wall {
	w.Center.Y += skin
	return w
}

// requireFirstContact checks that a hit is on the surface, and that the path was not inside before it.
func requireFirstContact(t *testing.T, w Wall, from, to Vec, dist value, hit bool, tolerance float64) {
	t.Helper()
	step := float(to).sub(float(from))
	gap := func(d float64) float64 { return wallGap(w, float(from).add(step.scale(d/max(step.len(), 1)))) }
	end := step.len()
	if hit {
		end = float64(dist)
		require.LessOrEqual(t, dist, from.Dist(to))
		require.Less(t, gap(end), tolerance, "false hit on %+v from %v to %v", w, from, to)
	}
	if !hit || dist > 0 {
		require.Greater(t, lowest(end, gap), -tolerance, "went into %+v from %v to %v", w, from, to)
	}
}

func TestCastAndSweepMatchFloats(t *testing.T) {
	r := seeded(4)
	hits := 0
	for range 10000 {
		world := r.world()
		size := min(world, r.world())
		w, from, to := r.wall(world, size), r.vec(world), r.vec(world)
		if r.IntN(2) == 0 {
			to = w.Center.Add(r.vec(size / 2)).AtMost(splat(world)).AtLeast(splat(-world))
		}
		dist, hit := NewWalls([]Wall{raised(w)}).Cast(from, to)
		requireFirstContact(t, w, from, to, dist, hit, tolerance(world))
		if hit {
			hits++
		}
		w.Kind = SphereWall
		dist, hit = Sweep(from, to, w.Center, w.Radius)
		requireFirstContact(t, w, from, to, dist, hit, tolerance(world))
	}
	assert.InDelta(t, 5000, hits, 4000, "both outcomes are common")
}

func TestNothingTunnels(t *testing.T) {
	r := seeded(5)
	for range 3000 {
		sheet := Wall{Center: r.vec(Limit / 2), Size: Vec{X: one, Y: one, Z: r.upTo(1)}, Rotation: r.vec(fullTurn)}
		offset := r.vec(Limit / 2)
		require.False(t, NewWalls([]Wall{raised(sheet)}).Clear(sheet.Center.Add(offset), sheet.Center.Sub(offset)), "%+v", sheet)
	}
}

func TestIndexAgreesWithTestingEveryWall(t *testing.T) {
	r := seeded(6)
	list, solids := make([]Wall, 300), make([]solid, 300)
	for i := range list {
		list[i] = r.wall(50*one, 12*one)
		solids[i] = newSolid(list[i])
	}
	walls := NewWalls(list)
	for range 1000 {
		path, nearest := newSegment(r.vec(60*one), r.vec(60*one)), nowhere
		for i := range solids {
			nearest = nearest.earlier(solids[i].cast(path))
		}
		wantDist, wantHit := nearest.first()
		dist, hit := walls.Cast(path.from, path.to)
		require.Equal(t, wantHit, hit)
		require.Equal(t, wantDist, dist)
	}
}

func TestReachByHand(t *testing.T) {
	walls := NewWalls([]Wall{{Center: at(0, 0, 5), Size: at(4, 2, 2)}})
	assert.Equal(t, at(0, 0, 3.5), walls.Reach(Vec{}, at(0, 0, 9), one/2))
	assert.Equal(t, at(0, 0, 3.5), walls.Reach(Vec{}, at(0, 0, 3.9), one/2), "a wall just past the end")
	assert.Equal(t, at(0, 0, 3), walls.Reach(Vec{}, at(0, 0, 3), one/2))
	assert.Equal(t, at(0, 0, 3.9999), walls.Reach(Vec{}, at(0, 0, 9), 0))
	assert.Equal(t, at(0, 0, 3.9), walls.Reach(at(0, 0, 3.9), at(0, 0, 9), one), "it never goes backward")
	assert.Equal(t, at(0, 0, 5), walls.Reach(at(0, 0, 5), at(0, 0, 9), one), "from inside")
}

func TestReachNeverEndsInAWall(t *testing.T) {
	r := seeded(7)
	for range 5000 {
		world := r.world()
		walls := NewWalls([]Wall{r.wall(world/2, world), r.wall(world/2, world)})
		from, to, margin := r.vec(world), r.vec(world), r.upTo(r.upTo(world/10))*r.upTo(1)
		if !walls.Clear(from, from) {
			continue
		}
		end := walls.Reach(from, to, margin)
		require.True(t, walls.Clear(end, end))
		require.True(t, walls.Clear(from, end))
		if dist, hit := walls.Cast(from, to); hit && world >= one {
			// A shallow approach magnifies rounding along the path.
			require.InDelta(t, float64(max(dist-margin, 0)), float64(from.Dist(end)), 100*tolerance(world))
		}
	}
}

func BenchmarkCast(b *testing.B) {
	for _, far := range []int{0, 1000, 100000} {
		b.Run(fmt.Sprintf("far=%d", far), func(b *testing.B) {
			r := seeded(8)
			var list []Wall
			for range 50 {
				list = append(list, r.wall(20*one, 5*one))
			}
			for range far {
				w := r.wall(0, 5*one)
				w.Center = Heading(r.upTo(fullTurn)).WithLen(500*one + r.upTo(5000*one))
				list = append(list, w)
			}
			walls := NewWalls(list)
			b.ReportAllocs()
			for b.Loop() {
				walls.Cast(r.vec(20*one), r.vec(20*one))
			}
		})
	}
}
