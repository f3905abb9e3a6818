package viewer

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// A level is drawn on a grid that is made coarser until it has no more than this much, which bounds a report's size and a page's work.
const (
	maxGroundTriangles = 100_000
	maxOutlineFaces    = 40_000
)

// A face is in the outline if it slopes by at least this many degrees. Where a mesh is the ground, it shows the gentler slopes itself.
const (
	steepBesideMesh = 45
	steepOnFlat     = 10
)

// WriteLevel writes a Level as JSON in gzip.
func WriteLevel(w io.Writer, l *level.Level) error {
	zip := gzip.NewWriter(w)
	return errors.Join(json.NewEncoder(zip).Encode(levelOf(l)), zip.Close())
}

func levelOf(l *level.Level) *Level {
	drawn, steep := new(Level), float64(steepOnFlat)
	if ground := l.Ground(); ground != nil {
		steep = steepBesideMesh
		drawn.Vertices, drawn.Triangles = meshOf(ground.Triangles()).simplified(maxGroundTriangles).lists()
		drawn.Links = differences(linkEnds(ground))
	}
	drawn.Outline = differences(outlineEnds(l.Solids(), steep, maxOutlineFaces))
	return drawn
}

func linkEnds(ground *level.Ground) (ends []point) {
	for link := range ground.Links(space.Vec{}, level.MaxReach) {
		ends = append(ends, pointOf(link.From), pointOf(link.To))
	}
	return ends
}

// point is in hundredths.
type point struct{ x, y, z int64 }

func hundredths(v attributes.Value) int64 { return int64(math.Round(v.Float64() * 100)) }

func pointOf(v space.Vec) point { return point{hundredths(v.X), hundredths(v.Y), hundredths(v.Z)} }

func differences(points []point) []int64 {
	list := make([]int64, 0, 3*len(points))
	var last point
	for _, p := range points {
		list = append(list, p.x-last.x, p.y-last.y, p.z-last.z)
		last = p
	}
	return list
}

// mesh has the corners of each triangle in turn, as places among its vertices.
type mesh struct {
	vertices []point
	corners  []int
}

func meshOf(triangles []space.Triangle) mesh {
	var m mesh
	for _, t := range triangles {
		for _, corner := range t {
			m.corners = append(m.corners, len(m.vertices))
			m.vertices = append(m.vertices, pointOf(corner))
		}
	}
	return m
}

func (m mesh) simplified(maxTriangles int) mesh {
	m = m.clustered(0)
	for bits := 1; len(m.corners) > 3*maxTriangles; bits++ {
		m = m.clustered(bits)
	}
	return m
}

// clustered merges the vertices of each cube whose side is 1<<bits into the first of them, and drops the triangles that collapse.
func (m mesh) clustered(bits int) mesh {
	var merged mesh
	places, seen := map[point]int{}, map[[3]int]bool{}
	for corners := range slices.Chunk(m.corners, 3) {
		var t [3]int
		for i, corner := range corners {
			v := m.vertices[corner]
			cube := point{v.x >> bits, v.y >> bits, v.z >> bits}
			place, known := places[cube]
			if !known {
				place = len(merged.vertices)
				places[cube] = place
				merged.vertices = append(merged.vertices, v)
			}
			t[i] = place
		}
		slices.Sort(t[:])
		if collapsed := t[0] == t[1] || t[1] == t[2]; !collapsed && !seen[t] {
			seen[t] = true
			merged.corners = append(merged.corners, t[:]...)
		}
	}
	return merged
}

func (m mesh) lists() (vertices, triangles []int64) {
	last := 0
	for _, corner := range m.corners {
		triangles = append(triangles, int64(corner-last))
		last = corner
	}
	return differences(m.vertices), triangles
}

// face is a steep part of a solid: a line seen from above, in hundredths, between two heights.
type face struct {
	ends        [2][2]int64 // x and z
	bottom, top int64
}

// outlineEnds returns two points for each face: one end at its bottom, and the other at its top.
func outlineEnds(solids []space.Triangle, steepDegrees float64, maxFaces int) []point {
	var faces []face
	for _, t := range solids {
		if f, slope := faceOf(t); slope >= steepDegrees {
			faces = append(faces, f)
		}
	}
	faces = merged(faces, 0)
	for bits := 1; len(faces) > maxFaces; bits++ {
		faces = merged(faces, bits)
	}
	var ends []point
	for _, f := range faces {
		ends = append(ends, point{f.ends[0][0], f.bottom, f.ends[0][1]}, point{f.ends[1][0], f.top, f.ends[1][1]})
	}
	return ends
}

// faceOf returns a triangle's extent along the level line through its middle, and its slope in degrees.
func faceOf(t space.Triangle) (f face, slope float64) {
	u, v := t[1].Sub(t[0]), t[2].Sub(t[0])
	normalX := u.Y.Float64()*v.Z.Float64() - u.Z.Float64()*v.Y.Float64()
	normalY := u.Z.Float64()*v.X.Float64() - u.X.Float64()*v.Z.Float64()
	normalZ := u.X.Float64()*v.Y.Float64() - u.Y.Float64()*v.X.Float64()
	across := math.Hypot(normalX, normalZ)
	if across == 0 {
		return face{}, 0
	}
	alongX, alongZ := -normalZ/across, normalX/across
	a, b, c := pointOf(t[0]), pointOf(t[1]), pointOf(t[2])
	middleX, middleZ := float64(a.x+b.x+c.x)/3, float64(a.z+b.z+c.z)/3
	reach := func(p point) float64 { return (float64(p.x)-middleX)*alongX + (float64(p.z)-middleZ)*alongZ }
	for i, to := range [...]float64{min(reach(a), reach(b), reach(c)), max(reach(a), reach(b), reach(c))} {
		f.ends[i] = [2]int64{int64(math.Round(middleX + to*alongX)), int64(math.Round(middleZ + to*alongZ))}
	}
	f.bottom, f.top = min(a.y, b.y, c.y), max(a.y, b.y, c.y)
	return f, math.Atan2(across, math.Abs(normalY)) * 180 / math.Pi
}

// merged moves each end to the middle of its square, whose side is 1<<bits, and joins the faces that then stand on each other.
func merged(faces []face, bits int) []face {
	side := int64(1) << bits
	for i := range faces {
		ends := &faces[i].ends
		for k, end := range ends {
			ends[k] = [2]int64{end[0]&-side + side/2, end[1]&-side + side/2}
		}
		if compareEnds(ends[0], ends[1]) > 0 {
			ends[0], ends[1] = ends[1], ends[0]
		}
	}
	slices.SortFunc(faces, func(a, b face) int {
		return cmp.Or(compareEnds(a.ends[0], b.ends[0]), compareEnds(a.ends[1], b.ends[1]), cmp.Compare(a.bottom, b.bottom))
	})
	kept := faces[:0]
	for _, f := range faces {
		last := len(kept) - 1
		if last >= 0 && kept[last].ends == f.ends && f.bottom <= kept[last].top+side {
			kept[last].top = max(kept[last].top, f.top)
		} else {
			kept = append(kept, f)
		}
	}
	return kept
}

func compareEnds(a, b [2]int64) int { return slices.Compare(a[:], b[:]) }
