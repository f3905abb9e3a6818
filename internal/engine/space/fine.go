package space

import (
	"math/bits"

	"github.com/gasmirror/gasmirror/attributes"
)

// Inside this package, directions, sines and cosines are "fine": scaled by 2^30 and not by 10,000. That is precise to
// about one step across the whole world, and a fine number times a distance still fits an int64.
const (
	fineBits       = 30
	fineOne  value = 1 << fineBits
)

// unfine divides by fineOne, to nearest with halves away from zero.
func unfine(n value) value {
	if n < 0 {
		return -((fineOne/2 - n) >> fineBits)
	}
	return (n + fineOne/2) >> fineBits
}

func (v Vec) unfine() Vec { return Vec{X: unfine(v.X), Y: unfine(v.Y), Z: unfine(v.Z)} }

// fine returns the direction of v as a fine unit vector. Zero stays zero.
func (v Vec) fine() Vec { return v.WithLen(fineOne) }

// along returns the part of v in the direction of a fine unit vector.
func (v Vec) along(unit Vec) value { return unfine(v.X*unit.X + v.Y*unit.Y + v.Z*unit.Z) }

// across returns the distance of v from the line through zero with the direction of a fine unit vector.
func (v Vec) across(unit Vec) value { return v.cross(unit).unfine().Len() }

// cross multiplies the raw integers, so the result has the product of the two scales.
func (v Vec) cross(w Vec) Vec {
	return Vec{X: v.Y*w.Z - v.Z*w.Y, Y: v.Z*w.X - v.X*w.Z, Z: v.X*w.Y - v.Y*w.X}
}

// MulDiv returns a*b/c for c > 0 through a 128-bit product, to nearest with halves away from zero. It saturates.
func MulDiv(a, b, c attributes.Value) attributes.Value {
	hi, lo := bits.Mul64(uint64(a.Abs()), uint64(b.Abs()))
	lo, carry := bits.Add64(lo, uint64(c)/2, 0)
	hi += carry
	result := attributes.MaxValue
	if hi < uint64(c) {
		quotient, _ := bits.Div64(hi, lo, uint64(c))
		result = value(min(quotient, uint64(attributes.MaxValue)))
	}
	if (a < 0) != (b < 0) {
		return -result
	}
	return result
}

// sqrt returns the square root rounded down, by Newton's method from above.
func sqrt(n uint64) value {
	if n == 0 {
		return 0
	}
	root := uint64(1) << ((bits.Len64(n) + 1) / 2)
	for {
		next := (root + n/root) / 2
		if next >= root {
			return value(root)
		}
		root = next
	}
}
