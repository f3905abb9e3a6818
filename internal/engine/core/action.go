package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

func (w *World) runActions(s *scope, actions []rules.ActionID) {
	if len(actions) > 0 && s.depth >= MaxDepth {
		w.overrun(s.source)
		return
	}
	for _, id := range actions {
		s.followSource()
		w.runAction(s, id)
	}
}

func (w *World) runAction(s *scope, id rules.ActionID) {
	action := &w.Rules.Actions[id]
	switch {
	case action.Kind == rules.Dash || action.To == rules.ToSelf:
		if s.source != nil {
			w.actOn(s, id, s.source)
		}
	case action.To == rules.ToShape:
		if w.Tracer != nil {
			defer w.Tracer.Enter(w, Shaping{})()
		}
		// Nested actions search too, so each search keeps its own stretch of w.found.
		from := len(w.found)
		w.search(s, s.center(action), s.dir, &query{action.Shape, &action.Filter, action.Limit, action.ThroughWalls})
		for i, to := from, len(w.found); i < to; i++ {
			w.actOn(s, id, w.found[i].entity)
		}
		w.found = w.found[:from]
	case s.target.Count == 0 && action.Kind == rules.CreateObject:
		w.actOn(s, id, nil)
	default:
		for _, target := range s.target.Entities[:s.target.Count] {
			if e := w.byID[target]; e != nil {
				w.actOn(s, id, e)
			}
		}
	}
}

// center is where an action's shape stands, and what its knockback pushes away from.
func (s *scope) center(action *rules.Action) Vec {
	if action.AtAim {
		return s.aim
	}
	return s.origin
}

// actOn runs an action for one recipient, which only a new object can do without.
func (w *World) actOn(outer *scope, id rules.ActionID, e *Entity) {
	w.spend()
	outer.followSource()
	action := &w.Rules.Actions[id]
	if e != nil && !w.passes(outer, action, e) {
		if w.Tracer != nil {
			w.Tracer.Note(w, Skipped{outer.key.Entity, outer.team, id, e})
		}
		return
	}
	s := *outer
	s.depth++
	s.key.Action, s.key.Target = id, 0
	if e != nil {
		s.key.Target = e.ID
	}
	if action.Level > 0 {
		s.level = action.Level
	}
	w.assign(&s, action.Values, e)

	switch action.Kind {
	case rules.ApplyEffect:
		tied := action.Tied && w.Rules.Effects[action.Effect].Lifetime != rules.Instant
		// Nothing would ever take away an effect tied to an ability that has ended.
		if !tied || s.source != nil && s.source.RunningSeq(s.key.Seq) != nil {
			w.apply(&s, action.Effect, tied, e)
		}
	case rules.CreateObject:
		w.createObject(&s, action, e)
	case rules.Dash:
		w.dash(&s, action, e)
	case rules.Knockback:
		w.knockBack(&s, action, e)
	case rules.SendSignal:
		if magnitude, reason := s.values.get(rules.CallerMagnitude); reason != unsure {
			w.signal(e, &Event{
				Kind: Signal, Entity: e.ID, Other: s.key.Entity, Def: int32(action.Tag),
				Key: s.key, Value: magnitude, Position: e.Position,
			})
		}
	}
}

// passes tests a recipient against an action's filter as things stand when its turn comes.
func (w *World) passes(s *scope, action *rules.Action, e *Entity) bool {
	if !s.relates(e, &action.Filter) {
		return false
	}
	if w.doubts(e, &action.Filter.Require) {
		if action.Kind == rules.ApplyEffect {
			w.doubt(&w.Rules.Effects[action.Effect], e)
		}
		return false
	}
	return e.meets(&action.Filter.Require)
}

// assign sets caller values. All read the values as they were before any is set.
func (w *World) assign(s *scope, assignments []rules.Assignment, e *Entity) {
	if len(assignments) == 0 {
		return
	}
	values := s.values
	for _, a := range assignments {
		v, reason := w.eval(a.Value, s, e, saltValue+salt(a.Index))
		values.Put(a.Index, v)
		switch reason {
		case unsure:
			values.Hidden |= 1 << a.Index
		case MissingValue:
			values.Set &^= 1 << a.Index
		}
	}
	s.values = values
}
