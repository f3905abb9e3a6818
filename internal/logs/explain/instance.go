package explain

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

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
	switch {
	case len(def.Shield.Amount) > 0 && fx.Shield == 0:
		own.at.add(Ended, "the shield was used up")
		return
	case fx.Tied && (source == nil || source.RunningSeq(fx.Key.Seq) == nil):
		own.at.add(Ended, "it went with the ability that it was tied to")
		return
	case e.Dead && !def.KeepOnDeath:
		own.at.add(Ended, "it went when %s died", t.who(e.ID)).linking(t.guid(t.death.by))
		return
	case applying && in.effect.carrier == e && len(t.matching(in.effect.def.Dispels, slices.Concat(def.Tags, def.Grants))) > 0:
		own.at.add(Ended, "dispelled by %s", t.whose(in.spot)).linking(other)
	case !def.Removal.Empty() && len(t.unmet(e, def.Removal, core.Activation{})) == 0:
		own.at.add(Ended, "removed: %s", t.removal(e, def).Text).linking(other)
	case t.w.Leaving(e.ID) && in.of == nil:
		own.at.add(Ended, "it went when %s left", t.who(e.ID))
	default:
		own.at.add(Ended, "removed by %s", t.whose(in.spot)).linking(other)
	}
	in.story.highlight("removed %s from %s", def.Name, t.who(e.ID))
	in.at.add(Ended, "removed %s from %s", t.effectName(fx), t.who(e.ID)).about(e.ID, def.Name).linking(ev.GUID)
}
