package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// An entity's wall is part of it: what reaches the wall reaches the entity.

// overshoot takes a leg that a wall has ended into that wall.
const overshoot = 4 * wallGap

// EdgeOf returns the point of e's wall that is nearest to another, if that wall stands. e may be nil.
func (w *World) EdgeOf(e *Entity, from Vec) (edge Vec, stands bool) {
	if b := w.BarrierOf(e); b != nil {
		return b.Wall.Edge(from, wallGap), true
	}
	return Vec{}, false
}

// InSight reports whether no wall, other than their own, hides a target or its wall from a viewer. Either may be nil.
func (w *World) InSight(viewer *Entity, from Vec, target *Entity, at Vec) bool {
	t := w.TerrainBetween(viewer, nil, target)
	if t.Sees(from, at) {
		return true
	}
	edge, stands := w.EdgeOf(target, from)
	return stands && t.Sees(from, edge)
}

// hasFound reports whether e is among the candidates from an index on.
func (w *World) hasFound(from int, e *Entity) bool {
	return slices.ContainsFunc(w.found[from:], func(c candidate) bool { return c.entity == e })
}

// searchBarriers adds, to the candidates from an index on, the entities whose walls are in a shape.
func (w *World) searchBarriers(s *scope, center, dir Vec, q *Query, from int) {
	for i := range w.Barriers.Near(center, center, q.Shape.Reach()+overshoot) {
		b := &w.Standing[i]
		e := w.byID[b.Entity]
		if e == nil || !s.picks(e, &q.Filter) || w.hasFound(from, e) {
			continue
		}
		if spot, touched := b.SpotIn(q, center, dir, w.TerrainBetween(s.source, s.object, e)); touched {
			w.found = append(w.found, candidate{e, center.Dist(spot)})
		}
	}
}

// SpotIn returns a point of the barrier that a shape reaches.
func (b *Barrier) SpotIn(q *Query, center, dir Vec, t *rules.Terrain) (Vec, bool) {
	for spot := range b.Wall.Spots(center, dir, q.Shape.Reach(), wallGap) {
		if t.Touches(q.Shape, center, dir, spot, wallGap) && (q.ThroughWalls || t.Sees(center, spot)) {
			return spot, true
		}
	}
	return Vec{}, false
}

// sweepBarriers adds, to the candidates from an index on, the entities whose walls end a leg or are passed through on it.
func (w *World) sweepBarriers(s *scope, leg Leg, stopped bool, from int) {
	o, end := s.object, leg.To
	def := &w.Rules.Objects[o.Def]
	length := leg.From.Dist(leg.To)
	furthest := length
	waist, knee := Vec{Y: w.Scenery.ShotHeight()}, Vec{Y: min(w.Scenery.ShotHeight(), space.Step)}
	switch {
	case stopped:
		end = end.Add(o.Facing.WithLen(overshoot))
		furthest, _ = w.TerrainFor(s.source).Walls.Cast(leg.From.Add(waist), end.Add(waist))
	case !def.ThroughWalls && !w.Scenery.HasLevel():
		return
	}
	for i := range w.Barriers.Near(leg.From, end, waist.Y) {
		b := &w.Standing[i]
		e := w.byID[b.Entity]
		if e == nil || e == s.source || !s.picks(e, &def.Filter) || slices.Contains(o.Hits, e.ID) || w.hasFound(from, e) {
			continue
		}
		passesBy := !stopped && o.Homes(def) && e.ID != o.Key.Target
		distance, hit := b.Wall.Cast(leg.From.Add(waist), end.Add(waist))
		if !hit && knee != waist { // a wall that is too low to stop a shot can still be its target
			distance, hit = b.Wall.Cast(leg.From.Add(knee), end.Add(knee))
		}
		if hit && distance <= furthest && !passesBy {
			w.found = append(w.found, candidate{e, min(distance, length)})
		}
	}
}

// doubtsWalls reports whether it is in doubt what stands within reach of a point.
func (w *World) doubtsWalls(center Vec, reach Value, least grade) bool {
	if w.mode != Predict || !w.Rules.HasBarriers {
		return false
	}
	if w.reached(w.areaWallsFrom[least]) {
		return true
	}
	return slices.ContainsFunc(w.doubted, func(e *Entity) bool {
		b := w.Rules.Units[e.Unit].Barrier
		switch {
		case b == nil:
			return false
		case !w.Fixed(e) && w.doubtsPlace(e, least):
			return true
		case w.doubtsFormula(b.Require.When, &scope{source: e}, e, min(least, faint)):
		case !w.doubtsLife(e, least) && !w.doubtsRequirement(e, &b.Require, min(least, faint)):
			return false
		}
		wall := w.placeWall(standOf(e))
		return wall.Gap(center) <= reach.Add(w.Rules.MaxRadius)
	})
}

// areaWall is an area's wall that rises, and nobody knows where.
func (d doubter) areaWall() {
	for g := slight; g <= d.grade; g++ {
		if from := &d.w.areaWallsFrom[g]; *from == 0 || d.from < *from {
			*from = d.from
		}
	}
}

// goesAstray reports whether it is in doubt what walls an object has met, or when it ends, and then doubts all that it does.
func (w *World) goesAstray(o *Object) bool {
	if w.mode != Predict || o.astray {
		return o.astray
	}
	def := &w.Rules.Objects[o.Def]
	x := w.Extent(o)
	reach := x.Shape.Reach()
	if !def.Area {
		reach = x.Speed.Div(Value(w.Rules.TickRate) * one).Add(x.Radius).Add(def.Offset)
	}
	o.astray = w.doubtsWalls(o.Position, reach, firm) || w.doubtsFate(o)
	if o.astray {
		w.doubter(w.byID[o.Key.Entity], firm).object(def)
	}
	return o.astray
}
