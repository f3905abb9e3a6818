package brain

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// heal is life that one entity gave another in the last Step.
type heal struct {
	healer  *core.Entity
	patient core.EntityID
	amount  Value
}

// hear takes in the events of the last Step.
func (s *Set) hear() {
	w := s.world
	s.heals = s.heals[:0]
	someoneFell := false
	for i := range w.Events {
		switch ev := &w.Events[i]; ev.Kind {
		case core.EntityAdded:
			s.hearSpawn(ev)
		case core.EntityRemoved:
			s.remove(ev.Entity)
			s.landmarks.remove(ev.Entity)
			someoneFell = true
		case core.Died:
			s.Alert(ev.Entity)
			someoneFell = true
		case core.Respawned, core.Arrived, core.Stranded:
			s.Alert(ev.Entity)
		case core.Teleported:
			s.hearJump(ev)
		case core.AbilityEnded:
			if w.Rules.Abilities[ev.Def].Lasting && w.Rules.Abilities[ev.Def].Requestable() {
				s.Alert(ev.Entity)
			}
		case core.EffectApplied, core.EffectExecuted:
			s.hearEffect(ev)
		case core.EffectRefused:
			if ev.Reason == core.Immune {
				s.hearEffect(ev)
			}
		case core.EffectRemoved:
			if w.Rules.Effects[ev.Def].Taunt {
				s.Alert(ev.Entity)
			}
		case core.TagGained, core.TagLost:
			s.landmarks.review(w, ev.Entity, rules.TagID(ev.Def))
		}
	}
	if someoneFell || len(s.heals) > 0 {
		s.tellFighters()
	}
}

// Alert has an entity's mind think at once, if it has one.
func (s *Set) Alert(id core.EntityID) {
	if m := s.minds[id]; m != nil {
		m.alert()
	}
}

func (s *Set) hearSpawn(ev *core.Event) {
	s.landmarks.add(s.world, ev.Entity)
	s.Mind(ev.Entity)
}

// hearJump takes a place where the server has put a body, by no ability, for its home.
func (s *Set) hearJump(ev *core.Event) {
	m := s.minds[ev.Entity]
	if m == nil {
		return
	}
	if ev.Other == 0 {
		m.settleAt(m.body.Pose)
	}
	m.alert()
}

// hearEffect turns what one entity does to another into threat.
func (s *Set) hearEffect(ev *core.Event) {
	if ev.Other == 0 || ev.Other == ev.Entity {
		return
	}
	w := s.world
	source, target := w.Entity(ev.Other), w.Entity(ev.Entity)
	if source == nil || target == nil {
		return
	}
	var change Value
	executed := ev.Kind == core.EffectExecuted || ev.Kind == core.EffectApplied && w.Rules.Effects[ev.Def].Lifetime == rules.Instant
	if executed && ev.Measured && ev.Attr == w.Rules.Life {
		change = ev.Value
	}
	if change > 0 {
		s.heals = append(s.heals, heal{source, target.ID, change})
		return
	}
	if m := s.minds[target.ID]; m != nil {
		m.provoke(source, change.Neg())
		if w.Rules.Effects[ev.Def].Taunt {
			m.alert()
		}
	}
	if core.Relation(source.ID, source.Team, target) == rules.Enemy && len(s.summons) > 0 {
		for _, guard := range s.summons[target.ID] {
			guard.addThreat(source, 0)
		}
		for _, helper := range s.summons[source.ID] {
			helper.addThreat(target, 0)
		}
	}
}

// tellFighters passes on the last Step's deaths and heals.
func (s *Set) tellFighters() {
	for _, m := range s.fighters {
		if m.enemy != nil && (m.enemy.Dead || !m.enemy.Present()) {
			m.alert()
		}
		for _, h := range s.heals {
			if m.foe(h.patient) != nil {
				m.addThreat(h.healer, h.amount/2)
			}
		}
	}
}

// landmarks lists the entities with each tag that some rule goes to.
type landmarks []landmark

type landmark struct {
	tag    rules.TagID
	owners []*core.Entity
}

func (l landmarks) of(tag rules.TagID) *landmark {
	return core.Find(l, func(mark *landmark) bool { return mark.tag == tag })
}

func (l *landmarks) watch(b *rules.Brain) {
	for i := range b.Rules {
		if rule := &b.Rules[i]; rule.Deed == rules.Seek && l.of(rule.Tag) == nil {
			*l = append(*l, landmark{tag: rule.Tag})
		}
	}
}

func (l landmarks) add(w *core.World, id core.EntityID) {
	for i := range l {
		l.review(w, id, l[i].tag)
	}
}

func (l landmarks) review(w *core.World, id core.EntityID, tag rules.TagID) {
	mark := l.of(tag)
	if mark == nil {
		return
	}
	switch e := w.Entity(id); {
	case e == nil:
	case !e.HasTag(tag):
		mark.owners = without(mark.owners, e)
	case !slices.Contains(mark.owners, e):
		mark.owners = append(mark.owners, e)
	}
}

func (l landmarks) remove(id core.EntityID) {
	for i := range l {
		l[i].owners = slices.DeleteFunc(l[i].owners, func(e *core.Entity) bool { return e.ID == id })
	}
}
