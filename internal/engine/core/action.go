package core

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (w *World) runActions(s *scope, actions []rules.ActionID) {
	if len(actions) > 0 && s.depth >= MaxDepth {
		w.overrun(s.source)
		return
	}
	for _, id := range actions {
		if w.exhausted(s.source) {
			return
		}
		w.settleBarriers()
		s.followSource(w.Scenery)
		w.runAction(s, id)
	}
}

func (w *World) runAction(s *scope, id rules.ActionID) {
	action := &w.Rules.Actions[id]
	switch {
	case w.doubtsReach(s, action):
		w.doubter(s.source, firm).action(id, s.target)
	case action.OnSource():
		if s.source != nil {
			w.actOn(s, id, s.source)
		}
	case action.To == rules.ToSubject:
		w.actOnSubject(s, id)
	case action.To == rules.ToSummons, action.To == rules.ToEveryone:
		w.actOnGroup(s, id)
	case action.To == rules.ToShape:
		defer enterSpan(w, Shaping{})()
		query, sized := w.shapeQuery(s, id)
		if !sized {
			return
		}
		w.doubtStrays(s, &action.Filter, func(d doubter, e *Entity) { d.actOn(id, e) })
		// Nested actions search too, so each search keeps its own stretch of w.found.
		from := len(w.found)
		w.search(s, s.center(action), s.dir, &query)
		for i, to := from, len(w.found); i < to && !w.exhausted(s.source); i++ {
			w.actOn(s, id, w.found[i].entity)
		}
		w.confineAura(s, id, w.found[from:])
		w.found = w.found[:from]
	case s.target.Count == 0 && (action.TakesPlace() || action.Kind == rules.RunGroup):
		w.actOn(s, id, nil)
	default:
		w.visit(s.target.IDs(), func(e *Entity) { w.actOn(s, id, e) })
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
	outer.followSource(w.Scenery)
	action := &w.Rules.Actions[id]
	if w.truce(outer, id, e) {
		return
	}
	if action.Chain != nil && action.Chain != outer.chain && e != nil {
		w.runChain(outer, id, e)
		return
	}
	if w.doubtsRecipient(outer, action, e) {
		w.doubter(outer.source, firm).actOn(id, e)
		return
	}
	s := *outer
	s.depth++
	s.key.Action, s.key.Target = id, idOf(e)
	if !w.qualifies(&s, e) {
		return
	}
	extent := action.Extent()
	sized := w.measure(&extent, action.Varying, &s, e)
	if sized == unsure {
		w.doubter(s.source, firm).actOn(id, e)
		return
	}
	s.level = cmp.Or(extent.Level, s.level)
	s.failure = cmp.Or(sized, w.assign(&s, action, e))
	if s.failure != OK && action.Kind != rules.ApplyEffect {
		w.reportFailure(s.failure, &s, e)
		return
	}

	switch action.Kind {
	case rules.ApplyEffect:
		tied := w.tiesEffect(action)
		// Nothing would ever take away an effect tied to an ability that has ended.
		if !tied || s.running() != nil {
			w.apply(&s, action.Effect, tied, e)
		}
	case rules.CreateObject:
		w.createObject(&s, action, e)
	case rules.Dash:
		w.dash(&s, action, &extent, e)
	case rules.Knockback:
		w.knockBack(&s, action, &extent, e)
	case rules.SpawnUnits, rules.Despawn:
		w.changeRoster(&s, id, e)
	case rules.GrantAbility:
		w.changeGrant(&s, &action.Grant, extent.Grant, e)
	case rules.HandleObjects:
		w.handleObjects(&s, id)
	case rules.Remember:
		w.remember(e, action.Place)
	case rules.ReturnTo:
		w.returnTo(&s, e, action.Place)
	case rules.UseThing:
		w.use(&s, e)
	case rules.RunGroup:
		w.branch(&s, action.Do, e)
	case rules.SendSignal:
		w.sendSignal(&s, action.Tag, e)
	}
}

// running returns the activation that a scope belongs to, or nil if that has ended.
func (s *scope) running() *Running {
	if s.source == nil {
		return nil
	}
	return s.source.RunningSeq(s.key.Seq)
}

// tiesEffect reports whether an action applies an effect that goes when its ability ends.
func (w *World) tiesEffect(action *rules.Action) bool {
	return action.Kind == rules.ApplyEffect && action.Tied && w.Rules.Effects[action.Effect].Lifetime != rules.Instant
}

func (w *World) sendSignal(s *scope, tag rules.TagID, e *Entity) {
	magnitude, _ := s.values.Get(rules.CallerMagnitude)
	if w.unknown(magnitude) {
		w.doubter(s.source, firm).signal(e, tag, s.key.Entity)
		return
	}
	w.signal(e, &Event{
		Kind: Signal, Entity: e.ID, Other: s.key.Entity, Def: int32(tag), Key: s.key, Position: e.Position,
		Value: magnitude.Value, Secrecy: magnitude.Secrecy.passedOn(s.key.Entity, e.ID),
	})
}

// assign sets caller values, or returns why one has none. All read the values as they were before any is set.
func (w *World) assign(s *scope, action *rules.Action, e *Entity) Reason {
	if len(action.Values) == 0 {
		return OK
	}
	var values Values
	for _, a := range action.Values {
		v, reason := w.eval(a.Value, s, e, ForValue+Salt(a.Index))
		secrecy := Public
		switch {
		case failed(reason):
			return reason
		case reason == unsure:
			secrecy = Hidden
		case w.mode == Authority:
			secrecy = w.formulaSecrecy(a.Value, s, e)
		}
		values.Put(CallerValue{a.Index, v, secrecy})
	}
	values.inherit(&s.values, action.Keeps)
	s.values = values
	return OK
}
