package worth

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// leastGain is how much distance a dash must win to be worth making.
const leastGain = 2 * one

// dash weighs whom it meets and where it ends. It moves the scope's origin there.
func (j *Judge) dash(s *scope, action *rules.Action) {
	if s.source != j.self || !j.meets(s, &action.Filter.Require, j.self) {
		return
	}
	length := j.measure(action.Extent(), action.Varying, s, j.self).Distance
	dir := space.Rotate(s.dir.Flat(), action.Yaw)
	if toAim := s.aim.Sub(s.origin).Flat().Len(); s.throw > 0 && toAim > 0 && action.Yaw == 0 {
		length = min(length, toAim)
	}
	end := s.origin
	if j.only == nil {
		end, _ = j.w.TerrainFor(j.self).Dash(s.origin, s.origin.Add(dir.WithLen(length)).Clamp(), j.w.Radius(j.self))
	}
	if course := action.Course; course != nil {
		end = j.follow(s, course, end, length)
	}
	if j.only == nil && !j.renews {
		j.own += j.move(end)
		s.aim = s.aim.Add(end.Sub(s.origin))
		s.origin = end
	}
}

// follow weighs what a dash does on its way, and returns where it stops.
func (j *Judge) follow(outer *scope, course *rules.Course, end vec, length value) vec {
	s, searched := outer.finding(&course.Filter), j.searches
	s.depth++
	s.narrow(length)
	way := end.Sub(s.origin)
	path := query{shape: space.Shape{Kind: space.Ray, Length: way.Len(), Radius: j.w.Radius(j.self)}, center: s.origin, dir: way, limit: rules.NoLimit}
	if course.Stops {
		path.limit = 1
	}
	filter := course.Filter
	filter.Relations &^= rules.Self
	j.visit(j.search(s, &filter, path), func(e *core.Entity) {
		s.target, s.aimedAt = e, e
		j.run(s, course.OnContact)
		if course.Stops {
			end = e.Position
		}
	})
	s.target, s.origin, s.aim = j.self, end, end
	j.run(s, course.OnEnd)
	j.searches = searched // it is a way to move too
	return end
}

// move returns what it is worth to be at a place at once.
func (j *Judge) move(to vec) Points {
	from := j.self.Position
	if j.Retreats {
		if gain := j.Clearance(to) - j.Clearance(from); gain >= leastGain {
			return escape + Points(gain.Float64())
		}
		return -escape
	}
	foe := j.w.Entity(j.Foe)
	if foe == nil {
		return -trifle
	}
	before, after := from.Dist(foe.Position), to.Dist(foe.Position)
	gain := (before - j.Distance).Abs() - (after - j.Distance).Abs()
	if before > j.Distance && gain >= leastGain && j.w.InSight(j.self, to, foe, foe.Position) {
		return Points(gain.Float64())
	}
	return -trifle
}

// knockBack is good for an enemy that it brings to where the player wants it, or that it only disturbs.
func (j *Judge) knockBack(s *scope, distance value, e *core.Entity) {
	switch pulls := distance < 0; {
	case !j.IsEnemy(e), j.w.Fixed(e):
	case pulls && j.Retreats:
		j.credit(s, e, -status)
	case pulls, j.Retreats:
		j.credit(s, e, status)
	default:
		j.credit(s, e, trifle)
	}
}
