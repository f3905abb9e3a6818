package brain

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const (
	// maxFoes bounds a threat list. The least threat makes way for a greater.
	maxFoes = 16
	// maxNoticed bounds those whom one look adds, the nearest first.
	maxNoticed = 4
	// Another takes over as the enemy with a tenth more threat.
	switchMargin = one + one/10
)

// Foe is an entry of a threat list.
type Foe struct {
	*core.Entity
	Threat Value
	// metAt is when it was last noticed, hit or felt.
	metAt Tick
}

// Foes returns the threat list, in no order. Do not change it.
func (m *Mind) Foes() []Foe { return m.foes }

// Enemy returns whom it fights, or nil.
func (m *Mind) Enemy() *core.Entity { return m.enemy }

func (m *Mind) foe(id core.EntityID) *Foe {
	return core.Find(m.foes, func(f *Foe) bool { return f.ID == id })
}

func (m *Mind) relation(e *core.Entity) rules.Relations {
	return core.Relation(m.body.ID, m.body.Team, e)
}

// isFoe reports whether e is an enemy that can be killed. So a lever or a trap is none.
func (m *Mind) isFoe(e *core.Entity) bool {
	r := m.set.world.Rules
	unit := &r.Units[e.Unit]
	mortal := r.Life == rules.None || unit.Has[r.Life]
	return m.relation(e) == rules.Enemy && !e.Dead && mortal && !unit.Bodiless && e.Present()
}

func (m *Mind) canFight(e *core.Entity) bool { return m.isFoe(e) && !m.set.world.Hidden(e) }

// AddThreat puts an enemy on the list, or raises it there.
func (m *Mind) AddThreat(e *core.Entity, amount Value) {
	m.addThreat(e, amount)
	m.alert()
}

// addThreat reports whether e is now on the list.
func (m *Mind) addThreat(e *core.Entity, amount Value) bool {
	if m.body.Dead || m.set.resting || m.owned || m.leashed || m.gone || !m.isFoe(e) {
		return false
	}
	now := m.set.world.Tick
	if f := m.foe(e.ID); f != nil {
		f.Threat, f.metAt = max(f.Threat.Add(amount), 0), now
		return true
	}
	if len(m.foes) == 0 {
		m.set.fighters = append(m.set.fighters, m)
	}
	if m.enemy == nil && !m.thinking {
		m.alert()
	}
	added := Foe{Entity: e, Threat: max(amount, 0), metAt: now}
	if len(m.foes) < maxFoes {
		m.foes = append(m.foes, added)
		return true
	}
	least := m.foe(slices.MinFunc(m.foes, func(a, b Foe) int { return cmp.Compare(a.Threat, b.Threat) }).ID)
	if least.Threat >= amount {
		return false
	}
	*least = added
	return true
}

// provoke follows a blow. Even one that kills it calls its allies.
func (m *Mind) provoke(by *core.Entity, amount Value) {
	wasCalm := len(m.foes) == 0
	counted := m.addThreat(by, amount)
	felled := m.body.Dead && m.isFoe(by)
	if wasCalm && (counted || felled) {
		m.callAllies(by)
	}
}

// callAllies reaches those who are not in a fight. They do not call in turn, or one shout would raise a whole level.
func (m *Mind) callAllies(enemy *core.Entity) {
	s, reach := m.set, m.kind.CallAllies
	if reach == 0 {
		return
	}
	s.near = s.world.Nearby(s.near[:0], m.body.Position, reach)
	for _, e := range s.near {
		if m.relation(e) != rules.Ally || !within(m.body.Position, e.Position, reach+s.world.Radius(e)) {
			continue
		}
		if ally := s.minds[e.ID]; ally != nil && len(ally.foes) == 0 && m.sees(e) {
			ally.addThreat(enemy, 0)
		}
	}
}

// Forget empties the threat list.
func (m *Mind) Forget() {
	m.dropFoes(func(Foe) bool { return true })
	m.enemy = nil
}

func (m *Mind) dropFoes(unwanted func(Foe) bool) {
	if len(m.foes) == 0 {
		return
	}
	if m.foes = slices.DeleteFunc(m.foes, unwanted); len(m.foes) == 0 {
		m.set.fighters = without(m.set.fighters, m)
	}
}

func (m *Mind) sees(e *core.Entity) bool {
	return m.set.world.InSight(m.body, m.body.Position, e, e.Position)
}

// perceive brings the threat list and the enemy up to date. In a fight, it looks round only once a second.
func (m *Mind) perceive() {
	now := m.set.world.Tick
	m.dropFoes(func(f Foe) bool { return !m.isFoe(f.Entity) })
	fading := func(f Foe) bool { return now-f.metAt >= m.kind.Forget }
	keepsEnemy := m.enemy != nil && m.canFight(m.enemy)
	if !keepsEnemy || now-m.lookedAt >= m.set.second || slices.ContainsFunc(m.foes, fading) {
		m.look()
	}
	m.taunter = m.set.world.Taunter(m.body)
	if m.taunter != nil {
		m.addThreat(m.taunter, 0)
	}
	m.dropFoes(fading)
	m.chooseEnemy()
}

// look notices the enemies that are in range.
func (m *Mind) look() {
	s, k, at := m.set, m.kind, m.body.Position
	m.lookedAt = s.world.Tick
	if k.NoticeRange == 0 {
		return
	}
	s.near = s.world.Nearby(s.near[:0], at, k.NoticeRange)
	s.candidates = s.candidates[:0]
	for _, e := range s.near {
		if m.relation(e) == rules.Enemy && within(at, e.Position, k.NoticeRange+s.world.Radius(e)) && m.canFight(e) {
			s.candidates = append(s.candidates, e)
		}
	}
	wasCalm := len(m.foes) == 0
	for i := range m.foes {
		if f := &m.foes[i]; slices.Contains(s.candidates, f.Entity) && m.notices(f.Entity) {
			f.metAt = m.lookedAt
		}
	}
	for left, noticed := s.candidates, 0; len(left) > 0 && noticed < maxNoticed; left = left[1:] {
		nearestFirst(left, at)
		if f := m.foe(left[0].ID); f != nil && f.metAt == m.lookedAt || m.notices(left[0]) && m.addThreat(left[0], 0) {
			noticed++
		}
	}
	if wasCalm && len(m.foes) > 0 {
		m.callAllies(m.foes[0].Entity)
	}
}

// nearestFirst moves the nearest to the front, which costs less than a sort when only a few are wanted.
func nearestFirst(list []*core.Entity, to Vec) {
	best, least := 0, squared(list[0].Position, to)
	for i, e := range list {
		if d := squared(e.Position, to); d < least || d == least && e.ID < list[best].ID {
			best, least = i, d
		}
	}
	list[0], list[best] = list[best], list[0]
}

// notices is asked of an enemy in range.
func (m *Mind) notices(e *core.Entity) bool {
	if !m.holds(m.kind.NoticeWhen, e) {
		m.waits |= m.kind.noticeWaits
		return false
	}
	if m.kind.NoticeSight && !m.sees(e) {
		m.waits |= onWalls
		return false
	}
	return true
}

// chooseEnemy takes the taunter, or else the top of the list. It keeps to the one that it has unless another is clearly above.
func (m *Mind) chooseEnemy() {
	if m.taunter != nil {
		m.enemy = m.taunter
		return
	}
	var top, current *Foe
	for i := range m.foes {
		f := &m.foes[i]
		if m.set.world.Hidden(f.Entity) {
			continue
		}
		if f.Entity == m.enemy {
			current = f
		}
		if top == nil || m.rank(f, top) < 0 {
			top = f
		}
	}
	switch {
	case top == nil:
		m.enemy = nil
	case current == nil || top != current && m.displaces(top, current):
		m.enemy = top.Entity
	}
}

// rank puts first whom it can get to, then the greater threat, then the nearer.
func (m *Mind) rank(a, b *Foe) int {
	at := m.body.Position
	return cmp.Or(
		cmp.Compare(rules.Truth(m.isBarred(a.Entity)), rules.Truth(m.isBarred(b.Entity))),
		cmp.Compare(b.Threat, a.Threat),
		cmp.Compare(squared(at, a.Position), squared(at, b.Position)),
		cmp.Compare(a.ID, b.ID),
	)
}

func (m *Mind) displaces(top, current *Foe) bool {
	if m.isBarred(current.Entity) && !m.isBarred(top.Entity) {
		return true
	}
	if top.Threat == current.Threat {
		halfAsFar := squared(m.body.Position, top.Position) < squared(m.body.Position, current.Position)/4
		return halfAsFar
	}
	return top.Threat > current.Threat.Mul(switchMargin)
}
