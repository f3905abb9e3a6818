package explain

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// The origins and verdicts of an Explanation.
const (
	byClient  = "client"
	byServer  = "server"
	byTrigger = "trigger"
	byGrant   = "passive"

	accepted = "accepted"
	refused  = "refused"
)

func (t *tracer) abilitySpot(a core.Activation, ability rules.AbilityID) spot {
	s := t.book.open(a)
	return spot{by: a, what: t.w.Rules.Abilities[ability].Name, story: s, at: s.top()}
}

func (t *tracer) received(r *core.Request) {
	e := t.w.Entity(r.Entity)
	if e == nil {
		return
	}
	// A collector has forgotten the first of them, and its explanation must stand.
	repeated := r.Seq <= e.Private.LastSeq
	if repeated && t.book.search == nil && t.book.stories[r.Activation] == nil {
		return
	}
	s := t.book.open(r.Activation)
	if s == nil {
		return
	}
	if s.head.Origin == "" {
		asked := t.asked(s, r, byClient)
		arrival := "on time"
		if r.Early > 0 {
			arrival = t.ticks(r.Early) + " early"
		} else if r.Early < 0 {
			arrival = t.ticks(-r.Early) + " late"
		}
		asked.add(Timing, "it asked for tick %d and arrived %s", r.Tick, arrival).with("asked", whole(r.Tick)).with("early", whole(r.Early))
		// Lateness is not the only reason why it may miss the tick that it asked for.
		switch {
		case e.Private.LastStamp > max(r.Tick, t.w.Tick):
			s.root.add(Timing, "it is queued behind an earlier request for tick %d", e.Private.LastStamp)
		case r.Early > core.Tick(t.w.Rules.TickRate):
			s.root.add(Timing, "it is brought forward, since a request may be at most 1 s ahead")
		}
	}
	if repeated {
		s.root.repeat(Timing, "a request with this GUID was ignored, since the server had already seen that number or a later one")
	}
}

func (t *tracer) asked(s *story, r *core.Request, origin string) *node {
	def := &t.w.Rules.Abilities[r.Ability]
	s.head.Origin, s.head.Ability = origin, def.Name
	what := def.Name + t.aimOf(r, def)
	if r.Stop {
		what = t.stopName(r, def)
	}
	opening := map[string]string{byClient: "%s asked for %s", byServer: "the server asked, on behalf of %s, for %s", byTrigger: "a trigger of %s asked for %s"}
	asked := s.root.add(Asked, opening[origin], t.who(r.Entity), what).about(r.Entity, def.Name)
	t.credit(asked, r)
	for given := range r.Values.All {
		if name, v := t.w.Rules.CallerValues[given.Name], given.Value; origin != byTrigger || v != 0 {
			asked.add(Number, "caller.%s = %v%s", name, v, inputBounds(def, given.Name, v, origin)).with("value", v)
		}
	}
	return asked
}

func inputBounds(def *rules.Ability, index int, v core.Value, origin string) string {
	switch in := core.Find(def.Inputs, func(in *rules.Input) bool { return in.Index == index }); {
	case origin != byClient:
	case in == nil:
		return ", which is ignored: it is not among the ability's inputs"
	case v < in.Min || v > in.Max:
		return fmt.Sprintf(", which is clamped to between %v and %v", in.Min, in.Max)
	}
	return ""
}

func (t *tracer) aimOf(r *core.Request, def *rules.Ability) string {
	switch def.Target.Kind {
	case rules.TargetSelf:
		return ""
	case rules.TargetPoint:
		return " at " + point(r.Target.Vec)
	case rules.TargetDirection:
		return " in the direction " + point(r.Target.Vec)
	}
	return " at " + cmp.Or(t.targets(&r.Target), "nobody")
}

func (t *tracer) target(id core.EntityID) string {
	if id == 0 {
		return "nobody"
	}
	return t.name(id)
}

func (t *tracer) deciding(s *span, d *core.Deciding) {
	s.spot = t.abilitySpot(d.Activation, d.Ability)
	if d.From == core.FromTrigger {
		t.fire(s, &d.Request)
	}
	if s.story == nil {
		return
	}
	switch waited := t.w.Tick - core.Tick(s.story.head.Tick); {
	case s.story.head.Origin == "" && d.Requested():
		t.asked(s.story, &d.Request, byClient).add(Omitted, "it arrived before the part of the log that was read, or in a gap")
	case s.story.head.Origin == "":
		t.asked(s.story, &d.Request, byServer)
	case d.From == core.FromBuffer:
		s.at.add(Timing, "it left the input buffer after %s, and was checked again", t.ticks(waited)).with("waited", whole(waited))
	case d.Held:
		s.at.add(Timing, "it was checked again after %s", t.ticks(waited)).with("waited", whole(waited))
	case waited > 0:
		s.at.add(Timing, "it waited %s in the queue for its tick", t.ticks(waited)).with("waited", whole(waited))
	}
	s.story.head.Tick = int64(t.w.Tick)
	e := t.w.Entity(d.Entity)
	if d.Placed && d.From == core.FromQueue && !d.Claims {
		t.unheeded(s, e, d)
	}
	t.rewound(s, d)
	s.leave = func() {
		if buffered(e, d.Activation) {
			s.at.add(Timing, "it went into the input buffer").attach(t.waits(e, d.Ability, true)...)
		}
	}
}

func (t *tracer) unheeded(s *span, e *core.Entity, d *core.Deciding) {
	why := "the server had moved it since"
	if e.Dead {
		why = "it was dead"
	} else if e.Motion.End != 0 {
		why = "it was in a dash or knockback"
	}
	s.at.add(Place, "%s claimed to stand at %s, but %s, so %s counts", t.who(e.ID), point(d.Pose.Position), why, point(e.Position)).about(e.ID, "")
}

func (t *tracer) limited(s *span, l core.Limited) {
	claim := fmt.Sprintf("%s claimed to stand at %s", t.who(l.Entity.ID), point(l.Wanted))
	from := l.Entity.Position
	switch {
	case l.Reason == core.OK && l.To != l.Wanted:
		claim += fmt.Sprintf(", which the server took as %s", point(l.To))
	case l.Reason == core.OK:
		claim += ", which the server took"
	case l.Wanted.Y > l.Ceiling:
		claim += fmt.Sprintf(", but could have jumped only to a height of %v", l.Ceiling)
	case l.Wanted.Y < t.w.Terrain.Bottom()-space.Step:
		claim += fmt.Sprintf(", but the ground is at a height of %v, so %s counts", t.w.Terrain.Ground, point(l.To))
	case l.Reason == core.OutOfRange:
		claim += fmt.Sprintf(", %s from %s, but could have walked only %s, so %s counts", length(from.Dist(l.Wanted)), point(from), length(l.Allowance), point(l.To))
	default:
		claim += fmt.Sprintf(", but the way from %s passes %s, so %s counts", point(from), t.obstacle(l.Entity, l.Wanted), point(l.To))
	}
	s.at.add(Place, "%s", claim).about(l.Entity.ID, "").with("cut", l.To.Dist(l.Wanted))
}

func (t *tracer) rewound(s *span, d *core.Deciding) {
	by := t.w.Tick - d.Rewound
	if d.Rewound == 0 || by == 0 {
		return
	}
	text := fmt.Sprintf("others were rewound %s, to where they stood at tick %d", t.ticks(by), d.Rewound)
	if d.Seen < d.Rewound {
		text += fmt.Sprintf("; the client saw tick %d, but maxRewind is %s", d.Seen, t.time(t.w.Rules.MaxRewind))
	}
	if first := &t.w.Rules.Abilities[d.Ability].Phases[0]; first.Rechecks && !first.Holds {
		text += "; the end of the " + first.Name + " uses the present"
	}
	s.at.add(Timing, "%s", text).with("rewound", whole(by))
}

func (t *tracer) verdict(in *span, ev *core.Event) {
	t.verdicts[ev.Key.Activation] = ev.Reason
	s := t.book.open(ev.Key.Activation)
	if s == nil {
		return
	}
	def := &t.w.Rules.Abilities[ev.Def]
	if s.head.Origin == "" && def.StartedBy == rules.ByGrant {
		s.head.Origin = byGrant
		s.root.add(Cause, "%s has the passive %s, which starts by itself", t.who(ev.Entity), def.Name).about(ev.Entity, def.Name)
	}
	s.decide(ev, def.Name)
	step := s.root.add(Kind(s.head.Verdict), "%s", verdictOf(ev.Reason)).about(ev.Entity, def.Name)
	d, deciding := in.of.(core.Deciding)
	own := deciding && d.Activation == s.activation
	var why []*node
	switch {
	case ev.Reason == core.OK:
		if own && d.Stop {
			s.highlight("%s %s", stopVerbs[d.StopKind], def.Name)
		} else if own {
			step.attach(t.inReach(in)...)
		}
		return
	case own:
		why = t.failure(in, t.w.Entity(ev.Entity), rules.AbilityID(ev.Def), ev.Reason)
	case ev.Reason == core.Replaced && d.Stop && d.Ability == rules.AbilityID(ev.Def):
		why = []*node{draft(Check, "a request to stop called it off while it waited in the input buffer").linking(t.guid(d.Activation))}
	case ev.Reason == core.Replaced:
		why = []*node{draft(Check, "a newer request, for %s, took the one place in the input buffer", in.what).linking(t.guid(d.Activation))}
	case ev.Reason == core.Stale:
		why = check("it arrived %s late, when its moment had passed", t.time(-ev.Early))
	case ev.Reason == core.QueueFull:
		why = check("%d requests of %s were already waiting, which is the most", core.MaxQueued, t.who(ev.Entity))
	default:
		why = check("%s left, or passed to another connection, while it waited", t.who(ev.Entity))
	}
	s.refusal = joined(why)
	step.attach(why...)
}

func (s *story) decide(ev *core.Event, ability string) {
	s.head.Ability = ability
	s.head.Tick = int64(ev.Tick)
	s.head.Verdict, s.head.Reason, _ = strings.Cut(verdictOf(ev.Reason), ": ")
}

func verdictOf(reason core.Reason) string {
	if reason == core.OK {
		return accepted
	}
	return refused + ": " + gas.Reason(reason).String()
}
