package level

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// Format is the version of the encoded form.
	Format = 1
	// MaxEncoded bounds a level's bytes, which a client may have to download.
	MaxEncoded = 32 << 20
	// MaxFaces bounds the polygons of the ground, and the triangles of the solids.
	MaxFaces = 1_000_000
	MaxLinks = 1 << 16
	// MaxCorners bounds one polygon of the ground.
	MaxCorners = 12
)

// Contents is what a level is made of.
type Contents struct {
	Polygons []Polygon
	Links    []Link
	Solids   []space.Triangle
}

// New checks and encodes a level. It does not keep the slices.
func New(contents Contents) (*Level, error) {
	c := codec{Coder: new(bin.Coder), numbers: map[Vec]int{}}
	c.contents(&contents)
	if err := c.Finish(); err != nil {
		return nil, err
	}
	return Decode(c.Bytes())
}

// Decode reads and checks a level, whose bytes need not be trusted. It keeps encoded.
func Decode(encoded []byte) (*Level, error) {
	if len(encoded) > MaxEncoded {
		return nil, fmt.Errorf("a level of %d bytes is over the limit of %d", len(encoded), MaxEncoded)
	}
	var contents Contents
	c := codec{Coder: new(bin.Coder).Read(encoded)}
	c.contents(&contents)
	if err := c.Finish(); err != nil {
		return nil, fmt.Errorf("malformed level: %w", err)
	}
	ground := NewGround(contents.Polygons, contents.Links)
	if ground != nil {
		ground.parts[0].grid = newGrid(ground.parts[0].index)
	}
	return &Level{hash: HashOf(encoded), encoded: encoded, ground: ground, solids: contents.Solids}, nil
}

type codec struct {
	*bin.Coder
	vertices []Vec       // those coded so far
	numbers  map[Vec]int // their places in that list, for a writer
}

func (c *codec) contents(l *Contents) {
	format := Format
	bin.Range(c.Coder, &format, 0, 1<<16)
	if format != Format {
		c.Failf("its format is version %d, and this program reads version %d", format, Format)
	}
	list(c, &l.Polygons, MaxFaces, c.polygon)
	list(c, &l.Links, MaxLinks, c.link)
	list(c, &l.Solids, MaxFaces, c.triangle)
	if len(l.Links) > 0 && len(l.Polygons) == 0 {
		c.Failf("it has links and no ground")
	}
}

// list grows as it reads, so that a false count costs no memory.
func list[S ~[]T, T any](c *codec, entries *S, limit int, code func(*T)) {
	count := c.Count(len(*entries), limit)
	for i := 0; i < count && c.Err() == nil; i++ {
		if c.Reading() {
			*entries = append(*entries, *new(T))
		}
		code(&(*entries)[i])
	}
}

func (c *codec) polygon(p *Polygon) {
	list(c, p, MaxCorners, c.vertex)
	if c.Err() == nil && !p.Convex() {
		c.Failf("a polygon of the ground is not convex and counter-clockwise")
	}
}

func (c *codec) link(l *Link) {
	c.vertex(&l.From)
	c.vertex(&l.To)
}

func (c *codec) triangle(t *space.Triangle) {
	for i := range t {
		c.vertex(&t[i])
	}
}

// vertex codes how many vertices ago this one was new. If it is new, that is 0, and its offset from the last new one follows.
func (c *codec) vertex(v *Vec) {
	count, age := len(c.vertices), 0
	if number, known := c.numbers[*v]; known {
		age = count - number
	}
	bin.Range(c.Coder, &age, 0, count)
	vertex := *v
	if age > 0 {
		vertex = c.vertices[count-age]
	} else {
		vertex = c.newVertex(vertex)
	}
	if c.Reading() {
		*v = vertex
	}
}

func (c *codec) newVertex(v Vec) Vec {
	var last Vec
	if len(c.vertices) > 0 {
		last = c.vertices[len(c.vertices)-1]
	}
	offset := v.Sub(last)
	c.Value(&offset.X)
	c.Value(&offset.Y)
	c.Value(&offset.Z)
	v = last.Add(offset)
	if !v.Valid() {
		c.Failf("a vertex is further than %v from the origin", space.Limit)
	}
	if !c.Reading() {
		c.numbers[v] = len(c.vertices)
	}
	c.vertices = append(c.vertices, v)
	return v
}
