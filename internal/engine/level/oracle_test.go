package level_test

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

// The oracle reads an OBJ file of convex faces and judges places on it, in floats and with none of the engine's code.
type oracle struct {
	triangles []triangle
	cells     map[[2]int][]triangle
}

type (
	point    struct{ x, y, z float64 }
	triangle [3]point
)

const cellSize = 2

func pointOf(v space.Vec) point {
	return point{float64(v.X) / attributes.Scale, float64(v.Y) / attributes.Scale, float64(v.Z) / attributes.Scale}
}

func (p point) vec() space.Vec        { return meshes.At(p.x, p.y, p.z) }
func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y, p.z + q.z} }
func (p point) minus(q point) point   { return p.plus(q.times(-1)) }
func (p point) times(k float64) point { return point{p.x * k, p.y * k, p.z * k} }
func (p point) flatLen() float64      { return math.Sqrt(p.x*p.x + p.z*p.z) }
func (p point) turn(q point) float64  { return p.x*q.z - p.z*q.x }
func heading(angle, length float64) point {
	return point{x: math.Sin(angle), z: math.Cos(angle)}.times(length)
}
func cellOf(v float64) int { return int(math.Floor(v / cellSize)) }

func newOracle(text meshes.OBJ) *oracle {
	o := &oracle{cells: map[[2]int][]triangle{}}
	var vertices []point
	number := func(word string) float64 {
		word, _, _ = strings.Cut(word, "/")
		v, _ := strconv.ParseFloat(word, 64)
		return v
	}
	vertex := func(word string) point {
		i := int(number(word))
		if i < 0 {
			return vertices[len(vertices)+i]
		}
		return vertices[i-1]
	}
	for line := range strings.Lines(string(text)) {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case words[0] == "v":
			vertices = append(vertices, point{number(words[1]), number(words[2]), number(words[3])})
		case words[0] == "f":
			for i := 3; i < len(words); i++ {
				o.add(triangle{vertex(words[1]), vertex(words[i-1]), vertex(words[i])})
			}
		}
	}
	return o
}

func (o *oracle) add(t triangle) {
	const margin = 0.05
	if math.Abs(t[1].minus(t[0]).turn(t[2].minus(t[0]))) < 1e-9 {
		return
	}
	o.triangles = append(o.triangles, t)
	for x := cellOf(min(t[0].x, t[1].x, t[2].x) - margin); x <= cellOf(max(t[0].x, t[1].x, t[2].x)+margin); x++ {
		for z := cellOf(min(t[0].z, t[1].z, t[2].z) - margin); z <= cellOf(max(t[0].z, t[1].z, t[2].z)+margin); z++ {
			o.cells[[2]int{x, z}] = append(o.cells[[2]int{x, z}], t)
		}
	}
}

func (o *oracle) near(p point) []triangle { return o.cells[[2]int{cellOf(p.x), cellOf(p.z)}] }

// height returns that of the triangle's plane at p, and whether p is over the triangle.
func (t triangle) height(p point) (float64, bool) {
	u, v, w := t[1].minus(t[0]), t[2].minus(t[0]), p.minus(t[0])
	a, b := w.turn(v)/u.turn(v), u.turn(w)/u.turn(v)
	return t[0].y + a*u.y + b*v.y, a >= 0 && b >= 0 && a+b <= 1
}

// slope is the rise for each unit along the steepest way.
func (t triangle) slope() float64 {
	u, v := t[1].minus(t[0]), t[2].minus(t[0])
	return math.Hypot(u.y*v.z-v.y*u.z, v.y*u.x-u.y*v.x) / math.Abs(u.turn(v))
}

// carries allows for the gap that a body may stand in, and for the rounding of the file's numbers.
func (t triangle) carries(p point) bool {
	const aside, off = 0.0103, 0.002
	tolerance := off + min(t.slope()*0.0002, 0.5)
	if y, over := t.height(p); over && math.Abs(y-p.y) <= tolerance {
		return true
	}
	for i, a := range t {
		edge, offset := t[(i+1)%3].minus(a), p.minus(a)
		share := (edge.x*offset.x + edge.z*offset.z) / (edge.x*edge.x + edge.z*edge.z)
		away := offset.minus(edge.times(min(max(share, 0), 1)))
		if away.flatLen() <= aside && math.Abs(away.y) <= tolerance {
			return true
		}
	}
	return false
}

func (o *oracle) onGround(p point) bool {
	return slices.ContainsFunc(o.near(p), func(t triangle) bool { return t.carries(p) })
}

// walks reports whether each point of a straight way, tried every few millimetres, has a floor within a step of the last.
func (o *oracle) walks(from, way point, step float64) bool {
	samples := math.Ceil(way.flatLen() / 0.004)
	for i, y := 1.0, from.y; i <= samples; i++ {
		p, least := from.plus(way.times(i/samples)), math.Inf(1)
		for _, t := range o.near(p) {
			if floor, over := t.height(p); over && math.Abs(floor-y) < math.Abs(least) {
				least = floor - y
			}
		}
		if math.Abs(least) > step {
			return false
		}
		y += least
	}
	return true
}

// climbs reports whether a steep triangle lies near two points, at their heights.
func (o *oracle) climbs(from, to point) bool {
	return slices.ContainsFunc(slices.Concat(o.near(from), o.near(to)), func(t triangle) bool {
		low, high := min(t[0].y, t[1].y, t[2].y), max(t[0].y, t[1].y, t[2].y)
		return t.slope() > 2 && low <= max(from.y, to.y) && high >= min(from.y, to.y)
	})
}
