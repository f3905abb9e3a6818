package viewer

import (
	"bytes"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

func pointsOf(differences []int64) (points []point) {
	var p point
	for i := 0; i < len(differences); i += 3 {
		p = point{p.x + differences[i], p.y + differences[i+1], p.z + differences[i+2]}
		points = append(points, p)
	}
	return points
}

// area is seen from above, in square units.
func (m mesh) area() (total float64) {
	for i := 0; i < len(m.corners); i += 3 {
		a, b, c := m.vertices[m.corners[i]], m.vertices[m.corners[i+1]], m.vertices[m.corners[i+2]]
		total += math.Abs(float64((b.x-a.x)*(c.z-a.z)-(c.x-a.x)*(b.z-a.z))) / 2e4
	}
	return total
}

func TestALevelIsDrawnAsItsGroundLinksAndUprightFaces(t *testing.T) {
	tower := meshes.Box(meshes.Point{1, 0, 1}, meshes.Point{3, 2, 2}) + meshes.Box(meshes.Point{1, 2, 1}, meshes.Point{3, 5, 2})
	drawn := levelOf(meshes.Level(meshes.Islands(), tower+meshes.Ramp(0, 0, 10, 10, 0, 3)))

	ground, corner := mesh{vertices: pointsOf(drawn.Vertices)}, 0
	for _, step := range drawn.Triangles {
		corner += int(step)
		ground.corners = append(ground.corners, corner)
	}
	assert.InDelta(t, 300, ground.area(), 0.001)
	assert.Equal(t, []point{{900, 0, 500}, {1600, 0, 500}, {1600, 0, 500}, {900, 0, 500}, {2400, 0, 500}, {3100, -300, 500}}, pointsOf(drawn.Links))
	assert.Equal(t, []point{
		{100, 0, 100}, {100, 500, 200}, {100, 0, 100}, {300, 500, 100}, {100, 0, 200}, {300, 500, 200}, {300, 0, 100}, {300, 500, 200},
	}, pointsOf(drawn.Outline))
}

func TestALargeGroundKeepsItsShapeInFewerTriangles(t *testing.T) {
	whole := meshOf(meshes.Terrain(1, 60, 0).Ground().Triangles())
	coarse := whole.simplified(2000)
	assert.LessOrEqual(t, len(coarse.corners), 3*2000)
	assert.InEpsilon(t, whole.area(), coarse.area(), 0.1)
}

func TestAFineRoundWallStaysARing(t *testing.T) {
	const sides, storeys, radius = 2000, 10, 20
	at := func(side, storey int) space.Vec {
		sin, cos := math.Sincos(2 * math.Pi * float64(side) / sides)
		return meshes.At(radius*cos, float64(storey), radius*sin)
	}
	var solids []space.Triangle
	for i := range sides * storeys {
		side, storey := i%sides, i/sides
		solids = append(solids, space.Triangle{at(side, storey), at(side+1, storey), at(side, storey+1)})
	}
	ends, length := outlineEnds(solids, steepBesideMesh, 500), 0.0
	require.LessOrEqual(t, len(ends), 2*500)
	for i := 0; i < len(ends); i += 2 {
		a, b := ends[i], ends[i+1]
		require.InDelta(t, 100*radius, math.Hypot(float64(a.x), float64(a.z)), 100)
		require.Equal(t, []int64{0, 100 * storeys}, []int64{a.y, b.y})
		length += math.Hypot(float64(b.x-a.x), float64(b.z-a.z)) / 100
	}
	assert.InEpsilon(t, 2*math.Pi*radius, length, 0.3) // it runs in steps
}

func TestARouteIsSentOnceAndThenOnlyItsProgress(t *testing.T) {
	path := []move.Waypoint{{At: meshes.At(1, 0, 0)}, {At: meshes.At(2, 1, 0), Link: true}, {At: meshes.At(3, 0, 0)}}
	walker := &track{Entity: new(Entity)}
	for tick, left := range [][]move.Waypoint{nil, path, path, path[1:]} {
		walker.followRoute(int64(tick), left)
	}
	assert.Equal(t, []Route{{Tick: 1, Points: []int64{100, 0, 0, 0, 200, 100, 0, 1, 300, 0, 0, 0}, Passed: []int64{3}}}, walker.Routes)

	walker.Entity = new(Entity)
	for tick, left := range [][]move.Waypoint{path[2:], path[:1], nil, nil} {
		walker.followRoute(int64(4+tick), left)
	}
	assert.Equal(t, []Route{
		{Tick: 4, Points: []int64{200, 100, 0, 1, 300, 0, 0, 0}, Passed: []int64{4}, Resumed: true},
		{Tick: 5, Points: []int64{100, 0, 0, 0}, Passed: []int64{6}},
	}, walker.Routes)
}

// BenchmarkLevel reports what 500,000 solid triangles, in boxes, add to a report before base64.
func BenchmarkLevel(b *testing.B) {
	var boxes bytes.Buffer
	for i := range 500_000 / 12 {
		x, z := float64(i%204)*1.7, float64(i/204)*1.7
		boxes.WriteString(string(meshes.Box(meshes.Point{x, 0, z}, meshes.Point{x + 0.3 + math.Mod(x*z, 1), 3, z + 0.3 + math.Mod(x+z, 1)})))
	}
	l := meshes.Level(meshes.Terrain(1, 110, 0.1), meshes.OBJ(boxes.String()))
	for b.Loop() {
		var out bytes.Buffer
		require.NoError(b, WriteLevel(&out, l))
		b.ReportMetric(float64(out.Len()), "bytes")
	}
}
