package brain

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const (
	// arrivalRadius is how near a point counts as there.
	arrivalRadius = one / 4
	// Within approachRadius of its reach, it heads for a place in front of one who stands still, so as not to overshoot.
	approachRadius = 6 * one
	// A goal that proved unreachable is tried again after retrySeconds, or after one if the map has a way.
	retrySeconds = 5

	// The cosines of the angles that it does not turn for.
	exactAim, looseAim = one - 1, one * 98 / 100
)

// Goals that no rule has.
const (
	homeGoal = -2 - iota
	leashGoal
	roomGoal // a free place beside where it stopped
)

// goal is what a walk is for.
type goal struct {
	rule   int
	target *core.Entity // or nil
}

// feet is the part of a mind that walks.
type feet struct {
	// walking says that it has sent its body to destination, and not called that off.
	walking     bool
	goal        goal
	destination Vec
	// inFront says that this is short of the target that it closes in on.
	inFront bool
	// hasRoom says that it has looked for room where it stands.
	hasRoom bool
	bars    []bar
	// thwartedAt is since when it has had no way to its enemy, or 0.
	thwartedAt Tick
}

// bar is a goal that it could not reach. One for a target holds for every rule.
type bar struct {
	goal
	place          Vec
	since, checkAt Tick
}

// progress is how a walk stands.
type progress uint8

const (
	underway progress = iota
	arrived
	rooted
	cutOff
)

func (p progress) outcome() outcome {
	return [...]outcome{underway: acts, arrived: holds, rooted: passes(record.Immobile), cutOff: passes(record.Unreachable)}[p]
}

func (m *Mind) walk(g goal, to Vec) {
	m.walking, m.goal, m.destination = true, g, to.Clamp()
	m.hasRoom = g.rule == roomGoal
	m.set.nav.GoExactly(m.body.ID, m.destination)
}

func (m *Mind) halt() {
	if m.walking {
		m.set.nav.Halt(m.body.ID)
	}
	m.walking, m.goal = false, goal{rule: rules.None}
}

// travel takes it to within a distance of a point, whose height only chooses the floor.
func (m *Mind) travel(g goal, to Vec, near Value) progress {
	at := m.body.Position
	reachedEnd := m.walking && m.goal == g && m.body.Private.Trip.Stage == core.NoTrip
	onItsFloor := reachedEnd || m.set.world.Scenery.Mesh == nil || (at.Y-to.Y).Abs() <= near+one
	if onItsFloor && within(at.Flat(), to.Flat(), near) {
		if m.goal == g {
			m.halt()
		}
		return arrived
	}
	return m.head(g, to)
}

// head sends it on toward a place, unless it cannot get there.
func (m *Mind) head(g goal, to Vec) progress {
	w, trip := m.set.world, m.body.Private.Trip
	if m.walking && m.goal == g && trip.Stage == core.CutOff && within(trip.Destination, to, 2*one) {
		m.addBar(g, to)
	}
	switch {
	case m.barOf(g) != nil:
		m.waits |= onAnything
		return cutOff
	case w.Speed(m.body) == 0:
		m.waits |= onSelf
		return rooted
	}
	m.walk(g, to)
	return underway
}

func (m *Mind) barOf(g goal) *bar {
	return core.Find(m.bars, func(b *bar) bool { return b.target == g.target && (b.target != nil || b.rule == g.rule) })
}

func (m *Mind) isBarred(e *core.Entity) bool {
	return len(m.bars) > 0 && m.barOf(goal{target: e}) != nil
}

func (m *Mind) addBar(g goal, place Vec) {
	now := m.set.world.Tick
	if m.barOf(g) == nil {
		m.bars = append(m.bars, bar{goal: g, place: place, since: now, checkAt: now + m.set.second})
	}
	if g.target != nil && g.target == m.enemy {
		m.turn.next = now + 1 // to choose another
		if m.thwartedAt == 0 {
			m.thwartedAt = now
		}
	}
	m.halt()
}

// reviewBars lifts those that are due.
func (m *Mind) reviewBars() {
	s, now := m.set, m.set.world.Tick
	if m.enemy == nil {
		m.thwartedAt = 0
	}
	m.bars = slices.DeleteFunc(m.bars, func(b bar) bool {
		hasAnother := b.target != nil && b.target != m.enemy && m.foe(b.target.ID) != nil
		return now-b.since >= retrySeconds*s.second && !hasAnother
	})
	for i := len(m.bars) - 1; i >= 0; i-- {
		b := &m.bars[i]
		if now < b.checkAt {
			continue
		}
		if b.checkAt = now + s.second; b.target != nil {
			b.place = b.target.Position
		}
		if s.nav.MapFor(m.body).Reachable(m.body.Position, b.place) {
			m.bars, m.thwartedAt = slices.Delete(m.bars, i, i+1), 0
		}
	}
}

// gap is the distance from its centre to the edge of a target, as a range is measured.
func (m *Mind) gap(target *core.Entity) Value {
	w, at := m.set.world, m.body.Position
	gap := at.Dist(target.Position) - w.Radius(target)
	if edge, stands := w.EdgeOf(target, at); stands {
		return min(gap, at.Dist(edge))
	}
	return gap
}

// isMoving allows for an owner whose reports do not come in every tick.
func (m *Mind) isMoving(e *core.Entity) bool {
	trail := e.Private.Trail
	return e.Walk.Going() || !m.set.world.HasMotor(e) && len(trail) > 0 && m.set.world.Tick-trail[len(trail)-1].Until < m.set.period
}

// approach gets within a gap of a target, and then holds.
func (m *Mind) approach(index int, target *core.Entity, gap Value, inSight bool) outcome {
	if m.gap(target) <= gap && (!inSight || m.sees(target)) {
		m.waits |= onWalls
		if target == m.enemy {
			m.thwartedAt = 0
		}
		return holds
	}
	return m.closeIn(index, target, gap)
}

// closeIn heads for a target that is out of reach or out of sight.
func (m *Mind) closeIn(index int, target *core.Entity, reach Value) outcome {
	g, at, to := goal{index, target}, m.body.Position, m.spotOn(target)
	excess, inFront := m.gap(target)-reach, false
	switch {
	case within(at, to, arrivalRadius):
		m.addBar(g, to) // and yet it is out of reach
	case excess <= 0 || excess > approachRadius || m.isMoving(target):
	case m.walking && m.goal == g && m.inFront && m.leavesInReach(m.destination, target, reach):
		to, inFront = m.destination, true
	default:
		front := at.Add(to.Sub(at).WithLen(excess + min(reach/4, one/2)))
		if front, open := m.set.nav.MapFor(m.body).Straight(at, front); open && m.leavesInReach(front, target, reach) {
			to, inFront = front, true
		}
	}
	state := m.head(g, to)
	if m.inFront = inFront; state == underway && !inFront && excess > 0 {
		inReachAfter := Tick(excess/max(m.set.world.StepLength(m.body), 1)) + 1
		m.turn.next = min(m.turn.next, m.set.world.Tick+max(inReachAfter, m.set.period/2))
	}
	return state.outcome()
}

// leavesInReach reports whether it would be in reach and sight of a target from a place.
func (m *Mind) leavesInReach(from Vec, target *core.Entity, reach Value) bool {
	w := m.set.world
	edge, stands := w.EdgeOf(target, from)
	near := within(from, target.Position, reach+w.Radius(target)) || stands && within(from, edge, reach)
	return near && w.InSight(m.body, from, target, target.Position)
}

// follow lets the rules below it act once it is near. It sets off only when it is too far, and then goes most of the way.
func (m *Mind) follow(index int, leader *core.Entity) outcome {
	gap := m.kind.Rules[index].Distance
	m.waits |= onSelf
	if m.gap(leader) <= gap {
		if m.walking && m.goal == (goal{index, leader}) {
			m.standBy(leader)
		}
		return passes(record.Content)
	}
	return m.closeIn(index, leader, gap)
}

// face turns it toward a place, unless it faces that within an angle.
func (m *Mind) face(at Vec, cosine Value) {
	w, e := m.set.world, m.body
	way := at.Sub(e.Position).Flat().Unit()
	stunned := w.HasMotor(e) && w.Speed(e) == 0 && cosine != exactAim
	turns := e.Walk.Going() || way.FlatDot(e.Facing) < cosine*one
	if turns && !way.IsZero() && !stunned && w.Rules.Units[e.Unit].Barrier == nil {
		w.Queue(&core.Input{Kind: core.InputFace, Subject: e.ID, Request: core.Request{Pose: core.Pose{Facing: way}}})
	}
}
