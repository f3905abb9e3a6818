// Package meshes makes OBJ files for tests, and bakes them.
package meshes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing/fstest"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/level/bake"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// OBJ is the text of a mesh. Its faces count their vertices backwards, so meshes can be joined with +.
type OBJ string

// Point is x, y and z.
type Point [3]float64

func (p Point) Vec() space.Vec {
	steps := func(v float64) attributes.Value { return attributes.Value(math.Round(v * attributes.Scale)) }
	return space.Vec{X: steps(p[0]), Y: steps(p[1]), Z: steps(p[2])}
}

// At returns a position in the engine's numbers.
func At(x, y, z float64) space.Vec { return Point{x, y, z}.Vec() }

func element(keyword string, points []Point) OBJ {
	var text strings.Builder
	for _, p := range points {
		fmt.Fprintf(&text, "v %.4f %.4f %.4f\n", p[0], p[1], p[2])
	}
	text.WriteString(keyword)
	for i := range points {
		fmt.Fprintf(&text, " %d", i-len(points))
	}
	return OBJ(text.String() + "\n")
}

func Face(corners ...Point) OBJ { return element("f", corners) }

// Link leads one way.
func Link(from, to Point) OBJ { return element("l", []Point{from, to}) }

// Floor is a level rectangle at height y.
func Floor(x0, z0, x1, z1, y float64) OBJ { return Ramp(x0, z0, x1, z1, y, y) }

// Ramp is a rectangle that rises from y0 at x0 to y1 at x1.
func Ramp(x0, z0, x1, z1, y0, y1 float64) OBJ {
	return Face(Point{x0, y0, z0}, Point{x0, y0, z1}, Point{x1, y1, z1}, Point{x1, y1, z0})
}

// Wall is an upright rectangle from height y0 to y1.
func Wall(x0, z0, x1, z1, y0, y1 float64) OBJ {
	return Face(Point{x0, y0, z0}, Point{x0, y1, z0}, Point{x1, y1, z1}, Point{x1, y0, z1})
}

// Box is the six sides of one.
func Box(low, high Point) OBJ {
	x0, y0, z0, x1, y1, z1 := low[0], low[1], low[2], high[0], high[1], high[2]
	return Floor(x0, z0, x1, z1, y1) + Floor(x1, z0, x0, z1, y0) +
		Wall(x0, z0, x1, z0, y0, y1) + Wall(x1, z0, x1, z1, y0, y1) + Wall(x1, z1, x0, z1, y0, y1) + Wall(x0, z1, x0, z0, y0, y1)
}

// Yard is a floor from -20 to 20 at height 0, with a hole from -2 to 2. Its four pieces meet in T-junctions.
func Yard() OBJ {
	return Floor(-20, -20, 20, -2, 0) + Floor(-20, 2, 20, 20, 0) + Floor(-20, -2, -2, 2, 0) + Floor(2, -2, 20, 2, 0)
}

// Storeys is a floor from 0 to 10 at height 0 and another at height 4. A ramp on either side of z = 5 leads out to a
// landing at x = 20 and back, so the way up is by (15, 1, 2), (22, 2, 5) and (15, 3, 8).
func Storeys() OBJ {
	return Floor(0, 0, 10, 10, 0) + Ramp(10, 0, 20, 4, 0, 2) + Floor(20, 0, 24, 10, 2) + Ramp(10, 6, 20, 10, 4, 2) + Floor(0, 0, 10, 10, 4)
}

// Islands is three floors from z = 0 to 10, at x = 0, 15 and 30, each 10 wide. Links join the first two both ways at
// z = 5, and lead from the second down to the third, which is at height -3.
func Islands() OBJ {
	return Floor(0, 0, 10, 10, 0) + Floor(15, 0, 25, 10, 0) + Floor(30, 0, 40, 10, -3) +
		Link(Point{9, 0, 5}, Point{16, 0, 5}) + Link(Point{16, 0, 5}, Point{9, 0, 5}) + Link(Point{24, 0, 5}, Point{31, -3, 5})
}

// Terrain is rolling ground of cells by cells squares about the origin, each some 2 wide and of two triangles. A share
// of them are holes, but none within 4 of the origin, where the height is 0.
func Terrain(seed uint64, cells int, holes float64) OBJ {
	random := rand.New(rand.NewPCG(seed, 0))
	waveX, waveZ := 0.1+random.Float64()/5, 0.1+random.Float64()/5
	points := make([][]Point, cells+1)
	for i := range points {
		for j := range cells + 1 {
			x, z := float64(2*i-cells), float64(2*j-cells)
			swell := min(max(math.Hypot(x, z)-4, 0)/8, 1)
			x, z = x+swell*(random.Float64()-0.5)*0.8, z+swell*(random.Float64()-0.5)*0.8
			points[i] = append(points[i], Point{x, swell * (math.Sin(x*waveX) + math.Sin(z*waveZ)), z})
		}
	}
	var text strings.Builder
	for i := range cells {
		for j := range cells {
			a, b, c, d := points[i][j], points[i][j+1], points[i+1][j+1], points[i+1][j]
			if central := math.Hypot(a[0], a[2]) < 7; central || random.Float64() >= holes {
				text.WriteString(string(Face(a, b, c) + Face(a, c, d)))
			}
		}
	}
	return OBJ(text.String())
}

// Tiles is ground as a careless tiled bake leaves it: rows of pieces some 3 wide that meet in T-junctions, with cracks
// between them, steps in height and a few missing. It is turned about the origin, which is one of its corners.
func Tiles(seed uint64, rows int) OBJ {
	random := rand.New(rand.NewPCG(seed, 1))
	sin, cos := math.Sincos(random.Float64() * 2 * math.Pi)
	corner := func(x, z, y float64) Point {
		x, z = x+random.Float64()*0.006, z+random.Float64()*0.006
		return Point{x*cos + z*sin, y + random.Float64()*0.1, z*cos - x*sin}
	}
	var text strings.Builder
	for row := range rows {
		for x, z := 0.0, float64(3*row); x < float64(3*rows); {
			end, y := x+1+4*random.Float64(), random.Float64()*0.6
			if random.IntN(8) > 0 {
				text.WriteString(string(Face(corner(x, z, y), corner(x, z+3, y), corner(end, z+3, y), corner(end, z, y))))
			}
			x = end
		}
	}
	return OBJ(text.String())
}

// Slivers is a slope of long strips, each 0.007 wide, that run from the x axis at 45 degrees. No two share a vertex.
func Slivers(count int) OBJ {
	var text strings.Builder
	for i := range count {
		x, length := float64(i)/100, float64(count)/50+float64(i%7)/10
		next, y := x+0.0099, length/5
		text.WriteString(string(Face(Point{x, 0, 0}, Point{x + length, y, length}, Point{next + length, y, length}, Point{next, 0, 0})))
	}
	return OBJ(text.String())
}

// Level bakes two meshes, of which one may be empty. It panics at a fault.
func Level(ground, solids OBJ) *level.Level {
	return must(bake.Level(ground.parse("ground.obj"), solids.parse("solids.obj")))
}

// Ground bakes the mesh as ground. It panics at a fault.
func (o OBJ) Ground() *level.Ground { return Level(o, "").Ground() }

// Game returns a folder for ruleset.Load, with game.yaml, ground.obj and solids.obj. The YAML must name those that it uses.
func Game(yaml string, ground, solids OBJ) fstest.MapFS {
	return fstest.MapFS{"game.yaml": {Data: []byte(yaml)}, "ground.obj": {Data: []byte(ground)}, "solids.obj": {Data: []byte(solids)}}
}

func (o OBJ) parse(name string) *bake.Mesh {
	if o == "" {
		return nil
	}
	return must(bake.Parse(name, []byte(o)))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
