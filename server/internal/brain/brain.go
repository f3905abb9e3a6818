// Package brain is what NPCs decide. It runs between steps, reads the world, and changes it only by queueing inputs.
// It has no clock and no map order, so the same inputs and seed give the same decisions.
//
// A room has one [Set], with a [Mind] for each entity whose unit has a brain. A mind is in one of these states:
//
//   - Awake: it thinks five times a second, in its own ticks, and at once when something matters.
//   - Asleep: its last thought can change only by what it waits for, and nothing visits it. Those who move or change
//     near it wake it, and so do events.
//   - Parked: it is dead, a player owns it, or the match is not in play. Only the end of that wakes it.
package brain

import (
	"iter"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/nav"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

type (
	Value = attributes.Value
	Vec   = space.Vec
	Tick  = core.Tick
)

const (
	one               = attributes.One
	thoughtsPerSecond = 5
)

// Set holds the minds of one room, and belongs to its goroutine.
type Set struct {
	world *core.World
	nav   *nav.Navigator
	owned func(core.EntityID) bool
	kinds []*kind // by unit; nil for one with no brain

	minds   map[core.EntityID]*Mind   // never iterated
	summons map[core.EntityID][]*Mind // by their summoner
	// fighters have someone on their threat lists.
	fighters  []*Mind
	sleepers  sleepers
	landmarks landmarks
	resting   bool

	// wheel lists the minds that are due, by tick. An entry counts only if its mind is still due then.
	wheel          [][]*Mind
	period, second Tick
	// ranAt is the last tick whose minds have thought.
	ranAt   Tick
	changed []*Mind // whose thoughts have

	// Storage that is reused.
	near, candidates []*core.Entity
	heals            []heal
	passed           []record.Pass
	taken            []body
}

// NewSet returns nil for a game with no brains. owned reports whether a player has an entity.
func NewSet(world *core.World, owned func(core.EntityID) bool) *Set {
	r := world.Rules
	if len(r.Brains) == 0 {
		return nil
	}
	s := &Set{
		world: world, nav: nav.Of(world), owned: owned, kinds: make([]*kind, len(r.Units)),
		minds: map[core.EntityID]*Mind{}, summons: map[core.EntityID][]*Mind{},
		second: Tick(r.TickRate), period: Tick(max(r.TickRate/thoughtsPerSecond, 1)), ranAt: world.Tick,
	}
	s.wheel = make([][]*Mind, s.period+1)
	for i := range r.Brains {
		k := newKind(r, &r.Brains[i])
		for _, unit := range k.Units {
			s.kinds[unit] = k
		}
		s.landmarks.watch(k.Brain)
	}
	return s
}

// Mind returns that of an entity, or nil. One that has just spawned gets it here, so that Go code can set it up.
func (s *Set) Mind(id core.EntityID) *Mind {
	if m := s.minds[id]; m != nil {
		return m
	}
	e := s.world.Entity(id)
	if e == nil || s.kinds[e.Unit] == nil {
		return nil
	}
	m := &Mind{set: s, body: e, kind: s.kinds[e.Unit], thought: record.Thought{Entity: id}}
	m.settleAt(e.Pose)
	s.minds[id] = m
	if m.summoner = s.world.Entity(e.Summoner); m.summoner != nil {
		s.summons[e.Summoner] = append(s.summons[e.Summoner], m)
	}
	m.alert()
	return m
}

func (s *Set) remove(id core.EntityID) {
	for _, summon := range s.summons[id] {
		summon.summoner = nil
		summon.alert()
	}
	delete(s.summons, id)
	m := s.minds[id]
	if m == nil {
		return
	}
	delete(s.minds, id)
	if m.summoner != nil {
		s.summons[m.summoner.ID] = without(s.summons[m.summoner.ID], m)
	}
	s.sleepers.remove(m)
	m.Forget()
	m.due, m.gone = 0, true
}

// followMatch parks every mind as play stops, and wakes them as it starts.
func (s *Set) followMatch() {
	resting := !s.world.InPlay()
	if s.resting == resting {
		return
	}
	s.resting = resting
	for _, e := range s.world.Entities {
		s.Alert(e.ID)
	}
}

// Run follows each Step.
func (s *Set) Run() {
	s.changed = s.changed[:0]
	s.followMatch()
	s.hear()
	s.feel()

	now := s.world.Tick
	due := &s.wheel[now%Tick(len(s.wheel))]
	// A call for help can add to the list.
	for i := 0; i < len(*due); i++ {
		if m := (*due)[i]; m.due == now {
			m.think()
		}
	}
	clear(*due)
	*due = (*due)[:0]
	s.ranAt = now
}

// schedule has a mind think at a tick, unless it will sooner. That is at most a period away.
func (s *Set) schedule(m *Mind, at Tick) {
	at = max(at, s.ranAt+1, m.thoughtAt+1)
	if m.gone || m.due != 0 && m.due <= at {
		return
	}
	m.due = at
	slot := &s.wheel[at%Tick(len(s.wheel))]
	*slot = append(*slot, m)
}

// turnOf returns the first of an entity's own ticks from one on. They spread the work evenly.
func (s *Set) turnOf(id core.EntityID, from Tick) Tick {
	return from + (s.period-(from+Tick(id))%s.period)%s.period
}

// Changed yields the thoughts that the last Run changed.
func (s *Set) Changed() iter.Seq[*record.Thought] {
	return func(yield func(*record.Thought) bool) {
		for _, m := range s.changed {
			if !yield(&m.thought) {
				return
			}
		}
	}
}

// Standing yields the latest thought of each mind that has anything to tell.
func (s *Set) Standing() iter.Seq[*record.Thought] {
	return func(yield func(*record.Thought) bool) {
		for _, e := range s.world.Entities {
			m := s.minds[e.ID]
			if m != nil && !m.thought.Same(&record.Thought{}) && !yield(&m.thought) {
				return
			}
		}
	}
}

// kind is a brain with what follows from it.
type kind struct {
	*rules.Brain
	needsEnemy []bool  // by rule
	parent     []int   // each rule's group, or None
	waits      []waits // for each rule's condition to change
	// noticeWaits is the same for whom it notices.
	noticeWaits waits
	// allyRange is how far it looks for allies.
	allyRange Value
}

// defaultAllyRange is for a brain that notices nobody.
const defaultAllyRange = 10 * one

func newKind(r *rules.Rules, b *rules.Brain) *kind {
	k := &kind{Brain: b, noticeWaits: waitsOf(b.NoticeWhen), allyRange: b.NoticeRange}
	if k.allyRange == 0 {
		k.allyRange = defaultAllyRange
	}
	k.parent = slices.Repeat([]int{rules.None}, len(b.Rules))
	for i := range b.Rules {
		rule := &b.Rules[i]
		k.needsEnemy = append(k.needsEnemy, b.NeedsEnemy(i))
		k.waits = append(k.waits, waitsOf(rule.When))
		for j := i + 1; j < rule.End; j++ {
			k.parent[j] = i
		}
		if rule.Deed == rules.Cast {
			k.addAbility(i, &r.Abilities[rule.Ability])
		}
	}
	return k
}

func (k *kind) addAbility(rule int, a *rules.Ability) {
	for _, p := range a.Formulas() {
		k.waits[rule] |= waitsOf(p)
	}
	if k.Rules[rule].On == rules.OnAlly && len(a.Target.RangeFormula) == 0 {
		k.allyRange = max(k.allyRange, a.Target.Range)
	}
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

// squared returns the square of the distance between two points, which the size of the world keeps from overflowing.
func squared(a, b Vec) Value {
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return x*x + y*y + z*z
}

func within(a, b Vec, distance Value) bool { return squared(a, b) <= distance*distance }

func idOf(e *core.Entity) core.EntityID {
	if e == nil {
		return 0
	}
	return e.ID
}
