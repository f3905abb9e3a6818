package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Hopped is a tracer's fact: a chain's search for its next recipient. To is nil if there is none.
type Hopped struct {
	Hop      int
	From, To *Entity
	Range    Value
}

// runChain runs an action for its first recipient, and then for each that it hops to.
func (w *World) runChain(outer *scope, id rules.ActionID, first *Entity) {
	action := &w.Rules.Actions[id]
	s := *outer
	s.chain, s.hop = action.Chain, 0
	filter := action.Filter
	if action.Chain.KeepsSide {
		filter.Relations &= sideOf(Relation(s.key.Entity, s.team, first))
	}
	from := len(w.chained)
	goesOn := s.relates(first, &action.Filter) && w.satisfies(&s, &action.Filter.Require, first, ForCondition) != TargetTags
	for e := first; e != nil && !w.exhausted(s.source); s.hop++ {
		w.chained = append(w.chained, e.ID)
		center := w.positionSeen(&s, e) // the action may move it
		w.actOn(&s, id, e)
		if !goesOn {
			break
		}
		q := Query{Filter: filter, ThroughWalls: action.ThroughWalls}
		next, known := w.nextHop(&s, action.Chain, e, center, q, w.chained[from:])
		if !known {
			w.doubter(s.source, firm).actOnAnyone(id)
		}
		if e = next; e != nil {
			s.key.Occurrence = outer.key.nested(Mix(uint64(first.ID), uint64(s.hop)))
			s.party = 0
			s.retarget(e)
		}
	}
	w.chained = w.chained[:from]
}

func sideOf(relation rules.Relations) rules.Relations {
	if relation == rules.Enemy {
		return rules.Enemy
	}
	return rules.Self | rules.Ally
}

// nextHop returns whom a chain goes to from e, who stood at center. That is nobody if it ends there, or is not known.
func (w *World) nextHop(s *scope, chain *rules.Chain, e *Entity, center Vec, q Query, passed []EntityID) (next *Entity, known bool) {
	hops, reason := w.eval(chain.Hops, s, e, ForChain)
	if reason == OK && int64(s.hop) >= min(hops.Int(), rules.MaxHops) {
		return nil, true
	}
	var reach Value
	if reason == OK {
		reach, reason = w.eval(chain.Range, s, e, ForChain+1)
	}
	if reason != OK {
		w.reportFailure(reason, s, e)
		return nil, reason != unsure
	}
	q.Shape = space.Shape{Kind: space.Sphere, Radius: min(max(reach, 0), space.Limit)}
	if w.doubtsPlace(e, firm) || w.anyStrays(s, &q.Filter) || w.doubtsWalls(center, q.Shape.Radius, firm) {
		return nil, false
	}
	defer enterSpan(w, Seeking{})()
	from := len(w.found)
	w.search(s, center, s.dir, &q)
	w.dropHidden(s, from)
	if i := slices.IndexFunc(w.found[from:], func(c candidate) bool { return !slices.Contains(passed, c.entity.ID) }); i >= 0 {
		next = w.found[from+i].entity
	}
	w.found = w.found[:from]
	note(w, Hopped{s.hop + 1, e, next, q.Shape.Radius})
	return next, true
}

// Seeking is a tracer's span, which holds a Hopped.
type Seeking struct{}

// anyStrays reports whether there is someone of whom it is in doubt that a filter finds it.
func (w *World) anyStrays(s *scope, f *rules.Filter) bool {
	return w.doubtsAnyone(s, f) || slices.ContainsFunc(w.doubted, func(e *Entity) bool { return s.relates(e, f) && w.strays(e, f) })
}

// hopOn sends a projectile on from its last hit, if its chain has a next target. Each hop is a flight of its own.
func (w *World) hopOn(o *Object, victim *Entity, center Vec) {
	def := &w.Rules.Objects[o.Def]
	s := w.objectScope(o)
	next, known := w.nextHop(&s, def.Chain, victim, center, Query{Filter: def.Filter, ThroughWalls: def.ThroughWalls}, o.Hits)
	if !known {
		w.doubter(s.source, firm).object(def)
		w.cutShort(o, CutShort{Object: o}, 0)
	}
	if next == nil {
		return
	}
	flight := w.relaunch(o, CutShort{Object: o, Hops: true})
	if flight == nil {
		return
	}
	flight.Hop++
	flight.Key.Target, flight.Key.Occurrence = next.ID, o.Key.nested(uint64(flight.Hop))
	if next.Position != o.Position {
		flight.Facing = w.Scenery.Pursue(o.Position, next.Position).Unit()
	}
	w.addObject(flight)
}
