// Package attributes holds the numbers that an ability system works on: the fixed-point [Value], the aggregation of
// modifiers, clamping, and the client's queue of predicted values.
//
// The arithmetic uses integers only, so that the server and every client get the same bits. Nothing here locks: an
// [Aggregator] or a [Queue] belongs to one goroutine at a time.
package attributes

import (
	"math"
	"math/bits"
)

// Value is a number with four decimal places, stored as a count of 1/[Scale]. Compare values with Go's operators, but
// calculate with the methods, which saturate at [MinValue] and [MaxValue] where operators would wrap.
type Value int64

// Scale is the number of steps in [One].
const Scale = 10000

const (
	// One is the number 1.
	One Value = Scale
	// MaxValue is the largest value, 922337203685477.5807.
	MaxValue Value = math.MaxInt64
	// MinValue is the smallest value. It mirrors MaxValue so that every value can be negated.
	MinValue Value = -MaxValue
)

// FromInt returns the whole number n, saturating.
func FromInt(n int64) Value { return Value(n).times(Scale) }

// Add returns v + w, saturating.
func (v Value) Add(w Value) Value {
	switch {
	case w > 0 && v > MaxValue-w:
		return MaxValue
	case w <= 0 && v < MinValue-w:
		return MinValue
	}
	return v + w
}

// Sub returns v - w, saturating.
func (v Value) Sub(w Value) Value { return v.Add(w.Neg()) }

// Mul returns v * w, cut toward zero and saturating.
func (v Value) Mul(w Value) Value {
	return mulDiv(v.magnitude(), w.magnitude(), Scale, (v < 0) != (w < 0))
}

// Div returns v / w, cut toward zero and saturating. Dividing by zero saturates with the sign of v, and 0/0 is 0.
func (v Value) Div(w Value) Value {
	if v == 0 {
		return 0
	}
	return mulDiv(v.magnitude(), Scale, w.magnitude(), (v < 0) != (w < 0))
}

// Neg returns -v.
func (v Value) Neg() Value { return -max(v, MinValue) }

// Abs returns v without its sign.
func (v Value) Abs() Value { return max(v, v.Neg()) }

// Floor rounds down to a whole number, saturating.
func (v Value) Floor() Value {
	whole := v - v%One
	if whole > v {
		return whole.Sub(One)
	}
	return whole
}

// Ceil rounds up to a whole number, saturating.
func (v Value) Ceil() Value { return v.Neg().Floor().Neg() }

// Int returns the whole part of v, cut toward zero.
func (v Value) Int() int64 { return int64(v / One) }

// times multiplies by a plain count, saturating.
func (v Value) times(n int64) Value {
	return mulDiv(v.magnitude(), Value(n).magnitude(), 1, (v < 0) != (n < 0))
}

func (v Value) magnitude() uint64 {
	if v < 0 {
		return -uint64(v)
	}
	return uint64(v)
}

// mulDiv returns a*b/c through a 128-bit product. It saturates, also when c is 0.
func mulDiv(a, b, c uint64, negative bool) Value {
	result := MaxValue
	if hi, lo := bits.Mul64(a, b); hi < c {
		quotient, _ := bits.Div64(hi, lo, c)
		result = Value(min(quotient, math.MaxInt64))
	}
	if negative {
		return -result
	}
	return result
}

// Bounds is an inclusive range. Its zero value allows only 0.
type Bounds struct{ Min, Max Value }

// Clamp returns the allowed value nearest to v. If the bounds cross, the minimum wins.
func (b Bounds) Clamp(v Value) Value { return max(min(v, b.Max), b.Min) }
