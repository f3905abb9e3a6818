package explain

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// flight is a projectile or area that a story made.
type flight struct {
	*node
	closest map[core.EntityID]miss
	cause   string // of an early end
	wall    string // that stopped it
}

func (t *tracer) flight(s *story, o *core.Object) *flight {
	if s.objects[o.ID] == nil {
		name := t.w.Rules.Objects[o.Def].Name
		s.objects[o.ID] = &flight{node: s.root.add(Object, "its %s was at %s", name, point(o.Position)).about(0, name), closest: map[core.EntityID]miss{}}
	}
	return s.objects[o.ID]
}

func (t *tracer) objectSpot(o *core.Object) spot {
	s := spot{by: o.Key.Activation, what: t.w.Rules.Objects[o.Def].Name, story: t.book.resume(o.Key.Activation)}
	if s.story != nil {
		s.at = t.flight(s.story, o).node
	}
	return s
}

func (t *tracer) object(id uint32) *core.Object {
	i, _ := t.w.ObjectIndex(id)
	return t.w.Objects[i]
}

func (t *tracer) launched(s *span, ev *core.Event) {
	o := t.object(ev.Object)
	def := &t.w.Rules.Objects[o.Def]
	extent := t.w.Extent(o)
	text := fmt.Sprintf("launched %s from %s along %s, with a radius of %v and a speed of %v", def.Name, point(o.Position), point(o.Facing), extent.Radius, extent.Speed)
	switch {
	case t.w.Extent(o).Lifetime == rules.Endless && def.Area:
		text = fmt.Sprintf("placed %s at %s until it is removed", def.Name, point(o.Position))
	case def.Area:
		text = fmt.Sprintf("placed %s at %s for %s", def.Name, point(o.Position), t.time(extent.Lifetime))
	case o.Homes(def):
		text += ", homing on " + t.who(o.Key.Target)
	}
	step := s.at.add(Object, "%s", text).about(0, def.Name)
	step.attach(t.takeAssigned(o.Key)...)
	for i, attr := range def.Captures {
		captured := draft(Number, "")
		if source := t.w.Entity(o.Key.Entity); source != nil && !o.Borrowed && source.Attrs[attr].Current == o.Captured[i] {
			captured = t.attribute(source, attr)
		}
		step.attach(captured.say("captured source.%s = %v%s", t.attr(attr), o.Captured[i], captured.Text).with("value", o.Captured[i]))
	}
	s.story.objects[o.ID] = &flight{node: step, closest: map[core.EntityID]miss{}}
}

// flew notes how close a projectile has come to each body that it has not hit.
func (t *tracer) flew(s *span, f *core.Flew) {
	o := f.Object
	fl := t.flight(s.story, o)
	if f.Stopped {
		fl.wall = t.wall(f.From, f.To.Add(o.Facing.WithLen(attributes.One)), o.Key.Entity)
	}
	for _, e := range t.w.Around(nil, f.From, t.w.Span(f.Leg).Add(t.w.Extent(o).Radius).Add(nearMiss)) {
		isOpenDoor := t.w.Fixed(e) && t.w.BarrierOf(e) == nil
		if isOpenDoor || e.ID == o.Key.Entity || slices.Contains(o.Hits, e.ID) || slices.Contains(f.Found, e.ID) {
			continue
		}
		most := nearMiss
		if best, ok := fl.closest[e.ID]; ok {
			most = best.gap - 1
		}
		if m, ok := t.passed(f, e, most); ok {
			fl.closest[e.ID] = m
		}
	}
}

// passed describes a miss in this tick's flight, if it was by no more than most.
func (t *tracer) passed(f *core.Flew, e *core.Entity, most core.Value) (m miss, worthTelling bool) {
	o, def := f.Object, &t.w.Rules.Objects[f.Object.Def]
	sweep := func(extra core.Value) (core.Value, core.Vec, bool) {
		return f.Meets(t.w.PositionBefore(e), e.Position, t.w.Extent(o).Radius.Add(t.w.Radius(e)).Add(extra))
	}
	by, near := gap(max(most, 0), func(extra core.Value) bool { _, _, hit := sweep(extra); return hit })
	if !near || most < 0 {
		return m, false
	}
	unfit := t.unfit(o.Key.Entity, o.Team, e, &def.Filter, true)
	if unfit == "" && o.Homes(def) && e.ID != o.Key.Target {
		unfit = "is not the one that it homes on"
	}
	if unfit == "" && o.TargetLost {
		unfit = "had died or vanished since the launch"
	}
	distance, body, _ := sweep(by)
	from := t.w.Scenery.Impact(f.At(distance))
	hidden := !def.ThroughWalls && !t.w.TerrainBetween(t.w.Entity(o.Key.Entity), nil, e).Sees(from, body)
	m = miss{entity: e.ID, gap: by, fit: unfit == "", tick: t.w.Tick}
	switch {
	case unfit != "":
		m.text = "was in its path, but " + unfit
		return m, by == 0
	case by > 0:
		m.text = fmt.Sprintf("was missed by %s at the closest, standing at %s", length(by), point(body))
		if hidden {
			m.text += " behind " + t.wall(from, body, o.Key.Entity, e.ID)
		}
	case hidden:
		m.text = "was within its radius, but behind " + t.wall(from, body, o.Key.Entity, e.ID)
	default:
		m.text = fmt.Sprintf("was in its path, but it stops after %s", count(def.MaxHits, "hit"))
	}
	return m, true
}

func (t *tracer) landed(s *span, ev *core.Event) {
	o := t.object(ev.Object)
	def, fl := &t.w.Rules.Objects[o.Def], t.flight(s.story, o)
	if !def.Area {
		t.tellMisses(s.spot, slices.Collect(maps.Values(fl.closest)), len(o.Hits) == 0)
	}
	s.at = s.at.add(Ended, "%s ended at %s: %s", def.Name, point(o.Position), spent(o, def, fl, ev.Reason))
}

func spent(o *core.Object, def *rules.Object, fl *flight, reason core.Reason) string {
	switch {
	case fl.cause != "":
		return fl.cause
	case def.Area && def.MaxHits > 0 && reason == core.OK && o.UsedUp(def):
		return "it had had its last entry"
	case reason == core.Cancelled:
		return "the server cleared it away, as at a change of scene"
	case def.Area:
		return "its time ran out"
	case len(o.Hits) >= def.MaxHits, o.Homes(def) && len(o.Hits) > 0:
		return "it had made its last hit"
	case fl.wall != "":
		return "it struck " + fl.wall
	case o.TargetLost:
		return "its target had died or vanished, and its time or range ran out"
	}
	return "its time or range ran out"
}
