package rules

import "slices"

// These read whole tables, so they are for rare occasions.

// IsSpent reports whether an ability costs the attribute.
func (r *Rules) IsSpent(attr AttrID) bool {
	spends := func(c Cost) bool { return c.Attr == attr }
	for i := range r.Abilities {
		if a := &r.Abilities[i]; slices.ContainsFunc(a.Cost, spends) || slices.ContainsFunc(a.PulseCost, spends) {
			return true
		}
	}
	return false
}

// IsExecutedOn reports whether an instant or periodic effect changes the attribute's base value.
func (r *Rules) IsExecutedOn(attr AttrID) bool {
	modifies := func(m Modifier) bool { return m.Attr == attr }
	for i := range r.Effects {
		e := &r.Effects[i]
		executes := e.Lifetime == Instant || e.Period > 0
		if executes && slices.ContainsFunc(e.Modifiers, modifies) {
			return true
		}
	}
	return false
}

// StartingValues returns the different values that units start with, in ascending order.
func (r *Rules) StartingValues(attr AttrID) (values []Value) {
	for i := range r.Units {
		for _, start := range r.Units[i].Attributes {
			if start.Attr == attr {
				values = append(values, start.Value)
			}
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
