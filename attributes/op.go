package attributes

import (
	"math/bits"
	"strconv"
)

// Op says how a modifier's magnitude acts on an attribute. See [Aggregator] for how they combine.
type Op uint8

const (
	// Add adds to the base before any scaling.
	Add Op = iota
	// Multiply scales, and sums with its kind: 1.5 twice gives 2.
	Multiply
	// Divide scales down, and sums with its kind: 2 twice divides by 3.
	Divide
	// Compound scales, and multiplies with its kind: 1.5 twice gives 2.25.
	Compound
	// AddFinal adds after all scaling.
	AddFinal
	// Override replaces the result.
	Override
)

var opNames = [...]string{"add", "multiply", "divide", "compound", "addFinal", "override"}

// String returns the name that data files use.
func (op Op) String() string {
	if int(op) < len(opNames) {
		return opNames[op]
	}
	return "Op(" + strconv.Itoa(int(op)) + ")"
}

// Stack returns the one magnitude that stands for m applied stacks times. A count below 1 gives a magnitude that
// changes nothing, except for Override, which always returns m.
func (op Op) Stack(m Value, stacks int) Value {
	n := int64(max(stacks, 0))
	switch op {
	case Add, AddFinal:
		return m.times(n)
	case Multiply, Divide:
		return One.Add(m.Sub(One).times(n))
	case Compound:
		return power(m, uint64(n))
	}
	return m
}

// power squares and multiplies from the top bit of n down. Every product is cut, so a port must keep this order.
func power(m Value, n uint64) Value {
	result := One
	for bit := bits.Len64(n) - 1; bit >= 0; bit-- {
		result = result.Mul(result)
		if n>>bit&1 == 1 {
			result = result.Mul(m)
		}
	}
	return result
}

// Execute returns base after one instant modifier, before any clamp. As in aggregation, a multiplier below 0 counts
// as 0 and a divisor of 0 or less counts as 1.
func (op Op) Execute(base, m Value) Value {
	switch op {
	case Add, AddFinal:
		return base.Add(m)
	case Multiply:
		return base.Mul(max(m, 0))
	case Divide:
		if m > 0 {
			return base.Div(m)
		}
	case Compound:
		return base.Mul(m)
	case Override:
		return m
	}
	return base
}
