// Package bake makes a level from OBJ files. It runs once, where the game's files are loaded; clients get its result.
package bake

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

type (
	Value = attributes.Value
	Vec   = space.Vec
)

// LinkReach is how far from the ground the end of a link may be written.
const LinkReach = 2 * attributes.One

// Level bakes a scene's meshes, of which one may be nil. A fault in either is an *Error.
func Level(ground, solids *Mesh) (*level.Level, error) {
	var contents level.Contents
	var err error
	if ground != nil {
		if contents, err = ground.asGround(); err != nil {
			return nil, err
		}
	}
	if solids != nil {
		if contents.Solids, err = solids.asSolids(); err != nil {
			return nil, err
		}
	}
	return level.New(contents)
}

// triangles returns those of the faces, in order, without the ones that repeat another.
// A face whose outline crosses itself is a fault if strict, and otherwise the fan that other programs make of it.
func (m *Mesh) triangles(strict bool) ([]space.Triangle, error) {
	all := make([]space.Triangle, 0, len(m.faces))
	seen := make(map[space.Triangle]bool, len(m.faces))
	for _, face := range m.faces {
		corners := m.corners(face)
		triangles, ok := triangulate(corners)
		if !ok && strict {
			return nil, m.errorAt(face.line, "the outline of this face crosses itself")
		}
		if !ok {
			triangles = level.Polygon(corners).AppendFan(nil)
		}
		for _, t := range triangles {
			key := t
			slices.SortFunc(key[:], compare)
			if !seen[key] {
				seen[key], all = true, append(all, t)
			}
		}
	}
	return all, nil
}

func (m *Mesh) asSolids() ([]space.Triangle, error) {
	triangles, err := m.triangles(false)
	return slices.DeleteFunc(triangles, func(t space.Triangle) bool { return area(t[:], facing(t[:])) == 0 }), err
}

func (m *Mesh) asGround() (contents level.Contents, err error) {
	triangles, err := m.triangles(true)
	if err != nil {
		return contents, err
	}
	polygons := mergeFans(slices.DeleteFunc(triangles, upright))
	if len(polygons) == 0 {
		return contents, m.errorAt(0, "no face can be walked on: each is upright or has no area; is y up in this file?")
	}
	polygons, crowded := uncover(polygons)
	if crowded != nil {
		return contents, m.errorAt(m.lineOf(crowded), "thousands of faces touch or overlap this one; a ground is one thin surface, such as a baked NavMesh")
	}
	links, err := m.links(polygons)
	return level.Contents{Polygons: polygons, Links: links}, err
}

// lineOf returns that of the first face with a polygon's first three corners.
func (m *Mesh) lineOf(p level.Polygon) int {
	for _, face := range m.faces {
		corners := m.corners(face)
		if !slices.ContainsFunc(p[:3], func(v Vec) bool { return !slices.Contains(corners, v) }) {
			return face.line
		}
	}
	return 0
}

// links puts both ends of each line on the ground.
func (m *Mesh) links(polygons []level.Polygon) ([]level.Link, error) {
	if len(m.lines) == 0 {
		return nil, nil
	}
	ground := level.NewGround(polygons, nil)
	var links []level.Link
	for _, line := range m.lines {
		points := m.corners(line)
		for i, written := range points {
			var found bool
			if points[i], found = ground.Nearest(written, LinkReach); !found {
				return nil, m.errorAt(line.line, "this link ends at [%v, %v, %v], which is more than %v from the ground",
					written.X, written.Y, written.Z, LinkReach)
			}
			if i > 0 && points[i-1] != points[i] {
				links = append(links, level.Link{From: points[i-1], To: points[i]})
			}
		}
	}
	return links, nil
}
