package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// This file is what formulas read of their subjects.

// readSubject loads an instruction that has a subject. Everything of nobody's is 0.
func (w *World) readSubject(in rules.Instr, s *scope, target *Entity) (Value, Reason) {
	if in.Of == rules.Source && in.Op == rules.OpAttr {
		return w.readSource(s, rules.AttrID(in.Arg))
	}
	e, known := w.subject(in.Of, s, target)
	switch {
	case !known:
		return 0, unsure
	case e == nil && in.Of == rules.Source && in.Op == rules.OpTag:
		return rules.Truth(w.Leaver(s.key.Entity).HasTag(rules.TagID(in.Arg))), OK
	case e == nil:
		return 0, OK
	case w.doubtsRead(in, e, faint), in.Op == rules.OpAbilityLevel && !w.KnowsAbilities(e):
		return 0, unsure
	case in.Op == rules.OpTag:
		return rules.Truth(e.HasTag(rules.TagID(in.Arg))), OK
	case in.Op == rules.OpStacks:
		return Value(e.Stacks(rules.EffectID(in.Arg))) * one, OK
	case in.Op == rules.OpAbilityLevel:
		return Value(w.Level(e, rules.AbilityID(in.Arg))) * one, OK
	}
	return w.read(e, rules.AttrID(in.Arg))
}

// Stacks sums those of all e's instances of an effect, inhibited or not.
func (e *Entity) Stacks(id rules.EffectID) (stacks int) {
	for i := range e.Effects {
		if fx := &e.Effects[i]; !fx.Gone && fx.Def == id {
			stacks += fx.Stacks
		}
	}
	return stacks
}

// read gives 0 for an attribute that e lacks.
func (w *World) read(e *Entity, attr rules.AttrID) (Value, Reason) {
	switch {
	case !w.Rules.Units[e.Unit].Has[attr]:
		return 0, OK
	case !w.knows(e, attr) || w.DoubtsValue(e, attr):
		return 0, unsure
	}
	return e.Attrs[attr].Current, OK
}

// readsCaptures reports whether the source's attributes come from the launch of an object.
func (s *scope) readsCaptures() bool { return s.object != nil && !s.live }

func (w *World) readSource(s *scope, attr rules.AttrID) (Value, Reason) {
	if s.readsCaptures() {
		if i := slices.Index(w.Rules.Objects[s.object.Def].Captures, attr); i >= 0 && i < len(s.object.Captured) {
			if s.object.unsure || w.mode != Authority && !s.object.Shows(w.Rules, attr) {
				return 0, unsure
			}
			return s.object.Captured[i], OK
		}
	}
	switch {
	case s.source != nil:
		return w.read(s.source, attr)
	case w.mode != Authority:
		return 0, unsure
	}
	return w.Leaver(s.key.Entity).Current(attr), OK
}

// doubtsRead reports whether what an instruction reads of e is in doubt.
func (w *World) doubtsRead(in rules.Instr, e *Entity, least grade) bool {
	if w.mode != Predict || e == nil {
		return false
	}
	switch id := int32(in.Arg); in.Op {
	case rules.OpAttr:
		return w.Rules.Units[e.Unit].Has[id] && (w.doubts(e, doubtValue, id, least) || w.doubts(e, doubtSpending, id, least))
	case rules.OpTag:
		return w.doubtsTags(e, []rules.TagID{rules.TagID(id)}, least)
	case rules.OpStacks:
		return w.doubts(e, doubtEffect, id, least)
	case rules.OpAbilityLevel:
		return w.doubts(e, doubtGrant, id, least)
	}
	return w.doubtsPlace(e, least)
}

// doubtsFormula reports whether a formula reads something that is in doubt.
func (w *World) doubtsFormula(p rules.Program, s *scope, target *Entity, least grade) bool {
	return slices.ContainsFunc(p, func(in rules.Instr) bool {
		doubted := func(who rules.Subject) bool {
			e, _ := w.subject(who, s, target)
			return w.doubtsRead(in, e, least)
		}
		return in.Op.HasSubject() && doubted(in.Of) || in.Op.Measures() && doubted(rules.Subject(in.Arg))
	})
}

// readSecrecy is that of what an instruction reads of its subject, for the source.
func (w *World) readSecrecy(in rules.Instr, s *scope, target *Entity) Secrecy {
	e, _ := w.subject(in.Of, s, target)
	own := in.Of == rules.Source || e != nil && e.ID == s.key.Entity
	// A client that is told of the source and the target may not see a third.
	third := e != nil && !own && e != target && !rules.Subjects[in.Of].Universal
	switch {
	case in.Op.Measures(), // either end may be out of a client's sight
		in.Op == rules.OpAbilityLevel && !own:
		return Hidden
	case in.Op == rules.OpAbilityLevel && own:
		return Personal
	case third, in.Of == rules.Source && in.Op == rules.OpAttr && s.borrows() && w.attributeSecrecy(rules.AttrID(in.Arg), false) != Public:
		return Hidden
	case in.Op == rules.OpAttr:
		return w.attributeSecrecy(rules.AttrID(in.Arg), own)
	}
	return Public
}

// Ask works out a formula between steps, and changes nothing. The target is also what is aimed at, and either entity
// may be nil. A roll is the same all through a tick.
func (w *World) Ask(p rules.Program, source, target *Entity) (Value, Reason) {
	tracer, work := w.Tracer, w.work
	w.Tracer = nil
	defer func() { w.Tracer, w.work = tracer, work }()
	s := scope{source: source, level: 1}
	s.key = Key{Activation: Activation{Entity: idOf(source), Seq: uint64(w.Tick)}, Target: idOf(target)}
	if source != nil {
		s.standAtSource(source)
		s.aim = s.origin
	}
	if target != nil {
		s.retarget(target)
	}
	return w.eval(p, &s, target, ForCondition)
}
