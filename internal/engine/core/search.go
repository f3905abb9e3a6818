package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

type Query struct {
	Shape        space.Shape
	Filter       rules.Filter
	Limit        int
	ThroughWalls bool
}

type candidate struct {
	entity   *Entity
	distance Value
}

// Relation says how e stands to a source of the given team.
func Relation(source EntityID, team rules.TeamID, e *Entity) rules.Relations {
	switch {
	case e.ID == source:
		return rules.Self
	case team == e.Team && (team != 0 || e.isKinOf(source)):
		return rules.Ally
	}
	return rules.Enemy
}

func (s *scope) relates(e *Entity, f *rules.Filter) bool {
	return f.Relations&Relation(s.key.Entity, s.team, e) != 0
}

// alive lets the dead pass only a filter that asks for them.
func alive(e *Entity, f *rules.Filter) bool {
	return !e.Dead || f.OrDead || slices.Contains(f.Require.All, rules.TagDead)
}

func (s *scope) picks(e *Entity, f *rules.Filter) bool {
	return !e.book.bodiless && s.relates(e, f) && alive(e, f) && e.meets(&f.Require)
}

// nearby returns a superset of the entities whose bodies are within radius of
// center, in no order. It is valid until the next call.
func (w *World) nearby(center Vec, radius Value) []*Entity {
	if w.mode != Authority {
		return w.Entities // a client sees few, and would have to index them for every view
	}
	w.near = w.grid.Near(w.near[:0], center, radius.Add(w.Rules.MaxRadius))
	w.work += len(w.near) / bodiesPerWork
	return w.near
}

// search appends the entities in a shape to w.found, nearest first.
func (w *World) search(s *scope, center, dir Vec, q *Query) {
	from := len(w.found)
	reach := q.Shape.Reach()
	if s.seen != 0 {
		reach = reach.Add(maxRewindDistance)
	}
	for _, e := range w.nearby(center, reach) {
		at := w.positionSeen(s, e)
		if !s.picks(e, &q.Filter) || !w.Scenery.Touches(q.Shape, center, dir, at, w.Radius(e)) {
			continue
		}
		if q.ThroughWalls || w.TerrainBetween(s.source, s.object, e).Sees(center, at) {
			w.found = append(w.found, candidate{e, center.Dist(at)})
		}
	}
	if w.Barriers != nil {
		w.searchBarriers(s, center, dir, q, from)
	}
	w.sift(s, &q.Filter, from)
	if q.Seeks() {
		w.dropHidden(s, from)
	}
	w.rank(from, q.Limit)
	if w.Tracer != nil {
		w.Tracer.Note(w, Searched{s.key.Entity, s.team, center, dir, *q, s.seen, w.appendFound(nil, from)})
	}
}

// rank sorts the candidates from an index on, and keeps limit of them unless that is 0.
func (w *World) rank(from, limit int) {
	slices.SortFunc(w.found[from:], func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), byID(a.entity, b.entity))
	})
	if limit > 0 && len(w.found)-from > limit {
		w.found = w.found[:from+limit]
	}
}

// Within appends the living entities whose bodies touch a sphere, nearest first.
func (w *World) Within(dst []EntityID, center Vec, radius Value) []EntityID {
	from := len(w.found)
	q := Query{Shape: space.Shape{Kind: space.Sphere, Radius: radius}, Filter: rules.Filter{Relations: rules.Anyone}, ThroughWalls: true}
	w.search(&scope{}, center, space.Forward, &q)
	dst = w.appendFound(dst, from)
	w.found = w.found[:from]
	return dst
}

// appendFound appends the ids of the candidates from an index on.
func (w *World) appendFound(ids []EntityID, from int) []EntityID {
	for _, c := range w.found[from:] {
		ids = append(ids, c.entity.ID)
	}
	return ids
}
