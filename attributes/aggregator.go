package attributes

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
