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
	asShown := func(told core.Event, fx core.Effect) bool {
		return told.Def == int32(fx.Def) && told.Key == fx.Key && told.Reason == inhibition(&fx)
	}
	if slices.EqualFunc(s.effects, e.Effects, asShown) {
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
	p.showDifference(&s.effects, next, core.EffectRemoved, func(def int32) rules.CueID { return p.rules.Effects[def].LoopCue })
}

// showDifference tells which effects or objects, and which of their loops, have ended and begun, and makes next the list that was told.
func (p *Predictor) showDifference(told *[]core.Event, next []core.Event, removed core.EventKind, loopOf func(def int32) rules.CueID) {
	search := idSearch{list: next}
	for _, old := range *told {
		i := search.find(old.ID)
		old.Predicted, old.Resumed = false, false
		if old.Reason == core.OK && (i < 0 || next[i].Reason != core.OK) {
			p.cue(core.CueStopped, loopOf(old.Def), old.ID, &old)
		}
		if i < 0 {
			old.Kind, old.Reason = removed, core.OK
			p.emit(old)
		}
	}
	search = idSearch{list: *told}
	for _, ev := range next {
		i, looping := search.find(ev.ID), ev.Reason == core.OK
		ev.Reason = core.OK
		if i < 0 {
			p.emit(ev)
		}
		if looping && (i < 0 || (*told)[i].Reason != core.OK) {
			p.cue(core.CueStarted, loopOf(ev.Def), ev.ID, &ev)
		}
	}
	*told = append((*told)[:0], next...)
	p.shown.next = next
}

func inhibition(fx *core.Effect) core.Reason {
	if fx.Inhibited {
		return core.TargetTags
	}
	return core.OK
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
	p.showDifference(&p.shown.objects, next, core.ObjectRemoved, func(def int32) rules.CueID { return p.rules.Objects[def].LoopCue })
}

// Game code hears of an activation's start and end strictly in turn. The ledger
// supplies most of them; showRunning mends what snapshots and mispredictions leave.

func (s *shownEntity) runningIndex(seq uint64) int {
	return core.Index(s.running, func(start *core.Event) bool { return start.Key.Seq == seq })
}

func (p *Predictor) showStart(ev *core.Event) {
	s := p.shown.entity(ev.Entity)
	if s == nil || s.runningIndex(ev.Key.Seq) >= 0 {
		return
	}
	s.running = append(s.running, *ev)
	p.emit(*ev)
	p.cue(core.CueStarted, p.rules.Abilities[ev.Def].LoopCue, ev.Key.Hash(), ev)
}

func (p *Predictor) showEnd(entity core.EntityID, seq uint64, reason core.Reason, predicted bool) {
	s := p.shown.entity(entity)
	if s == nil {
		return
	}
	i := s.runningIndex(seq)
	if i < 0 {
		return
	}
	ev := s.running[i]
	s.running = slices.Delete(s.running, i, i+1)
	ev.Kind = core.AbilityEnded
	ev.Tick = 0
	ev.Reason = reason
	ev.Predicted = predicted
	ev.Resumed = false
	p.cue(core.CueStopped, p.rules.Abilities[ev.Def].LoopCue, ev.Key.Hash(), &ev)
	p.emit(ev)
}

func (p *Predictor) showRunning(s *shownEntity, e *core.Entity) {
	for i := len(s.running) - 1; i >= 0; i-- {
		told := &s.running[i]
		if e.RunningSeq(told.Key.Seq) != nil {
			continue
		}
		// A start that awaits its verdict stands, even if this view cannot repeat it.
		if p.view.Entity(e.ID) == nil || p.ledgerIndex(identity(told)) < 0 {
			p.showEnd(e.ID, told.Key.Seq, core.Cancelled, false)
		}
	}
	for i := range e.Running {
		run := &e.Running[i]
		if s.runningIndex(run.Seq) >= 0 {
			continue
		}
		ev := core.AbilityEvent(core.AbilityEnded, e, run)
		if at := p.ledgerIndex(identity(&ev)); at >= 0 {
			if run.End != 0 && run.End-p.view.Tick <= p.rules.InputBuffer {
				continue // its end was told a moment early, which is not worth taking back
			}
			p.ledger = slices.Delete(p.ledger, at, at+1)
		}
		ev.Kind = core.AbilityActivated
		ev.GUID = e.Prefix.GUID(run.Seq)
		ev.Resumed = true
		p.showStart(&ev)
	}
}
