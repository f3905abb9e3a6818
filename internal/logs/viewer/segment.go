package viewer

import (
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// builder gathers consecutive ticks into segments.
type builder struct {
	segment  *Segment // nil between segments
	tracks   map[core.EntityID]*track
	objects  map[uint32]*Object   // of this segment
	standing map[Barrier]*Barrier // the latest of each entity or object in this segment, by its id alone
	scenes   rules.SceneSet       // of the last tick

	matchStamp uint64
}

// add takes the state of a world that has just run a tick.
func (b *builder) add(w *core.World) {
	tick := int64(w.Tick)
	if b.segment == nil {
		b.segment = &Segment{Extent: Extent{From: tick}}
		b.standing = map[Barrier]*Barrier{}
	}
	b.segment.To = tick + 1
	if len(b.segment.Loads) == 0 || !w.Scenes.Equal(b.scenes) {
		b.scenes = w.Scenes
		b.segment.Loads = append(b.segment.Loads, Load{Tick: tick, Scenes: w.Scenes.IDs()})
	}
	b.addMatch(w)
	for _, e := range w.Entities {
		t := b.tracks[e.ID]
		if t == nil {
			t = &track{since: tick}
			b.tracks[e.ID] = t
		}
		t.observe(w, e, b.segment.From)
	}
	for _, o := range w.Objects {
		b.fly(w, o)
	}
	for i := range w.Standing {
		b.stand(tick, &w.Standing[i].Stand)
	}
}

func (b *builder) stand(tick int64, s *core.Stand) {
	whose := Barrier{Entity: uint32(s.Entity), Object: s.Object}
	barrier := b.standing[whose]
	if barrier == nil || barrier.To != tick {
		barrier = &Barrier{Entity: whose.Entity, Object: whose.Object, From: tick}
		b.standing[whose] = barrier
		b.segment.Barriers = append(b.segment.Barriers, barrier)
	}
	barrier.To = tick + 1
}

func (b *builder) fly(w *core.World, o *core.Object) {
	tick, f := int64(w.Tick), b.objects[o.ID]
	if f == nil {
		f = &Object{
			ID: o.ID, Def: int(o.Def), Source: uint32(o.Key.Entity), Team: int(o.Team), GUID: guidText(w.GUID(o.Key.Activation)), From: tick,
		}
		if len(o.Sizes) > 0 {
			f.Shape = new(shapeOf(&w.Rules.Objects[o.Def], w.Extent(o)))
		}
		b.objects[o.ID] = f
		b.segment.Objects = append(b.segment.Objects, f)
	}
	f.To = tick + 1
	f.follow(&f.Path, tick, o.Pose)
}

// addVerdicts takes the verdicts of the tick last added.
func (b *builder) addVerdicts(r *rules.Rules, verdicts []core.Event) {
	s := b.segment
	for i := range verdicts {
		ev := &verdicts[i]
		startsItself := r.Abilities[ev.Def].StartedBy != rules.ByRequest
		cast := Cast{
			Tick: s.To - 1, Entity: uint32(ev.Entity), Ability: int(ev.Def), GUID: guidText(ev.GUID),
			Auto: !ev.Key.Requested() && startsItself || r.Abilities[ev.Def].Name == rules.MatchRuling,
		}
		if ev.Kind == core.Refused {
			cast.Refused = gas.Reason(ev.Reason).String()
		}
		switch {
		case cast.Auto:
		case cast.Refused != "":
			s.Refused++
		default:
			s.Accepted++
		}
		s.Casts = append(s.Casts, cast)
	}
}

// addEvents takes the events of the tick last added, after its verdicts.
func (b *builder) addEvents(w *core.World) {
	for i := range w.Events {
		ev := &w.Events[i]
		switch ev.Kind {
		case core.Accepted:
			b.castOf(ev).Stop = ev.Name(w.Rules) != rules.MatchRuling // unless a start follows
		case core.AbilityActivated:
			cast := b.castOf(ev)
			cast.Stop, cast.Target = false, uint32(ev.Other)
		case core.EffectApplied, core.EffectExecuted:
			instant := ev.Kind == core.EffectExecuted || w.Rules.Effects[ev.Def].Lifetime == rules.Instant
			if instant && ev.Measured && ev.Attr == w.Rules.Life && ev.Value != 0 {
				b.mark(ev, Mark{Value: ev.Value.Float64(), Critical: ev.Critical})
			}
		case core.EffectRefused:
			b.mark(ev, Mark{Text: gas.Reason(ev.Reason).String()})
		case core.Died:
			b.segment.Deaths++
		}
	}
}

// castOf returns this tick's cast of an event's activation. Another engine revision may make one up, which is dropped.
func (b *builder) castOf(ev *core.Event) *Cast {
	s, guid := b.segment, guidText(ev.GUID)
	for i := len(s.Casts) - 1; i >= 0 && s.Casts[i].Tick == s.To-1; i-- {
		if s.Casts[i].GUID == guid {
			return &s.Casts[i]
		}
	}
	return new(Cast)
}

func (b *builder) mark(ev *core.Event, m Mark) {
	m.Tick = b.segment.To - 1
	m.Entity, m.Other = uint32(ev.Entity), uint32(ev.Other)
	b.segment.Marks = append(b.segment.Marks, m)
}

// cut ends the segment, whose entities have yet to be named.
func (b *builder) cut() *Segment {
	s := b.segment
	for _, id := range slices.Sorted(maps.Keys(b.tracks)) {
		t := b.tracks[id]
		if t.Entity == nil || t.To < s.To {
			delete(b.tracks, id)
		}
		if t.Entity != nil {
			s.Entities = append(s.Entities, t.cut(s.To))
		}
	}
	b.segment = nil
	clear(b.objects)
	return s
}
