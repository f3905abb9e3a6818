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

// Aggregator folds the live modifiers of one attribute into its current value:
//
//	(base + sum(add)) * (1 + sum(multiply-1)) / (1 + sum(divide-1)) * product(compound) + sum(addFinal)
//
// It is evaluated left to right, with the guards of [Op.Execute]. The newest override replaces the whole formula.
// The zero value holds no modifiers.
type Aggregator struct {
	add         Value
	multiply    Value // sum(multiply-1)
	divide      Value // sum(divide-1)
	compound    Value
	addFinal    Value
	override    Value
	hasCompound bool
	hasOverride bool
}

// Include adds a modifier. Call it in order of application, which decides the override and how compounds are cut.
func (a *Aggregator) Include(op Op, m Value) {
	switch op {
	case Add:
		a.add = a.add.Add(m)
	case Multiply:
		a.multiply = a.multiply.Add(m.Sub(One))
	case Divide:
		a.divide = a.divide.Add(m.Sub(One))
	case Compound:
		if a.hasCompound {
			m = a.compound.Mul(m)
		}
		a.compound, a.hasCompound = m, true
	case AddFinal:
		a.addFinal = a.addFinal.Add(m)
	case Override:
		a.override, a.hasOverride = m, true
	}
}

// Result returns the current value for base, before any clamp.
func (a *Aggregator) Result(base Value) Value {
	if a.hasOverride {
		return a.override
	}
	v := base.Add(a.add)
	if a.multiply != 0 {
		v = Multiply.Execute(v, One.Add(a.multiply))
	}
	if a.divide != 0 {
		v = Divide.Execute(v, One.Add(a.divide))
	}
	if a.hasCompound {
		v = v.Mul(a.compound)
	}
	return v.Add(a.addFinal)
}

// LowestBase returns the base at which the result has fallen to floor. It is below floor only as far as
// the modifiers are a bonus, and is floor itself if no base gets there, as under an override.
func (a *Aggregator) LowestBase(floor Value) Value {
	low, high := MinValue/2, floor
	if floor <= low || a.Result(high) <= floor || a.Result(low) > floor {
		return floor
	}
	// The result only rises with the base, but its cuts have no inverse, so this searches.
	for high.Sub(low) > 1 {
		middle := low + high.Sub(low)/2
		if a.Result(middle) <= floor {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
