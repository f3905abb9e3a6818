// Package space is deterministic 3D geometry in fixed point: vectors, static walls, area shapes and a grid of points.
//
// The axes are Unity's: x right, y up, z forward. Yaw is in degrees, clockwise from +z seen from above, and Euler
// angles apply in the order Z, X, Y. Surfaces belong to their solids, so touching counts as a hit. Results are good
// to a few steps of 0.0001 over the whole range, and depend on no float and no map order.
package space

import (
	"math/bits"

	"github.com/gasmirror/gasmirror/attributes"
)

type value = attributes.Value

// Limit bounds every coordinate, length and radius. Within twice the limit nothing overflows. Beyond that, results
// may be wrong, but nothing panics or hangs.
const Limit = 50000 * attributes.One

// Vec is a point or a direction.
type Vec struct{ X, Y, Z attributes.Value }

// Forward is the unit vector at yaw 0.
var Forward = Vec{Z: attributes.One}

func (v Vec) Add(w Vec) Vec { return Vec{X: v.X.Add(w.X), Y: v.Y.Add(w.Y), Z: v.Z.Add(w.Z)} }

func (v Vec) Sub(w Vec) Vec { return Vec{X: v.X.Sub(w.X), Y: v.Y.Sub(w.Y), Z: v.Z.Sub(w.Z)} }

// Len returns the length, rounded down.
func (v Vec) Len() attributes.Value {
	excess := v.bitLen() - squareBits
	if excess <= 0 {
		return sqrt(v.squares())
	}
	return MulDiv(sqrt(v.rescaled().squares()), 1<<excess, 1)
}

// Dist returns the distance to w, rounded down.
func (v Vec) Dist(w Vec) attributes.Value { return v.Sub(w).Len() }

// Flat returns v with y = 0.
func (v Vec) Flat() Vec { return Vec{X: v.X, Z: v.Z} }

// FlatDot is the dot product seen from above. It multiplies the raw integers, so it is in square steps.
func (v Vec) FlatDot(w Vec) attributes.Value { return v.X*w.X + v.Z*w.Z }

// Unit returns v with length 1. Zero stays zero.
func (v Vec) Unit() Vec { return v.WithLen(attributes.One) }

// WithLen returns v with the given length, reversed if that is negative. Zero stays zero. Scaling a unit
// vector instead would multiply its rounding.
func (v Vec) WithLen(length attributes.Value) Vec {
	if v.IsZero() {
		return v
	}
	v = v.rescaled()
	return v.ratio(length, sqrt(v.squares()))
}

// Valid reports whether every coordinate is within Limit.
func (v Vec) Valid() bool { return v == v.Clamp() }

// Clamp moves each coordinate into Limit.
func (v Vec) Clamp() Vec { return v.AtLeast(splat(-Limit)).AtMost(splat(Limit)) }

func (v Vec) IsZero() bool { return v == Vec{} }

// Lerp returns the point num/den of the way from a to b. It is b from den on, and otherwise a up to 0.
func Lerp(a, b Vec, num, den int64) Vec {
	switch {
	case num >= den:
		return b
	case num <= 0:
		return a
	}
	return a.Add(b.Sub(a).ratio(value(num), value(den)))
}

func splat(n value) Vec { return Vec{X: n, Y: n, Z: n} }

// AtLeast returns the greater of each coordinate.
func (v Vec) AtLeast(w Vec) Vec { return Vec{X: max(v.X, w.X), Y: max(v.Y, w.Y), Z: max(v.Z, w.Z)} }

// AtMost returns the lesser of each coordinate.
func (v Vec) AtMost(w Vec) Vec { return Vec{X: min(v.X, w.X), Y: min(v.Y, w.Y), Z: min(v.Z, w.Z)} }

func (v Vec) abs() Vec { return Vec{X: v.X.Abs(), Y: v.Y.Abs(), Z: v.Z.Abs()} }

// half rounds up, so that a box is never smaller than its size.
func (v Vec) half() Vec { return v.abs().ratio(1, 2) }

func (v Vec) ratio(num, den value) Vec {
	return Vec{X: MulDiv(v.X, num, den), Y: MulDiv(v.Y, num, den), Z: MulDiv(v.Z, num, den)}
}

// squareBits is the widest coordinate for which three squares fit a uint64, and a cross product an int64.
const squareBits = 31

func (v Vec) bitLen() int { return bits.Len64(uint64(v.X.Abs() | v.Y.Abs() | v.Z.Abs())) }

func (v Vec) squares() uint64 { return uint64(v.X*v.X) + uint64(v.Y*v.Y) + uint64(v.Z*v.Z) }

// rescaled keeps the direction and makes the largest coordinate squareBits wide, so that even a tiny vector has a
// precise length.
func (v Vec) rescaled() Vec {
	shift := squareBits - v.bitLen()
	if shift >= 0 {
		return Vec{X: v.X << shift, Y: v.Y << shift, Z: v.Z << shift}
	}
	step := value(1) << -shift
	return Vec{X: v.X / step, Y: v.Y / step, Z: v.Z / step}
}
