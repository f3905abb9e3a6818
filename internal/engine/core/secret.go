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
		case rules.OpAttr, rules.OpTag, rules.OpStacks, rules.OpAbilityLevel, rules.OpDistance, rules.OpAngle:
			secrecy = max(secrecy, w.readSecrecy(in, s, target))
		case rules.OpCaller:
			read, _ := s.values.Get(int(in.Arg))
			secrecy = max(secrecy, read.Secrecy)
		case rules.OpCalc: // Go code may have read anything
			secrecy = max(secrecy, w.entitySecrecy(s.source, true), w.entitySecrecy(target, onSource))
		case rules.OpSecret, rules.OpCount, rules.OpCountNear:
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
	for i, name := range v.Names[:v.Count] {
		if w.Rules.SecretValues[name] {
			v.Secrecy[i] = Hidden
		}
	}
	return v
}

// conceal leaves what the owner of the values' activation, or anyone else, may know.
func (v *Values) conceal(owner bool) {
	for i, secrecy := range v.Secrecy[:v.Count] {
		if secrecy == Public || secrecy == Personal && owner {
			v.Secrecy[i] = Public
		} else {
			v.Hide(i)
		}
	}
}

func (v *Values) Hide(i int) {
	v.Of[i] = 0
	v.Secrecy[i] = Hidden
}
