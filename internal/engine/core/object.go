package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

func ObjectEvent(kind EventKind, o *Object) Event {
	return Event{
		Kind: kind, Entity: o.Key.Entity, Other: o.Key.Target, Def: int32(o.Def), Key: o.Key,
		ID: o.Key.Hash(), Object: o.ID, Position: o.Position,
	}
}

// createObject launches a projectile at, or places an area on, e or else the aim.
func (w *World) createObject(s *scope, action *rules.Action, e *Entity) {
	if len(w.Objects) >= MaxObjects {
		w.overrun(s.source)
		return
	}
	def := &w.Rules.Objects[action.Object]
	var room [4]Value
	sizes, reason := w.launchSizes(room[:0], def, s, e)
	if reason != OK {
		w.skipUnsized(s, reason, e, func(d doubter) { d.actOn(s.key.Action, e) })
		return
	}
	at, dir := s.aim, s.dir
	if e != nil {
		at = e.Position
	}
	if at != s.origin && e != nil {
		dir = w.Scenery.Heading(s.origin, at)
	}
	dir = space.Rotate(dir, action.Yaw)
	if !def.Area {
		at = w.Scenery.Ahead(s.origin, dir, def.Offset)
		if !def.ThroughWalls {
			at = w.TerrainBetween(s.source, s.object, nil).Reach(s.origin, at)
		}
	}

	// What another object launches starts at its offset, which keeps it clear of the body that was hit.
	origin := s.origin
	if def.Area || s.object != nil {
		origin = at
	}

	w.LastObject++
	o := take(&w.spareObjects)
	*o = Object{
		ID: w.LastObject, Def: action.Object, Key: s.key, Team: s.team, Born: w.Tick, Pose: Pose{at, dir},
		Origin: origin, Level: s.level, Values: s.values, Hits: o.Hits[:0], Captured: o.Captured[:0],
		Borrowed: s.borrows(), Visitors: o.Visitors[:0],
		Sizes: append(o.Sizes[:0], sizes...),
	}
	for _, attr := range def.Captures {
		v, reason := w.readSource(s, attr)
		o.Captured = append(o.Captured, v)
		o.unsure = o.unsure || reason == unsure
	}
	w.Objects = append(w.Objects, o)
	w.Emit(ObjectEvent(ObjectAdded, o))
	w.noteArea(o)
	w.settleBarriers()
	if def.Area && def.PulseOnStart && !w.goesAstray(o) {
		w.pulseArea(o, 0, s.depth)
	}
}

// ObjectIndex returns where an object is, or belongs, in w.Objects.
func (w *World) ObjectIndex(id uint32) (int, bool) {
	return slices.BinarySearchFunc(w.Objects, id, func(o *Object, id uint32) int { return cmp.Compare(o.ID, id) })
}

func (w *World) objectScope(o *Object) scope {
	return scope{
		key: o.Key, source: w.byID[o.Key.Entity], team: o.Team, level: o.Level, values: o.Values,
		origin: o.Position, aim: o.Position, dir: o.Facing, object: o, hop: o.Hop,
	}
}

func (w *World) runObject(o *Object) {
	if o.Gone {
		return // an earlier operation has removed it
	}
	defer enterSpan(w, Acting{o})()
	def := &w.Rules.Objects[o.Def]
	age := w.Tick - o.Born
	source := w.byID[o.Key.Entity]
	w.begin(Mix(causeObject, o.Key.Hash(), uint64(age)), o.Key.Activation)
	acts := w.drives(source) && !w.exhausted(source) && !w.goesAstray(o)
	if acts && len(w.doubted) > 0 {
		s := w.objectScope(o)
		w.doubtStrays(&s, &def.Filter, func(d doubter, e *Entity) { d.reach(def, e) })
	}
	over := age >= w.Extent(o).Lifetime
	switch {
	case !def.Area:
		over = w.fly(o, acts) || over
	case w.isUntied(o, source):
		w.cutShort(o, CutShort{Object: o, Untied: true}, 0)
	case w.isOrphan(o):
		w.cutShort(o, CutShort{Object: o, Orphaned: true}, 0)
	case acts:
		over = w.runArea(o, def) || over
	case def.Watch != nil && w.mode == Predict && !w.drives(source):
		w.releaseOwn(o, over)
	}
	// Confirmed objects stay until the server says where they ended.
	if over && !o.Gone && w.mode != Derive {
		w.endObject(o, acts, 0)
	}
	w.finish()
}

// runArea is a tick of an area that acts. It reports whether that has had its last entry.
func (w *World) runArea(o *Object, def *rules.Object) (spent bool) {
	spent = def.Watch != nil && w.watchArea(o)
	for repeat := 0; def.Period > 0 && repeat < int(def.Period.BeatsAt(w.Tick-o.Born)); repeat++ {
		w.pulseArea(o, uint64(repeat), 0)
	}
	return spent
}

func (w *World) endObject(o *Object, acts bool, depth int) {
	o.Gone = true
	w.noteArea(o)
	if !w.Rules.Objects[o.Def].Area {
		o.Position = w.Scenery.Impact(o.Position)
	}
	w.Emit(ObjectEvent(ObjectRemoved, o))
	acts = acts && !o.astray
	w.vacate(o, acts, depth)
	if acts {
		s := w.objectScope(o)
		s.key.Occurrence, s.depth = o.Key.nested(0), depth
		w.runActions(&s, w.Rules.Objects[o.Def].OnEnd)
	}
}

func (w *World) pulseArea(o *Object, repeat uint64, depth int) {
	defer enterSpan(w, Sweeping{o})()
	def := &w.Rules.Objects[o.Def]
	s := w.objectScope(o)
	from := len(w.found)
	w.search(&s, o.Position, o.Facing, &Query{Shape: w.Extent(o).Shape, Filter: def.Filter, ThroughWalls: def.ThroughWalls})
	for i, to := from, len(w.found); i < to; i++ {
		w.hit(o, w.found[i].entity, repeat<<32|uint64(w.Tick-o.Born), depth)
	}
	w.found = w.found[:from]
}

// hit runs an object's actions on e. An area's pulses differ by their age, with a count of those before in the tick above it.
func (w *World) hit(o *Object, e *Entity, pulse uint64, depth int) {
	defer enterSpan(w, Hitting{o, e})()
	def := &w.Rules.Objects[o.Def]
	s := w.objectScope(o)
	if o.Gone || o.astray || w.exhausted(s.source) || w.strays(e, &def.Filter) || w.doubtsHit(&s, e) {
		return
	}
	s.key.Occurrence = o.Key.nested(Mix(pulse, uint64(e.ID)))
	s.retarget(e)
	s.depth = depth
	ev := ObjectEvent(ObjectHit, o)
	ev.Entity, ev.Other = e.ID, o.Key.Entity
	if def.Area {
		ev.Position, ev.Age = e.Position, w.Tick-o.Born
	}
	w.Emit(ev)
	w.runActions(&s, def.OnHit)
}
