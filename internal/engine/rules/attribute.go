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
	return slices.ContainsFunc(r.Effects, func(e Effect) bool { return e.executesOn(attr) })
}

// IsEarned reports whether the game's own actions change the attribute's base value, as they do XP or gold.
func (r *Rules) IsEarned(attr AttrID) bool {
	authored := r.Actions[len(r.Effects):]
	return slices.ContainsFunc(authored, func(a Action) bool { return a.Kind == ApplyEffect && r.Effects[a.Effect].executesOn(attr) })
}

func (e *Effect) executesOn(attr AttrID) bool {
	return !e.Contributes() && slices.ContainsFunc(e.Modifiers, func(m Modifier) bool { return m.Attr == attr })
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
