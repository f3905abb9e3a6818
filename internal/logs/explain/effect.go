package explain

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// application is an effect that is being applied, executed or ended.
type application struct {
	def     *rules.Effect
	key     core.Key
	carrier *core.Entity
	held    core.Effect // the stack that it meets, as it was; Stacks is 0 for none

	magnitudes map[int]core.Value // as their formulas gave them
	multiplier core.Value         // of a critical hit
	roll       core.Rolled        // for its chance
	missing    string             // a caller value
	result     core.Value         // the change to the first modifier's attribute
}

func (t *tracer) applying(s *span, a *core.Applying) {
	def := &t.w.Rules.Effects[a.Def]
	s.effect = &application{def: def, key: a.Key, carrier: a.Target, magnitudes: map[int]core.Value{}}
	if held := t.w.StackOf(a.Target, &core.Effect{Def: a.Def, Key: a.Key}); held != nil {
		s.effect.held = *held
	}
	if s.by != a.Key.Activation {
		s.by = a.Key.Activation
		s.story = t.book.open(a.Key.Activation)
		s.at = s.story.top()
		if s.story != nil && s.story.head.Origin == "" {
			s.story.head.Origin = byServer
		}
	}
	s.what = def.Name
	s.at = s.at.add(Effect, "applied %s to %s", def.Name, t.who(a.Target.ID)).about(a.Target.ID, def.Name)
	if s.at != nil && a.Level > 1 {
		s.at.say("%s at level %d", s.at.Text, a.Level)
	}
	s.at.attach(t.takeAssigned(a.Key)...)
	if s.story != nil && def.Lifetime != rules.Instant {
		s.story.effects[a.Key] = s.at
	}
}

func (t *tracer) applied(s *span, ev *core.Event) {
	a := s.effect
	a.result = ev.Value
	if ev.Critical {
		s.story.highlight("a critical hit on %s", t.who(ev.Entity))
	}
	fx := effectOf(a.carrier, a.key)
	if a.def.Lifetime == rules.Instant || fx == nil {
		return
	}
	if a.held.Stacks > 0 && a.held.Key != a.key {
		t.instanceSpot(&a.held).at.add(Ended, "a newer application, by %s, took over its stack", t.who(a.key.Entity)).linking(ev.GUID)
	}
	if s.story == nil {
		return
	}
	s.story.highlight("%s on %s", a.def.Name, t.who(ev.Entity))
	text := "lasts until it is removed"
	if fx.End != 0 {
		text = fmt.Sprintf("lasts %s, until tick %d", t.ticks(fx.End-t.w.Tick), fx.End)
	} else if fx.Tied {
		text = "lasts until the ability ends"
	}
	if a.def.Period > 0 {
		text += ", and executes every " + timeOf(core.Value(a.def.Period).Float64(), t.w.Rules.TickRate)
	}
	if len(a.def.Grants) > 0 {
		text += "; gives " + t.tags(a.def.Grants)
	}
	for _, lent := range a.def.Abilities {
		text += "; lends " + t.w.Rules.Abilities[lent.Ability].Name
	}
	s.at.add(Timing, "%s", text).attach(s.duration...)
	if a.held.Stacks > 0 {
		s.at.add(Number, "stacks %d -> %d, of at most %d", a.held.Stacks, fx.Stacks, a.def.Stacking.Limit).
			with("value", whole(fx.Stacks)).linking(t.guid(a.held.Key.Activation))
	}
	if fx.Inhibited {
		s.at.add(Phase, "it is inhibited").attach(t.unmet(a.carrier, a.def.Ongoing, core.Activation{})...)
	}
}

func (t *tracer) effectRefused(s *span, ev *core.Event) {
	a, who := s.effect, t.who(ev.Entity)
	var why []*node
	switch ev.Reason {
	case core.BadTarget:
		why = check("%s was dead", who)
	case core.Immune:
		why = t.immunities(a)
	case core.TargetTags:
		why = t.unmet(a.carrier, a.def.Application, core.Activation{})
		if len(why) == 0 {
			why = []*node{t.removal(a.carrier, a.def)}
		}
	case core.Chance:
		why = []*node{draft(Check, "the roll was %v, and had to be below %v", a.roll.Roll, a.roll.Chance).with("roll", a.roll.Roll).with("chance", a.roll.Chance)}
	case core.MissingValue:
		why = check("it needs caller.%s, which was not supplied", a.missing)
		if a.missing == "" {
			why = check("a caller value that its action reads was not supplied")
		}
	case core.DividedByZero:
		why = check("a number that it needs divides by 0")
		if len(s.failed) > 0 {
			why = check("%s", s.failed[0].Text)
		}
	case core.StackLimit:
		if a.held.Stacks < max(a.def.Stacking.Limit, 1) {
			why = check("%s or the room had the most effects that there can be", who)
			break
		}
		why = []*node{draft(Check, "%s already had %s of it, which is the limit%s", who, count(a.held.Stacks, "stack"), t.left(a.held.End)).linking(t.guid(a.held.Key.Activation))}
	}
	s.story.highlight("no %s on %s: %s", a.def.Name, who, joined(why))
	s.at.as(Refused).say("%s refused %s: %s", who, a.def.Name, gas.Reason(ev.Reason).String()).attach(why...)
}

func (t *tracer) immunities(a *application) (why []*node) {
	source := t.w.Entity(a.key.Entity)
	for i := range a.carrier.Effects {
		fx := &a.carrier.Effects[i]
		def := &t.w.Rules.Effects[fx.Def]
		to := t.tags(t.matching(def.ImmuneTo, slices.Concat(a.def.Tags, a.def.Grants)))
		if to == "" && source != nil {
			if tags := slices.DeleteFunc(slices.Clone(def.ImmuneSources), func(tag rules.TagID) bool { return !source.HasTag(tag) }); len(tags) > 0 {
				to = "sources with " + t.tags(tags)
			}
		}
		if to != "" && fx.Active() {
			step := draft(Check, "%s was immune to %s through %s%s", t.who(a.carrier.ID), to, t.effectName(fx), t.left(fx.End))
			why = append(why, step.about(a.carrier.ID, def.Name).linking(t.guid(fx.Key.Activation)))
		}
	}
	return why
}

// removal says how e meets an effect's removeWhen.
func (t *tracer) removal(e *core.Entity, def *rules.Effect) *node {
	opposite := rules.Requirement{All: def.Removal.Not, Not: def.Removal.All}
	return draft(Check, "%s, which meets its removeWhen", joined(append(t.unmet(e, opposite, core.Activation{}), t.answered(def.Removal.When, e, true)...)))
}

// instance returns the step of a lasting effect, which may be older than the story.
func (t *tracer) instance(s *story, key core.Key, def rules.EffectID) *node {
	if _, known := s.effects[key]; !known {
		name := t.w.Rules.Effects[def].Name
		s.effects[key] = s.root.add(Effect, "%s had %s from it", t.who(key.Target), name).about(key.Target, name)
	}
	return s.effects[key]
}

// instanceSpot returns the place, in the story of its source, of a lasting effect.
func (t *tracer) instanceSpot(fx *core.Effect) spot {
	s := spot{by: fx.Key.Activation, what: t.w.Rules.Effects[fx.Def].Name, story: t.book.resume(fx.Key.Activation)}
	if s.story != nil {
		s.at = t.instance(s.story, fx.Key, fx.Def)
	}
	return s
}

func (t *tracer) enterInstance(s *span, of core.Instance) {
	s.spot = t.instanceSpot(of.Effect)
	s.effect = &application{def: &t.w.Rules.Effects[of.Effect.Def], key: of.Effect.Key, carrier: of.Carrier}
}

func (t *tracer) expiring(s *span, of core.Instance) {
	t.enterInstance(s, of)
	step, key := s.at.repeat(Ended, "expired"), of.Effect.Key
	s.at = step
	s.leave = func() {
		if fx := effectOf(of.Carrier, key); fx != nil {
			step.as(Phase).say("its time ran out, and it goes on with %s until tick %d", count(fx.Stacks, "stack"), fx.End)
		}
	}
}

func (t *tracer) inhibited(in *span, of core.Instance) {
	at := t.instanceSpot(of.Effect).at
	if !of.Effect.Inhibited {
		at.repeat(Phase, "it is no longer inhibited")
		return
	}
	if in.by != of.Effect.Key.Activation {
		in.at.add(Effect, "inhibited %s on %s", t.effectName(of.Effect), t.who(of.Carrier.ID)).linking(t.guid(of.Effect.Key.Activation))
	}
	if at.live() {
		at.repeat(Phase, "it is inhibited").attach(t.unmet(of.Carrier, t.w.Rules.Effects[of.Effect.Def].Ongoing, core.Activation{})...)
	}
}

func (t *tracer) removed(in *span, ev *core.Event) {
	if _, expiring := in.of.(core.Expiring); expiring && in.effect.key == ev.Key {
		return
	}
	e, def := t.w.Entity(ev.Entity), &t.w.Rules.Effects[ev.Def]
	fx := &e.Effects[slices.IndexFunc(e.Effects, func(fx core.Effect) bool { return fx.Key == ev.Key && fx.Def == rules.EffectID(ev.Def) })]
	own := t.instanceSpot(fx)
	if own.story == nil && in.story == nil {
		return
	}
	source, other := t.w.Entity(fx.Key.Entity), t.guid(in.by)
	_, applying := in.of.(core.Applying)
	_, isCrossing := in.of.(core.Crossing)
	switch {
	case len(def.Shield.Amount) > 0 && fx.Shield == 0:
		own.at.add(Ended, "the shield was used up")
		return
	case fx.Tied && (source == nil || source.RunningSeq(fx.Key.Seq) == nil):
		own.at.add(Ended, "it went with the ability that it was tied to")
		return
	case isCrossing && fx.Stay != 0:
		own.at.add(Ended, "it went with the stay in the area that it was tied to")
		return
	case e.Dead && !def.KeepOnDeath:
		own.at.add(Ended, "it went when %s died", t.who(e.ID)).linking(t.guid(t.death.by))
		return
	case applying && in.effect.carrier == e && len(t.matching(in.effect.def.Dispels, slices.Concat(def.Tags, def.Grants))) > 0:
		own.at.add(Ended, "dispelled by %s", t.whose(in.spot)).linking(other)
	case t.meets(e, def.Removal):
		own.at.add(Ended, "removed: %s", t.removal(e, def).Text).linking(other)
	case t.w.Leaving(e.ID) && in.of == nil:
		own.at.add(Ended, "it went when %s left", t.who(e.ID))
	default:
		own.at.add(Ended, "removed by %s", t.whose(in.spot)).linking(other)
	}
	in.story.highlight("removed %s from %s", def.Name, t.who(e.ID))
	in.at.add(Ended, "removed %s from %s", t.effectName(fx), t.who(e.ID)).about(e.ID, def.Name).linking(ev.GUID)
}
