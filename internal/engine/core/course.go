package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Course is what a dash or knockback keeps for its actions, if it has any. Its source is Key.Entity.
type Course struct {
	Key     Key `fact:""`
	Team    rules.TeamID
	Level   int
	Values  Values `fact:"value"`
	Hop     int
	Start   Tick
	Target  EntityID `fact:"target at its end"`
	Dir     Vec      `fact:"direction"`
	Blocked bool     `fact:"ends at a wall"`
}

// For a tracer.
type (
	// Coursing holds a tick of a motion that has actions.
	Coursing struct{ Mover *Entity }
	// Touching holds a contact.
	Touching struct {
		Mover, Entity *Entity
		Stops         bool
	}
	// Landing holds the actions at a motion's end.
	Landing struct {
		Mover   *Entity
		Actions []rules.ActionID
		Blocked bool
	}
)

// startCourse follows the warp of a push that wanted to go by an offset, and gets as far as to.
func (e *Entity) startCourse(s *scope, now Tick, kind rules.ActionKind, offset, to Vec) {
	c := Course{Key: s.key, Team: s.team, Level: s.level, Values: s.values, Hop: s.hop, Start: now, Target: e.ID, Dir: s.dir}
	if kind == rules.Dash {
		c.Target = s.target.Entities[0]
	}
	if !offset.IsZero() {
		c.Dir = offset.Unit()
	}
	c.Blocked = to.Sub(e.Position.Add(offset)).Flat().Len() > stillMargin
	e.Course = AppendTight(e.Course, c)
}

func (e *Entity) dropCourse() { e.Course, e.Contacts = e.Course[:0], e.Contacts[:0] }

// courseOf returns nil if e has none. A what-if run can hold the key of an action that its rules lack.
func (w *World) courseOf(e *Entity) *rules.Course {
	if len(e.Course) == 0 || int(e.Course[0].Key.Action) >= len(w.Rules.Actions) {
		return nil
	}
	return w.Rules.Actions[e.Course[0].Key.Action].Course
}

// runCourse is the operation that follows a tick of e's motion.
func (w *World) runCourse(e *Entity) {
	// An earlier operation may have ended or replaced it.
	if len(e.Course) == 0 || e.Course[0].Start == w.Tick || e.book.sweptAt != w.Tick {
		return
	}
	if w.mode == Derive || w.courseOf(e) == nil {
		if e.Motion.End == 0 {
			e.dropCourse()
		}
		return
	}
	c := &e.Course[0]
	w.begin(Mix(causeCourse, c.Key.Hash(), uint64(w.Tick-c.Start)), c.Key.Activation)
	if e.Motion.End == 0 {
		w.assure()
	}
	w.followCourse(e, Leg{From: e.book.sweptFrom, To: e.Position, End: one}, 0)
	w.finish()
}

// atOnce is the way of a move that takes no time, in which nobody else moves.
func atOnce(from, to Vec) Leg { return Leg{From: from, To: to, Start: one, End: one} }

// followCourse makes the contacts on a way that e has just come, and ends the course if the motion is over.
func (w *World) followCourse(e *Entity, way Leg, depth int) {
	defer enterSpan(w, Coursing{e})()
	def, c := w.courseOf(e), e.Course[0]
	s := scope{
		key: c.Key, source: w.byID[c.Key.Entity], team: c.Team, level: c.Level, values: c.Values, hop: c.Hop,
		origin: e.Position, aim: e.Position, dir: c.Dir, anchored: true, depth: depth,
	}
	from := len(w.found)
	known := w.findContacts(&s, e, def, way)
	if def.Stops && len(w.found) > from {
		w.stopAt(s, e, way, w.found[from])
		c.Blocked = false
	}
	over := e.Motion.End == 0
	if over {
		e.dropCourse()
	}
	for i, to := from, len(w.found); i < to; i++ {
		w.makeContact(s, e, def, way, w.found[i])
	}
	w.found = w.found[:from]
	switch {
	case !known:
		w.doubter(s.source, firm).course(def, e)
	case over:
		w.endCourse(&s, e, def, &c)
	}
}

// findContacts appends to w.found, and to e's contacts, the new ones that it meets on a way. It reports false if that is in doubt.
func (w *World) findContacts(s *scope, e *Entity, def *rules.Course, way Leg) (known bool) {
	if w.doubtsPlace(e, firm) {
		return false
	}
	if !def.Touches() {
		return true
	}
	radius, reason := w.contactRadius(s, e, def)
	if reason == unsure || w.doubtsAnyone(s, &def.Filter) || def.Stops && w.anyStrays(s, &def.Filter) {
		return false
	}
	w.doubtStrays(s, &def.Filter, func(d doubter, stray *Entity) { d.actions(def.OnContact, At(stray.ID)) })
	from := len(w.found)
	for _, other := range w.nearby(way.From, w.Span(way).Add(radius)) {
		if other == e || w.Fixed(other) || !s.picks(other, &def.Filter) || slices.Contains(e.Contacts, other.ID) {
			continue
		}
		distance, body, met := way.Meets(w.PositionBefore(other), other.Position, radius.Add(w.Radius(other)))
		leftBehind := distance == 0 && body.Sub(way.From).FlatDot(s.dir) < 0
		if met && !leftBehind && w.TerrainBetween(e, nil, other).Sees(way.At(distance), body) {
			w.found = append(w.found, candidate{other, distance})
		}
	}
	w.sift(s, &def.Filter, from)
	limit := 0
	if def.Stops {
		limit = 1
	}
	w.rank(from, limit)
	e.Contacts = w.appendFound(e.Contacts, from)
	return true
}

func (w *World) contactRadius(s *scope, e *Entity, def *rules.Course) (Value, Reason) {
	if len(def.Radius) == 0 {
		return w.Radius(e), OK
	}
	radius, reason := w.eval(def.Radius, s, e, ForCourse)
	w.reportFailure(reason, s, e)
	return min(max(radius, 0), space.Limit), reason
}

// stopAt takes e back to a contact, and ends its motion there. It is a warp, so that an owner who did not foresee it gives way.
func (w *World) stopAt(s scope, e *Entity, way Leg, contact candidate) {
	s.key.Target = contact.entity.ID
	at := way.At(contact.distance)
	if w.HasMotor(e) {
		at = move.Place(at, w.Radius(e), w.Scenery)
	}
	w.warp(e, w.warpOf(&s, e, at, space.Stop{}))
	w.place(e, at)
	w.endMotion(e, way.From)
	if isBlink := way.Start == one; isBlink {
		w.reportJump(e, OK)
	}
}

func (w *World) makeContact(s scope, e *Entity, def *rules.Course, way Leg, contact candidate) {
	defer enterSpan(w, Touching{e, contact.entity, def.Stops})()
	s.origin = way.At(contact.distance)
	s.key.Occurrence = s.key.nested(uint64(contact.entity.ID))
	s.retarget(contact.entity)
	// Only its owner is told whom an entity has met so far.
	mayRepeat := w.mode == Predict && !e.Owned && !def.Stops
	if w.drives(s.source) && !mayRepeat && !w.strays(contact.entity, &def.Filter) {
		w.runActions(&s, def.OnContact)
	} else {
		w.doubter(s.source, firm).actions(def.OnContact, s.target)
	}
}

func (w *World) endCourse(s *scope, e *Entity, def *rules.Course, c *Course) {
	defer enterSpan(w, Landing{e, def.OnEnd, c.Blocked})()
	s.origin, s.aim = e.Position, e.Position
	s.anchored, s.blocked = e != s.source, c.Blocked
	s.key.Occurrence = s.key.nested(0)
	if target := w.byID[c.Target]; target != nil {
		s.retarget(target)
		s.aimed = target != e
	}
	if w.drives(s.source) {
		w.runActions(s, def.OnEnd)
	} else {
		w.doubter(s.source, firm).actions(def.OnEnd, s.target)
	}
}

// completeKnockback puts e where its knockback would have ended, with all that this leads to.
func (w *World) completeKnockback(e *Entity, depth int) {
	m, from := e.Motion, e.Position
	w.place(e, m.To)
	if w.courseOf(e) == nil {
		return
	}
	e.Motion = Motion{}
	w.followCourse(e, atOnce(from, m.To), depth)
	if e.Motion.End == 0 {
		e.Motion = m // the move that follows still counts as made during a knockback
	}
}

// projectCourse leaves what the owner of e, or anyone else, may know of its course.
func (w *World) projectCourse(e *Entity, owner bool) {
	for i := range e.Course {
		c := &e.Course[i]
		c.Values.conceal(owner && c.Key.Entity == e.ID)
	}
	e.Contacts = slices.DeleteFunc(e.Contacts, func(id EntityID) bool {
		met := w.byID[id]
		return !owner || met != nil && w.HiddenFrom(e.ID, e.Team, met)
	})
}

// course is all that a dash or knockback of e's does, which may be nothing. Its target at the end may be anyone.
func (d doubter) course(def *rules.Course, e *Entity) {
	if def == nil {
		return
	}
	if def.Stops {
		d.add(e, doubtPlace, 0)
	}
	d.eachRelated(&def.Filter, func(met *Entity) { d.actions(def.OnContact, At(met.ID)) })
	if e != d.source {
		d.actions(def.OnEnd, At(e.ID))
		return
	}
	for _, target := range d.w.Entities {
		d.actions(def.OnEnd, At(target.ID))
	}
}
