package brain

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// turn is what one thought has found so far.
type turn struct {
	activity record.Activity
	rule     int
	target   *core.Entity
	// next is when to think again, if it stays awake.
	next Tick

	// held is a rule that is content where the body stands, or None. Those below it may cast from there, and not move.
	held   int
	heldBy *core.Entity
}

// outcome is what came of trying a rule.
type outcome struct {
	acts, holds bool
	activity    record.Activity // if it acts
	// These say why it does neither.
	why    record.Why
	reason core.Reason
}

var (
	acts  = outcome{acts: true, activity: record.Acting}
	casts = outcome{acts: true, activity: record.Casting}
	holds = outcome{holds: true}
)

func passes(why record.Why) outcome { return outcome{why: why} }

// choose tries the rules in order, until one acts.
func (m *Mind) choose() {
	t, busy := &m.turn, m.busy()
	for i := 0; i < len(m.kind.Rules); {
		if busy != nil && busy.rule <= i && m.rootedBy(busy) {
			break
		}
		rule := &m.kind.Rules[i]
		result, target := m.try(i)
		switch {
		case result.acts && rule.Deed == rules.Group:
			i++
			continue
		case result.acts:
			t.activity, t.rule, t.target = result.activity, i, target
			return
		case result.holds:
			t.held, t.heldBy = i, target
		default:
			m.set.passed = append(m.set.passed, record.Pass{Rule: i, Why: result.why, Reason: result.reason, Target: idOf(target)})
		}
		if rule.Deed == rules.Stand && result.holds {
			break
		}
		i = rule.End
	}
	switch {
	case busy != nil:
		m.carryOn(busy)
	case t.held != rules.None:
		t.activity, t.rule, t.target = record.Staying, t.held, t.heldBy
		m.standBy(t.heldBy)
	default:
		m.idle()
	}
}

// carryOn is for one that has nothing to do but what it is casting.
func (m *Mind) carryOn(a *activation) {
	t := &m.turn
	t.activity, t.rule, t.target = record.Staying, a.rule, a.target
	m.set.passed = slices.DeleteFunc(m.set.passed, func(p record.Pass) bool { return p.Rule >= a.rule })
	m.halt()
	if m.followsTarget(a) {
		m.face(a.target.Position, looseAim)
	}
}

// idle is for one whose rules can do nothing. Out of a fight, it goes home.
func (m *Mind) idle() {
	m.turn.activity = record.Waiting
	if m.enemy != nil {
		m.standBy(m.enemy)
		return
	}
	if m.summoner != nil || !m.set.world.HasMotor(m.body) {
		m.halt()
		m.announceHome()
		return
	}
	switch m.travel(goal{rule: homeGoal}, m.home.Position, arrivalRadius) {
	case underway, rooted:
		m.turn.activity = record.GoingHome
		m.waits |= onAnything
		return
	case cutOff:
		m.waits |= onWalls
		m.halt()
	default:
		m.face(m.body.Position.Add(m.home.Facing), looseAim)
	}
	m.anchor = m.body.Position
	m.announceHome()
}

// try returns what came of a rule, and whom that was about. A group acts if its own rules are to be tried.
func (m *Mind) try(index int) (outcome, *core.Entity) {
	rule := &m.kind.Rules[index]
	switch {
	case m.enemy == nil && m.kind.needsEnemy[index]:
		return passes(record.NoEnemy), nil
	case rule.Moves() && m.turn.held != rules.None:
		return passes(record.Held), nil
	case rule.Deed == rules.Cast:
		if result, ready := m.readiness(index); !ready {
			return result, nil
		}
	}

	// Of several who fail, the first stands for all, unless another has met the condition.
	result, about := passes(record.Nobody), (*core.Entity)(nil)
	for left := m.subjects(rule); len(left) > 0; left = left[1:] {
		if rule.On == rules.OnAlly || rule.Deed == rules.Seek {
			nearestFirst(left, m.body.Position)
		}
		m.waits |= m.kind.waits[index]
		next := passes(record.Unmet)
		if m.holds(rule.When, left[0]) {
			next = m.do(index, left[0])
		}
		if next.acts || next.holds || next.why == record.Content && rule.Deed == rules.Follow {
			return next, left[0]
		}
		if result.why == record.Nobody || result.why == record.Unmet && next.why != record.Unmet {
			result, about = next, left[0]
		}
	}
	return result, about
}

// subjects lists those whom a rule could be about. One that is about nobody has the enemy, or nil.
func (m *Mind) subjects(rule *rules.BrainRule) []*core.Entity {
	s := m.set
	s.candidates = s.candidates[:0]
	switch {
	case rule.Deed == rules.Seek:
		m.findLandmarks(rule)
	case rule.On == rules.OnEnemy:
		s.candidates = append(s.candidates, m.enemy)
	case rule.On == rules.OnAnyEnemy:
		s.candidates = m.appendFoes(s.candidates)
	case rule.On == rules.OnAlly:
		m.findAllies(rule)
	case rule.On == rules.OnSelf:
		m.waits |= onSelf
		s.candidates = append(s.candidates, m.body)
	case m.summoner != nil:
		m.waits |= onSummoner
		s.candidates = append(s.candidates, m.summoner)
	}
	return s.candidates
}

// appendFoes appends the enemy, and then the rest of the threat list from the top. A taunt leaves only the taunter.
func (m *Mind) appendFoes(list []*core.Entity) []*core.Entity {
	if m.enemy == nil {
		return list
	}
	list = append(list, m.enemy)
	if m.taunter != nil {
		return list
	}
	slices.SortFunc(m.foes, func(a, b Foe) int { return m.rank(&a, &b) })
	for _, f := range m.foes {
		if f.Entity != m.enemy && !m.set.world.Hidden(f.Entity) {
			list = append(list, f.Entity)
		}
	}
	return list
}

// findAllies lists the living in range, or the dead for an ability that takes those.
func (m *Mind) findAllies(rule *rules.BrainRule) {
	s, w := m.set, m.set.world
	m.waits |= onAllies
	wantsDead := rule.Deed == rules.Cast && slices.Contains(w.Rules.Abilities[rule.Ability].Target.Filter.Require.All, rules.TagDead)
	s.near = w.Nearby(s.near[:0], m.body.Position, m.kind.allyRange)
	for _, e := range s.near {
		inRange := within(m.body.Position, e.Position, m.kind.allyRange+s.world.Radius(e))
		if inRange && m.relation(e) == rules.Ally && e.Dead == wantsDead && !w.Rules.Units[e.Unit].Bodiless {
			s.candidates = append(s.candidates, e)
		}
	}
}

func (m *Mind) findLandmarks(rule *rules.BrainRule) {
	s, wanted := m.set, rules.Enemy
	m.waits |= onAnything
	if rule.On == rules.OnAlly {
		wanted = rules.Ally
	}
	for _, e := range s.landmarks.of(rule.Tag).owners {
		dead := e.Dead && rule.Tag != rules.TagDead
		if m.relation(e) == wanted && !dead && !s.world.HiddenFrom(m.body.ID, m.body.Team, e) {
			s.candidates = append(s.candidates, e)
		}
	}
}

// do carries out a rule whose condition is met.
func (m *Mind) do(index int, target *core.Entity) outcome {
	rule := &m.kind.Rules[index]
	switch rule.Deed {
	case rules.Group:
		return acts
	case rules.Cast:
		return m.cast(index, target)
	case rules.Chase:
		return m.approach(index, target, rule.Distance, true)
	case rules.Seek:
		return m.roaming(m.approach(index, target, rule.Distance, false))
	case rules.Follow:
		return m.follow(index, target)
	case rules.KeepAway, rules.Flee:
		return m.retreat(index, target)
	case rules.GoTo:
		return m.roaming(m.travel(goal{rule: index}, rule.Route[0], max(rule.Distance, arrivalRadius)).outcome())
	case rules.Patrol:
		return m.roaming(m.walkRoute(index))
	case rules.Wander:
		return m.wander(index)
	}
	return holds // Stand
}

// roaming takes the leash along with a rule that leads away from home.
func (m *Mind) roaming(result outcome) outcome {
	if result.acts || result.holds {
		m.anchor = m.body.Position
	}
	return result
}
