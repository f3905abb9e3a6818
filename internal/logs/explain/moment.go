package explain

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// enterMoment opens the spans of motions and of an area's edge.
func (t *tracer) enterMoment(s *span) {
	switch of := s.of.(type) {
	case core.Coursing:
		if key := of.Mover.Course[0].Key; key.Activation != s.by {
			story := t.book.resume(key.Activation)
			s.spot = spot{by: key.Activation, what: "a dash or knockback", story: story, at: story.top()}
		}
		s.story.follow(of.Mover.ID)
	case core.Touching:
		t.touching(s, of)
	case core.Landing:
		if s.story == nil || len(of.Actions) == 0 {
			return
		}
		s.at = s.at.add(Place, "the motion of %s ended at %s", t.who(of.Mover.ID), point(of.Mover.Position)).about(of.Mover.ID, "")
		if of.Blocked && s.at.live() {
			s.at.say("%s, at a wall", s.at.Text)
		}
	case core.Crossing:
		t.crossing(s, of)
	}
}

// follow keeps a story open while the entity's motion has actions of the story's to come.
func (s *story) follow(mover core.EntityID) {
	if s != nil && !slices.Contains(s.movers, mover) {
		s.movers = append(s.movers, mover)
	}
}

func (t *tracer) touching(s *span, c core.Touching) {
	if s.story == nil {
		return
	}
	s.story.hit = true
	text := t.who(c.Mover.ID) + " made contact with " + t.who(c.Entity.ID)
	if c.Stops {
		text += ", and stopped at " + point(c.Mover.Position)
	}
	s.at = s.at.add(Hit, "%s", text).about(c.Entity.ID, "")
}

func (t *tracer) crossing(s *span, c core.Crossing) {
	s.spot = t.objectSpot(c.Object)
	if s.story == nil {
		return
	}
	id, name := c.Visitor.Entity, t.w.Rules.Objects[c.Object.Def].Name
	switch e := t.w.Entity(id); {
	case c.Entered:
		s.story.hit = true
		s.at = s.at.add(Hit, "%s entered %s at %s", t.who(id), name, point(e.Position))
	case e == nil:
		s.at = s.at.add(Place, "%s left %s, and the world", t.who(id), name)
	case c.Object.Gone:
		s.at = s.at.add(Place, "%s left %s, which had ended", t.who(id), name)
	case e.Dead:
		s.at = s.at.add(Place, "%s left %s by dying", t.who(id), name)
	default:
		s.at = s.at.add(Place, "%s left %s at %s", t.who(id), name, point(e.Position))
	}
	s.at.about(id, name)
}

// noteMoment takes the facts of chains, places and objects that end early.
func (t *tracer) noteMoment(s *span, fact any) {
	switch fact := fact.(type) {
	case core.Pushed:
		s.story.follow(fact.Entity.ID)
	case core.CutShort:
		t.cutShort(s, fact)
	case core.Hopped:
		if fact.To == nil {
			s.at.add(Miss, "no hop %d: nobody new that it could take was in sight within %v of %s", fact.Hop, fact.Range, t.who(fact.From.ID))
		} else {
			s.at.add(Hit, "hop %d went from %s to %s, the nearest new one within %v", fact.Hop, t.who(fact.From.ID), t.who(fact.To.ID), fact.Range).about(fact.To.ID, "")
		}
	case core.Recalled:
		e, name := fact.Entity, t.w.Rules.Places[fact.Name]
		if fact.Unknown {
			s.at.add(Miss, "%s remembers no place %s to return to", t.who(e.ID), name).about(e.ID, "")
		} else {
			s.at.add(Place, "%s remembered %s as %s", t.who(e.ID), point(e.Position), name).about(e.ID, "")
		}
	}
}

// cutShort tells the story of what did it, and leaves the cause for the object's own.
func (t *tracer) cutShort(s *span, d core.CutShort) {
	o := d.Object
	verb := [...]string{rules.Remove: "removed", rules.Detonate: "detonated", rules.Reflect: "reflected"}[d.Fate]
	cause := "it was " + verb + " by " + t.who(d.By)
	switch {
	case d.Hops:
		cause = "it went on to its next target"
	case d.Untied:
		cause = "it was tied to its ability, which had ended or whose owner had died"
	case d.Orphaned:
		cause = "its source had left, and it has no end of its own"
	case d.Guard != "":
		cause = "it was " + verb + " by the " + d.Guard + " of " + t.who(d.By)
	default:
		name := t.w.Rules.Objects[o.Def].Name
		s.story.highlight("%s %s", verb, name)
		s.at.add(Object, "%s the %s of %s at %s", verb, name, t.who(o.Key.Entity), point(o.Position)).about(0, name).linking(t.guid(o.Key.Activation))
	}
	if story := t.book.resume(o.Key.Activation); story != nil {
		t.flight(story, o).cause = cause
	}
}
