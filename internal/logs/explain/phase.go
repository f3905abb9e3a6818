package explain

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// stopName says what a request to stop asks for.
func (t *tracer) stopName(r *core.Request, def *rules.Ability) string {
	switch r.StopKind {
	case core.Release:
		return "the release of " + def.Name + t.aimOf(r, def)
	case core.Turn:
		return "a new aim for " + def.Name + t.aimOf(r, def)
	case core.CallOff:
		return "an end to the hold of " + def.Name
	}
	return "a stop to " + def.Name
}

var stopVerbs = [...]string{core.PlainStop: "stopped", core.Release: "released", core.Turn: "turned", core.CallOff: "called off"}

// nothingToStop says why a stop was refused as NotActive.
func (t *tracer) nothingToStop(e *core.Entity, ability rules.AbilityID) []*node {
	name := t.w.Rules.Abilities[ability].Name
	switch i := e.RunningIndex(ability); {
	case i < 0:
		return check("%s was not running, so there was nothing to stop", name)
	case t.w.PhaseOf(&e.Running[i]).Recovers:
		return check("%s was in its recovery%s, which no client can stop", name, t.left(e.Running[i].End))
	}
	return check("%s had been released already", name)
}

func (t *tracer) released(s *span, f core.Released) {
	run := t.run(s.by)
	def := &t.w.Rules.Abilities[run.Ability]
	aim := t.aimOf(&core.Request{Target: run.Target}, def)
	held := t.w.Tick - run.Start
	if f.Request == nil {
		s.at.add(Phase, "it reached its max of %s, and released itself%s", t.ticks(held), aim).with("held", whole(held))
		return
	}
	step := s.at.add(Phase, "it was released%s", aim).linking(t.guid(f.Request.Activation))
	switch {
	case run.Phase > 0:
		step.add(Timing, "it had been at its max for %s", t.ticks(held))
	case f.Wait == 0:
		step.add(Timing, "it had been held for %s", t.ticks(held)).with("held", whole(held))
	case held+f.Wait == def.Hold.Min:
		step.add(Timing, "it had been held for %s, so it waits for its min of %s", t.ticks(held), t.ticks(def.Hold.Min))
	default:
		step.add(Timing, "its press ran late, so it waits until it has been held for %s, as its player saw it", t.ticks(held+f.Wait))
	}
}

// advanced tells of a phase that waits, other than the first.
func (t *tracer) advanced(s *span, f core.Advanced) {
	switch phase := t.w.PhaseOf(f.Run); {
	case phase.Holds:
		s.at.add(Phase, "it reached its max, and waits for its release")
	case f.Run.End != 0:
		s.at.add(Phase, "began to %s for %s", phase.Name, t.ticks(f.Run.End-f.Run.Start)).attach(s.duration...)
	case phase.Open:
		s.at.add(Phase, "began to %s", phase.Name)
	}
}

func (t *tracer) regranted(s *span, f core.Regranted) {
	name, who := t.w.Rules.Abilities[f.Ability].Name, t.who(f.Entity.ID)
	step := draft(Effect, "changed %s's %s from level %d to %d", who, name, f.From, f.To)
	switch {
	case f.From == 0 && f.To == 0:
		step.say("%s had no grant of %s, and has none", who, name)
	case f.From == f.To:
		step.say("%s keeps %s at level %d", who, name, f.To)
	case f.From == 0:
		step.say("granted %s to %s at level %d", name, who, f.To)
	case f.To == 0:
		step.say("revoked %s's %s", who, name)
	}
	if f.From != f.To {
		s.story.highlight("%s", step.Text)
	}
	s.at.attach(step.about(f.Entity.ID, name).with("level", whole(core.Tick(f.To))).over(t.takeAssigned(f.Key)...))
}

var sizeNames = [...]string{
	rules.SizeRadius: "radius", rules.SizeAngle: "angle", rules.SizeLength: "length", rules.SizeWidth: "width", rules.SizeHeight: "height",
	rules.SizeLimit: "limit", rules.SizeSpeed: "speed", rules.SizeRange: "range", rules.SizeHitRadius: "radius",
	rules.SizeLifetime: "lifetime in ticks", rules.SizeDash: "distance", rules.SizeKnockback: "distance", rules.SizeDuration: "duration in ticks",
	rules.SizeLevel: "level", rules.SizeGrant: "levels", rules.SizeCharges: "charges",
}

// sized files the formula of a size under the check, shape or action that it is for.
func (t *tracer) sized(s *span, f *core.Evaluated) {
	size := rules.Size(f.Index)
	step := t.formula(sizeNames[size], f)
	if v, complete := result(f); complete && size.Fit(v) != v {
		step.say("%s, which counts as %v", step.Text, size.Fit(v))
	}
	_, shaping := s.of.(core.Shaping)
	switch ofAction := f.Key.Action != 0 || f.Key.Target != 0; {
	case !ofAction:
		s.ranged = []*node{step}
	case shaping && f.Key.Target == 0 && size <= rules.SizeLimit, size >= rules.SizeDash && size <= rules.SizeDuration:
		s.at.attach(step)
	default:
		t.assign(f.Key, step)
	}
}
