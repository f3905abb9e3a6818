package worth

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// scope is the setting of an action, as in the engine.
type scope struct {
	source *core.Entity // nil if it is out of view
	team   rules.TeamID
	level  int
	values core.Values

	// target is whom actions go to, and aimedAt whom the request named. Both may be nil.
	target, aimedAt  *core.Entity
	origin, aim, dir vec
	// sides are those whom the rules let it reach, which shows whom it is meant for.
	sides rules.Relations
	found bool // a search or an object has led here
	times int  // how often it happens; 0 is once
	hop   int
	depth int

	// reach is how far from the caster the target may be, and throw how far the aim may.
	// Both are settled once an object has left the caster.
	reach, throw value
	settled      bool
}

// aimed returns the scope of a request, or false if the ability cannot be aimed so.
func (j *Judge) aimed(id rules.AbilityID, aim Aim) (scope, bool) {
	def, self := &j.w.Rules.Abilities[id], j.self
	s := scope{
		source: self, team: self.Team, level: j.w.Level(self, id), sides: rules.Anyone,
		origin: self.Position, aim: self.Position, dir: self.Facing, reach: Far,
	}
	for _, in := range def.Inputs {
		s.values.Put(core.CallerValue{Name: in.Index, Value: in.Max})
	}
	if def.Holds() && j.w.Rules.Held != rules.None {
		s.values.Put(core.CallerValue{Name: j.w.Rules.Held, Value: j.seconds(j.estimate(def.Hold.Max, &s, nil))})
	}
	if def.Target.Kind == rules.TargetSelf {
		s.target, s.sides = self, rules.Self
		return s, true
	}
	s.aim, s.throw = aim.Point, j.w.RangeOf(self, id, aim.Entity)
	if def.Target.Kind == rules.TargetDirection {
		s.dir = j.heading(s.origin, aim.Point)
		s.aim = j.w.Scenery.Ahead(s.origin, s.dir, s.throw)
		return s, !s.dir.IsZero() || j.only != nil
	}
	if s.throw == 0 {
		s.throw = Far
	}
	if def.Target.Kind == rules.TargetPoint {
		s.dir = j.heading(s.origin, s.aim)
		return s, j.only != nil || !def.Target.LineOfSight || j.w.TerrainFor(self).Sees(s.origin, s.aim)
	}
	e := aim.Entity
	s.target, s.aimedAt, s.sides, s.reach = e, e, def.Target.Filter.Relations, s.throw
	if !j.mayName(&s, &def.Target, e) || j.only == nil && !j.inReach(&s, &def.Target, e) {
		return s, false
	}
	s.dir = j.heading(s.origin, s.aim)
	return s, true
}

// heading is zero in a prospect, which has no use for the way along the floor.
func (j *Judge) heading(from, to vec) vec {
	if j.only != nil {
		return vec{}
	}
	return j.w.Scenery.Heading(from, to)
}

func (j *Judge) mayName(s *scope, want *rules.Targeting, e *core.Entity) bool {
	if !j.w.MayChoose(j.self, e) {
		return false
	}
	if want.Usable { // the thing says whether it may be dead
		return want.Filter.Relations&s.relation(e) != 0 && j.w.CanUse(j.self, e) && j.meets(s, &want.Filter.Require, e)
	}
	return j.picks(s, &want.Filter, e)
}

func (j *Judge) inReach(s *scope, want *rules.Targeting, e *core.Entity) bool {
	at, radius := e.Position, j.w.Radius(e)
	if edge, isWall := j.w.EdgeOf(e, s.origin); isWall && s.origin.Dist(edge) < s.origin.Dist(at)-radius {
		at, radius = edge, 0
	}
	return s.origin.Dist(at) <= s.throw+radius && (!want.LineOfSight || j.w.InSight(j.self, s.origin, e, e.Position))
}

// finding returns the scope for those whom a search with that filter finds.
func (s *scope) finding(f *rules.Filter) *scope {
	next := *s
	next.found, next.sides = true, f.Relations
	return &next
}

// narrow takes in that the way from the caster to the recipient is no longer than that.
func (s *scope) narrow(reach value) {
	if !s.settled {
		s.reach, s.settled = min(s.reach, reach), true
	}
}

// relation says how e stands to the scope's source.
func (s *scope) relation(e *core.Entity) rules.Relations {
	if s.source == nil {
		return core.Relation(0, s.team, e)
	}
	return core.Relation(s.source.ID, s.team, e)
}

func (j *Judge) picks(s *scope, f *rules.Filter, e *core.Entity) bool {
	alive := !e.Dead || slices.Contains(f.Require.All, rules.TagDead)
	return alive && f.Relations&s.relation(e) != 0 && j.meets(s, &f.Require, e)
}

// meets gives the benefit of the doubt to a condition that the client cannot work out.
func (j *Judge) meets(s *scope, q *rules.Requirement, e *core.Entity) bool {
	lacks := func(tag rules.TagID) bool { return !e.HasTag(tag) }
	if slices.ContainsFunc(q.All, lacks) || slices.ContainsFunc(q.Not, e.HasTag) {
		return false
	}
	holds, known := j.evaluate(q.When, s, e)
	return len(q.When) == 0 || !known || holds != 0
}

// guess stands for a number that the client cannot know.
const guess = 10 * one

func (j *Judge) estimate(p rules.Program, s *scope, target *core.Entity) value {
	v, _ := j.evaluate(p, s, target)
	return v
}

// evaluate goes on where the engine would give up, since a guess at a part still gives the sign of the whole.
func (j *Judge) evaluate(p rules.Program, s *scope, target *core.Entity) (_ value, known bool) {
	var stack [rules.MaxDepth + 2]value
	top, known := -1, true
	for i, in := range p {
		top += 1 - in.Op.Operands()
		a, b, c := stack[top], stack[top+1], stack[top+2]
		switch {
		case in.Op.Operands() == 0:
			v, sure := j.load(p[i:i+1], s, target)
			stack[top], known = v, known && sure
		case in.Op == rules.OpDiv && b == 0:
			known = false
		default:
			stack[top] = in.Op.Apply(a, b, c)
		}
	}
	return stack[0], known
}

// load takes a program of one instruction.
func (j *Judge) load(p rules.Program, s *scope, target *core.Entity) (_ value, known bool) {
	switch in := p[0]; in.Op {
	case rules.OpConst:
		return value(in.Arg), true
	case rules.OpLevel:
		return attributes.FromInt(int64(s.level)), true
	case rules.OpHop:
		return attributes.FromInt(int64(s.hop)), true
	case rules.OpTable:
		table := j.w.Rules.Tables[in.Arg]
		return table[min(max(s.level, 1), len(table))-1], true
	case rules.OpCaller:
		if v, set := s.values.Get(int(in.Arg)); set {
			return v.Value, v.Secrecy != core.Hidden
		}
		return guess, false
	}
	if p[0].Mentions(rules.Aim) && s.aimedAt != nil {
		target = s.aimedAt
	}
	// A prospect is of a place that the player has yet to go to.
	if v, reason := j.w.Ask(p, s.source, target); reason == core.OK && (j.only == nil || !p.Spatial()) {
		return v, true
	}
	return guess, false
}

// assign sets the caller values of an action.
func (j *Judge) assign(s *scope, action *rules.Action, e *core.Entity) {
	outer := *s
	for _, a := range action.Values {
		v, known := j.evaluate(a.Value, &outer, e)
		entry := core.CallerValue{Name: a.Index, Value: v}
		if !known {
			entry.Secrecy = core.Hidden
		}
		s.values.Put(entry)
	}
}

// measure puts into x what the formulas for its sizes give.
func (j *Judge) measure(x rules.Extent, formulas []rules.Varying, s *scope, e *core.Entity) rules.Extent {
	for _, varying := range formulas {
		x.Set(varying.Size, varying.Size.Fit(j.estimate(varying.Formula, s, e)))
	}
	return x
}

func (j *Judge) seconds(ticks value) value {
	return ticks.Div(attributes.FromInt(int64(j.w.Rules.TickRate)))
}

// beats returns how often a period comes round in a length of time, as far ahead as is worth counting.
func (j *Judge) beats(s *scope, length rules.Program, period rules.Period) int {
	const most = 5
	if len(length) == 0 || period == 0 {
		return 1
	}
	beats := j.estimate(length, s, s.target).Float64() * float64(rules.Every(1)) / float64(period)
	return int(min(max(beats, 1), most))
}
