package brain

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// patienceSeconds is how long one with a leash bears an enemy that it can neither reach nor hit.
const patienceSeconds = 5

// Mind is the brain of one entity.
type Mind struct {
	set      *Set
	body     *core.Entity
	kind     *kind
	summoner *core.Entity // or nil
	team     rules.TeamID // as of its last thought

	owned, paused, gone bool

	// due is when it next thinks, or 0.
	due, thoughtAt Tick
	thinking       bool
	asleep         bool
	waits          waits
	bed            bed
	sleptAt        Vec

	foes           []Foe
	enemy, taunter *core.Entity
	lookedAt       Tick
	// engaged is what it last told its entity, and owesHome that it has yet to tell of being back.
	engaged, owesHome bool
	leashed           bool

	// home is where it goes with nothing to do. The leash is tied at anchor, which a patrol or a goTo takes along.
	home   core.Pose
	anchor Vec

	feet
	route   []Vec // its own, in place of a rule's
	patrol  patrol
	running []activation

	turn    turn
	thought record.Thought
}

// Thought returns what it last decided. Do not change it.
func (m *Mind) Thought() *record.Thought { return &m.thought }

// Brain returns its rules.
func (m *Mind) Brain() *rules.Brain { return m.kind.Brain }

// Pause stops it from acting, or lets it again. A paused one still keeps its threat list.
func (m *Mind) Pause(paused bool) {
	if m.paused == paused || m.gone {
		return
	}
	m.paused = paused
	if paused {
		m.halt() // at once, or it would undo what its caller orders next
	}
	m.alert()
}

func (m *Mind) Paused() bool { return m.paused }

// SetRoute replaces the points of its patrol rules. It keeps the list.
func (m *Mind) SetRoute(route []Vec) {
	m.route, m.patrol = route, patrol{}
	m.alert()
}

// SetHome moves its home.
func (m *Mind) SetHome(at Vec) {
	m.home.Position, m.anchor = at, at
	m.alert()
}

// settleAt starts it afresh at a place.
func (m *Mind) settleAt(pose core.Pose) {
	m.home, m.anchor = pose, pose.Position
	m.patrol = patrol{}
}

func (m *Mind) think() {
	s, now := m.set, m.set.world.Tick
	m.due, m.thoughtAt, m.waits, m.team = 0, now, 0, m.body.Team
	m.owned = s.owned(m.body.ID)
	m.turn = turn{next: s.turnOf(m.body.ID, now+1), held: rules.None}
	s.passed = s.passed[:0]
	m.rise()

	m.thinking = true
	parked := true
	switch {
	case m.body.Dead:
		m.park(record.Dead)
	case m.owned:
		m.park(record.Owned)
	case s.resting:
		m.park(record.Resting)
	default:
		parked = false
		m.live()
	}
	m.thinking = false

	switch {
	case parked:
	case m.waits&onAnything != 0 || len(m.foes) > 0 || m.walking || m.leashed:
		s.schedule(m, m.turn.next)
	default:
		m.sleep()
		if m.turn.activity == record.Waiting {
			m.turn.activity = record.Asleep
		}
	}
	m.record()
}

func (m *Mind) park(why record.Activity) {
	m.letGo()
	m.Forget()
	m.taunter, m.engaged, m.owesHome = nil, false, false
	m.turn.activity = why
}

// letGo ends what it has set going.
func (m *Mind) letGo() {
	if m.owned && m.body.Steered != 0 {
		m.walking = false // the walk is its player's by now
	}
	m.halt()
	for _, a := range m.running {
		m.stop(a)
	}
	m.running, m.leashed = m.running[:0], false
}

func (m *Mind) live() {
	if m.paused {
		m.letGo()
	}
	m.reviewBars()
	if m.leashed && m.walkBack() {
		return
	}
	m.perceive()
	if !m.paused && m.enemy != nil && m.strains() {
		m.leash()
		return
	}
	m.announce()
	if m.paused {
		m.turn.activity = record.Paused
		return
	}
	m.tendAbilities()
	m.choose()
}

// announce tells the entity when a fight starts or ends.
func (m *Mind) announce() {
	switch engaged := m.enemy != nil; {
	case engaged == m.engaged:
	case engaged:
		m.engaged, m.owesHome = true, true
		m.signal(rules.EventEngaged, m.enemy)
	default:
		m.engaged = false
		m.signal(rules.EventDisengaged, m.body)
	}
}

func (m *Mind) signal(event string, other *core.Entity) {
	w := m.set.world
	in := core.Input{Kind: core.InputSignal, Subject: m.body.ID, Def: int32(w.Rules.TagByName[event])}
	in.Activation = w.NewActivation(other.ID)
	in.Values.Put(core.CallerValue{Name: rules.CallerMagnitude})
	w.Queue(&in)
}

// tether returns where its leash is tied.
func (m *Mind) tether() Vec {
	if m.summoner != nil {
		return m.summoner.Position
	}
	return m.anchor
}

// strains reports whether its leash ends the fight.
func (m *Mind) strains() bool {
	if m.kind.Leash == 0 || !m.set.world.HasMotor(m.body) {
		return false
	}
	thwarted := m.thwartedAt != 0 && m.set.world.Tick-m.thwartedAt >= patienceSeconds*m.set.second
	return thwarted || !within(m.body.Position, m.tether(), m.kind.Leash)
}

func (m *Mind) leash() {
	m.letGo()
	m.Forget()
	m.taunter, m.thwartedAt = nil, 0
	if m.engaged {
		m.signal(rules.EventLeashed, m.body)
		m.announce()
	}
	m.leashed = true
	if !m.walkBack() {
		m.turn.activity, m.waits = record.Waiting, onAnything
	}
}

// walkBack reports whether a leashed one is still on its way. If it cannot get back, the leash is tied where it stands.
func (m *Mind) walkBack() bool {
	near := arrivalRadius
	if m.summoner != nil {
		near = max(m.kind.Leash/2, arrivalRadius)
	}
	switch m.travel(goal{rule: leashGoal}, m.tether(), near) {
	case underway, rooted:
		m.turn.activity = record.Leashed
		return true
	case cutOff:
		m.anchor = m.body.Position
	}
	m.leashed = false
	m.announceHome()
	return false
}

func (m *Mind) announceHome() {
	if m.owesHome {
		m.owesHome = false
		m.signal(rules.EventHome, m.body)
	}
}

// holds reports whether a condition is met. One with no value is not.
func (m *Mind) holds(condition rules.Program, target *core.Entity) bool {
	if len(condition) == 0 {
		return true
	}
	v, reason := m.set.world.Ask(condition, m.body, target)
	return reason == core.OK && v != 0
}

// record keeps the thought that it has just had.
func (m *Mind) record() {
	t := record.Thought{
		Entity: m.body.ID, Activity: m.turn.activity, Rule: m.turn.rule, Target: idOf(m.turn.target),
		Enemy: idOf(m.enemy), Taunted: m.enemy != nil && m.enemy == m.taunter, Passed: m.set.passed,
	}
	if t.Enemy == 0 && !slices.ContainsFunc(t.Passed, func(p record.Pass) bool { return p.Why != record.NoEnemy }) {
		t.Passed = nil // it goes without saying
	}
	if f := m.foe(t.Enemy); f != nil {
		t.Threat = f.Threat.Ceil()
	}
	if !t.Same(&m.thought) {
		m.set.changed = append(m.set.changed, m)
	}
	t.Passed = append(m.thought.Passed[:0], t.Passed...)
	m.thought = t
}
