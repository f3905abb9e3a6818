package brain

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// activation is an ability that a rule has started, and that lasts.
type activation struct {
	rule    int
	ability rules.AbilityID
	target  *core.Entity
}

func (m *Mind) ability(id rules.AbilityID) *rules.Ability { return &m.set.world.Rules.Abilities[id] }

// busy returns the one that takes its attention, which a toggle does not, or nil.
func (m *Mind) busy() *activation {
	return core.Find(m.running, func(a *activation) bool { return m.ability(a.ability).Kind != rules.KindToggle })
}

// rootedBy reports whether it has to stand still for an ability.
func (m *Mind) rootedBy(a *activation) bool {
	def := m.ability(a.ability)
	return def.CancelOnMove || def.SpeedLoss >= one
}

// followsTarget reports whether an ability's aim moves with its target. Any other keeps its facing, so that it can be dodged.
func (m *Mind) followsTarget(a *activation) bool {
	kind := m.ability(a.ability).Target.Kind
	return kind == rules.TargetEntity || kind == rules.TargetEntities
}

// isOpenEnded reports whether an ability runs until it is stopped.
func isOpenEnded(def *rules.Ability) bool {
	return def.Kind == rules.KindToggle || def.Kind == rules.KindChannel && len(def.Duration) == 0
}

// tendAbilities releases those that it holds, and stops those that no rule wants any more.
func (m *Mind) tendAbilities() {
	m.running = slices.DeleteFunc(m.running, func(a activation) bool {
		i := m.body.RunningIndex(a.ability)
		switch {
		case i < 0:
			return true
		case m.set.world.Holding(&m.body.Running[i]):
			return !m.hold(a, &m.body.Running[i]) && m.stop(a)
		}
		return isOpenEnded(m.ability(a.ability)) && !m.wants(a) && m.stop(a)
	})
}

// hold releases an ability at its target when the time has come. It reports false if there is no target left.
func (m *Mind) hold(a activation, run *core.Running) bool {
	w, target := m.set.world, a.target
	lost := !target.Present() || target.Dead && !m.followsTarget(&a) || w.HiddenFrom(m.body.ID, m.body.Team, target)
	if lost {
		return false
	}
	due := run.End
	if wait := m.kind.Rules[a.rule].Wait; wait > 0 {
		due = min(due, run.Start+wait)
	}
	// A request runs in the next tick, and after the timer that ends a full hold.
	m.waits |= onAnything
	if askAt := due - 2; w.Tick < askAt {
		m.turn.next = min(m.turn.next, askAt)
		return true
	}
	if target != m.body {
		if !m.sees(target) {
			return false
		}
		m.face(target.Position, exactAim)
	}
	aim := run.Target
	if !m.followsTarget(&a) {
		aim = m.aim(a.ability, target)
	}
	m.request(core.Request{Ability: a.ability, Stop: true, StopKind: core.Release, Target: aim, After: max(due-run.Start, 0)})
	return true
}

// wants reports whether the rule that started an ability, and each group that it is in, still applies.
func (m *Mind) wants(a activation) bool {
	rule, target := &m.kind.Rules[a.rule], a.target
	aimed := m.ability(a.ability).Target.Kind != rules.TargetSelf
	switch {
	case rule.On == rules.OnEnemy && !aimed:
		target = m.enemy
	case rule.On == rules.OnEnemy && target != m.enemy, rule.On == rules.OnAnyEnemy && m.foe(target.ID) == nil:
		return false
	case rule.On == rules.OnAlly, rule.On == rules.OnSummoner:
		m.waits |= onAnything
	}
	if target == nil || !target.Present() || target.Dead && !m.followsTarget(&a) || m.hasStrayed(a) {
		return false
	}
	for i := a.rule; i != rules.None; i, target = m.kind.parent[i], m.enemy {
		m.waits |= m.kind.waits[i] | onSelf
		if !m.holds(m.kind.Rules[i].When, target) {
			return false
		}
	}
	return true
}

// hasStrayed reports whether the target has left the point or the line that an ability was aimed at.
func (m *Mind) hasStrayed(a activation) bool {
	const leeway = 2 * one
	aim, way := m.body.Running[m.body.RunningIndex(a.ability)].Target.Vec, a.target.Position.Sub(m.body.Position)
	switch m.ability(a.ability).Target.Kind {
	case rules.TargetPoint:
		return !within(aim, a.target.Position, leeway)
	case rules.TargetDirection:
		return !within(aim.WithLen(way.Len()), way, leeway)
	}
	return false
}

// stop reports whether the ability will end.
func (m *Mind) stop(a activation) bool {
	r := core.Request{Ability: a.ability, Stop: true}
	if m.ability(a.ability).Holds() {
		r.StopKind = core.CallOff
	}
	if m.set.world.CheckAsPlayer(m.body, r) != core.OK {
		return false
	}
	m.request(r)
	return true
}

func (m *Mind) request(r core.Request) {
	w := m.set.world
	r.Activation = w.NewActivation(m.body.ID)
	w.Queue(&core.Input{Kind: core.InputRequest, Subject: m.body.ID, Request: r})
}

// readiness makes the checks of a cast that need no target.
func (m *Mind) readiness(index int) (_ outcome, ready bool) {
	w, ability := m.set.world, m.kind.Rules[index].Ability
	m.waits |= onSelf
	if m.body.RunningIndex(ability) >= 0 {
		return passes(record.Running), false
	}
	if wait, reason := w.Wait(m.body, ability); reason != core.OK {
		m.turn.next = min(m.turn.next, w.Tick+wait)
		return outcome{why: record.Refused, reason: reason}, false
	}
	if a := m.busy(); a != nil {
		cutsIn := index < a.rule && (!m.ability(ability).Lasting || isOpenEnded(m.ability(a.ability)))
		return passes(record.Busy), cutsIn
	}
	return outcome{}, true
}

// cast uses a rule's ability on a target, or heads for where it can.
func (m *Mind) cast(index int, target *core.Entity) outcome {
	w, rule := m.set.world, &m.kind.Rules[index]
	r := core.Request{Ability: rule.Ability, Target: m.aim(rule.Ability, target)}
	reason := w.CheckAsPlayer(m.body, r)
	outOfReach := reason == core.OutOfRange || reason == core.NoLineOfSight
	// Neither a target out of reach nor that of a hold has been tested.
	untested := outOfReach || reason == core.OK && m.ability(rule.Ability).Holds()
	if untested && r.Target.Count > 0 && !w.Suits(m.body, rule.Ability, target) {
		reason, outOfReach = core.TargetTags, false
	}
	if reason != core.OK && !outOfReach {
		if reason == core.Declined {
			m.waits |= onAnything // Go code may go by anything
		}
		return outcome{why: record.Refused, reason: reason}
	}
	if target != m.body {
		reach := m.reach(rule, target)
		reach -= min(m.drift(target), reach/4)
		if outOfReach || m.gap(target) > reach || !m.sees(target) {
			return m.getInReach(index, target, reach)
		}
	}
	m.start(index, target, r)
	return casts
}

func (m *Mind) getInReach(index int, target *core.Entity, reach Value) outcome {
	busy := m.busy()
	if !m.set.world.HasMotor(m.body) || m.turn.held != rules.None || busy != nil && m.rootedBy(busy) {
		m.waits |= onWalls
		return passes(record.OutOfReach)
	}
	return m.closeIn(index, target, reach)
}

func (m *Mind) start(index int, target *core.Entity, r core.Request) {
	def, started := m.ability(r.Ability), activation{index, r.Ability, target}
	if a := m.busy(); a != nil && def.Lasting {
		m.stop(*a)
	}
	cameForThis := m.goal.rule == index
	if cameForThis || m.turn.held != rules.None || def.Lasting && m.rootedBy(&started) {
		m.halt()
	}
	if target != m.body {
		m.face(target.Position, exactAim)
	}
	if def.Target.Kind == rules.TargetEntities {
		m.addTargets(index, &r)
	}
	m.request(r)
	if def.Lasting {
		m.running = append(m.running, started)
	}
	if def.Holds() {
		m.turn.next = m.set.world.Tick + 1 // to learn when to release it
	}
	if f := m.foe(target.ID); f != nil {
		f.metAt, m.thwartedAt = m.set.world.Tick, 0
	}
	m.waits |= onAnything
}

// addTargets fills a request that can name several with the others whom the rule could be about.
func (m *Mind) addTargets(index int, r *core.Request) {
	w, rule, t := m.set.world, m.kind.Rules[index], &r.Target
	if rule.On == rules.OnEnemy {
		rule.On = rules.OnAnyEnemy
	}
	for _, e := range m.subjects(&rule) {
		if t.Count == m.ability(r.Ability).Target.Max {
			return
		}
		inReach := e.ID != t.Entities[0] && m.gap(e)+m.drift(e) <= m.reach(&rule, e)
		if inReach && m.holds(rule.When, e) && m.sees(e) && w.CheckAsPlayer(m.body, core.Request{Ability: r.Ability, Target: core.At(e.ID)}) == core.OK {
			t.Entities[t.Count] = e.ID
			t.Count++
		}
	}
}

// aim returns what a request names for an ability to go to a target.
func (m *Mind) aim(ability rules.AbilityID, target *core.Entity) core.Target {
	from, to := m.body.Position, m.spotOn(target)
	switch m.ability(ability).Target.Kind {
	case rules.TargetEntity, rules.TargetEntities:
		return core.At(target.ID)
	case rules.TargetPoint:
		return core.Target{Vec: to}
	case rules.TargetDirection:
		if to == from {
			return core.Target{Vec: m.body.Facing}
		}
		return core.Target{Vec: m.set.world.Scenery.Heading(from, to)}
	}
	return core.Target{}
}

// spotOn returns a target's centre, or the edge of its wall.
func (m *Mind) spotOn(target *core.Entity) Vec {
	if edge, stands := m.set.world.EdgeOf(target, m.body.Position); stands && target != m.body {
		return edge
	}
	return target.Position
}

// reach returns the greatest gap at which a rule casts.
func (m *Mind) reach(rule *rules.BrainRule, target *core.Entity) Value {
	w := m.set.world
	reach := w.ReachOf(m.body, rule.Ability, target)
	if rule.Distance > 0 {
		reach = rule.Distance
	}
	limit := w.RangeOf(m.body, rule.Ability, target)
	switch kind := m.ability(rule.Ability).Target.Kind; {
	case limit == 0 || kind == rules.TargetSelf || kind == rules.TargetDirection:
		return reach
	case kind == rules.TargetPoint && w.BarrierOf(target) == nil:
		limit = max(limit-w.Radius(target), 0) // the point is its centre
	}
	return min(reach, limit)
}

// drift is how far the gap may widen before a request runs.
func (m *Mind) drift(target *core.Entity) (drift Value) {
	w := m.set.world
	if m.isMoving(target) {
		drift += w.StepLength(target)
	}
	if m.body.Walk.Going() && m.goal.target != target || m.retreating() {
		drift += w.StepLength(m.body)
	}
	return drift
}
