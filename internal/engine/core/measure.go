package core

import (
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// compare loads the distance or the angle between two subjects. It is 0 if either is nobody.
func (w *World) compare(in rules.Instr, s *scope, target *Entity) (Value, Reason) {
	ends := [...]rules.Subject{in.Of, rules.Subject(in.Arg)}
	for _, who := range ends {
		e, known := w.bodyOf(who, s, target)
		switch {
		case !known || w.doubtsPlace(e, faint):
			return 0, unsure
		case e == nil && who > rules.Aim:
			return 0, OK
		}
	}
	from, to := w.poseOf(ends[0], s, target), w.poseOf(ends[1], s, target)
	if in.Op == rules.OpDistance {
		return from.Position.Dist(to.Position), OK
	}
	return space.Bearing(from.Facing, to.Position.Sub(from.Position)), OK
}

// bodyOf is subject, but gives nobody for the source of an object, which counts as being where that began.
func (w *World) bodyOf(who rules.Subject, s *scope, target *Entity) (_ *Entity, known bool) {
	if who == rules.Source && s.readsCaptures() {
		return nil, true
	}
	return w.subject(who, s, target)
}

// poseOf returns where a subject stands, as the source saw it. For nobody, that is the aimed point.
func (w *World) poseOf(who rules.Subject, s *scope, target *Entity) Pose {
	switch e, _ := w.bodyOf(who, s, target); {
	case e != nil:
		return Pose{w.positionSeen(s, e), e.Facing}
	case who != rules.Source:
		return Pose{Position: s.aim}
	case s.object != nil:
		return Pose{s.object.Origin, s.object.Facing}
	}
	return Pose{s.origin, s.dir}
}
