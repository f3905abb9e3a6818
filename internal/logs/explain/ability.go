package explain

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// run returns the running ability of an activation.
func (t *tracer) run(a core.Activation) *core.Running { return t.w.Entity(a.Entity).RunningSeq(a.Seq) }

func (t *tracer) activated(s *span, ev *core.Event) {
	run := t.run(ev.Key.Activation)
	def := &t.w.Rules.Abilities[run.Ability]
	var text string
	switch phase := t.w.PhaseOf(run); {
	case phase.Name != "":
		text = "began to " + phase.Name
	case phase.Releasable:
		text = "switched on"
	default:
		return
	}
	if def.Holds() {
		text += " for up to " + t.ticks(run.End-run.Start)
	} else if run.End != 0 {
		text += " for " + t.ticks(run.End-run.Start)
	}
	if len(def.Owned) > 0 {
		text += ", with the tags " + t.tags(def.Owned)
	}
	s.at.add(Phase, "%s", text).attach(s.duration...)
}

func (t *tracer) rechecked(s *span, reason core.Reason) {
	e, run := t.w.Entity(s.by.Entity), t.run(s.by)
	_, pulsing := s.of.(core.Pulsing)
	phase := t.w.PhaseOf(run)
	if reason == core.OK {
		if phase.Holds {
			s.at.add(Phase, "the checks passed again, now with its aim").attach(t.inReach(s)...)
		} else if phase.Rechecks {
			s.at.add(Phase, "the %s time was up, and the checks passed again", phase.Name).attach(t.inReach(s)...)
		} else if !pulsing {
			s.at.add(Phase, "the %s ran its full length", phase.Name)
		}
		return
	}
	what := "the " + phase.Name + " ran its full length, but its target no longer fitted"
	if phase.Holds {
		what = "it failed at its release"
	} else if phase.Rechecks {
		what = "the " + phase.Name + " failed at its end"
	} else if pulsing {
		what = "a pulse failed"
	}
	why := t.failure(s, e, run.Ability, reason)
	s.story.highlight("%s: %s", what, joined(why))
	s.at.add(Refused, "%s: %s", what, gas.Reason(reason).String()).attach(why...)
}

// paying tells the cooldowns that a commit has just started, and then the cost.
func (t *tracer) paying(s, outer *span, cost []rules.Cost) {
	if s.story == nil {
		return
	}
	if _, pulsing := outer.of.(core.Pulsing); !pulsing {
		t.cooling(outer)
	}
	if len(cost) > 0 {
		s.at = s.at.add(Cost, "paid its cost")
		s.at.attach(slices.DeleteFunc(outer.costs, func(cost *node) bool { return cost.constant })...)
	}
}

func (t *tracer) cooling(s *span) {
	e, run := t.w.Entity(s.by.Entity), t.run(s.by)
	if run == nil { // its own tags have interrupted it, but it commits all the same
		return
	}
	def := &t.w.Rules.Abilities[run.Ability]
	for i, formula := range s.cooldowns {
		var step *node
		if i == len(def.Cooldowns) {
			c, stock := e.ChargesOf(run.Ability), t.w.StockOf(e, run.Ability)
			step = s.at.add(Cooldown, "spent a charge, leaving %d of %d; the next returns at tick %d", c.Available(stock), stock, c.Next).about(e.ID, def.Name)
		} else if name, cd := t.tag(def.Cooldowns[i].Tag), e.CooldownOf(def.Cooldowns[i].Tag); formula.Numbers["value"] > 0 {
			step = s.at.add(Cooldown, "started %s for %s, until tick %d", name, t.ticks(cd.Length), cd.End).about(e.ID, name).with("end", whole(cd.End))
		} else {
			step = s.at.add(Cooldown, "did not start %s", name).about(e.ID, name)
		}
		if !formula.constant {
			step.attach(formula)
		}
	}
}

func (t *tracer) ended(in *span, ev *core.Event) {
	def := &t.w.Rules.Abilities[ev.Def]
	if !def.Lasting {
		return
	}
	s, e := t.book.resume(ev.Key.Activation), t.w.Entity(ev.Entity)
	if in.by != ev.Key.Activation && in.story != nil {
		in.at.add(Ended, "ended %s's %s", t.who(e.ID), def.Name).about(e.ID, def.Name).linking(ev.GUID)
	}
	if s == nil {
		return
	}
	s.head.Ability = def.Name
	_, starting := in.of.(core.Starting)
	_, changesTeams := in.of.(core.ChangingTeam)
	_, walks := in.of.(core.Walking)
	d, deciding := in.of.(core.Deciding)
	tags := t.owned(e, def.InterruptedBy, core.Activation{})
	step := draft(Ended, "ended")
	switch {
	case deciding && d.Stop && d.Entity == e.ID && d.Ability == rules.AbilityID(ev.Def):
		step.say("stopped by a request").linking(t.guid(in.by))
	case ev.Reason == core.OK && !def.HoldsEffects(): // it ended with its commit
		return
	case ev.Reason == core.OK:
	case ev.Reason == core.NotGranted:
		step.say("ended: %s lost the ability, or has it at another level", t.who(e.ID))
	case ev.Reason == core.BadTarget && changesTeams:
		step.say("ended: a change of team put its target on the wrong side")
	case ev.Reason == core.BadTarget && in.by != ev.Key.Activation:
		step.say("ended: its target died or left")
	case ev.Reason != core.Cancelled:
		step.say("ended: %s", gas.Reason(ev.Reason).String())
	case walks && def.CancelOnMove:
		step.say("cancelled: %s moved, %s", t.who(e.ID), heading(e))
	case e.Dead && !def.WhileDead:
		step.say("cancelled: %s died", t.who(e.ID)).linking(t.guid(t.death.by))
	case len(tags) > 0:
		step.say("interrupted: %s", joined(tags)).linking(tags[0].GUID)
	case starting && in.by != ev.Key.Activation:
		step.say("cancelled by %s", in.what).linking(t.guid(in.by))
	case t.w.Leaving(e.ID):
		step.say("cancelled: %s left", t.who(e.ID))
	default:
		step.say("cancelled")
	}
	if ev.Reason == core.Cancelled {
		s.highlight("%s", step.Text)
	}
	step.Tick = int64(ev.Tick)
	s.root.adopt(step)
}

func heading(e *core.Entity) string {
	if path := e.Walk.Path; len(path) > 0 {
		return "on the way to " + point(path[len(path)-1].At)
	}
	return "steering along " + point(e.Walk.Direction.Share())
}

// shortening tells what an effect does to running cooldowns.
func (t *tracer) shortening(s *span, of core.Shortening) {
	e := of.Entity
	s.at = s.at.add(Cooldown, "shortens %s's %s", t.who(e.ID), t.tag(of.Tag)).about(e.ID, t.tag(of.Tag))
	if s.at == nil {
		return
	}
	cooldowns := slices.Clone(e.Cooldowns)
	charges := slices.Clone(e.Charges)
	s.leave = func() {
		changed := false
		for _, old := range cooldowns {
			if cd := e.CooldownOf(old.Tag); cd != old.Cooldown {
				changed = true
				s.at.add(Cooldown, "%s: %s -> %s left", t.tag(old.Tag), t.time(old.Remaining(t.w.Tick)), t.time(cd.Remaining(t.w.Tick)))
			}
		}
		for _, old := range charges {
			if c, def := e.ChargesOf(old.Ability), &t.w.Rules.Abilities[old.Ability]; c != old.Charges {
				changed = true
				stock := t.w.StockOf(e, old.Ability)
				s.at.add(Cooldown, "%s: charges %d -> %d, the next in %s -> %s", def.Name,
					old.Available(stock), c.Available(stock), t.time(old.Next-t.w.Tick), t.time(max(c.Next-t.w.Tick, 0)))
			}
		}
		if !changed {
			s.at.add(Cooldown, "none changed")
		}
	}
}

// cause is what set off a trigger that has yet to run.
type cause struct {
	spot
	text string
}

func (t *tracer) signalled(in *span, ev *core.Event) {
	tag, at := t.tag(rules.TagID(ev.Def)), in.at
	if in.of == nil {
		s := t.book.open(ev.Key.Activation)
		at = s.top()
		if s != nil && s.head.Origin == "" {
			s.head.Origin = byServer
			s.highlight("sent %s to %s", tag, t.who(ev.Entity))
		}
		t.loose = spot{by: ev.Key.Activation, what: tag, story: s, at: at}
	}
	at.add(Event, "sent %s to %s, with a magnitude of %v", tag, t.who(ev.Entity), ev.Value).
		about(ev.Entity, tag).with("value", ev.Value).attach(t.takeAssigned(ev.Key)...)
}

func (t *tracer) died(in *span, ev *core.Event) {
	blow, ok := t.blows[ev.Entity]
	if !ok || blow.by != ev.Key.Activation {
		blow = in.spot
	}
	blow.story.highlight("killed %s", t.who(ev.Entity))
	credit := ""
	if ev.Other != ev.Key.Entity {
		credit = ", and the kill is " + t.who(ev.Other) + "'s"
	}
	blow.at = blow.at.add(Death, "%s died%s", t.who(ev.Entity), credit).about(ev.Entity, "")
	t.death = blow
}

var triggerVerbs = map[rules.TriggerKind]string{rules.OnSignal: " got the event ", rules.OnTagGained: " gained ", rules.OnTagLost: " lost "}

func (t *tracer) triggered(in *span, f core.Triggered) {
	on := t.w.Rules.Abilities[f.Ability].Trigger
	c := cause{spot: in.spot}
	if on.On == rules.OnCondition {
		c.text = t.who(f.Entity.ID) + " came to meet " + t.spell(on.When, nil)
		t.triggers = append(t.triggers, c)
		return
	}
	// The engine queues triggers right after the event that they answer.
	last := &t.w.Events[len(t.w.Events)-1]
	switch {
	case last.Kind == core.Signal && in.of == nil:
		c.spot = t.loose
	case last.Kind == core.TagGained && t.w.Rules.Is(rules.TagDead, rules.TagID(last.Def)) && t.w.Entity(last.Entity).Dead:
		c.spot = t.death
	}
	c.text = t.who(f.Entity.ID) + triggerVerbs[on.On] + t.tag(on.Tag)
	t.triggers = append(t.triggers, c)
}

// fire links a triggered ability and its cause, both ways.
func (t *tracer) fire(s *span, r *core.Request) {
	c := t.triggers[0]
	t.triggers = t.triggers[1:]
	c.at.add(Trigger, "set off %s, as %s", t.whose(s.spot), c.text).about(r.Entity, s.what).linking(t.guid(r.Activation))
	if s.story == nil {
		return
	}
	if c.what != "" {
		c.text += ", through " + t.whose(c.spot)
	}
	s.at.add(Cause, "%s", c.text).linking(t.guid(c.by))
	t.asked(s.story, r, byTrigger)
}
