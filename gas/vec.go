package gas

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Vec is a position or a direction on Unity's axes: x right, y up, z forward.
// Each coordinate of a position stays within 50,000 units of the origin.
type Vec struct {
	X, Y, Z attributes.Value
}

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec(space.Vec(v).Add(space.Vec(u))) }

// Sub returns v - u.
func (v Vec) Sub(u Vec) Vec { return Vec(space.Vec(v).Sub(space.Vec(u))) }

// Len returns the length of v, rounded down.
func (v Vec) Len() attributes.Value { return space.Vec(v).Len() }

// WithLen returns a vector of that length along v. Zero stays zero.
func (v Vec) WithLen(length attributes.Value) Vec { return Vec(space.Vec(v).WithLen(length)) }

// Heading returns the level unit vector that is yaw degrees clockwise from +z, seen from above.
func Heading(yaw attributes.Value) Vec { return Vec(space.Heading(yaw)) }
