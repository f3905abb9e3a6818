package level_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

const one = attributes.One

var (
	at    = meshes.At
	floor = meshes.Floor
)

func assertNear(t *testing.T, want, got level.Vec, about ...any) {
	t.Helper()
	assert.LessOrEqual(t, want.Dist(got), level.Value(3), "want %v, got %v: %v", want, got, about)
}

// In each case a body walks from (1, 0, 1) toward x = 9, and the second piece starts at about x = 5.
func TestWhatConnects(t *testing.T) {
	for name, c := range map[string]struct {
		second meshes.OBJ
		end    level.Vec
	}{
		"a shared edge":       {floor(5, 0, 10, 2, 0), at(9, 0, 1)},
		"a T-junction":        {floor(5, -3, 10, 1.3, 0), at(9, 0, 1)},
		"a crack":             {floor(5.009, 0, 10, 2, 0), at(9, 0, 1)},
		"an overlap":          {floor(4, -1, 10, 3, 0), at(9, 0, 1)},
		"a step up":           {floor(5, 0, 10, 2, 0.5), at(9, 0.5, 1)},
		"a step down":         {floor(5, 0, 10, 2, -0.5), at(9, -0.5, 1)},
		"a slope":             {meshes.Ramp(5, 0, 10, 2, 0, 5), at(9, 4, 1)},
		"a gap":               {floor(5.02, 0, 10, 2, 0), at(5, 0, 1)},
		"a ledge":             {floor(5, 0, 10, 2, 0.51), at(5, 0, 1)},
		"a drop":              {floor(5, 0, 10, 2, -0.51), at(5, 0, 1)},
		"a floor above":       {floor(0, 0, 10, 2, 2), at(5, 0, 1)},
		"a wall to the floor": {meshes.Ramp(5, 0, 5.1, 2, 0, 3) + floor(5.1, 0, 10, 2, 3), at(5, 0, 1)},
	} {
		first := floor(0, 0, 5, 2, 0)
		for how, g := range map[string]*level.Ground{"in one mesh": (first + c.second).Ground(), "in two": level.Join(first.Ground(), nil, c.second.Ground())} {
			crosses := c.end.X > 5*one
			end, blocked := g.Trace(at(1, 0, 1), at(9, 0, 1))
			assertNear(t, c.end, end, name, how)
			assert.Equal(t, !crosses, blocked, name, how)
			assert.Equal(t, crosses, len(g.Portals(0)) > 0, name, how)

			creeping := at(4.99, 0, 1)
			for range 50 {
				creeping, _ = g.Slide(creeping, creeping.Add(at(0.001, 0, 0)))
			}
			assert.Equal(t, crosses, creeping.X > at(5.03, 0, 0).X, "in short steps", name, how)
		}
	}
}

func TestSlideFollowsEdges(t *testing.T) {
	g := meshes.Yard().Ground()
	for name, c := range map[string]struct {
		from, to, end level.Vec
		blocked       bool
	}{
		"along the hole":     {at(-2.5, 0, 0), at(-1.5, 0, 1), at(-2, 0, 1), true},
		"head on":            {at(-2.5, 0, 0), at(-1.5, 0, 0), at(-2, 0, 0), true},
		"into a corner":      {at(19, 0, 19.5), at(22, 0, 21), at(20, 0, 20), true},
		"round a corner":     {at(-2.5, 0, 1), at(-1.5, 0, 2.5), at(-1.5, 0, 2.5), false},
		"over a T-junction":  {at(20, 0, 1), at(21, 0, 3), at(20, 0, 3), true},
		"from off the floor": {at(0, 0, 0), at(5, 0, 0), at(0, 0, 0), true},
	} {
		end, blocked := g.Slide(c.from, c.to)
		assertNear(t, c.end, end, name)
		assert.Equal(t, c.blocked, blocked, name)
	}
}

func TestSlideGainsNoDistanceAndAllocatesNothing(t *testing.T) {
	g, random := meshes.Tiles(3, 4).Ground(), rand.New(rand.NewPCG(1, 1))
	square := func(v level.Vec) level.Value { return v.X*v.X + v.Z*v.Z }
	from, gains := g.Polygon(0)[0], 0
	allocations := testing.AllocsPerRun(20_000, func() {
		way := space.Heading(level.Value(random.Int64N(int64(360 * one)))).WithLen(1 << random.IntN(17))
		end, _ := g.Slide(from, from.Add(way))
		if square(end.Sub(from)) > square(way) {
			gains++
		}
		for range g.Links(end, one) {
			gains++
		}
		from = end
	})
	assert.Zero(t, gains)
	assert.Zero(t, allocations)
}

func TestFloorsAboveFloors(t *testing.T) {
	g := meshes.Storeys().Ground()
	here := at(5, 0, 2)
	for _, next := range []level.Vec{at(22, 2, 2), at(22, 2, 8), at(5, 4, 8), at(5, 4, 2)} {
		here, _ = g.Trace(here, next.Flat())
		assert.Equal(t, next, here)
	}
	for _, c := range []struct {
		y            float64
		above, below level.Value
		want         level.Value
		found        bool
	}{{1, 9 * one, 9 * one, 0, true}, {3, 9 * one, 9 * one, 4 * one, true}, {2, 9 * one, 9 * one, 0, true}, {3, 0, 9 * one, 0, true}, {2, one, one, 0, false}} {
		height, found := g.Under(at(5, c.y, 5), c.above, c.below)
		assert.Equal(t, []any{c.want, c.found}, []any{height, found}, c)
	}
	nearest, _ := g.Nearest(at(-3, 3, 5), attributes.MaxValue)
	assert.Equal(t, at(0, 4, 5), nearest)
	_, found := g.Nearest(at(-3, 3, 5), 3*one)
	assert.False(t, found)
}

// Each polygon alone has an index of one leaf, which can hide nothing.
func TestResultsDoNotDependOnTheIndex(t *testing.T) {
	whole := (meshes.Tiles(2, 5) + meshes.Slivers(20) + meshes.Storeys()).Ground()
	var parts []*level.Ground
	for id := range level.PolygonID(whole.Len()) {
		parts = append(parts, level.NewGround([]level.Polygon{whole.Polygon(id)}, nil))
	}
	scattered, random := level.Join(parts...), rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		offset := func() level.Vec { return at(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
		near, way := whole.Polygon(level.PolygonID(random.IntN(whole.Len())))[0].Add(offset()), offset()
		ask := func(g *level.Ground) []any {
			from, found := g.Nearest(near, 2*one)
			height, under := g.Under(near, one, one)
			end, blocked := g.Slide(from, from.Add(way))
			return []any{from, found, height, under, end, blocked}
		}
		require.Equal(t, ask(scattered), ask(whole))
	}
}

func TestLinks(t *testing.T) {
	g := level.Join(floor(100, 0, 101, 1, 0).Ground(), meshes.Islands().Ground())
	down := level.Link{From: at(24, 0, 5), To: at(31, -3, 5)}
	assert.Equal(t, []level.Link{down}, slices.Collect(g.Links(at(24.5, 0, 5), one)))
	assert.Empty(t, slices.Collect(g.Links(at(24.5, 2, 5), one)))
	assert.Empty(t, slices.Collect(g.Links(down.To, one)), "it leads one way")
	assert.Contains(t, g.Exits(2), level.Exit{Link: down, Neighbor: 3})
	assert.Empty(t, g.Exits(3))
}

func TestTheEndsOfTheWorld(t *testing.T) {
	g := meshes.Ramp(-50000, -50000, 50000, 50000, -50000, 50000).Ground()
	far := level.Vec{X: attributes.MaxValue, Y: attributes.MinValue, Z: attributes.MaxValue}
	end, _ := g.Slide(at(-50000, -50000, -50000), far)
	assert.Equal(t, at(50000, 50000, 50000), end)
	nearest, _ := g.Nearest(far, attributes.MaxValue)
	assert.Equal(t, end, nearest)
}

func FuzzDecode(f *testing.F) {
	f.Add(meshes.Level(meshes.Islands(), meshes.Wall(0, 0, 1, 1, 0, 1)).Encoded())
	f.Add(meshes.Level(meshes.Tiles(1, 2), "").Encoded())
	f.Fuzz(func(t *testing.T, encoded []byte) {
		l, err := level.Decode(encoded)
		if err != nil {
			return
		}
		require.Equal(t, level.HashOf(encoded), l.Hash())
		g := l.Ground()
		for id := range level.PolygonID(min(g.Len(), 8)) {
			from, found := g.Nearest(g.Polygon(id)[0], 0)
			require.True(t, found)
			end, _ := g.Slide(from, g.Polygon(0)[1].Add(at(1, 0, 1)))
			_, stands := g.Under(end, 0, 0)
			require.True(t, stands, "from %v to %v", from, end)
			g.Portals(id)
		}
	})
}

func TestDecodeRefusesWhatIsNoLevel(t *testing.T) {
	sound := meshes.Level(meshes.Islands(), meshes.Wall(0, 0, 1, 1, 0, 1)).Encoded()
	for size := range sound {
		_, err := level.Decode(sound[:size])
		require.Error(t, err, size)
	}
	_, err := level.Decode(append([]byte{2}, sound[1:]...))
	assert.ErrorContains(t, err, "its format is version 2")
	for want, contents := range map[string]level.Contents{
		"not convex":         {Polygons: []level.Polygon{{at(0, 0, 0), at(0, 0, 1), at(1, 0, 0)}}},
		"links and no groun": {Links: []level.Link{{}}},
		"further than 50000": {Solids: []space.Triangle{{at(50001, 0, 0)}}},
	} {
		_, err := level.New(contents)
		assert.ErrorContains(t, err, want)
	}
}
