package explain

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// tracer turns what the engine reports into steps.
type tracer struct {
	book *Collector
	w    *core.World
	name func(core.EntityID) string

	spans    []*span
	triggers []cause // waiting to run, oldest first
	assigned []*node // caller values for the action in hand
	assignee core.Key
	casters  map[caster]*Thought // whose brains asked for abilities after the last tick

	// These last for a tick.
	blows    map[core.EntityID]spot // where each last lost life
	answers  map[question]answer
	rebased  map[slot]bool // base values whose current value has yet to follow
	verdicts map[core.Activation]core.Reason
	death    spot // whose consequences are under way
	loose    spot // the last event that the server sent
}

type slot struct {
	entity core.EntityID
	attr   rules.AttrID
}

// spot is a place in a story. It names its activation even where that story is not wanted.
type spot struct {
	by    core.Activation
	what  string // the ability, effect or object at work
	story *story
	at    *node
}

// span is something that the engine is in the middle of.
type span struct {
	spot
	of     any // the core's span
	effect *application
	leave  func()

	// What the checks in hand have worked out so far.
	costs, cooldowns, duration []*node
	short                      *core.Short
	roll                       core.Rolled // for an action's chance
	unpriced                   bool
	failed                     []*node // the last formula that had no value
	aim                        core.Aimed
	reach                      core.Reach
	ranged                     []*node // the formula of the range
}

// in returns the innermost span, which is an empty one outside all.
func (t *tracer) in() *span {
	if len(t.spans) == 0 {
		return &span{}
	}
	return t.spans[len(t.spans)-1]
}

func (t *tracer) Enter(w *core.World, of any) func() {
	t.w = w
	outer := t.in()
	s := &span{spot: outer.spot, of: of}
	switch of := of.(type) {
	case core.Deciding:
		t.deciding(s, &of)
	case core.Starting:
		s.spot = t.abilitySpot(of.Activation, of.Ability)
	case core.Continuing:
		t.book.resume(of.Activation)
		s.spot = t.abilitySpot(of.Activation, t.run(of.Activation).Ability)
	case core.Pulsing:
		run := t.run(of.Activation)
		s.spot = t.abilitySpot(of.Activation, run.Ability)
		s.at = s.at.repeat(Phase, "pulse %d", run.Pulses)
	case core.Paying:
		t.paying(s, outer, of.Cost)
	case core.Ending:
		story := t.book.resume(of.Activation)
		s.spot = spot{by: of.Activation, what: "Go code", story: story, at: story.top()}
	case core.Shaping:
		s.at = s.at.add(Shape, "")
	case core.Applying:
		t.applying(s, &of)
	case core.Executing:
		t.enterInstance(s, core.Instance(of))
		s.at = s.at.repeat(Phase, "execution %d", of.Effect.Executions)
		if of.Carrier.Dead {
			s.at.add(Check, "%s was dead", t.who(of.Carrier.ID))
		}
	case core.Expiring:
		t.expiring(s, core.Instance(of))
	case core.Shortening:
		t.shortening(s, of)
	case core.Acting:
		s.spot = t.objectSpot(of.Object)
	case core.Sweeping:
		s.spot = t.objectSpot(of.Object)
		s.at = s.at.repeat(Shape, "")
	case core.Hitting:
		if s.story != nil && !w.Rules.Objects[of.Object.Def].Area {
			s.story.hit = true
			delete(t.flight(s.story, of.Object).closest, of.Entity.ID)
			s.at = s.at.add(Hit, "hit %s at %s", t.who(of.Entity.ID), point(of.Object.Position)).about(of.Entity.ID, "")
		}
	}
	t.enterMoment(s)
	t.enterMatch(s)
	t.spans = append(t.spans, s)
	return func() {
		if s.leave != nil {
			s.leave()
		}
		t.spans = t.spans[:len(t.spans)-1]
	}
}

func (t *tracer) Note(w *core.World, fact any) {
	t.w = w
	s := t.in()
	if t.noteMatch(s, fact) {
		return
	}
	switch fact := fact.(type) {
	case core.Event:
		t.event(s, &fact)
	case core.Received:
		t.received(&fact.Request)
	case core.Triggered:
		t.triggered(s, fact)
	case core.Evaluated:
		t.evaluated(s, &fact)
	case core.Dismissed:
		t.dismissed(s, fact)
	case core.Absorbed:
		t.absorbed(s, fact)
	case core.Rebased:
		t.rebase(s, fact)
	case core.Inhibited:
		t.inhibited(s, core.Instance(fact))
	}
	t.noteMoment(s, fact)
	if s.story == nil {
		return // the other facts matter only to the story in hand
	}
	switch fact := fact.(type) {
	case core.Limited:
		t.limited(s, fact)
	case core.Held:
		if fact.Reason == core.NotActive {
			s.at.add(Timing, "it waits behind the press that it releases")
			break
		}
		s.at.add(Timing, "it would be refused as %s, but waits, since a request before it ran late", gas.Reason(fact.Reason).String())
	case core.Short:
		s.short = &fact
	case core.Aimed:
		s.aim = fact
	case core.Reach:
		s.reach = fact
	case core.Released:
		t.released(s, fact)
	case core.Advanced:
		t.advanced(s, fact)
	case core.Regranted:
		t.regranted(s, fact)
	case core.Rechecked:
		t.rechecked(s, fact.Reason)
	case core.Searched:
		t.searched(s, &fact)
	case core.Flew:
		t.flew(s, &fact)
	case core.Skipped:
		t.skipped(s, fact)
	case core.Capped:
		t.capped(s, fact)
	case core.Pushed:
		t.pushed(s, fact)
	case core.Rolled:
		t.rolled(s, fact)
	case core.Modifying:
		t.modifying(s, fact)
	}
}

func (t *tracer) event(s *span, ev *core.Event) {
	switch ev.Kind {
	case core.Accepted, core.Refused:
		t.verdict(s, ev)
	case core.AbilityEnded:
		t.ended(s, ev)
	case core.EffectApplied:
		t.applied(s, ev)
	case core.EffectExecuted:
		s.effect.result = ev.Value
	case core.EffectRemoved:
		t.removed(s, ev)
	case core.AttributeChanged:
		t.currentChanged(s, ev)
	case core.Signal:
		t.signalled(s, ev)
	case core.Died:
		t.died(s, ev)
	case core.Respawned:
		s.at.add(Death, "brought %s back to life", t.who(ev.Entity)).about(ev.Entity, "")
	case core.Teleported:
		if ev.Reason == core.OK {
			s.at.add(Place, "put %s at %s", t.who(ev.Entity), point(ev.Position)).about(ev.Entity, "")
		}
	case core.EntityRemoved:
		for _, fx := range t.w.Entity(ev.Entity).Effects {
			if !fx.Gone {
				t.instanceSpot(&fx).at.add(Ended, "it went when %s left", t.who(ev.Entity))
			}
		}
	case core.FormulaFailed:
		s.at.add(Refused, "a step was left out: %s", gas.Reason(ev.Reason).Error()).attach(t.takeAssigned(ev.Key)...)
	case core.Overrun:
		s.at.add(Omitted, "the engine cut this short at one of its limits: the game's files may hold a loop")
	}
	if s.story == nil {
		return // the other events matter only to the story in hand
	}
	switch ev.Kind {
	case core.AbilityActivated:
		t.activated(s, ev)
	case core.EffectRefused:
		t.effectRefused(s, ev)
	case core.EntityAdded:
		t.spawned(s, ev)
	case core.ObjectAdded:
		t.launched(s, ev)
	case core.ObjectRemoved:
		t.landed(s, ev)
	}
}

func (t *tracer) endTick() {
	clear(t.blows)
	clear(t.answers)
	clear(t.verdicts)
	clear(t.rebased)
	t.death = spot{}
	t.loose = spot{}
	t.assigned = nil
}
