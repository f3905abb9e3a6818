package explain

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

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
	blow.at = blow.at.add(Death, "%s died", t.who(ev.Entity)).about(ev.Entity, "")
	t.death = blow
}

var triggerVerbs = map[rules.TriggerKind]string{rules.OnSignal: " got the event ", rules.OnTagGained: " gained ", rules.OnTagLost: " lost "}

func (t *tracer) triggered(in *span, f core.Triggered) {
	on := t.w.Rules.Abilities[f.Ability].Trigger
	c := cause{spot: in.spot}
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
