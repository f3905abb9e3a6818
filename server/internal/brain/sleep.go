package brain

import (
	"math/bits"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// waits is a set of the changes that could alter a mind's thought, besides the coming of an enemy.
type waits uint8

const (
	onSelf waits = 1 << iota
	onAllies
	onSummoner
	onWalls
	// onAnything has nothing to wake a sleeper, so the mind stays awake.
	onAnything
)

// waitsOf leaves out the target, since whoever chose that waits for it.
func waitsOf(p rules.Program) (w waits) {
	for _, in := range p {
		switch {
		case in.Op.Measures():
			w |= waitsFor(in.Of) | waitsFor(rules.Subject(in.Arg))
		case in.Op.HasSubject():
			w |= waitsFor(in.Of)
		case in.Op == rules.OpRandom, in.Op == rules.OpCalc, in.Op == rules.OpCount, in.Op == rules.OpCountNear:
			w |= onAnything
		}
	}
	return w
}

func waitsFor(who rules.Subject) waits {
	switch who {
	case rules.Source:
		return onSelf
	case rules.Target, rules.Aim:
		return 0
	case rules.Summoner:
		return onSummoner
	}
	return onAnything
}

// sleepers files those who wait for others, so that whoever stirs can find them.
type sleepers struct {
	wards []*ward
	// watchers wait for the walls to change from those of terrain.
	watchers []*Mind
	terrain  *rules.Terrain
	found    []*Mind
}

// ward holds the sleepers of one team whose ranges are alike. So an army passes its own at no cost, and one who sees
// far does not widen every search.
type ward struct {
	wardKey
	grid  space.Grid[*Mind]
	count int
}

type wardKey struct {
	team      rules.TeamID
	rangeBits int
	// allies says that they wait for those too.
	allies bool
}

// bed is where a sleeper is filed.
type bed struct {
	ward     *ward
	at       Vec
	watching bool
}

func (s *sleepers) add(m *Mind) {
	key := wardKey{team: m.body.Team, allies: m.waits&onAllies != 0}
	reach := m.kind.NoticeRange
	if key.allies {
		reach = m.kind.allyRange
	}
	if m.waits&onWalls != 0 && !m.bed.watching {
		m.bed.watching = true
		s.watchers = append(s.watchers, m)
	}
	if reach == 0 {
		return
	}
	key.rangeBits = bits.Len64(uint64(reach))
	i := core.Index(s.wards, func(w **ward) bool { return (*w).wardKey == key })
	if i < 0 {
		i = len(s.wards)
		s.wards = append(s.wards, &ward{wardKey: key})
	}
	m.bed.ward, m.bed.at = s.wards[i], m.body.Position
	m.bed.ward.grid.Insert(m, m.bed.at)
	m.bed.ward.count++
}

// remove leaves a watcher on that list, where it may be woken once for nothing.
func (s *sleepers) remove(m *Mind) {
	if w := m.bed.ward; w != nil {
		w.grid.Remove(m, m.bed.at)
		w.count--
		m.bed.ward = nil
	}
}

// feel wakes those whom the last Step's moves and changes concern.
func (s *Set) feel() {
	w := s.world
	for _, e := range w.Moved {
		// One who walks on is dealt with in its own ticks. Its last step counts as a change.
		if !e.Walk.Going() || (w.Tick+Tick(e.ID))%s.period == 0 {
			s.stir(e)
		}
	}
	for _, e := range w.Changed {
		s.stir(e)
	}
	if all := &s.sleepers; all.terrain != w.Terrain {
		for _, m := range all.watchers {
			m.bed.watching = false
			m.wake()
		}
		clear(all.watchers)
		all.watchers, all.terrain = all.watchers[:0], w.Terrain
	}
}

// stir follows a move or change of an entity.
func (s *Set) stir(e *core.Entity) {
	if !e.Present() {
		return
	}
	if m := s.minds[e.ID]; m != nil && m.asleep && m.isDisturbed() {
		m.wake()
	}
	if len(s.summons) > 0 {
		for _, summon := range s.summons[e.ID] {
			if summon.asleep && summon.waits&onSummoner != 0 {
				summon.wake()
			}
		}
	}
	for _, w := range s.sleepers.wards {
		sameTeam := w.team != 0 && w.team == e.Team
		if w.count > 0 && (w.allies || !sameTeam) {
			s.stirWard(w, e)
		}
	}
}

func (s *Set) stirWard(w *ward, e *core.Entity) {
	radius := s.world.Radius(e)
	s.sleepers.found = w.grid.Near(s.sleepers.found[:0], e.Position, 1<<w.rangeBits+radius)
	for _, m := range s.sleepers.found {
		var concerned bool
		switch m.relation(e) {
		case rules.Enemy:
			concerned = m.kind.NoticeRange > 0 && within(m.bed.at, e.Position, m.kind.NoticeRange+radius) && m.canFight(e)
		case rules.Ally:
			concerned = w.allies && within(m.bed.at, e.Position, m.kind.allyRange+radius)
		}
		if concerned {
			m.wake()
		}
	}
}

// isDisturbed reports whether a change to a sleeper's own body matters to it.
func (m *Mind) isDisturbed() bool {
	return m.waits&onSelf != 0 || m.body.Position != m.sleptAt || m.body.Team != m.team
}

func (m *Mind) sleep() {
	m.asleep, m.sleptAt = true, m.body.Position
	m.set.sleepers.add(m)
}

// wake has a mind think soon, but no more often than one that is awake.
func (m *Mind) wake() {
	m.rise()
	m.set.schedule(m, m.thoughtAt+m.set.period)
}

// alert has it think at once.
func (m *Mind) alert() {
	m.rise()
	m.set.schedule(m, 0)
}

func (m *Mind) rise() {
	m.asleep = false
	m.set.sleepers.remove(m)
}
