package space

import (
	"sort"

	"github.com/gasmirror/gasmirror/attributes"
)

// angleStep is what Bearing rounds to, which hides the rounding of unit vectors.
const angleStep = attributes.One / 10

// Bearing returns the degrees between two directions as seen from above, from 0 to 180. It is 0 if either has none.
func Bearing(a, b Vec) attributes.Value {
	a, b = a.Flat().Unit(), b.Flat().Unit()
	along, across := a.FlatDot(b), (a.X*b.Z - a.Z*b.X).Abs()
	steps := sort.Search(int(180*attributes.One/angleStep), func(step int) bool {
		edge := Heading(attributes.Value(step)*angleStep + angleStep/2)
		return edge.X*along >= edge.Z*across
	})
	return attributes.Value(steps) * angleStep
}
