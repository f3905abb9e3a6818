package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// castScope is the setting for an ability of e's, aimed as r says.
func (w *World) castScope(e *Entity, r *Request, level int) scope {
	def := &w.Rules.Abilities[r.Ability]
	s := scope{key: Key{Activation: r.Activation}, source: e, team: e.Team, level: level, values: r.Values, target: r.Target}
	if r.Requested() {
		// A client supplies only the declared inputs, within their bounds. Those that anyone omits count as 0.
		s.values = Values{}
	}
	for _, in := range def.Inputs {
		if _, set := s.values.Get(in.Index); !set {
			given, _ := r.Values.Get(in.Index)
			s.values.Put(CallerValue{Name: in.Index, Value: min(max(given.Value, in.Min), in.Max)})
		}
	}
	if def.Holds() {
		w.setHeld(&s.values, 0)
	}
	s.seen = w.rewound(r)
	s.standAt(e)
	s.aim, s.party = s.origin, r.other
	switch def.Target.Kind {
	case rules.TargetSelf:
		s.target = At(e.ID)
		if def.StartedBy != rules.ByTrigger {
			s.party = e.ID
		}
	case rules.TargetEntity, rules.TargetEntities:
		s.target.Vec, s.party = Vec{}, r.Target.Entities[0]
		if first := w.firstTarget(&s); first != nil {
			s.aimAt(w.positionSeen(&s, first), w.Scenery)
		}
	case rules.TargetPoint:
		s.target = Target{Vec: r.Target.Vec}
		s.aimAt(w.Scenery.Aim(s.origin, r.Target.Vec.Clamp()), w.Scenery)
	case rules.TargetDirection:
		s.target = Target{Vec: r.Target.Vec}
		s.dir = r.Target.Vec.Clamp().Unit()
		s.aim = w.Scenery.Ahead(s.origin, s.dir, def.Target.Range)
	}
	return s
}

// rewound returns the tick that r's targets are taken back to, or 0.
func (w *World) rewound(r *Request) Tick {
	if !r.Placed || w.mode != Authority {
		return 0
	}
	return min(max(r.Seen, w.Tick-w.Rules.MaxRewind, 1), w.Tick)
}

// standAt makes e's place the origin, and its facing the direction.
func (s *scope) standAt(e *Entity) { s.origin, s.dir = e.Position, e.Facing }

// retarget makes e the target, and its place the aim, without turning.
func (s *scope) retarget(e *Entity) {
	s.strike(e)
	s.target = At(e.ID)
	s.aim, s.aimed = e.Position, true
}

func (s *scope) aimAt(point Vec, t *rules.Terrain) {
	s.aim, s.aimed = point, true
	if point != s.origin {
		s.dir = t.Heading(s.origin, point)
	}
}

func (w *World) firstTarget(s *scope) *Entity {
	if s.target.Count == 0 {
		return nil
	}
	return w.byID[s.target.Entities[0]]
}

func (w *World) runningScope(e *Entity, run *Running) scope { return w.placedScope(e, run, nil) }

// placedScope also rewinds the targets to where the maker of a request saw them. That request is optional.
func (w *World) placedScope(e *Entity, run *Running, by *Request) scope {
	r := Request{Activation: Activation{e.ID, run.Seq}, Ability: run.Ability, Target: run.Target, Values: run.Values}
	if by != nil {
		r.Placed, r.Seen = by.Placed, by.Seen
	}
	s := w.castScope(e, &r, run.Level)
	if held, set := run.Values.Get(w.Rules.Held); set && w.Rules.Abilities[run.Ability].Holds() {
		s.values.Put(held)
	}
	return s
}

func AbilityEvent(kind EventKind, e *Entity, run *Running) Event {
	return Event{
		Kind: kind, Entity: e.ID, Other: run.Target.Entities[0], Def: int32(run.Ability),
		Key: Key{Activation: Activation{e.ID, run.Seq}}, Position: run.Target.Vec,
	}
}

// start runs an ability that has passed its checks.
func (w *World) start(e *Entity, r *Request) {
	defer enterSpan(w, Starting{*r})()
	def := &w.Rules.Abilities[r.Ability]
	s := w.castScope(e, r, w.levelFor(e, r))
	run := Running{Ability: r.Ability, Seq: r.Seq, Level: s.level, Start: w.Tick, Target: s.target, Values: s.values}
	reason := w.timePhase(&s, &run)
	if reason == unsure || w.mode == Predict && def.Unpredicted {
		w.doubter(e, firm).cast(r.Ability, s.target)
		return
	}
	// The price is fixed first: what is cancelled below may have lowered it.
	cost, _ := w.price(&s, def.Cost)
	w.cancel(e, func(other *rules.Ability) bool { return w.Rules.AnyIs(other.Tags, def.Cancels) })

	w.haltFor(e, def)

	index := len(e.Running)
	e.Running = append(e.Running, run)
	w.mark(e)
	w.trackAim(e, &run)
	w.Emit(AbilityEvent(AbilityActivated, e, &run))
	w.count(e, 1, def.Owned...)
	w.settle()
	w.beginPhase(&s, index, &cost)
}

func (w *World) commit(s *scope, ability rules.AbilityID, cost *bill) {
	def := &w.Rules.Abilities[ability]
	w.startCooldowns(s, ability)
	w.pay(s.source, def.Cost, cost)
	w.settle()
	w.runActions(s, def.OnCommit)
	w.callCustom(s, def, w.custom(def).Commit)
}

// runAbility runs a due pulse, and then the end of a phase whose time is up.
func (w *World) runAbility(e *Entity, index int) {
	run := &e.Running[index]
	if run.Gone || e.book.dismissed {
		return
	}
	def := &w.Rules.Abilities[run.Ability]
	w.begin(Mix(causeAbility, uint64(e.ID), run.Seq, uint64(run.Phase)<<32+uint64(w.Tick-run.Start)), Activation{e.ID, run.Seq})
	if w.reached(run.End) {
		w.assure()
	}
	defer enterSpan(w, Continuing{w.op.actor})()
	if w.reached(run.Next) {
		age := w.Tick - run.Start
		run.Next = run.Start + def.Period.NextAge(age)
		for range def.Period.BeatsAt(age) {
			w.pulse(e, index)
		}
	}
	if !run.Gone && w.reached(run.End) {
		w.completePhase(e, index)
	}
	w.finish()
}

// cancel ends those of e's running abilities that match, unless they are persistent.
func (w *World) cancel(e *Entity, matches func(*rules.Ability) bool) {
	for i := range e.Running {
		if def := &w.Rules.Abilities[e.Running[i].Ability]; !def.Persistent && matches(def) {
			w.end(e, i, Cancelled)
		}
	}
}

func (w *World) pulse(e *Entity, index int) {
	run := &e.Running[index]
	def := &w.Rules.Abilities[run.Ability]
	if run.Gone || w.idles(e) || w.exhausted(e) {
		return
	}
	run.Pulses++
	defer enterSpan(w, Pulsing{Activation{e.ID, run.Seq}})()
	s := w.runningScope(e, run)
	s.key.Occurrence = run.Pulses
	cost, reason := w.price(&s, def.PulseCost)
	if reason == OK {
		reason = w.checkTarget(&s, &def.Target)
	}
	reason = w.weighRun(&s, run.Ability, def.PulseCost, Cost, reason)
	note(w, Rechecked{reason})
	switch {
	case e.Dead && !def.WhileDead:
	case reason == unsure:
		w.doubter(e, firm).pulse(def, s.target)
		if !def.Persistent {
			w.doubter(e, firm).ending(run)
		}
	case reason == OK:
		w.pay(e, def.PulseCost, &cost)
		w.settle()
		w.runActions(&s, def.OnPulse)
		w.callCustom(&s, def, w.custom(def).Pulse)
	case !def.Persistent:
		w.end(e, index, reason)
	}
}

// end stops a running ability and takes back its tags and tied effects.
func (w *World) end(e *Entity, index int, reason Reason) {
	run := &e.Running[index]
	if run.Gone {
		return
	}
	def := &w.Rules.Abilities[run.Ability]
	run.Gone = true
	w.mark(e)
	ev := AbilityEvent(AbilityEnded, e, run)
	ev.Reason = reason
	w.Emit(ev)
	w.count(e, -1, def.Owned...)
	if def.Lasting {
		w.untie(e, run.Seq, func(*Effect) bool { return true })
	}
	if def.Scripted {
		w.doubter(e, faint).script(run.Target)
	}
	if def.Custom != rules.None {
		w.later(deferred{kind: deferCustomEnd, entity: e, index: index, reason: reason})
	}
}

// RunningSeq returns the running ability with that number, or nil.
func (e *Entity) RunningSeq(seq uint64) *Running {
	return Find(e.Running, func(run *Running) bool { return !run.Gone && run.Seq == seq })
}
