package predict

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// shown is the state as game code has been told it.
type shown struct {
	entities []*shownEntity // by id
	objects  []core.Event   // each one's ObjectAdded, at its latest place
	next     []core.Event   // storage for the list being compared
	gap      bool           // the view is the first after a lost connection
}

type shownEntity struct {
	id        core.EntityID
	unit      rules.UnitID
	new       bool
	current   []core.Value
	tags      []int32
	abilities []rules.AbilityID
	effects   []core.Event // each one's EffectAdded
	running   []core.Event // each one's AbilityActivated
}

func (s *shown) index(id core.EntityID) (int, bool) {
	return slices.BinarySearchFunc(s.entities, id, func(e *shownEntity, id core.EntityID) int { return cmp.Compare(e.id, id) })
}

func (s *shown) entity(id core.EntityID) *shownEntity {
	if i, ok := s.index(id); ok {
		return s.entities[i]
	}
	return nil
}

// noteEnd records where an object ended, for when its removal is told.
func (s *shown) noteEnd(end *core.Event) {
	if i := indexOfID(s.objects, end.ID); i >= 0 {
		s.objects[i].Position = end.Position
	}
}

func indexOfID(list []core.Event, id uint64) int {
	for i := range list {
		if list[i].ID == id {
			return i
		}
	}
	return -1
}

// idSearch looks for the entries of one list in another. Both mostly keep their order, so it goes on from its last find.
type idSearch struct {
	list []core.Event
	from int
}

func (s *idSearch) find(id uint64) int {
	for n := range s.list {
		if i := (s.from + n) % len(s.list); s.list[i].ID == id {
			s.from = i + 1
			return i
		}
	}
	return -1
}

// showArrivals tells of new entities and abilities, which other events go on to name.
func (p *Predictor) showArrivals() {
	for _, e := range p.view.Entities {
		i, known := p.shown.index(e.ID)
		if !known {
			s := &shownEntity{id: e.ID, unit: e.Unit, new: true, current: make([]core.Value, len(e.Attrs)), tags: make([]int32, len(e.Tags))}
			p.shown.entities = slices.Insert(p.shown.entities, i, s)
			p.emit(core.Event{Kind: core.EntityAdded, Entity: e.ID, Def: int32(e.Unit), Position: e.Position})
		}
		if s := p.shown.entities[i]; e.Owned {
			for id := p.view.NextAbility(e, rules.None); id != rules.None; id = p.view.NextAbility(e, id) {
				if at, had := slices.BinarySearch(s.abilities, id); !had {
					s.abilities = slices.Insert(s.abilities, at, id)
					p.emit(core.Event{Kind: core.AbilityGranted, Entity: e.ID, Def: int32(id)})
				}
			}
		}
	}
}

// showState tells how the view differs from what was last told.
func (p *Predictor) showState() {
	p.showObjects()
	p.shown.entities = slices.DeleteFunc(p.shown.entities, func(s *shownEntity) bool {
		e := p.view.Entity(s.id)
		if e == nil {
			// Its loops are stopped first, so that game code need not keep track of them.
			p.showRunning(s, &core.Entity{ID: s.id})
			p.showEffects(s, &core.Entity{ID: s.id})
			p.emit(core.Event{Kind: core.EntityRemoved, Entity: s.id, Def: int32(s.unit)})
			return true
		}
		p.showRunning(s, e)
		p.showEffects(s, e)
		p.showTags(s, e)
		p.showAttributes(s, e)
		p.showRevoked(s, e)
		s.new = false
		return false
	})
}

func (p *Predictor) showAttributes(s *shownEntity, e *core.Entity) {
	for id := range e.Attrs {
		now := e.Attrs[id].Current
		if now != s.current[id] && !s.new {
			p.emit(core.Event{Kind: core.AttributeChanged, Entity: e.ID, Def: int32(id), Value: now, Old: s.current[id]})
		}
		s.current[id] = now
	}
}

func (p *Predictor) showTags(s *shownEntity, e *core.Entity) {
	for id, count := range e.Tags {
		switch had := s.tags[id] > 0; {
		case count > 0 && !had:
			p.emit(core.Event{Kind: core.TagGained, Entity: e.ID, Def: int32(id), Resumed: s.new || p.shown.gap})
		case count <= 0 && had:
			p.emit(core.Event{Kind: core.TagLost, Entity: e.ID, Def: int32(id)})
		}
		s.tags[id] = count
	}
}

func (p *Predictor) showRevoked(s *shownEntity, e *core.Entity) {
	s.abilities = slices.DeleteFunc(s.abilities, func(id rules.AbilityID) bool {
		gone := !e.Owned || p.view.Level(e, id) == 0
		if gone {
			p.emit(core.Event{Kind: core.AbilityRevoked, Entity: e.ID, Def: int32(id)})
		}
		return gone
	})
}

// showEffects notes an inhibited effect with the reason TargetTags, since its loop is silent.
func (p *Predictor) showEffects(s *shownEntity, e *core.Entity) {
	if effectsAsShown(s, e) {
		return
	}
	next := p.shown.next[:0]
	for i := range e.Effects {
		ev := p.view.EffectEvent(core.EffectAdded, e, &e.Effects[i])
		ev.GUID = p.view.GUID(ev.Key.Activation)
		ev.Value = e.Effects[i].Magnitudes[0]
		ev.Reason = inhibition(&e.Effects[i])
		ev.Resumed = (s.new || p.shown.gap) && e.Effects[i].Start < p.confirmed.Tick
		ev.Predicted = e.Effects[i].Start > p.confirmed.Tick
		next = append(next, ev)
	}
	search := idSearch{list: next}
	for _, old := range s.effects {
		i := search.find(old.ID)
		old.Predicted, old.Resumed = false, false
		if old.Reason == core.OK && (i < 0 || next[i].Reason != core.OK) {
			p.cue(core.CueStopped, p.rules.Effects[old.Def].LoopCue, old.ID, &old)
		}
		if i < 0 {
			old.Kind, old.Reason = core.EffectRemoved, core.OK
			p.emit(old)
		}
	}
	search = idSearch{list: s.effects}
	for _, ev := range next {
		i, looping := search.find(ev.ID), ev.Reason == core.OK
		ev.Reason = core.OK
		if i < 0 {
			p.emit(ev)
		}
		if looping && (i < 0 || s.effects[i].Reason != core.OK) {
			p.cue(core.CueStarted, p.rules.Effects[ev.Def].LoopCue, ev.ID, &ev)
		}
	}
	s.effects = append(s.effects[:0], next...)
	p.shown.next = next
}

func inhibition(fx *core.Effect) core.Reason {
	if fx.Inhibited {
		return core.TargetTags
	}
	return core.OK
}

func effectsAsShown(s *shownEntity, e *core.Entity) bool {
	if len(s.effects) != len(e.Effects) {
		return false
	}
	for i := range e.Effects {
		if told, fx := &s.effects[i], &e.Effects[i]; told.Def != int32(fx.Def) || told.Key != fx.Key || told.Reason != inhibition(fx) {
			return false
		}
	}
	return true
}

func (p *Predictor) showObjects() {
	next := p.shown.next[:0]
	for _, o := range p.view.Objects {
		ev := core.ObjectEvent(core.ObjectAdded, o)
		ev.GUID = p.view.GUID(o.Key.Activation)
		ev.Predicted = o.Born > p.confirmed.Tick
		source := p.shown.entity(o.Key.Entity)
		unseenUntilNow := source == nil || source.new || p.shown.gap
		ev.Resumed = o.Born < p.confirmed.Tick && unseenUntilNow
		next = append(next, ev)
	}
	search := idSearch{list: next}
	for _, old := range p.shown.objects {
		if search.find(old.ID) < 0 {
			old.Kind = core.ObjectRemoved
			old.Predicted = false
			old.Resumed = false
			p.cue(core.CueStopped, p.rules.Objects[old.Def].LoopCue, old.ID, &old)
			p.emit(old)
		}
	}
	search = idSearch{list: p.shown.objects}
	for i := range next {
		if ev := &next[i]; search.find(ev.ID) < 0 {
			p.emit(*ev)
			p.cue(core.CueStarted, p.rules.Objects[ev.Def].LoopCue, ev.ID, ev)
		}
	}
	p.shown.objects, p.shown.next = next, p.shown.objects
}
