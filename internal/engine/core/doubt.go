package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A prediction leaves some results to the server. It notes on each entity what those may have
// changed (doubter.go), and then takes nothing from it (this file): it neither shows a number that
// is in doubt nor says that a request must fail. Other modes have no doubts.

type doubtKind uint8

// The comments say what a doubt's id is.
const (
	doubtValue     doubtKind = iota // attribute
	doubtSpending                   // attribute, which can only have fallen
	doubtTag                        // tag
	doubtEffect                     // effect, which may have come, changed or gone
	doubtGrant                      // ability
	doubtRun                        // ability, which may have started or ended
	doubtCooldown                   // tag, whose cooldown or refill may have started
	doubtReduction                  // tag, whose cooldowns and refills may be shorter
	doubtPlace
	doubtMemory  // remembered place
	doubtObjects // its projectiles and areas may have ended
	doubtAll
	// The rest hold nothing back, and only note what has been followed up.
	doubtAction // action
	doubtShape  // action
	doubtBranch // action
	doubtCast   // ability
	doubtDeath
)

// grade says how much a doubt holds back. Each adds to the one before.
type grade uint8

const (
	slight grade = iota // a request that fails its checks is sent all the same
	faint               // numbers and effects wait
	firm                // a request that passes its checks is not shown
)

type doubt struct {
	kind  doubtKind
	grade grade
	id    int32
	other EntityID // the source or target that it was followed up for
	from  Tick
}

// doubtsAny reports whether e has a doubt of a kind, and at least a grade, whose id matches.
func (w *World) doubtsAny(e *Entity, kind doubtKind, least grade, matches func(id int32) bool) bool {
	if w.mode != Predict || e == nil {
		return false
	}
	if e.Dead && w.reached(e.RespawnAt) {
		return true
	}
	for _, d := range e.book.doubts {
		inForce := d.grade >= least && d.from <= w.Tick
		if inForce && (d.kind == doubtAll || d.kind == kind && matches(d.id)) {
			return true
		}
	}
	return false
}

func (w *World) doubts(e *Entity, kind doubtKind, id int32, least grade) bool {
	return w.doubtsAny(e, kind, least, func(other int32) bool { return other == id })
}

// DoubtsValue reports whether an attribute must be neither read nor changed.
func (w *World) DoubtsValue(e *Entity, attr rules.AttrID) bool {
	return w.mode == Predict && (w.doubts(e, doubtValue, int32(attr), faint) || w.doubts(e, doubtSpending, int32(attr), faint))
}

func (w *World) doubtsTags(e *Entity, queries []rules.TagID, least grade) bool {
	return len(queries) > 0 && w.doubtsAny(e, doubtTag, least, func(tag int32) bool {
		return w.Rules.AnyIs([]rules.TagID{rules.TagID(tag)}, queries)
	})
}

func (w *World) doubtsRequirement(e *Entity, q *rules.Requirement, least grade) bool {
	return w.doubtsTags(e, q.All, least) || w.doubtsTags(e, q.Not, least)
}

func (w *World) doubtsLife(e *Entity, least grade) bool {
	return w.doubts(e, doubtTag, int32(rules.TagDead), least)
}

func (w *World) doubtsPlace(e *Entity, least grade) bool { return w.doubts(e, doubtPlace, 0, least) }

func (w *World) doubtsModifiers(e *Entity, def *rules.Effect) bool {
	doubted := func(m rules.Modifier) bool { return w.Has(e, m.Attr) && w.DoubtsValue(e, m.Attr) }
	return w.mode == Predict && slices.ContainsFunc(def.Modifiers, doubted)
}

// doubtsApplication reports whether an effect's admission, or what it would change, is in doubt.
func (w *World) doubtsApplication(source *Entity, id rules.EffectID, e *Entity) bool {
	if w.mode != Predict {
		return false
	}
	def := &w.Rules.Effects[id]
	tags := w.doubtsRequirement(e, &def.Application, faint) || w.doubtsRequirement(e, &def.Removal, faint) || w.doubtsRequirement(e, &def.Ongoing, faint)
	stack := def.Stacking.Group != rules.NoStacking && w.doubts(e, doubtEffect, int32(id), faint)
	values := def.Period == 0 && w.doubtsModifiers(e, def)
	life := e != source && w.doubtsLife(e, firm)
	return tags || stack || values || life || w.doubtsImmunity(source, def, e)
}

func (w *World) doubtsImmunity(source *Entity, incoming *rules.Effect, e *Entity) bool {
	for _, i := range w.effectsIn(e, immunizing) {
		if fx := &e.Effects[i]; fx.Active() && w.doubtsTags(source, w.Rules.Effects[fx.Def].ImmuneSources, faint) {
			return true
		}
	}
	return w.doubtsAny(e, doubtEffect, firm, func(id int32) bool {
		def := &w.Rules.Effects[id]
		return w.matches(incoming, def.ImmuneTo) || len(def.ImmuneSources) > 0
	})
}

// doubtsReach reports whether it is in doubt where an action starts from, or which of the nearest it takes.
func (w *World) doubtsReach(s *scope, action *rules.Action) bool {
	if w.mode != Predict || !action.Spatial() {
		return false
	}
	origin := s.object == nil && w.doubtsPlace(s.source, firm)
	aim := action.AtAim && w.doubtsPlace(w.firstTarget(s), firm)
	walls := action.To == rules.ToShape && w.doubtsWalls(s.center(action), action.Shape.Reach(), firm)
	filter := action.Searched()
	nearest := action.Limit > 0 && w.doubtsAnyone(s, &filter)
	if nearest || origin || aim || walls {
		return true
	}
	return action.Limit > 0 && slices.ContainsFunc(w.doubted, func(e *Entity) bool {
		return s.relates(e, &action.Filter) && w.strays(e, &action.Filter)
	})
}

// strays reports whether it is in doubt that a shape or an object finds e.
func (w *World) strays(e *Entity, f *rules.Filter) bool {
	return w.doubtsPlace(e, firm) || w.doubtsLife(e, firm) || w.doubtsStealth(e, firm) || w.doubtsRequirement(e, &f.Require, faint)
}

// doubtStrays follows up those whom a shape or an object may find, wherever the view has them.
func (w *World) doubtStrays(s *scope, f *rules.Filter, follow func(doubter, *Entity)) {
	for i := 0; i < len(w.doubted); i++ {
		if e := w.doubted[i]; s.relates(e, f) && w.strays(e, f) {
			follow(w.doubter(s.source, firm), e)
		}
	}
}

// doubtsTie reports whether the ability that an action would tie its effect to may have ended.
func (w *World) doubtsTie(s *scope, action *rules.Action) bool {
	run := s.running()
	return w.tiesEffect(action) && run != nil && w.doubts(s.source, doubtRun, int32(run.Ability), firm)
}

// doubtsPush reports whether it is in doubt what walls would stop a dash or knockback.
func (w *World) doubtsPush(action *rules.Action, e *Entity) bool {
	pushes := action.Kind == rules.Dash || action.Kind == rules.Knockback
	return pushes && w.doubtsWalls(e.Position, action.Distance.Abs(), firm)
}

// doubtsRecipient reports whether it is in doubt that an action runs for e, or where it takes e.
func (w *World) doubtsRecipient(s *scope, action *rules.Action, e *Entity) bool {
	switch {
	case w.mode != Predict:
		return false
	case e == nil:
		return w.doubtsRequirement(s.source, &action.Filter.Require, faint)
	case !s.relates(e, &action.Filter):
		return false
	case action.Kind == rules.Dash && w.doubtsLife(e, firm), w.doubtsTie(s, action), w.doubtsPush(action, e):
		return true
	case action.To == rules.ToShape || action.Kind == rules.Knockback:
		return w.strays(e, &action.Filter)
	}
	return w.doubtsRequirement(e, &action.Filter.Require, faint) || action.Kind == rules.CreateObject && w.doubtsPlace(e, firm)
}
