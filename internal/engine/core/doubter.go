package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// maxDoubts bounds an entity's list. Past it, everything about the entity is in doubt.
const maxDoubts = 128

// doubter follows something that may or may not happen through all that it would lead to, as the
// engine would run it, and notes a doubt for each thing that it would change. See doubt.go.
type doubter struct {
	w      *World
	source *Entity // nil when gone or unseen
	grade  grade
	from   Tick // the first at which it can have happened
}

func (w *World) doubter(source *Entity, g grade) doubter {
	return doubter{w: w, source: source, grade: g, from: w.Tick}
}

func (d doubter) by(source *Entity) doubter { d.source = source; return d }
func (d doubter) faintly() doubter          { d.grade = min(d.grade, faint); return d }
func (d doubter) after(ticks Tick) doubter  { d.from += ticks; return d }

// afterLength waits for a duration that is a constant. Any other may be over at once.
func (d doubter) afterLength(length rules.Program) doubter {
	ticks, _ := length.Const()
	return d.after(Tick(ticks.Int()))
}

// add notes a doubt, and reports whether it is new. That is what ends loops.
func (d doubter) add(e *Entity, kind doubtKind, id int32) bool { return d.addFor(0, e, kind, id) }

func (d doubter) addFor(other EntityID, e *Entity, kind doubtKind, id int32) bool {
	if d.w.mode != Predict || e == nil || len(e.book.doubts) > maxDoubts {
		return false
	}
	for _, old := range e.book.doubts {
		same := old.kind == kind && old.id == id && old.other == other
		if same && old.grade >= d.grade && old.from <= d.from {
			return false
		}
	}
	if len(e.book.doubts) == 0 {
		d.w.doubted = append(d.w.doubted, e)
	}
	if len(e.book.doubts) == maxDoubts {
		e.book.doubts = append(e.book.doubts, doubt{kind: doubtAll, grade: firm})
		return false
	}
	e.book.doubts = append(e.book.doubts, doubt{kind: kind, grade: d.grade, id: id, other: other, from: d.from})
	return true
}

// forgetFollowUps lets casts and actions be followed up anew, since the view may have gained more for them to cancel or dispel.
func (w *World) forgetFollowUps() {
	for _, e := range w.doubted {
		e.book.doubts = slices.DeleteFunc(e.book.doubts, func(d doubt) bool { return d.kind > doubtAll })
	}
	w.doubted = slices.DeleteFunc(w.doubted, func(e *Entity) bool { return len(e.book.doubts) == 0 })
}

// cast is an activation by the source.
func (d doubter) cast(ability rules.AbilityID, target Target) {
	e, def := d.source, &d.w.Rules.Abilities[ability]
	if def.Target.Kind == rules.TargetSelf {
		target = At(e.ID)
	} else if def.Target.Kind >= rules.TargetPoint {
		target = Target{}
	}
	if !d.addFor(target.Entities[0], e, doubtCast, int32(ability)) {
		return
	}
	for i := range e.Running {
		if run := &e.Running[i]; !run.Gone && d.w.Rules.AnyIs(d.w.Rules.Abilities[run.Ability].Tags, def.Cancels) {
			d.ending(run)
		}
	}
	if def.Lasting {
		d.add(e, doubtRun, int32(ability))
	}
	d.tags(e, def.Owned)
	d.phases(def, 0, target)
}

// phases are those of an activation, from first on.
func (d doubter) phases(def *rules.Ability, first int, target Target) {
	for _, phase := range def.Phases[first:] {
		if phase.Commits {
			d.commit(def, target)
		}
		if phase.Pulses && def.PulseOnStart {
			d.pulse(def, target)
		} else if phase.Pulses {
			d.after(def.Period.NextAge(0)).pulse(def, target)
		}
		if !phase.Holds { // which may be released at any time
			d = d.afterLength(phase.Length)
		}
		if phase.Finishes {
			d.actions(def.OnFinish, target)
		}
	}
}

// refusal is the server's refusal of an activation, or of a step of one, that the view shows.
func (d doubter) refusal(ability rules.AbilityID, target Target) {
	e, def := d.source, &d.w.Rules.Abilities[ability]
	d.cast(ability, target)
	if i := e.RunningIndex(ability); i >= 0 {
		d.ending(&e.Running[i])
	}
	for _, cd := range def.Cooldowns {
		d.add(e, doubtReduction, int32(cd.Tag))
	}
	if def.Charges > 0 {
		d.add(e, doubtReduction, int32(def.ChargeTag))
	}
	for _, cost := range [...][]rules.Cost{def.Cost, def.PulseCost} {
		for _, line := range cost {
			d.value(e, line.Attr, doubtValue)
		}
	}
}

func (d doubter) commit(def *rules.Ability, target Target) {
	for _, cd := range def.Cooldowns {
		d.cooldown(cd.Tag)
	}
	if def.Charges > 0 {
		d.add(d.source, doubtCooldown, int32(def.ChargeTag))
	}
	d.act(def, def.Cost, def.OnCommit, target)
}

func (d doubter) pulse(def *rules.Ability, target Target) {
	d.act(def, def.PulseCost, def.OnPulse, target)
}

func (d doubter) act(def *rules.Ability, cost []rules.Cost, actions []rules.ActionID, target Target) {
	for _, line := range cost {
		d.value(d.source, line.Attr, doubtSpending)
	}
	d.actions(actions, target)
	if def.Scripted {
		d.faintly().script(target)
	}
}

func (d doubter) cooldown(tag rules.TagID) {
	d.add(d.source, doubtCooldown, int32(tag))
	d.tag(d.source, tag)
}

// script is Go code, which is taken to change anything about its source and targets.
func (d doubter) script(target Target) {
	d.add(d.source, doubtAll, 0)
	d.w.visit(target.IDs(), func(e *Entity) { d.add(e, doubtAll, 0) })
}

// ending is the end of one of the source's running abilities.
func (d doubter) ending(run *Running) {
	if d.add(d.source, doubtRun, int32(run.Ability)) {
		d.tags(d.source, d.w.Rules.Abilities[run.Ability].Owned)
		d.ties(d.source, run.Seq)
		d.tiesOnOthers(run.Seq)
	}
}

func (d doubter) tiesOnOthers(seq uint64) {
	d.tiedAreas(seq)
	d.w.visit(d.source.book.carriers, func(carrier *Entity) { d.ties(carrier, seq) })
}

func (d doubter) ties(carrier *Entity, seq uint64) {
	for _, list := range [...][]Effect{carrier.Effects, carrier.Parts} {
		for i := range list {
			if fx := &list[i]; !fx.Gone && fx.Tied && fx.Key.Activation == (Activation{d.source.ID, seq}) {
				d.presence(fx.Def, carrier)
			}
		}
	}
}

func (d doubter) actions(actions []rules.ActionID, target Target) {
	for i := 0; d.w.mode == Predict && i < len(actions); i++ {
		d.action(actions[i], target)
	}
}

func (d doubter) action(id rules.ActionID, target Target) {
	switch action := &d.w.Rules.Actions[id]; {
	case action.OnSource(), action.To == rules.ToTarget && target.Count == 0:
		d.actOn(id, d.source)
	case action.To == rules.ToShape:
		d.actOnAnyone(id)
	case action.To == rules.ToSummons, action.To == rules.ToEveryone:
		d.actOnGroup(id)
	case action.To == rules.ToSubject:
		d.actOnSubject(id)
	default:
		d.w.visit(target.IDs(), func(e *Entity) { d.actOn(id, e) })
	}
}

// anchor is an entity on which to note what has been followed up for all.
func (d doubter) anchor() *Entity { return cmp.Or(d.source, d.w.Entities[0]) }

// eachRelated visits all whom a filter may pick, wherever they are.
func (d doubter) eachRelated(f *rules.Filter, visit func(*Entity)) {
	for _, e := range d.w.Entities {
		if d.source == nil || f.Relations&Relation(d.source.ID, d.source.Team, e) != 0 {
			visit(e)
		}
	}
}

// object is all that a projectile or area of the source's does.
func (d doubter) object(def *rules.Object) {
	d.eachRelated(&def.Filter, func(e *Entity) { d.reach(def, e) })
	if def.Guard != nil {
		d.handling(def.Guard)
	}
	d.actions(def.OnEnd, Target{})
}

// actOn takes a nil recipient for a new object that has none.
func (d doubter) actOn(id rules.ActionID, e *Entity) {
	action := &d.w.Rules.Actions[id]
	d.branches(id, e)
	if action.TakesPlace() {
		e = d.anchor()
	}
	if !d.addFor(idOf(d.source), e, doubtAction, int32(id)) {
		return
	}
	if action.Chain != nil {
		d.actOnAnyone(id)
	}
	switch action.Kind {
	case rules.ApplyEffect:
		d.application(action.Effect, e)
	case rules.CreateObject:
		def := &d.w.Rules.Objects[action.Object]
		if def.Barrier != nil {
			d.areaWall()
		}
		d.object(def)
	case rules.Dash, rules.Knockback:
		if !d.w.Fixed(e) {
			d.add(e, doubtPlace, 0)
			d.course(action.Course, e)
		}
	case rules.HandleObjects:
		d.handling(action.Handling)
	case rules.Remember:
		d.add(e, doubtMemory, int32(action.Place))
	case rules.ReturnTo:
		d.add(e, doubtPlace, 0)
	case rules.SpawnUnits:
		d.spawn(action.Spawn)
	case rules.Despawn:
		d.despawn(e)
	case rules.GrantAbility:
		d.grant(e, action.Grant.Ability)
	case rules.SendSignal:
		d.signal(e, action.Tag, idOf(d.source))
	}
}
