package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// application is an effect that the source applies to e.
func (d doubter) application(id rules.EffectID, e *Entity) {
	def := &d.w.Rules.Effects[id]
	switch {
	case def.Lifetime == rules.Instant:
		d.execution(def, e)
		for _, tag := range def.Grants {
			d.signal(e, tag, idOf(d.source))
		}
	case def.Period == 0:
		d.sideEffects(def, e)
	case def.ExecuteOnApply, def.Stacking.KeepPeriod: // the stack that it joins may be due at any time
		d.execution(def, e)
	default:
		d.after(def.Period.NextAge(0)).execution(def, e)
	}
	if def.Lifetime != rules.Instant {
		d.presence(id, e)
	}
	for i := 0; len(def.Dispels) > 0 && i < len(e.Effects); i++ {
		if fx := &e.Effects[i]; !fx.Gone && d.w.matches(&d.w.Rules.Effects[fx.Def], def.Dispels) {
			d.presence(fx.Def, e)
		}
	}
	d.actions(def.OnApply, At(e.ID))
	d.actions(def.OnOverflow, At(e.ID))
	d.afterLength(def.Duration).actions(def.OnExpire, At(e.ID))
}

func (d doubter) execution(def *rules.Effect, e *Entity) {
	for i := range def.Modifiers {
		d.change(e, def.Modifiers[i].Attr)
	}
	if len(def.Lifesteal.Share) > 0 && d.source != nil {
		d.value(d.source, def.Lifesteal.Attr, doubtValue)
	}
	d.sideEffects(def, e)
}

func (d doubter) sideEffects(def *rules.Effect, e *Entity) {
	for i := range def.Cooldowns {
		d.add(e, doubtReduction, int32(def.Cooldowns[i].Tag))
		d.tag(e, def.Cooldowns[i].Tag)
	}
	for _, signal := range def.Signals {
		if !signal.ToSource {
			d.signal(e, signal.Tag, idOf(d.source))
		} else if d.source != nil {
			d.signal(d.source, signal.Tag, e.ID)
		}
	}
}

// change is an execution of one modifier, which may use up shields.
func (d doubter) change(e *Entity, attr rules.AttrID) {
	d.value(e, attr, doubtValue)
	for _, i := range d.w.effectsIn(e, shielding) {
		fx := &e.Effects[i]
		if shield := &d.w.Rules.Effects[fx.Def].Shield; fx.Active() && len(shield.Amount) > 0 && shield.Attr == attr {
			d.presence(fx.Def, e)
		}
	}
}

// presence is a lasting effect that comes, changes or goes.
func (d doubter) presence(id rules.EffectID, e *Entity) {
	if !d.add(e, doubtEffect, int32(id)) {
		return
	}
	def := &d.w.Rules.Effects[id]
	for i := 0; def.Contributes() && i < len(def.Modifiers); i++ {
		d.value(e, def.Modifiers[i].Attr, doubtValue)
	}
	if len(def.Shield.Amount) > 0 {
		d.value(e, def.Shield.Attr, doubtValue)
	}
	d.tags(e, def.Grants)
	if def.Followed {
		d.followers(e, rules.OpStacks, func(read int64) bool { return read == int64(id) })
	}
	for _, lent := range def.Abilities {
		d.level(e, lent.Ability)
		if i := e.RunningIndex(lent.Ability); i >= 0 {
			d.by(e).ending(&e.Running[i])
		} else if d.w.Rules.Abilities[lent.Ability].StartedBy == rules.ByGrant {
			d.by(e).cast(lent.Ability, Target{})
		}
	}
}

// value is a change of an attribute, of the kind doubtValue or doubtSpending.
func (d doubter) value(e *Entity, attr rules.AttrID, kind doubtKind) {
	r := d.w.Rules
	if d.w.mode != Predict || !r.Units[e.Unit].Has[attr] {
		return
	}
	if attr == r.Life {
		d.faintly().death(e)
	}
	if !d.add(e, kind, int32(attr)) {
		return
	}
	for id := 0; r.Attributes[attr].IsBound && id < len(r.Attributes); id++ {
		if bounded := &r.Attributes[id]; slices.Contains(bounded.MinOf, attr) || slices.Contains(bounded.MaxOf, attr) {
			d.value(e, rules.AttrID(id), doubtValue)
		}
	}
	if r.Attributes[attr].Followed {
		d.followers(e, rules.OpAttr, func(read int64) bool { return read == int64(attr) })
	}
}

func (d doubter) tags(e *Entity, tags []rules.TagID) {
	for _, tag := range tags {
		d.tag(e, tag)
	}
}

// tag is one that is gained or lost.
func (d doubter) tag(e *Entity, tag rules.TagID) {
	if !d.add(e, doubtTag, int32(tag)) {
		return
	}
	r := d.w.Rules
	answers := func(query rules.TagID) bool { return r.Is(tag, query) }
	asks := func(q *rules.Requirement) bool {
		return slices.ContainsFunc(q.All, answers) || slices.ContainsFunc(q.Not, answers)
	}
	for _, i := range d.w.effectsIn(e, conditional) {
		fx := &e.Effects[i]
		if def := &r.Effects[fx.Def]; !fx.Gone && (asks(&def.Ongoing) || asks(&def.Removal)) {
			d.presence(fx.Def, e)
		}
	}
	for i := range e.Running {
		if run := &e.Running[i]; !run.Gone && slices.ContainsFunc(r.Abilities[run.Ability].InterruptedBy, answers) {
			d.by(e).ending(run)
		}
	}
	for _, id := range r.Triggers {
		if awaited := r.Abilities[id].Trigger; (awaited.On == rules.OnTagGained || awaited.On == rules.OnTagLost) && answers(awaited.Tag) {
			d.triggered(e, id, idOf(d.source))
		}
	}
	d.followers(e, rules.OpTag, func(read int64) bool { return answers(rules.TagID(read)) })
}

func (d doubter) signal(e *Entity, tag rules.TagID, other EntityID) {
	for _, id := range d.w.Rules.Triggers {
		if d.w.waitsFor(id, rules.Trigger{On: rules.OnSignal, Tag: tag}) {
			d.triggered(e, id, other)
		}
	}
}

func (d doubter) triggered(e *Entity, ability rules.AbilityID, other EntityID) {
	if d.w.Level(e, ability) > 0 || d.w.mayHave(e, ability) {
		d.by(e).cast(ability, At(other))
	}
}

// death is e's death by the source's doing, or its revival. A faint one leaves out e's own
// effects: most unpredicted hits kill nobody, and nothing lands on one whom they do.
func (d doubter) death(e *Entity) {
	d.kill(e)
	if !d.add(e, doubtDeath, 0) {
		return
	}
	d.tag(e, rules.TagDead)
	if e.Dead {
		d.revival(e)
		return
	}
	d.signal(e, rules.TagDeath, d.w.Leader(idOf(d.source)))
	d.summonsGo(e)
	if e.Motion.End != 0 {
		d.add(e, doubtPlace, 0) // death stops it
	}
	if delay := d.w.Rules.Units[e.Unit].Respawn; delay > 0 {
		d.after(delay).respawn(e)
	}
	for i := range e.Running {
		switch run := &e.Running[i]; {
		case run.Gone || d.w.Rules.Abilities[run.Ability].WhileDead:
		case d.w.Rules.Abilities[run.Ability].Persistent:
			d.by(e).tiesOnOthers(run.Seq)
		default:
			d.by(e).ending(run)
		}
	}
	d.w.eachAim(e, func(aimer *Entity, index int) { d.by(aimer).ending(&aimer.Running[index]) })
	for i := 0; d.grade == firm && i < len(e.Effects); i++ {
		if fx := &e.Effects[i]; !fx.Gone && !d.w.outlasts(e, fx) {
			d.presence(fx.Def, e)
		}
	}
}

// respawn is e's return, with its attributes restored and at another place.
func (d doubter) respawn(e *Entity) {
	d.add(e, doubtAll, 0)
	d.tag(e, rules.TagDead)
	d.revival(e)
}
