package bake

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

const (
	// MaxFileBytes bounds one OBJ file.
	MaxFileBytes = 128 << 20
	maxVertices  = 3 * level.MaxFaces
	// maxFaceCorners bounds one face, whose triangulation costs up to the square of its corners.
	maxFaceCorners = 1024
)

// Mesh is what an OBJ file holds.
type Mesh struct {
	name     string
	vertices []Vec
	faces    []element
	lines    []element
}

// An element is a face or a line.
type element struct {
	line     int // of the file
	vertices []int32
}

// Error is a fault in an OBJ file.
type Error struct {
	File    string
	Line    int // counts from 1; 0 for the file as a whole
	Problem string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Problem
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Problem)
}

func (m *Mesh) errorAt(line int, format string, args ...any) *Error {
	return &Error{File: m.name, Line: line, Problem: fmt.Sprintf(format, args...)}
}

func (m *Mesh) corners(e element) []Vec {
	corners := make([]Vec, len(e.vertices))
	for i, vertex := range e.vertices {
		corners[i] = m.vertices[vertex]
	}
	return corners
}

// ignored are the statements of OBJ that say nothing about a surface's shape.
var ignored = strings.Fields("vn vt vp o g s p mg usemtl mtllib usemap maplib lod bevel c_interp d_interp shadow_obj trace_obj")

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse reads a Wavefront OBJ file, and rounds its numbers to the engine's. Errors call it name, and are an *Error.
func Parse(name string, data []byte) (*Mesh, error) {
	p := parser{Mesh: &Mesh{name: name}}
	if len(data) > MaxFileBytes {
		return nil, p.errorAt(0, "the file is larger than the limit of %d MiB", MaxFileBytes>>20)
	}
	text, err := textfile.Decode(data)
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		return nil, p.errorAt(bad.Line, "%s", bad.Problem)
	}
	if strings.HasPrefix(text, "version https://git-lfs") {
		return nil, p.errorAt(1, `this is a Git LFS pointer and not the mesh; run "git lfs pull"`)
	}
	var words []string
	for line := range strings.Lines(lineEnds.Replace(text) + "\n\n") {
		p.line++
		line, _, _ = strings.Cut(line, "#")
		line, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
		for word := range strings.FieldsSeq(line) {
			if len(words) > maxFaceCorners {
				return nil, p.errorAt(p.line, "a statement has more than the limit of %d entries", maxFaceCorners)
			}
			words = append(words, word)
		}
		if continued || len(words) == 0 {
			continue
		}
		if err := p.statement(words[0], words[1:]); err != nil {
			return nil, p.errorAt(p.line, "%v", err)
		}
		words = words[:0]
	}
	if len(p.faces) == 0 {
		return nil, p.errorAt(0, `the file has no faces: lines such as "f 1 2 3"`)
	}
	return p.Mesh, nil
}

type parser struct {
	*Mesh
	line             int
	triangles, links int
}

func (p *parser) statement(keyword string, args []string) error {
	switch {
	case keyword == "v":
		return p.vertex(args)
	case keyword == "f":
		return p.face(args)
	case keyword == "l":
		return p.polyline(args)
	case slices.Contains(ignored, keyword):
		return nil
	}
	return fmt.Errorf("%.40q does not start a line of an OBJ mesh, as v, f and l do", keyword)
}

// vertex skips the weight or colour that may follow the coordinates.
func (p *parser) vertex(args []string) error {
	if len(args) < 3 {
		return fmt.Errorf("a vertex needs 3 numbers with spaces between them, and this has %d", len(args))
	}
	if len(p.vertices) == maxVertices {
		return fmt.Errorf("the file has more than the limit of %d vertices", maxVertices)
	}
	var xyz [3]Value
	for i, word := range args {
		v, err := coordinate(word)
		if err != nil {
			return err
		}
		if i < len(xyz) {
			xyz[i] = v
		}
	}
	p.vertices = append(p.vertices, Vec{X: xyz[0], Y: xyz[1], Z: xyz[2]})
	return nil
}

// coordinate goes through a float64, as the programs that write meshes do. Parsing, one product and rounding are exactly
// specified, so every machine gets the same result.
func coordinate(word string) (Value, error) {
	number, err := strconv.ParseFloat(word, 64)
	steps := math.Round(number * attributes.Scale)
	switch {
	case strings.Contains(word, ","):
		return 0, fmt.Errorf("%.40q has a comma; write numbers as 1.5, with spaces between them", word)
	case errors.Is(err, strconv.ErrSyntax), math.IsNaN(number):
		return 0, fmt.Errorf("%.40q is not a number", word)
	case math.Abs(steps) > float64(space.Limit):
		return 0, fmt.Errorf("%.40s is further from the origin than the limit of %v", word, space.Limit)
	}
	return Value(steps), nil
}

func (p *parser) face(args []string) error {
	if len(args) < 3 {
		return fmt.Errorf("a face needs at least 3 vertices, and this has %d", len(args))
	}
	p.triangles += len(args) - 2
	if p.triangles > level.MaxFaces {
		return fmt.Errorf("the file has more than the limit of %d triangles", level.MaxFaces)
	}
	return p.appendElement(&p.faces, args)
}

func (p *parser) polyline(args []string) error {
	if len(args) < 2 {
		return fmt.Errorf("a line needs at least 2 vertices, and this has %d", len(args))
	}
	p.links += len(args) - 1
	if p.links > level.MaxLinks {
		return fmt.Errorf("the file has more than the limit of %d links", level.MaxLinks)
	}
	return p.appendElement(&p.lines, args)
}

func (p *parser) appendElement(list *[]element, args []string) error {
	e := element{line: p.line, vertices: make([]int32, len(args))}
	for i, word := range args {
		vertex, _, _ := strings.Cut(word, "/")
		number, err := strconv.Atoi(vertex)
		if err != nil {
			return fmt.Errorf("%.40q is not the number of a vertex", word)
		}
		count := len(p.vertices)
		if number == 0 || number > count || number < -count {
			return fmt.Errorf("there is no vertex %d: they count from 1, and %d come before this line", number, count)
		}
		if number < 0 {
			number += count + 1
		}
		e.vertices[i] = int32(number - 1)
	}
	*list = append(*list, e)
	return nil
}
