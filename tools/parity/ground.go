package main

import (
	"io"
	"math/rand/v2"
	"os"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

const (
	groundSeeds   = 12
	groundQueries = 2000
)

// recordGrounds writes levels, and questions about their joined ground with Go's answers, for GroundTests.cs. With no
// OBJ files it makes up the levels.
func recordGrounds(out io.Writer, files []string) error {
	t := new(trace)
	for seed, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		t.ground(uint64(seed), 50*groundQueries, meshes.OBJ(text))
	}
	if len(files) == 0 {
		for seed := range uint64(groundSeeds) {
			t.ground(seed, groundQueries, meshes.Tiles(seed, 5), meshes.Terrain(seed, 12, 0.3), meshes.Storeys()+meshes.Slivers(30), meshes.Islands())
		}
		t.ground(0, groundQueries, meshes.Ramp(-50000, -50000, 50000, 49999, -50000, 50000))
	}
	_, err := out.Write(t.bytes)
	return err
}

func (t *trace) ground(seed uint64, queries int, parts ...meshes.OBJ) {
	var grounds []*level.Ground
	t.put(int64(len(parts)))
	for _, text := range parts {
		l := meshes.Level(text, "")
		t.raw(l.Encoded())
		grounds = append(grounds, l.Ground())
	}
	g, random := level.Join(grounds...), rand.New(rand.NewPCG(seed, 5))
	length := func() attributes.Value { return attributes.Value(random.Int64N(2 << random.IntN(18))) }
	signed := func() attributes.Value { return length() * attributes.Value(random.IntN(3)-1) }
	offset := func() space.Vec { return space.Vec{X: signed(), Y: signed(), Z: signed()} }
	var at space.Vec
	t.put(int64(queries))
	for range queries {
		if random.IntN(8) == 0 {
			at = g.Polygon(level.PolygonID(random.IntN(g.Len())))[random.IntN(3)]
		}
		at = t.queries(g, at, at.Add(offset()), length())
	}
}

// queries asks each kind of question, and returns where a slide ends.
func (t *trace) queries(g *level.Ground, from, to space.Vec, reach attributes.Value) space.Vec {
	answer := func(point space.Vec, flag bool) {
		t.vec(gas.Vec(point))
		t.put(bit(flag))
	}
	t.vec(gas.Vec(from))
	t.vec(gas.Vec(to))
	t.put(int64(reach))
	answer(g.Nearest(to, reach))
	height, found := g.Under(to, reach, 2*reach)
	t.put(int64(height), bit(found))
	for link := range g.Links(to, reach) {
		t.put(1)
		t.vec(gas.Vec(link.To))
	}
	t.put(0)
	answer(g.Trace(from, to))
	end, blocked := g.Slide(from, to)
	answer(end, blocked)
	return end
}
