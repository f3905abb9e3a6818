package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Objects are removed, detonated and reflected by actions, and projectiles by the guards of effects and areas.
// What changes its source or its target is replaced by a new object, so clients need no other message.

// CutShort is a tracer's fact: why an object is about to end before its time.
type CutShort struct {
	Object *Object
	Fate   rules.Fate
	By     EntityID
	Guard  string // the effect or area that did it, if no action did
	Hops   bool   // it goes on to its chain's next target
	// Orphaned says that it is an endless area whose source has left.
	Orphaned bool
	// Untied says that it is an area whose ability has ended, or rests.
	Untied bool
}

// guardStep is how exactly it is found where a flight meets an area.
const guardStep = one / 20

// handles reports whether the handling of a source of the given team takes an object.
func (w *World) handles(h *rules.Handling, source EntityID, team rules.TeamID, o *Object) bool {
	return !o.Gone && h.Takes(o.Def) && h.Relations&w.relationOfObject(source, team, o) != 0
}

// relationOfObject is that of the object's source, but an object stays on the side that it was launched for.
func (w *World) relationOfObject(source EntityID, team rules.TeamID, o *Object) rules.Relations {
	switch launcher := w.byID[o.Key.Entity]; {
	case launcher != nil && launcher.Team == o.Team:
		return Relation(source, team, launcher)
	case o.Key.Entity == source:
		return rules.Self
	case team != 0 && team == o.Team:
		return rules.Ally
	}
	return rules.Enemy
}

// handleObjects runs an action that deals a fate to objects.
func (w *World) handleObjects(s *scope, id rules.ActionID) {
	action := &w.Rules.Actions[id]
	var q Query
	if action.To == rules.ToShape {
		var sized bool
		if q, sized = w.shapeQuery(s, id); !sized {
			return
		}
	}
	h, from := action.Handling, len(w.handled)
	w.work += len(w.Objects) / bodiesPerWork
	for _, o := range w.Objects {
		if w.handles(h, s.key.Entity, s.team, o) && (action.To != rules.ToShape || w.inShape(s, s.center(action), &q, o)) {
			w.handled = append(w.handled, o)
		}
	}
	for i, to := from, len(w.handled)-h.Keep; i < to && !w.exhausted(s.source); i++ {
		if o := w.handled[i]; !o.Gone {
			w.deal(CutShort{Object: o, Fate: h.Fate, By: s.key.Entity}, s.key.Activation, s.team, s.depth)
		}
	}
	w.handled = w.handled[:from]
}

func (w *World) inShape(s *scope, center Vec, q *Query, o *Object) bool {
	if !w.Scenery.Touches(q.Shape, center, s.dir, o.Position, w.Extent(o).Radius) {
		return false
	}
	return q.ThroughWalls || w.TerrainBetween(s.source, o, nil).Sees(center, o.Position)
}

// deal gives an object its fate. One that is reflected belongs to an activation of the given team from then on.
func (w *World) deal(why CutShort, by Activation, team rules.TeamID, depth int) {
	o := why.Object
	switch why.Fate {
	case rules.Remove:
		w.cutShort(o, why, depth)
	case rules.Detonate:
		note(w, why)
		defer enterSpan(w, Acting{o})()
		w.endObject(o, w.actsOrDoubts(o), depth)
	case rules.Reflect:
		w.reflect(o, why, by, team)
	}
}

// actsOrDoubts reports whether this world runs the actions at an object's early end, and doubts them if not.
func (w *World) actsOrDoubts(o *Object) bool {
	source := w.byID[o.Key.Entity]
	if w.drives(source) && !o.astray {
		return true
	}
	w.doubter(source, firm).object(&w.Rules.Objects[o.Def])
	return false
}

// cutShort ends an object with no OnEnd and no end cue.
func (w *World) cutShort(o *Object, why CutShort, depth int) {
	note(w, why)
	w.cancelObject(o, depth)
}

// relaunch ends a projectile, and returns a copy that starts afresh from where it is, for addObject. It is nil if there is no room.
func (w *World) relaunch(o *Object, why CutShort) *Object {
	w.cutShort(o, why, 0)
	if len(w.Objects) >= MaxObjects {
		w.overrun(w.byID[o.Key.Entity])
		return nil
	}
	w.LastObject++
	flight := take(&w.spareObjects)
	flight.CopyFrom(o)
	flight.ID, flight.Born, flight.Origin = w.LastObject, w.Tick, o.Position
	flight.Gone, flight.TargetLost = false, false
	return flight
}

func (w *World) addObject(o *Object) {
	w.Objects = append(w.Objects, o)
	defer enterSpan(w, Acting{o})()
	w.Emit(ObjectEvent(ObjectAdded, o))
}

// reflect sends a projectile back the way that it came, or after its shooter if it homes. It keeps the shooter's numbers.
func (w *World) reflect(o *Object, why CutShort, by Activation, team rules.TeamID) {
	flight := w.relaunch(o, why)
	if flight == nil {
		return
	}
	flight.Key = Key{Activation: by, Action: o.Key.Action, Target: o.Key.Entity, Occurrence: o.Key.nested(uint64(by.Entity))}
	flight.Team, flight.Facing = team, Vec{}.Sub(o.Facing)
	flight.Hits, flight.Hop = flight.Hits[:0], 0
	if by.Entity == o.Key.Entity || !w.Rules.Objects[o.Def].Homing {
		flight.Key.Target = 0
	}
	if by.Entity != o.Key.Entity {
		flight.Borrowed = true
		for i, secrecy := range flight.Values.Secrecy[:flight.Values.Count] {
			flight.Values.Secrecy[i] = secrecy.passedOn(o.Key.Entity, by.Entity)
		}
	}
	// A prediction shows the flight, but may lack its numbers.
	if flight.astray = w.mode == Predict; flight.astray && w.drives(w.byID[by.Entity]) {
		w.doubter(w.byID[by.Entity], firm).object(&w.Rules.Objects[o.Def])
	}
	w.addObject(flight)
}

// Shows reports whether the owner of an object's source is sent what it has captured of an attribute.
func (o *Object) Shows(r *rules.Rules, attr rules.AttrID) bool {
	return Sees(r, attr, true) && (!o.Borrowed || Sees(r, attr, false))
}

// borrows reports whether the source's attributes in s are those of another, whose projectile it has reflected.
func (s *scope) borrows() bool { return s.object != nil && s.object.Borrowed }

// findGuards lists the areas that stop projectiles in this tick. Confirmed ones fly on until the server says where they ended.
func (w *World) findGuards() {
	w.guards = w.guards[:0]
	for i := 0; w.Rules.HasGuards && w.mode != Derive && i < len(w.Objects); i++ {
		if o := w.Objects[i]; w.Rules.Objects[o.Def].Guard != nil {
			w.guards = append(w.guards, o)
		}
	}
}

// flyLeg takes a projectile along a leg, as far as the first area that guards against it, and reports whether it is spent.
func (w *World) flyLeg(o *Object, leg Leg, stopped, acts bool) (spent bool) {
	area, distance := w.firstGuard(o, leg)
	if area != nil {
		if length := leg.From.Dist(leg.To); length > 0 {
			leg.End = leg.Start + (leg.End - leg.Start).Mul(distance).Div(length)
		}
		leg.To, stopped = leg.At(distance), false
	}
	if acts && w.strike(o, leg, stopped) {
		return true
	}
	o.Position = leg.To
	if area == nil || area.Gone {
		return stopped
	}
	def := &w.Rules.Objects[area.Def]
	w.deal(CutShort{Object: o, Fate: def.Guard.Fate, By: area.Key.Entity, Guard: def.Name}, area.Key.Activation, area.Team, 0)
	return true
}

// firstGuard returns the area that a projectile meets first on a leg, if any, and how far along.
func (w *World) firstGuard(o *Object, leg Leg) (first *Object, nearest Value) {
	w.work += len(w.guards) / bodiesPerWork
	for _, area := range w.guards {
		guard := w.Rules.Objects[area.Def].Guard
		// What it has reflected is its own, and starts inside it.
		isOwn := guard.Fate == rules.Reflect && o.Key.Entity == area.Key.Entity
		if area.Gone || isOwn || !w.handles(guard, area.Key.Entity, area.Team, o) {
			continue
		}
		distance, met := w.meetsArea(area, leg, w.Extent(o).Radius, 0, leg.From.Dist(leg.To))
		if met && (first == nil || distance < nearest) {
			first, nearest = area, distance
		}
	}
	return first, nearest
}

// meetsArea halves a stretch of a leg until it has where a sphere on it first touches an area.
func (w *World) meetsArea(area *Object, leg Leg, radius, from, to Value) (distance Value, met bool) {
	half := (to - from) / 2
	if !w.Scenery.Touches(w.Extent(area).Shape, area.Position, area.Facing, leg.At(from+half), radius.Add(half)) {
		return 0, false
	}
	if to-from <= guardStep {
		return from, true
	}
	if distance, met = w.meetsArea(area, leg, radius, from, from+half); met {
		return distance, true
	}
	return w.meetsArea(area, leg, radius, from+half, to)
}

// parries deals a projectile that has reached e the fate of e's oldest effect that guards against it, and reports whether there is one.
func (w *World) parries(e *Entity, o *Object) bool {
	for i := 0; w.Rules.HasGuards && i < len(e.Effects); i++ {
		fx := &e.Effects[i]
		def := &w.Rules.Effects[fx.Def]
		if !fx.Active() || def.Guard == nil || !w.handles(def.Guard, e.ID, e.Team, o) {
			continue
		}
		by := fx.Key.Activation
		if by.Entity != e.ID {
			by = Activation{Entity: e.ID, Seq: ServerSeq | causedSeq | fx.Key.Hash()&(causedSeq-1)}
		}
		w.deal(CutShort{Object: o, Fate: def.Guard.Fate, By: e.ID, Guard: def.Name}, by, e.Team, 0)
		return true
	}
	return false
}

// isOrphan reports whether an area has nobody left who could remove it, and no end of its own.
func (w *World) isOrphan(o *Object) bool {
	return w.mode == Authority && w.Extent(o).Lifetime == rules.Endless && o.Key.Entity != 0 && w.byID[o.Key.Entity] == nil
}

// doubtsFate reports whether it is in doubt when an object ends, or where it goes next.
func (w *World) doubtsFate(o *Object) bool {
	if len(w.doubted) == 0 {
		return false
	}
	def, s := &w.Rules.Objects[o.Def], w.objectScope(o)
	hitsMatter := def.Chain != nil || def.Area && def.MaxHits > 0
	if w.doubtsObjects(s.source) || hitsMatter && w.anyStrays(&s, &def.Filter) {
		return true
	}
	guards := func(id int32) bool {
		guard := w.Rules.Effects[id].Guard
		return guard != nil && guard.Takes(o.Def)
	}
	return w.Rules.HasGuards && slices.ContainsFunc(w.doubted, func(e *Entity) bool {
		return s.relates(e, &def.Filter) && w.doubtsAny(e, doubtEffect, firm, guards)
	})
}

// doubtsObjects leaves out a doubt of everything: Go code has no hold on objects.
func (w *World) doubtsObjects(source *Entity) bool {
	return source != nil && slices.ContainsFunc(source.book.doubts, func(d doubt) bool {
		return d.kind == doubtObjects && d.grade == firm && d.from <= w.Tick
	})
}

// handling is a fate that the source deals to objects, or a guard that it raises against them.
func (d doubter) handling(h *rules.Handling) {
	w := d.w
	for _, e := range w.Entities {
		if e.Owned {
			d.add(e, doubtObjects, 0)
		}
	}
	for _, o := range w.Objects {
		if o.Gone || !h.Takes(o.Def) {
			continue
		}
		def := &w.Rules.Objects[o.Def]
		if def.Barrier != nil {
			d.areaWall()
		}
		if h.Fate == rules.Reflect {
			d.object(def)
		} else {
			d.by(w.byID[o.Key.Entity]).object(def)
		}
	}
}
