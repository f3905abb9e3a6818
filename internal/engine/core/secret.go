package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// Secrecy says which clients may know a number. What is worked out from an attribute is as secret as
// that attribute, until a game puts it into something that clients are sent, as damage is into Health.
type Secrecy uint8

const (
	Public   Secrecy = iota
	Personal         // only the owner of the entity that has it
	Hidden
)

// attributeSecrecy is for an entity's own attribute, or another's.
func (w *World) attributeSecrecy(attr rules.AttrID, own bool) Secrecy {
	switch visibility := w.Rules.Attributes[attr].Visibility; {
	case visibility == rules.Everyone:
		return Public
	case visibility == rules.OwnerOnly && own:
		return Personal
	}
	return Hidden
}

// formulaSecrecy is that of a formula's result, for the source.
func (w *World) formulaSecrecy(p rules.Program, s *scope, target *Entity) (secrecy Secrecy) {
	onSource := target != nil && target.ID == s.key.Entity
	for _, in := range p {
		switch in.Op {
		case rules.OpSource:
			secrecy = max(secrecy, w.attributeSecrecy(rules.AttrID(in.Arg), true))
		case rules.OpTarget:
			secrecy = max(secrecy, w.attributeSecrecy(rules.AttrID(in.Arg), onSource))
		case rules.OpCaller:
			secrecy = max(secrecy, s.values.secrecy(int(in.Arg)))
		case rules.OpCalc: // Go code may have read anything
			secrecy = max(secrecy, w.entitySecrecy(s.source, true), w.entitySecrecy(target, onSource))
		case rules.OpSecret:
			return Hidden
		}
	}
	return secrecy
}

func (w *World) entitySecrecy(e *Entity, own bool) (secrecy Secrecy) {
	if e == nil {
		return Public
	}
	for _, start := range w.Rules.Units[e.Unit].Attributes {
		secrecy = max(secrecy, w.attributeSecrecy(start.Attr, own))
	}
	return secrecy
}

// passedOn is the secrecy of a number that goes from one entity to another.
func (s Secrecy) passedOn(from, to EntityID) Secrecy {
	if s == Personal && from != to {
		return Hidden
	}
	return s
}

// changeSecrecy is that of the amount in an effect's event, for the entity that is told of it.
// In a prediction it is Hidden if this client cannot know the amount.
func (w *World) changeSecrecy(ev *Event, told EntityID) Secrecy {
	switch changed := w.byID[ev.Entity]; {
	case !ev.Measured:
		return Public
	case w.mode == Authority:
		return w.attributeSecrecy(ev.Attr, ev.Entity == told)
	case changed != nil && w.blindTo(changed, ev.Attr):
		return Hidden
	}
	return Public
}

// fromGo hides those of a game's own values that may be meant for a hidden attribute.
func (w *World) fromGo(v Values) Values {
	v.Hidden = v.Set & w.Rules.SecretValues
	return v
}

func (v *Values) secrecy(index int) Secrecy {
	switch {
	case v.Hidden>>index&1 != 0:
		return Hidden
	case v.Personal>>index&1 != 0:
		return Personal
	}
	return Public
}

func (v *Values) putSecret(index int, value Value, secrecy Secrecy) {
	switch v.Put(index, value); secrecy {
	case Hidden:
		v.Hidden |= 1 << index
	case Personal:
		v.Personal |= 1 << index
	}
}

// conceal leaves what the owner of the values' activation, or anyone else, may know.
func (v *Values) conceal(owner bool) {
	if !owner {
		v.Hidden |= v.Personal
	}
	v.Personal = 0
	v.Hide(v.Hidden)
}

// Hide blanks the values with these bits, and marks those that are set as hidden.
func (v *Values) Hide(bits uint8) {
	v.Hidden |= bits & v.Set
	for i := 0; v.Hidden>>i != 0; i++ {
		if v.Hidden>>i&1 != 0 {
			v.Of[i] = 0
		}
	}
}
