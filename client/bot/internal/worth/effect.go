package worth

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (j *Judge) effect(s *scope, id rules.EffectID, e *core.Entity) {
	def := &j.w.Rules.Effects[id]
	if !j.admits(s, def, e) {
		return
	}
	// good is for the recipient.
	good := j.dispels(def, e) + j.hurries(def, e)
	switch {
	case e.Dead:
		good += j.revives(def)
	case def.Lifetime == rules.Instant:
		good += j.executes(s, def, e, 1)
	case j.isFull(id, e):
		return
	case def.Period > 0:
		good += j.executes(s, def, e, j.beats(s, def.Duration, def.Period))
		if len(def.Modifiers) == 0 || j.IsEnemy(e) {
			good += j.lasts(s, def, e)
		}
	default:
		good += j.lasts(s, def, e)
	}
	j.credit(s, e, good*j.stake(e))
	j.run(s, def.OnApply)
	j.run(s, def.OnExpire)
}

func (j *Judge) admits(s *scope, def *rules.Effect, e *core.Entity) bool {
	forTheDead := slices.Contains(def.Application.All, rules.TagDead)
	if e.Dead && !forTheDead && e != s.source || !j.meets(s, &def.Application, e) {
		return false
	}
	return !slices.ContainsFunc(e.Effects, func(fx core.Effect) bool {
		held := &j.w.Rules.Effects[fx.Def]
		fromSource := s.source != nil && slices.ContainsFunc(held.ImmuneSources, s.source.HasTag)
		return fx.Active() && (fromSource || j.matches(def, held.ImmuneTo))
	})
}

func (j *Judge) matches(def *rules.Effect, tags []rules.TagID) bool {
	return j.w.Rules.AnyIs(def.Tags, tags) || j.w.Rules.AnyIs(def.Grants, tags)
}

// isFull reports whether e has as much of an effect as is any use, for some time yet.
func (j *Judge) isFull(id rules.EffectID, e *core.Entity) bool {
	def := &j.w.Rules.Effects[id]
	// Each instance of a poison hurts, whereas a second stun does nothing more.
	addsUp := def.Period > 0 && def.Stacking.Group == rules.NoStacking && j.IsEnemy(e)
	soon := j.w.Tick + core.Tick(j.w.Rules.TickRate/3)
	return !j.renews && j.only == nil && !addsUp && slices.ContainsFunc(e.Effects, func(fx core.Effect) bool {
		ours := def.Stacking.Group != rules.BySource || fx.Key.Entity == j.self.ID
		return !fx.Gone && fx.Def == id && ours && fx.Stacks >= def.Stacking.Limit && (fx.End == 0 || fx.End > soon)
	})
}

func (j *Judge) revives(def *rules.Effect) Points {
	if slices.ContainsFunc(def.Modifiers, func(m rules.Modifier) bool { return m.Attr == j.w.Rules.Life }) {
		return fullLife
	}
	return 0
}

// dispels counts an effect as bad for its carrier if an enemy of that has put it on.
func (j *Judge) dispels(def *rules.Effect, e *core.Entity) (good Points) {
	for i := 0; len(def.Dispels) > 0 && i < len(e.Effects); i++ {
		fx := &e.Effects[i]
		switch source := j.w.Entity(fx.Key.Entity); {
		case fx.Gone || !j.matches(&j.w.Rules.Effects[fx.Def], def.Dispels):
		case source == nil || core.Relation(source.ID, source.Team, e) == rules.Enemy:
			good += status
		default:
			good -= trifle
		}
	}
	return good
}

// hurries counts the running cooldowns that an effect shortens.
func (j *Judge) hurries(def *rules.Effect, e *core.Entity) (good Points) {
	for _, change := range def.Cooldowns {
		if e.HasTag(change.Tag) && j.isEngaged(e) {
			good += trifle
		}
	}
	return good
}

// shift returns by how much a modifier would change its attribute. One that is hidden is taken to suit whom it is meant for.
func (j *Judge) shift(s *scope, m *rules.Modifier, e *core.Entity) value {
	if m.Magnitude.Uses(rules.OpHidden) {
		if s.isHostile(e) {
			return -guess
		}
		return guess
	}
	now, by := e.Attrs[m.Attr].Current, j.estimate(m.Magnitude, s, e)
	switch m.Op {
	case attributes.Multiply, attributes.Compound:
		return now.Mul(by).Sub(now)
	case attributes.Divide:
		return now.Div(max(by, 1)).Sub(now)
	case attributes.Override:
		return by.Sub(now)
	}
	return by
}

// isHostile reports whether what reaches e is more likely meant for enemies than for friends.
func (s *scope) isHostile(e *core.Entity) bool {
	return s.sides&rules.Enemy != 0 && (e != s.source || s.found || s.aimedAt == e)
}

// executes returns how good an effect's changes of base values are for e.
func (j *Judge) executes(s *scope, def *rules.Effect, e *core.Entity, times int) (good Points) {
	for i := range def.Modifiers {
		m := &def.Modifiers[i]
		if !j.w.Rules.Units[e.Unit].Has[m.Attr] {
			continue
		}
		by := j.shift(s, m, e).Mul(value(times) * one)
		switch {
		case m.Attr == j.w.Rules.Life && by < 0:
			good -= j.harm(by.Neg(), e)
		case m.Attr == j.w.Rules.Life:
			good += j.heal(by, e)
		case s.sides == rules.Enemy: // whichever way it goes
			good -= change
		case by < 0 && e == s.source:
			good -= trifle
		case by < 0:
			good -= change
		case by > 0 && j.hasRoom(e, m.Attr, by):
			good += change
		}
	}
	return good
}

func (j *Judge) harm(amount value, e *core.Entity) Points {
	if life := e.Attrs[j.w.Rules.Life].Current; j.w.Has(e, j.w.Rules.Life) && amount >= life {
		return fullLife*share(life, j.fullLife) + status
	}
	return fullLife * share(amount, j.fullLife)
}

// heal is worth more the nearer e is to death, and nothing while most of it would be wasted.
func (j *Judge) heal(amount value, e *core.Entity) Points {
	life := j.w.Rules.Life
	if !j.w.Has(e, life) || !j.hasRoom(e, life, amount) {
		return 0
	}
	full := max(j.ceiling(e, life), one)
	missing := max(full.Sub(e.Attrs[life].Current), 0)
	return fullLife * share(min(amount, missing), full) * (1 + 2*share(missing, full))
}

// hasRoom reports whether an attribute can take most of a rise, or lacks a third.
func (j *Judge) hasRoom(e *core.Entity, attr rules.AttrID, rise value) bool {
	full := j.ceiling(e, attr)
	missing := full.Sub(e.Attrs[attr].Current)
	return !j.w.Has(e, attr) || missing > 0 && missing >= min(rise/4*3, full/3)
}

// lasts returns how good it is for e to carry an effect. A timed one is kept for a fight.
func (j *Judge) lasts(s *scope, def *rules.Effect, e *core.Entity) Points {
	sign := j.polarity(s, def, e)
	switch {
	case sign < 0 && e == s.source && !s.found:
		return -trifle
	case sign < 0:
		return -status
	case j.IsEnemy(e):
		return status
	case def.Guard != nil && !j.isShotAt(e), def.Stealth && !j.Retreats && j.Clearance(e.Position) < engagement/3:
		return 0
	case !j.isEngaged(e):
		return 0
	}
	// The one who is worst off needs it most.
	return status * (2 - Points(j.LifeShare(e)))
}

// polarity returns -1 for an effect that is bad to carry, or else 1.
func (j *Judge) polarity(s *scope, def *rules.Effect, e *core.Entity) int {
	protects := len(def.Shield.Amount) > 0 || len(def.ImmuneTo)+len(def.ImmuneSources) > 0 || def.Stealth || def.Guard != nil
	switch {
	case s.sides == rules.Enemy, def.Taunt:
		return -1
	case protects:
		return 1
	}
	sum := 0
	for i := range def.Modifiers {
		sum += cmp.Compare(j.shift(s, &def.Modifiers[i], e), 0)
	}
	// What can go only to friends is for their good, unless it is the price of something else.
	forFriends := !s.isHostile(e) && (e != s.source || s.found || s.aimedAt == e)
	if !forFriends && (sum < 0 || sum == 0 && s.isHostile(e)) {
		return -1
	}
	return 1
}

func share(part, whole value) Points { return Points(part.Float64() / whole.Float64()) }
