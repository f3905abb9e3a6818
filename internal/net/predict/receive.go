package predict

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Snapshot takes the body of a snapshot message: entities that have come into
// view. They can be read at once. After an error, give up the connection.
func (p *Predictor) Snapshot(body []byte) error {
	// The entities are as of the snapshot's tick, which the others have yet to reach.
	c := codec.Codec{World: core.New(p.confirmed.Sealed, core.Derive, 0, core.Extensions{})}
	c.Read(body)
	c.Tick(&c.World.Tick)
	var scenes rules.SceneSet
	c.Scenes(&scenes)
	entities := readEntities(&c, p.staying())
	if c.World.Tick == 0 || p.started && c.World.Tick <= p.confirmed.Tick {
		c.Failf("its tick %d has passed", c.World.Tick)
	}
	if err := c.Err(); err != nil {
		return fmt.Errorf("malformed snapshot: %w", err)
	}
	// A confirmed state that goes on has the ticks before this one still to derive. It is told in the changes.
	if !p.started || p.away {
		p.confirmed.AdoptScenes(scenes)
	}
	p.view.AdoptScenes(scenes)
	if !p.started {
		p.started = true
		p.confirmed.Tick = c.World.Tick - 1
		p.view.Tick = c.World.Tick
	}
	if p.away {
		p.startOver(c.World.Tick)
	}
	p.midTick = true
	for _, e := range entities {
		p.lastSeq = max(p.lastSeq, e.Private.LastSeq)
		e.Private.LastSeq = 0
		delete(p.places, e.ID)
		p.confirmed.InsertAhead(e, c.World.Tick)
		early := new(core.Entity)
		early.CopyFrom(e)
		p.view.Insert(early)
	}
	p.confirmed.FindBarriers()
	p.view.FindBarriers()
	return nil
}

// Changes takes the body of a changes message: one tick's events, verdicts and
// patches. They show after the next Update. After an error, give up the connection.
func (p *Predictor) Changes(body []byte) error {
	if !p.started || p.away && !p.midTick {
		return errors.New("changes came before any snapshot")
	}
	c, w := &p.codec, p.confirmed
	c.Read(body)
	var gap core.Tick
	bin.Range(&c.Coder, &gap, 1, codec.MaxTickGap)
	p.derive(gap)
	first := len(p.arrived)
	p.stream.Restart()
	for c.More() {
		var item codec.Item
		c.Item(&p.stream, &item)
		if c.Err() == nil {
			p.take(&item)
			p.checkEvents()
		}
	}
	if err := c.Err(); err != nil {
		p.arrived = p.arrived[:first]
		return fmt.Errorf("malformed changes for tick %d: %w", w.Tick, err)
	}
	if p.midTick && len(p.wasDead) > 0 {
		p.addMissedDeaths(first)
	}
	if p.away {
		p.away, p.shown.gap = false, true
		p.unsent = nil // the server has answered for them
	}
	for i := first; i < len(p.arrived); i++ {
		p.locate(&p.arrived[i])
	}
	p.recordPoses()
	w.FindBarriers()
	p.midTick, p.stale = false, true
	p.updated = false
	return nil
}

// derive runs the confirmed state's own timers for some ticks.
func (p *Predictor) derive(ticks core.Tick) {
	for ; ticks > 0 && p.codec.Err() == nil; ticks-- {
		p.confirmed.Step()
		if ticks > 1 { // the last has yet to be patched
			p.recordPoses()
		}
		for i := range p.confirmed.Events {
			if ev := &p.confirmed.Events[i]; ev.Kind == core.EffectExecuted {
				p.arrived = append(p.arrived, *ev)
			}
		}
		p.checkEvents()
	}
}

func (p *Predictor) take(item *codec.Item) {
	w := p.confirmed
	switch item.Kind {
	case codec.ItemPatches:
		p.takePatches()
	case codec.ItemEntityRemoved:
		p.remove(item.Entity)
	case codec.ItemScenes:
		var scenes rules.SceneSet
		if p.codec.Scenes(&scenes); p.codec.Err() == nil {
			w.AdoptScenes(scenes)
		}
	case codec.ItemObjectAdded:
		o := new(core.Object)
		p.codec.Object(o)
		switch i, known := w.ObjectIndex(o.ID); {
		case p.codec.Err() != nil:
		case known: // an area whose visitors have changed
			w.Objects[i] = o
		default:
			w.Objects = slices.Insert(w.Objects, i, o)
		}
	case codec.ItemObjectRemoved:
		if i, known := w.ObjectIndex(item.Object); known {
			w.Objects[i].Position = item.Position
			// One that was cleared away just goes from the view. It has no end cue, and one that was predicted is cancelled.
			if item.Reason == core.OK {
				p.arrive(core.ObjectEvent(core.ObjectRemoved, w.Objects[i]))
			}
			w.Objects = slices.Delete(w.Objects, i, i+1)
		}
	default:
		p.takeEvent(item)
	}
}

func (p *Predictor) takeEvent(item *codec.Item) {
	w, ev := p.confirmed, &item.Event
	e := w.Entity(ev.Entity)
	switch {
	case ev.IsVerdict():
		p.codec.Fail(p.settle(ev))
	case ev.Kind == core.ObjectHit:
		for _, o := range w.Objects {
			if o.Key == ev.Key && !p.rules.Objects[o.Def].Area && !slices.Contains(o.Hits, ev.Entity) {
				o.Hits = append(o.Hits, ev.Entity)
			}
		}
	case e == nil:
		p.codec.Failf("an event names the unknown entity %d", ev.Entity)
		return
	case ev.Kind == core.Died || ev.Kind == core.Respawned:
		ev.Def = int32(e.Unit)
	case item.Implied:
		p.codec.Imply(e, ev)
		p.rebuild(e)
	}
	if ev.Kind == core.EffectExecuted {
		ev.ID = core.Mix(ev.Key.Hash(), uint64(w.Tick), uint64(len(p.arrived))) // a short period has several in a tick
	}
	p.arrive(*ev)
}

func (p *Predictor) arrive(ev core.Event) {
	ev.Tick = p.confirmed.Tick
	if !ev.IsVerdict() {
		ev.GUID = p.confirmed.GUID(ev.Key.Activation)
	}
	p.arrived = append(p.arrived, ev)
}

func (p *Predictor) takePatches() {
	c := &p.codec
	for c.More() {
		var id core.EntityID
		c.ID(&id)
		e := p.confirmed.Entity(id)
		if e == nil {
			c.Failf("a patch names the unknown entity %d", id)
			return
		}
		c.ReadPatch(e)
		p.rebuild(e)
	}
}

func (p *Predictor) rebuild(e *core.Entity) {
	p.confirmed.Rebuild(e)
	p.confirmed.Reschedule(e)
}

// locate gives an event that has no place of its own that of its entity.
func (p *Predictor) locate(ev *core.Event) {
	switch ev.Kind {
	case core.EffectApplied, core.EffectRefused, core.EffectExecuted, core.Signal, core.Died, core.Respawned:
		if e := p.confirmed.Entity(ev.Entity); e != nil {
			ev.Position = e.Position
		}
	}
}
