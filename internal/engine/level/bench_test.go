package level_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

// shapes make a ground of about so many triangles.
var shapes = map[string]func(triangles int) meshes.OBJ{
	"terrain": func(n int) meshes.OBJ { return meshes.Terrain(1, int(math.Sqrt(float64(n)/1.8)), 0.1) },
	"tiles":   func(n int) meshes.OBJ { return meshes.Tiles(1, int(math.Sqrt(float64(n)/1.75))) },
	"slivers": func(n int) meshes.OBJ { return meshes.Slivers(n / 2) },
	"stack": func(n int) meshes.OBJ {
		var text strings.Builder
		for i := range n / 2 {
			text.WriteString(string(floor(0, 0, 10+float64(i%5), 10, float64(i)*0.9)))
		}
		return meshes.OBJ(text.String())
	},
}

// BenchmarkLoad parses, bakes and connects. Ten times the triangles may cost 12.5 times as much, if the growth is n log n.
func BenchmarkLoad(b *testing.B) {
	for name, shape := range shapes {
		b.Run(name, func(b *testing.B) {
			texts := [2]meshes.OBJ{shape(10_000), shape(100_000)}
			compare(b, func(size int) { texts[size].Ground().Portals(0) }, 1)
		})
	}
}

// BenchmarkSlide takes steps of 0.2 with 700 bodies all over a ground.
func BenchmarkSlide(b *testing.B) {
	texts := [2]meshes.OBJ{shapes["terrain"](10_000), shapes["terrain"](100_000)}
	crowds := [2]*crowd{newCrowd(texts[0]), newCrowd(texts[1])}
	b.Run("terrain", func(b *testing.B) { compare(b, func(size int) { crowds[size].step() }, crowdSize) })
	if *meshDir == "" {
		return
	}
	for name, text := range grounds(b) {
		b.Run(name, func(b *testing.B) {
			for c := newCrowd(text); b.Loop(); {
				c.step()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*crowdSize), "ns/step")
		})
	}
}

// compare runs the small and the large case in turns, so that a busy machine slows both alike.
func compare(b *testing.B, run func(size int), each int) {
	var spent [2]time.Duration
	for b.Loop() {
		for size := range spent {
			start := time.Now()
			run(size)
			spent[size] += time.Since(start)
		}
	}
	for size, triangles := range []string{"10k", "100k"} {
		b.ReportMetric(float64(spent[size])/float64(b.N*each), fmt.Sprintf("ns/%s", triangles))
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}

const crowdSize = 700

type crowd struct {
	ground       *level.Ground
	random       *rand.Rand
	places, ways [crowdSize]level.Vec
}

func newCrowd(text meshes.OBJ) *crowd {
	c := &crowd{ground: text.Ground(), random: rand.New(rand.NewPCG(1, 1))}
	for i := range c.places {
		c.places[i] = centerOf(c.ground.Polygon(level.PolygonID(c.random.IntN(c.ground.Len()))))
		c.turn(i)
	}
	return c
}

func (c *crowd) turn(i int) {
	c.ways[i] = space.Heading(level.Value(c.random.IntN(360)) * one).WithLen(one / 5)
}

func (c *crowd) step() {
	for i, from := range c.places {
		var blocked bool
		if c.places[i], blocked = c.ground.Slide(from, from.Add(c.ways[i])); blocked {
			c.turn(i)
		}
	}
}
