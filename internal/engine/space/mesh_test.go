package space

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func quad(a, b, c, d Vec) []Triangle { return []Triangle{{a, b, c}, {a, c, d}} }

// crate returns the faces of a box between two corners.
func crate(low, high Vec) (faces []Triangle) {
	corner := func(i int) Vec {
		pick := func(bit int, a, b value) value { return []value{a, b}[i>>bit&1] }
		return Vec{X: pick(0, low.X, high.X), Y: pick(1, low.Y, high.Y), Z: pick(2, low.Z, high.Z)}
	}
	for _, f := range [][4]int{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}} {
		faces = append(faces, quad(corner(f[0]), corner(f[1]), corner(f[2]), corner(f[3]))...)
	}
	return faces
}

// hills returns a square of cells about the origin, with random heights up to rough.
func (r random) hills(cells int, cell, rough value) (faces []Triangle) {
	heights := make([]value, (cells+1)*(cells+1))
	for i := range heights {
		heights[i] = r.upTo(rough)
	}
	corner := func(x, z int) Vec {
		return Vec{X: value(x-cells/2) * cell, Y: heights[x*(cells+1)+z], Z: value(z-cells/2) * cell}
	}
	for x := range cells {
		for z := range cells {
			faces = append(faces, quad(corner(x, z), corner(x+1, z), corner(x+1, z+1), corner(x, z+1))...)
		}
	}
	return faces
}

var (
	meshFloor = quad(at(-50, 0, -50), at(50, 0, -50), at(50, 0, 50), at(-50, 0, 50))
	meshBlock = slices.Concat(meshFloor, crate(at(-2, 0, 4), at(2, 2, 6)))
	// meshRamp rises at 45 degrees toward +z, through the origin.
	meshRamp = quad(at(-9, -9, -9), at(9, -9, -9), at(9, 9, 9), at(-9, 9, 9))
)

func TestBodiesOnMeshesByHand(t *testing.T) {
	block, slope := NewMesh(meshBlock), NewMesh(meshRamp)
	slide := func(w *Walls, from, to Vec) Vec {
		end, _ := w.Slide(from, to, body)
		return end
	}
	floor := func(w *Walls, at Vec) Vec { return Vec{Y: w.Floor(at, body, -20*one)} }
	for name, c := range map[string]struct{ got, want Vec }{
		"travel at a wall":         {block.Travel(Vec{}, at(0, 0, 9), body), at(0, 0, 3.5)},
		"travel along a wall":      {block.Travel(at(-3, 0, 3.5), at(3, 0, 3.5), body), at(3, 0, 3.5)},
		"travel past a corner":     {block.Travel(at(2.3, 0, 0), at(2.3, 0, 9), body), at(2.3, 0, 3.6)},
		"travel over a top":        {block.Travel(at(0, 2, 0), at(0, 2, 9), body), at(0, 2, 9)},
		"travel into the floor":    {block.Travel(at(0, 3, 0), at(0, -3, 0), body), at(0, -0.02, 0)},
		"travel up a slope":        {slope.Travel(Vec{}, at(1, 5, 5), body), at(1, 5, 5)},
		"travel into a slope":      {slope.Travel(at(0, 0, -5), at(0, 0, 5), body), at(0, 0, 0.02)},
		"slide along a wall":       {slide(block, Vec{}, at(1, 0, 9)), at(1, 0, 3.5)},
		"slide round a corner":     {slide(block, at(1, 0, 3.5), at(2.5, 0, 5)), at(2.5, 0, 5)},
		"slide onto a top":         {slide(block, at(0, 1, 3.5), at(0, 2, 4.2)), at(0, 2, 4.2)},
		"slide off a top":          {slide(block, at(0, 2, 4.2), at(0, 0, 3.5)), at(0, 0, 3.5)},
		"free on a floor":          {block.Free(Vec{}, body), Vec{}},
		"free of a floor":          {block.Free(at(0, -0.6, 0), body), Vec{}},
		"free of a wall":           {block.Free(at(1, 0, 3.9), body), at(1, 0, 3.5)},
		"floor under a top":        {floor(block, at(0, 9, 5)), at(0, 2, 0)},
		"floor over an edge":       {floor(block, at(0, 9, 3.7)), at(0, 1.9, 0)},
		"floor beside a wall":      {floor(block, at(0, 1, 3.5)), Vec{}},
		"floor of a slope":         {floor(slope, at(0, 9, 1)), at(0, 1.207, 0)},
		"floor under every facet":  {floor(block, at(0, -2, 0)), at(0, -20, 0)},
		"floor of one standing on": {floor(slope, at(0, 1, 1)), at(0, 1, 0)},
	} {
		assertNear(t, c.want, c.got, name)
	}
}

func TestNoRaySlipsThroughASharedEdgeOrCorner(t *testing.T) {
	r := seeded(20)
	for range 200 {
		cell := []value{3, one, Limit / 5}[r.IntN(3)]
		faces := r.hills(8, cell, cell/4)
		walls := NewMesh(faces)
		for range 100 {
			// It is steeper than any face, and passes through a corner or the middle of an edge.
			face := faces[r.IntN(len(faces))]
			through := Lerp(face[r.IntN(3)], face[r.IntN(3)], 1, 2).Sub(Vec{Y: skin})
			if max(through.X.Abs(), through.Z.Abs()) > 3*cell {
				continue
			}
			offset := r.vec(cell / 2).Flat().Add(Vec{Y: cell})
			from, to := through.Add(offset), through.Sub(offset)
			require.False(t, walls.Clear(from, to), "%v to %v", from, to)
			pause := Lerp(from, to, 1, 2).Add(r.vec(1))
			require.False(t, walls.Clear(from, pause) && walls.Clear(pause, to), "%v to %v by %v", from, to, pause)
		}
	}
}

func (a fvec) cross(b fvec) fvec {
	return fvec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// triangleGap searches the triangle for its nearest point to p.
func triangleGap(t Triangle, p fvec) float64 {
	a, b, c := float(t[0]), float(t[1]), float(t[2])
	side := max(b.sub(a).len(), c.sub(a).len())
	return lowest(side, func(d float64) float64 {
		from, to := a.add(b.sub(a).scale(d/side)), a.add(c.sub(a).scale(d/side))
		edge := to.sub(from)
		along := min(max(p.sub(from).dot(edge)/max(edge.dot(edge), 1e-9), 0), 1)
		return p.sub(from.add(edge.scale(along))).len()
	})
}

func TestTrianglesMatchFloats(t *testing.T) {
	r := seeded(21)
	hits := 0
	for range 5000 {
		world := min(r.world(), Limit)
		face, from, to := Triangle{r.vec(world), r.vec(world), r.vec(world)}, r.vec(world), r.vec(world)
		if face.perpendicular().IsZero() {
			continue
		}
		gap := face.away(from, face.perpendicular().fine()).Len()
		require.InDelta(t, triangleGap(face, float(from)), float64(gap), tolerance(world), "%v from %v", face, from)

		a, step := float(face[0]), float(to).sub(float(from))
		normal := float(face[1]).sub(a).cross(float(face[2]).sub(a))
		part := a.sub(float(from)).dot(normal) / step.dot(normal)
		crosses := part > 0 && part < 1 && triangleGap(face, float(from).add(step.scale(part))) < 0.02
		dist, hit := face.cast(newSegment(from, to)).first()
		if hit {
			hits++
			require.InDelta(t, part*step.len(), float64(dist), tolerance(world))
			require.Less(t, triangleGap(face, float(from).add(step.scale(part))), tolerance(world))
		} else if world >= one && math.Abs(part-0.5) < 0.499 {
			require.False(t, crosses, "%v from %v to %v", face, from, to)
		}
	}
	assert.Greater(t, hits, 200)
}

// rubble is rough ground with triangles of every slope strewn over it.
func (r random) rubble() []Triangle {
	faces := r.hills(10, 2*one, one)
	for range 60 {
		center := r.vec(8 * one).Flat()
		faces = append(faces, Triangle{center.Add(r.vec(2 * one)), center.Add(r.vec(2 * one)), center.Add(r.vec(2 * one))})
	}
	return faces
}

func TestTheIndexOfAMeshChangesNoResult(t *testing.T) {
	r := seeded(22)
	faces := r.rubble()
	indexed := NewMesh(faces)
	// One leaf that holds the world, with the facets in another order.
	all := slices.Clone(indexed.meshes[0].facets)
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	plain := &Walls{meshes: []*mesh{{facets: all, nodes: []meshNode{{box: box{pointOf(splat(-Limit)), pointOf(splat(Limit))}, after: 1}}}}}
	for range 300 {
		from, radius := r.vec(8*one).Flat().Add(Vec{Y: r.upTo(2 * one)}), r.upTo(one)
		to := from.Add(r.vec(3 * one))
		answers := func(w *Walls) []any {
			dist, hit := w.Cast(from, to)
			end, detour := w.Slide(from, to, radius)
			return []any{dist, hit, end, detour, w.Free(from, radius), w.Floor(from, radius, -one)}
		}
		require.Equal(t, answers(plain), answers(indexed))

		path, found := newSegment(from, to), slices.Collect(indexed.colliders(newSegment(from, to), radius))
		for i := range indexed.meshes[0].facets {
			f := &indexed.meshes[0].facets[i]
			if _, hit := f.stops(path, radius); hit || f.overlaps(from, radius) {
				require.True(t, slices.Contains(found, collider(f)), "%v from %v to %v", f, from, to)
			}
		}
	}
}

func TestNoMoveEndsInAMeshOrBeyondIt(t *testing.T) {
	r := seeded(23)
	for range 10 {
		faces := r.rubble()
		walls, ground := NewMesh(faces), NewMesh(faces[:200])
		for range 100 {
			radius := r.upTo(one) * r.upTo(1)
			from := walls.Free(r.vec(6*one).Flat().Add(Vec{Y: one}), radius)
			require.False(t, walls.Overlaps(from, radius))
			to := from.Add(r.vec(3 * one))
			end := walls.Travel(from, to, radius)
			require.False(t, walls.Overlaps(end, radius))
			require.True(t, walls.Clear(from, end))
			end, _ = walls.Slide(from, to, radius)
			require.False(t, walls.Overlaps(end, radius))
			require.True(t, ground.Clear(end, end.Add(Vec{Y: 9 * one})), "under the ground, from %v to %v", from, to)
		}
	}
}

func TestAbsurdQueriesOfAMeshDoNotHang(t *testing.T) {
	r := seeded(24)
	const huge = 1 << 61
	for range 1000 {
		walls := NewMesh([]Triangle{{r.vec(huge), r.vec(huge), r.vec(one)}, {r.vec(Limit), r.vec(Limit), r.vec(Limit)}, {}})
		from, radius := r.vec(Limit), r.within(huge)
		walls.Cast(r.vec(huge), r.vec(huge))
		walls.Floor(from, radius, -Limit)
		walls.Slide(from, r.vec(Limit), radius)
		require.True(t, walls.Free(from, radius).Valid())
	}
}

func BenchmarkMesh(b *testing.B) {
	for _, cells := range []int{70, 224, 708} {
		r := seeded(25)
		faces := r.hills(cells, one, one/2)
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		walls := NewMesh(faces)
		runtime.GC()
		runtime.ReadMemStats(&after)
		run := func(name string, query func(from Vec)) {
			b.Run(fmt.Sprintf("%s/triangles=%d", name, len(faces)), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					query(r.vec(20 * one).Flat().Add(Vec{Y: one / 2}))
				}
				b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(len(faces)), "B/triangle")
			})
		}
		run("build", func(Vec) { NewMesh(faces) })
		run("sight", func(from Vec) { walls.Clear(from, from.Add(at(8, 0.5, 6))) })
		run("step", func(from Vec) { walls.Slide(from, from.Add(at(0.2, 0, 0.1)), body) })
		run("floor", func(from Vec) { walls.Floor(from, body, -one) })
	}
}
