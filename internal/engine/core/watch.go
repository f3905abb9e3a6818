package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// An area with a watch looks once a tick for who has crossed its edge. A stay lasts from an entry until the entity
// is no longer found, dies or leaves the world, or the area ends.

// Visitor counts an entity's crossings of an area's edge. They name what each causes, whatever its tick.
type Visitor struct {
	Entity    EntityID `state:"key"`
	Crossings uint32
}

func (v Visitor) inside() bool { return v.Crossings%2 == 1 }

// Crossing says that an area's visitor has changed. It is also a tracer's span for the actions that follow.
type Crossing struct {
	Object  *Object
	Visitor Visitor
	Entered bool
}

func (o *Object) visitorIndex(id EntityID) (int, bool) {
	return slices.BinarySearchFunc(o.Visitors, id, func(v Visitor, id EntityID) int { return cmp.Compare(v.Entity, id) })
}

func (o *Object) holds(id EntityID) bool {
	i, known := o.visitorIndex(id)
	return known && o.Visitors[i].inside()
}

// stayOf names an entity's stay in the area, for the effects that are tied to it. It is never 0.
func (o *Object) stayOf(id EntityID) uint32 { return o.Key.nested(uint64(id)) | 1 }

// UsedUp reports whether an area has had its last entry.
func (o *Object) UsedUp(def *rules.Object) bool {
	if def.MaxHits == 0 {
		return false
	}
	entries := 0
	for _, v := range o.Visitors {
		entries += int(v.Crossings+1) / 2
	}
	return entries >= def.MaxHits
}

// watchArea ends and begins stays, and reports whether the area is used up.
func (w *World) watchArea(o *Object) (spent bool) {
	def := &w.Rules.Objects[o.Def]
	s := w.objectScope(o)
	from := len(w.found)
	w.search(&s, o.Position, o.Facing, &Query{Shape: w.Extent(o).Shape, Filter: def.Filter, ThroughWalls: def.ThroughWalls})
	if w.hasLost(o, from) {
		for i := 0; i < len(o.Visitors) && !o.Gone; i++ {
			v := o.Visitors[i]
			if e := w.byID[v.Entity]; v.inside() && !w.hasFound(from, e) && w.foreseesCrossing(o, e) {
				w.leaveArea(o, i, true, 0)
			}
		}
	}
	for i, to := from, len(w.found); i < to && !o.Gone && !spent; i++ {
		if e := w.found[i].entity; !o.holds(e.ID) && w.foreseesCrossing(o, e) && !w.exhausted(s.source) {
			w.enterArea(o, e)
			spent = o.UsedUp(def)
		}
	}
	w.found = w.found[:from]
	return spent
}

// hasLost reports whether someone who was inside is not among the candidates from an index on.
func (w *World) hasLost(o *Object, from int) bool {
	missing := 0
	for _, v := range o.Visitors {
		missing += int(v.Crossings % 2)
	}
	for _, c := range w.found[from:] {
		if o.holds(c.entity.ID) {
			missing--
		}
	}
	return missing > 0
}

// foreseesCrossing reports whether this world may run a crossing of e's, and doubts it if not. A view has the others
// where they were a moment ago, so it would see them cross back after each crossing that the server has made.
func (w *World) foreseesCrossing(o *Object, e *Entity) bool {
	if w.mode != Predict {
		return true
	}
	if e == nil || o.astray {
		return false
	}
	def := &w.Rules.Objects[o.Def]
	placeKnown := e.Owned || w.Tick == o.Born+1 || e.book.sweptAt == w.Tick
	if placeKnown && !w.strays(e, &def.Filter) && !w.doubtsEntry(o, e) {
		return true
	}
	d := w.doubter(w.byID[o.Key.Entity], firm)
	d.reach(def, e)
	if def.MaxHits > 0 {
		o.astray = true
		d.object(def)
	}
	return false
}

func (w *World) enterArea(o *Object, e *Entity) {
	def := &w.Rules.Objects[o.Def]
	if w.mode == Authority && def.MaxHits == 0 {
		o.Visitors = slices.DeleteFunc(o.Visitors, func(v Visitor) bool { return !v.inside() && w.byID[v.Entity] == nil })
	}
	i, known := o.visitorIndex(e.ID)
	if !known {
		o.Visitors = slices.Insert(o.Visitors, i, Visitor{Entity: e.ID})
	}
	crossing := w.cross(o, i)
	defer enterSpan(w, crossing)()
	ev := ObjectEvent(ObjectHit, o)
	ev.Entity, ev.Other, ev.Position = e.ID, o.Key.Entity, e.Position
	ev.Age = rules.MaxTicks + Tick(crossing.Visitor.Crossings) // which no pulse has
	w.Emit(ev)
	s := w.crossingScope(crossing)
	w.runActions(&s, def.Watch.OnEnter)
	if o.Gone {
		w.endStay(o, e.ID) // one of the actions has removed the area, and a later one may have tied an effect
	}
}

// leaveArea ends the stay of one of an area's visitors, with its actions if it acts.
func (w *World) leaveArea(o *Object, index int, acts bool, depth int) {
	crossing := w.cross(o, index)
	defer enterSpan(w, crossing)()
	w.endStay(o, crossing.Visitor.Entity)
	if acts {
		s := w.crossingScope(crossing)
		s.depth = depth
		w.runActions(&s, w.Rules.Objects[o.Def].Watch.OnLeave)
	}
}

func (w *World) cross(o *Object, index int) Crossing {
	v := &o.Visitors[index]
	v.Crossings++
	crossing := Crossing{o, *v, v.inside()}
	if w.mode == Authority {
		w.Crossings = append(w.Crossings, crossing)
	}
	return crossing
}

// crossingScope aims at a visitor, even one that has left the world.
func (w *World) crossingScope(c Crossing) scope {
	o, id := c.Object, c.Visitor.Entity
	s := w.objectScope(o)
	s.key.Occurrence = o.Key.nested(Mix(causeObject, uint64(id), uint64(c.Visitor.Crossings)))
	s.target, s.party, s.stay = At(id), id, o.stayOf(id)
	if e := w.byID[id]; e != nil {
		s.retarget(e)
	}
	return s
}

// endStay takes the effects that are tied to a stay from the visitor and the source.
func (w *World) endStay(o *Object, id EntityID) {
	stay := o.stayOf(id)
	w.visit([]EntityID{id, o.Key.Entity}, func(e *Entity) {
		w.withdraw(e, func(fx *Effect) bool { return fx.Stay == stay })
	})
	w.settle()
}

// vacate ends every stay in an area that has ended.
func (w *World) vacate(o *Object, acts bool, depth int) {
	for i := range o.Visitors {
		if o.Visitors[i].inside() {
			w.leaveArea(o, i, acts, depth)
		}
	}
}

// leaveAreas ends the stays of one who has died, since it may be alive again before the areas next look.
func (w *World) leaveAreas(e *Entity) {
	for i := 0; i < len(w.Objects); i++ {
		o := w.Objects[i]
		holdsDead := slices.Contains(w.Rules.Objects[o.Def].Filter.Require.All, rules.TagDead)
		if !o.Gone && !holdsDead && o.holds(e.ID) {
			index, _ := o.visitorIndex(e.ID)
			w.leaveArea(o, index, true, 0)
		}
	}
}

// releaseOwn frees the player's entities from what another's area has tied to them, as they leave it or it ends.
func (w *World) releaseOwn(o *Object, over bool) {
	shape := w.Extent(o).Shape
	for _, e := range w.Entities {
		if e.Owned && (over || !w.Scenery.Touches(shape, o.Position, o.Facing, e.Position, w.Radius(e))) {
			stay := o.stayOf(e.ID)
			w.withdraw(e, func(fx *Effect) bool { return fx.Stay == stay })
		}
	}
}

// tiedStay returns the stay that the effect which s applies is tied to, or 0.
func (w *World) tiedStay(s *scope) uint32 {
	if s.stay != 0 && w.Rules.Actions[s.key.Action].TiedToStay {
		return s.stay
	}
	return 0
}

// reach is all that an object of the source's does to one whom it reaches.
func (d doubter) reach(def *rules.Object, e *Entity) {
	d.actions(def.OnHit, At(e.ID))
	if def.Watch != nil {
		d.actions(def.Watch.OnEnter, At(e.ID))
		d.actions(def.Watch.OnLeave, At(e.ID))
	}
}
