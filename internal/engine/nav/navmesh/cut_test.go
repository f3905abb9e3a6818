package navmesh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

const half = attributes.One / 2

// wallsOf makes a wall of each six bytes. The numbers are coarse, so that edges and corners often coincide.
func wallsOf(data []byte) (walls []space.Wall) {
	for b := range slices.Chunk(data[:min(len(data), 120)/6*6], 6) {
		w := space.Wall{
			Kind:     space.WallKind(b[0] % 8 / 3),
			Center:   meshes.At(float64(b[1]%64)/2-16, 0, float64(b[2]%64)/2-16),
			Size:     meshes.At(float64(b[3]%32)/2, 8, float64(b[4]%8)/2),
			Rotation: meshes.At(float64(b[0]/64)*30, float64(b[5]%24)*15, 0),
		}
		w.Radius, w.Height = w.Size.Z, w.Size.X
		walls = append(walls, w)
	}
	return walls
}

func FuzzCut(f *testing.F) {
	rng := rand.NewChaCha8([32]byte{})
	for i := range 30 {
		data := make([]byte, 6+4*i)
		_, _ = rng.Read(data)
		f.Add(data, uint8(i))
	}
	grounds := []*level.Ground{nil, meshes.Yard().Ground(), level.Join(meshes.Floor(-20, -20, 3, 9, 0).Ground(), meshes.Floor(-2, -7, 20, 20, 0).Ground())}
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		walls := wallsOf(data)
		fixed := int(choice) / 3 % (len(walls) + 1)
		scenery := &rules.Terrain{Mesh: grounds[choice%3], Obstacles: space.NewWalls(walls[:fixed])}
		static := New(scenery, half)
		earlier := static.With(space.NewWalls(walls[min(fixed+1, len(walls)):]), nil)
		m := static.With(space.NewWalls(walls[fixed:]), earlier)
		requireWellJoined(t, m)
		requireRegions(t, m)

		all := space.NewWalls(walls)
		points := requireCovers(t, m, scenery.Mesh, all)
		var search Search
		for i := 1; i < len(points); i += 10 {
			from := points[i-1]
			for _, next := range search.Find(m, from, points[i]).Waypoints {
				for share := range int64(50) {
					at := space.Lerp(from, next.At, share, 49)
					if room := roomAt(all, at); room < half-attributes.One/100 || !isOver(scenery.Mesh, at) {
						t.Fatalf("the path from %v by %v passes %v, with room for %v", points[i-1], search.path.Waypoints, at, room)
					}
				}
				from = next.At
			}
		}
	})
}

func isOver(ground *level.Ground, at space.Vec) bool {
	if ground == nil {
		return true
	}
	_, over := ground.Under(at, half, half)
	return over
}

func roomAt(walls *space.Walls, at space.Vec) attributes.Value {
	room := attributes.One
	for o := range walls.Obstacles(at, room) {
		if gap, _ := o.Gap(at); o.Stops(0) {
			room = min(room, gap)
		}
	}
	return room
}

// requireCovers returns random points where a body has room, all of which the map must have, and no others.
func requireCovers(t *testing.T, m *Map, ground *level.Ground, walls *space.Walls) (free []space.Vec) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		at := meshes.At(38*rng.Float64()-19, 0, 38*rng.Float64()-19)
		nearest, found := m.Nearest(at)
		if found && roomAt(walls, nearest) < half {
			t.Fatalf("%v, the nearest to %v, is in a wall", nearest, at)
		}
		if roomAt(walls, at) > half+toValue(bulge+2*wallMargin) && isOver(ground, at) {
			if nearest.Dist(at) > 2*level.Gap {
				t.Fatalf("%v is free, but the nearest is %v", at, nearest)
			}
			free = append(free, at)
		}
	}
	return free
}

func requireWellJoined(t *testing.T, m *Map) {
	touches := func(c *cell, p point) bool { return c.corners.nearest(p).near(p, 5*weld) }
	for id, c := range m.cells {
		for _, p := range c.portals {
			next := m.cells[p.to]
			leadsBack := slices.ContainsFunc(next.portals, func(q portal) bool { return q.to == int32(id) && q.left == p.right && q.right == p.left })
			if next.isCut || !p.oneWay && !leadsBack || !touches(c, p.left) || !touches(c, p.right) || !touches(next, p.left) || !touches(next, p.right) {
				t.Fatalf("the portal %+v does not join %v to %v", p, c.corners, next.corners)
			}
		}
	}
}

// requireRegions floods the cells one by one.
func requireRegions(t *testing.T, m *Map) {
	seen, floods := make([]bool, len(m.cells)), 0
	var flood func(id, region int32)
	flood = func(id, region int32) {
		if seen[id] = true; m.regions.of[id] != region {
			t.Fatalf("cell %d is in region %d, and joined to region %d", id, m.regions.of[id], region)
		}
		for _, p := range m.cells[id].portals {
			if !p.oneWay && !seen[p.to] {
				flood(p.to, region)
			}
		}
	}
	for id, c := range m.cells {
		if !seen[id] && !c.isCut {
			flood(int32(id), m.regions.of[id])
			floods++
		}
	}
	require.Len(t, m.regions.bounds, floods)
}

func TestAChangingWallCutsOnlyTheCellsThatItTouches(t *testing.T) {
	static := New(&rules.Terrain{Mesh: meshes.Terrain(1, 24, 0.2).Ground()}, half)
	first, second := space.Wall{Size: meshes.At(2, 4, 1)}, space.Wall{Center: meshes.At(15, 0, 15), Size: meshes.At(3, 20, 3)}
	one := static.With(space.NewWalls([]space.Wall{first}), nil)
	shared := 0
	for id, c := range static.cells {
		if one.cells[id] == c {
			shared++
		}
	}
	require.Greater(t, shared, len(static.cells)*9/10)

	both := static.With(space.NewWalls([]space.Wall{first, second}), one)
	requireRegions(t, both)
	require.Greater(t, len(both.carvings), len(one.carvings))
	for id, carved := range one.carvings {
		require.Same(t, carved, both.carvings[id])
	}
	require.Same(t, static, static.With(nil, both))
}
