package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// RunningIndex returns where an ability is in e.Running, or -1.
func (e *Entity) RunningIndex(ability rules.AbilityID) int {
	return Index(e.Running, func(run *Running) bool { return !run.Gone && run.Ability == ability })
}

// Judge returns the answer that r would get now, and changes nothing. A request that would wait in the
// input buffer counts as OK. So does one that passes only if something unpredicted has helped it, which is doubtful.
func (w *World) Judge(r *Request) (_ Reason, doubtful bool) {
	e := w.byID[r.Entity]
	if e == nil {
		return NotAllowed, false
	}
	switch reason := w.checkQuietly(e, r); {
	case reason == OK || w.buffers(e, r, reason):
		return OK, false
	case w.weighRequest(e, r, reason) == unsure:
		return OK, true
	default:
		return reason, false
	}
}

// checkQuietly is for a question that is no part of the story.
func (w *World) checkQuietly(e *Entity, r *Request) Reason {
	if tracer := w.Tracer; tracer != nil {
		w.Tracer = nil
		defer func() { w.Tracer = tracer }()
	}
	return w.check(e, r)
}

// check runs the activation checks in the order that docs/rules.md gives.
func (w *World) check(e *Entity, r *Request) Reason {
	def := &w.Rules.Abilities[r.Ability]
	level := w.levelFor(e, r)
	running := e.RunningIndex(r.Ability) >= 0
	switch {
	case level == 0:
		return NotGranted
	case def.StartedBy == rules.ByGrant, w.retired(e):
		return NotAllowed
	case r.Stop:
		return w.checkStop(e, r)
	case r.Requested() && !def.Requestable():
		return NotAllowed
	case running:
		return AlreadyActive
	case w.blocked(e, def):
		return Blocked
	}
	s := w.castScope(e, r, level)
	if reason := w.checkCommit(&s, r.Ability, !def.Holds()); reason != OK {
		return reason
	}
	return w.probe(def.Phases[0].Length, &s, w.firstTarget(&s), ForDuration)
}

func (w *World) blocked(e *Entity, def *rules.Ability) bool {
	blocks := func(run *Running) bool {
		return !run.Gone && w.Rules.AnyIs(def.Tags, w.Rules.Abilities[run.Ability].Blocks)
	}
	return Find(e.Running, blocks) != nil
}

// checkCommit holds the checks that a cast repeats when its time is up. The press of a hold is not yet aimed.
func (w *World) checkCommit(s *scope, ability rules.AbilityID, aimed bool) Reason {
	e, def := s.source, &w.Rules.Abilities[ability]
	barredByDeath := e.Dead && !def.WhileDead
	if barredByDeath || e.hasAny(def.InterruptedBy) || !e.meets(&def.Require) {
		return SourceTags
	}
	if reason := w.checkOwnCondition(s, def, SourceTags, aimed); reason != OK {
		return reason
	}
	if _, reason := w.wait(e, ability); reason != OK {
		return reason
	}
	if _, reason := w.price(s, def.Cost); reason != OK {
		return reason
	}
	if aimed {
		if reason := w.checkTarget(s, &def.Target); reason != OK {
			return reason
		}
	}
	if reason := w.checkOwnCondition(s, def, TargetTags, aimed); reason != OK {
		return reason
	}
	if !w.callCustomCheck(s, def) {
		return Declined
	}
	return w.probeCooldowns(s, def)
}

// bill is a cost with its amounts worked out.
type bill struct {
	amounts [rules.MaxCosts]Value
	unknown [rules.MaxCosts]bool // to a client
}

// price works out a cost and tests it, summed per attribute, against base values.
func (w *World) price(s *scope, cost []rules.Cost) (bill, Reason) {
	var b bill
	e := s.source
	for i, line := range cost {
		var reason Reason
		b.amounts[i], reason = w.eval(line.Amount, s, w.firstTarget(s), ForCost+Salt(i))
		b.unknown[i] = reason == unsure || !w.knows(e, line.Attr)
		if reason == DividedByZero {
			return b, reason
		}
		if reason == MissingValue || !w.Rules.Units[e.Unit].Has[line.Attr] {
			return b, Cost
		}
	}
	for i, line := range cost {
		sum := b.total(cost, line.Attr)
		floor := w.bounds(e, line.Attr).Min
		if floor == attributes.MinValue {
			floor = 0
		}
		if a := &e.Attrs[line.Attr]; !b.unknown[i] && sum > 0 && a.Base.Sub(sum) < floor {
			note(w, Short{line.Attr, sum, floor})
			return b, Cost
		}
	}
	return b, OK
}

func (b *bill) total(cost []rules.Cost, attr rules.AttrID) (sum Value) {
	for i, line := range cost {
		if line.Attr == attr {
			sum = sum.Add(b.amounts[i])
		}
	}
	return sum
}

func (w *World) pay(e *Entity, cost []rules.Cost, b *bill) {
	defer enterSpan(w, Paying{cost})()
	for i, line := range cost {
		if b.unknown[i] || w.DoubtsValue(e, line.Attr) {
			w.doubter(e, firm).value(e, line.Attr, doubtSpending)
		}
	}
	for i, line := range cost {
		first := slices.IndexFunc(cost, func(c rules.Cost) bool { return c.Attr == line.Attr })
		if i == first && w.Has(e, line.Attr) && !w.DoubtsValue(e, line.Attr) {
			w.setBase(e, line.Attr, e.Attrs[line.Attr].Base.Sub(b.total(cost, line.Attr)))
		}
	}
}

func (w *World) checkTarget(s *scope, want *rules.Targeting) Reason {
	t := &s.target
	point, direction := want.Kind == rules.TargetPoint, want.Kind == rules.TargetDirection
	switch {
	case (point || direction) && !t.Vec.Valid(), direction && t.Vec.IsZero():
		return BadTarget
	case direction, want.Kind == rules.TargetSelf:
		return OK
	case point:
		w.traceAim(s, 0)
		reach, reason := w.reachTo(s, want, nil)
		return cmp.Or(reason, reach.check(w.TerrainFor(s.source), s.origin, s.aim, s.slopeAllowance()))
	case t.Count == 0 || t.Count > max(want.Max, 1):
		return BadTarget
	}
	for i, id := range t.IDs() {
		w.traceAim(s, id)
		e := w.byID[id]
		fits := e != nil && w.fitsTarget(s, want, e)
		if repeated := slices.Contains(t.Entities[:i], id); repeated || !fits {
			return BadTarget
		}
		if want.Chosen && !w.MayChoose(s.source, e) {
			return BadTarget
		}
		if reason := w.checkReachOf(s, e, want); reason != OK {
			return reason
		}
		if !e.meets(&want.Filter.Require) {
			return TargetTags
		}
		if reason := w.checkCondition(want.Filter.Require.When, s, e, TargetTags); reason != OK {
			return reason
		}
		if !want.Usable {
			continue
		}
		if reason := w.checkUse(s, e); reason != OK {
			return reason
		}
	}
	return OK
}

// slopeAllowance is how much further off a point has come to be by its being taken up or down to the floor.
// One that was aimed at the caster's own height has its range measured there.
func (s *scope) slopeAllowance() Value {
	if s.target.Vec.Y != s.origin.Y {
		return 0
	}
	return s.origin.Dist(s.aim) - s.origin.Dist(s.target.Vec)
}

// checkReachOf asks that e's body be within reach, or else the edge of its wall.
func (w *World) checkReachOf(s *scope, e *Entity, want *rules.Targeting) Reason {
	reach, reason := w.reachTo(s, want, e)
	if reason != OK {
		return reason
	}
	t := w.TerrainBetween(s.source, nil, e)
	reason = reach.check(t, s.origin, w.positionSeen(s, e), w.Radius(e))
	edge, stands := w.EdgeOf(e, s.origin)
	if reason == OK || !stands {
		return reason
	}
	if atEdge := reach.check(t, s.origin, edge, 0); atEdge != OutOfRange {
		return atEdge
	}
	return reason
}

// Reach is what an ability asks of the way to one target.
type Reach struct {
	Range       Value // 0 is unlimited
	LineOfSight bool
}

func (w *World) reachTo(s *scope, want *rules.Targeting, target *Entity) (Reach, Reason) {
	limit, reason := w.rangeTo(s, want, target)
	reach := Reach{Range: limit, LineOfSight: want.LineOfSight}
	note(w, reach)
	return reach, reason
}

func (want Reach) check(t *rules.Terrain, from, to Vec, radius Value) Reason {
	switch {
	case want.Range > 0 && from.Dist(to) > want.Range.Add(radius):
		return OutOfRange
	case want.LineOfSight && !t.Sees(from, to):
		return NoLineOfSight
	}
	return OK
}
