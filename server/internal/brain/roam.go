package brain

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// bearings are the ways to run, in degrees from straight away, the best first.
var bearings = [...]Value{0, 35 * one, -35 * one, 70 * one, -70 * one, 105 * one, -105 * one}

const (
	// strideLength bounds one leg of a retreat, so that it can turn a corner.
	strideLength = 6 * one
	// retreatMargin is how much further it goes than it must, or it would set off again at the other's next step.
	retreatMargin = one
)

func (m *Mind) retreating() bool {
	if !m.walking || m.goal.rule < 0 {
		return false
	}
	deed := m.kind.Rules[m.goal.rule].Deed
	return deed == rules.Flee || deed == rules.KeepAway
}

// retreat gets away from a target. Far enough off, one that flees holds, and one that keeps away leaves it to the rules below.
func (m *Mind) retreat(index int, from *core.Entity) outcome {
	rule, g, at := &m.kind.Rules[index], goal{index, from}, m.body.Position
	lacking := rule.Distance - m.gap(from)
	onItsWay := m.walking && m.goal == g && m.body.Private.Trip.Stage == core.Arriving
	stillLeadsAway := squared(m.destination, from.Position) > squared(at, from.Position)
	switch {
	case onItsWay && stillLeadsAway && lacking > -retreatMargin && (lacking <= 0 || !within(at, m.destination, one)):
		return m.head(g, m.destination).outcome()
	case lacking <= 0 && rule.Deed == rules.Flee:
		return holds
	case lacking <= 0:
		return passes(record.Content)
	}
	to, found := m.wayAway(from, min(lacking+retreatMargin, strideLength))
	if !found {
		m.waits |= onWalls
		return passes(record.Cornered)
	}
	return m.head(g, to).outcome()
}

// wayAway finds open ground that is further from a target. It tries a shorter leg if the full one is blocked on every side.
func (m *Mind) wayAway(from *core.Entity, length Value) (to Vec, found bool) {
	at, ground := m.body.Position, m.set.nav.MapFor(m.body)
	away := at.Sub(from.Position).Flat()
	if away.IsZero() {
		away = Vec{}.Sub(m.body.Facing)
	}
	wanted := at.Dist(from.Position) + arrivalRadius
	for ; length >= one/2; length /= 2 {
		for _, bearing := range bearings {
			to, found = ground.Straight(at, at.Add(space.Rotate(away.WithLen(length), bearing)).Clamp())
			if found && !within(to, from.Position, wanted) {
				return to, true
			}
		}
	}
	return to, false
}

// patrol is how far it has got with a patrol or a wander.
type patrol struct {
	begun bool
	rule  int
	next  int // the point that it heads for; past the last, a patrol that goes once is over
	place Vec // the same, of a wander
	// It waits at the last until leaveAt.
	leaveAt Tick
}

// resume reports whether a rule is the one that it last walked by, and otherwise starts that.
func (p *patrol) resume(rule int) bool {
	if p.begun && p.rule == rule {
		return true
	}
	*p = patrol{begun: true, rule: rule}
	return false
}

// waitsAtPoint reports whether it is not yet time to leave.
func (m *Mind) waitsAtPoint() bool {
	waiting := m.set.world.Tick < m.patrol.leaveAt
	if waiting {
		m.waits |= onAnything
		m.turn.next = min(m.turn.next, m.patrol.leaveAt)
	}
	return waiting
}

func (m *Mind) walkRoute(index int) outcome {
	rule, p, g := &m.kind.Rules[index], &m.patrol, goal{rule: index}
	route := rule.Route
	if len(m.route) > 0 {
		route = m.route
	}
	if len(route) == 0 {
		return passes(record.Nobody)
	}
	if p.resume(index) && m.goal != g && rule.Once {
		m.skipPassedPoints(route)
	}
	for range route {
		if m.waitsAtPoint() {
			return holds
		}
		if p.next == len(route) {
			break
		}
		state := m.travel(g, route[p.next], arrivalRadius)
		isLast := p.next == len(route)-1
		goesOn := !isLast || rule.Once && state == arrived || !rule.Once && len(route) > 1
		if state == underway || state == rooted || !goesOn {
			return state.outcome()
		}
		m.leavePoint(g, state)
		if p.next++; isLast && rule.Once {
			m.home = m.body.Pose
		} else if isLast {
			p.next = 0
		}
	}
	if p.next == len(route) {
		return passes(record.Content)
	}
	m.waits |= onAnything
	return holds
}

// skipPassedPoints is for one whom a fight has taken on along its way.
func (m *Mind) skipPassedPoints(route []Vec) {
	for p := &m.patrol; p.next < len(route)-1; p.next++ {
		before, point := m.home.Position, route[p.next]
		if p.next > 0 {
			before = route[p.next-1]
		}
		beyond := m.body.Position.Sub(point)
		if beyond.FlatDot(point.Sub(before)) <= 0 || beyond.FlatDot(route[p.next+1].Sub(point)) <= 0 {
			return
		}
	}
}

// leavePoint sets when to go on. After one that is cut off it waits a little, so that such a route costs few searches.
func (m *Mind) leavePoint(g goal, state progress) {
	wait := m.kind.Rules[g.rule].Wait
	if state == cutOff {
		m.bars = without(m.bars, *m.barOf(g))
		wait = max(wait, m.set.second)
	}
	m.patrol.leaveAt = m.set.world.Tick + wait
}

func (m *Mind) wander(index int) outcome {
	rule, p, g := &m.kind.Rules[index], &m.patrol, goal{rule: index}
	m.waits |= onAnything
	if !p.resume(index) {
		p.place = m.randomPlace(rule.Distance)
	}
	if m.waitsAtPoint() {
		return holds
	}
	state := m.travel(g, p.place, arrivalRadius)
	if state == underway || state == rooted {
		return state.outcome()
	}
	p.place = m.randomPlace(rule.Distance)
	m.leavePoint(g, state)
	return holds
}

// randomPlace returns one that a straight walk from its home or its summoner leads to, or else that itself.
func (m *Mind) randomPlace(radius Value) Vec {
	const tries = 4
	w, middle := m.set.world, m.home.Position
	if m.summoner != nil {
		middle = m.summoner.Position
	}
	for try := range uint64(tries) {
		roll := core.Mix(w.Seed, uint64(m.body.ID), uint64(w.Tick), try)
		way := space.Heading(Value(roll%360) * one).WithLen(radius/4 + Value(roll>>32)%(radius*3/4+1))
		if place, open := m.set.nav.MapFor(m.body).Straight(middle, middle.Add(way).Clamp()); open {
			return place
		}
	}
	return middle
}
