package playback

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// rerun holds a world that runs a log's inputs against the state that the log records.
type rerun struct {
	world, recorded *core.World
	// strict also checks the keyframes that it loads.
	strict bool
	// eachKeyframe starts a new world at each.
	eachKeyframe bool

	codec    codec.Codec
	snapshot record.Snapshot
	ids      []core.EntityID
	verdicts []core.Event
}

// copyState keeps the current values, which a save leaves to be worked out again.
func (r *rerun) copyState(dst, src *core.World) error {
	if err := r.snapshot.Take(src); err != nil {
		return err
	}
	if err := codec.Restore(dst, r.snapshot.Saved()); err != nil {
		return err
	}
	for i, e := range dst.Entities {
		copy(e.Attrs, src.Entities[i].Attrs)
	}
	return nil
}

func (r *rerun) load() error { return r.copyState(r.world, r.recorded) }

// putBack loads the recorded state. It keeps the tick's events, with the recorded verdicts, deaths and respawns in place of its own.
func (r *rerun) putBack(verdicts []core.Event) error {
	w := r.world
	events, before := w.Events, slices.Clone(w.Departed)
	if r.compareVerdicts(verdicts) != nil {
		events = slices.Concat(verdicts, slices.DeleteFunc(events, func(ev core.Event) bool { return ev.IsVerdict() }))
	}
	for _, e := range w.Entities {
		before = append(before, e.ID)
		if recorded := r.recorded.Entity(e.ID); recorded != nil && recorded.Dead != e.Dead {
			events = withDeathAsRecorded(events, recorded, w.Tick)
		}
	}
	err := r.load()
	w.Events = events
	w.Changed, w.Moved = append(w.Changed, w.Entities...), append(w.Moved, w.Entities...)
	w.Departed = slices.DeleteFunc(before, func(id core.EntityID) bool { return w.Entity(id) != nil })
	return err
}

// withDeathAsRecorded mends events that leave an entity dead although the record has it alive, or the reverse.
// The record does not say who the killer was.
func withDeathAsRecorded(events []core.Event, recorded *core.Entity, tick core.Tick) []core.Event {
	right, wrong := core.Died, core.Respawned
	if !recorded.Dead {
		right, wrong = wrong, right
	}
	for i, ev := range slices.Backward(events) {
		if ev.Kind == wrong && ev.Entity == recorded.ID {
			return slices.Delete(events, i, i+1)
		}
	}
	return append(events, core.Event{Kind: right, Tick: tick, Entity: recorded.ID, Def: int32(recorded.Unit), Position: recorded.Position})
}

func (r *rerun) queue(inputs []core.Input) {
	r.world.LastEntity, r.world.LastSeq = r.recorded.LastEntity, r.recorded.LastSeq
	for i := range inputs {
		r.world.Queue(&inputs[i])
	}
}

// checkStep puts verdicts first, since the state follows from them.
func (r *rerun) checkStep(e *record.Entry) (*Difference, error) {
	if d := r.compareVerdicts(e.Verdicts); d != nil {
		return d, nil
	}
	if r.changesAgree(e) && r.sumAgrees(r.world, e) {
		return nil, nil
	}
	return r.locate(e)
}

func (r *rerun) checkKeyframe(e *record.Entry) (*Difference, error) {
	if err := r.snapshot.Take(r.world); err != nil {
		return nil, err
	}
	same := r.snapshot.Checksum == e.Checksum && bytes.Equal(r.snapshot.Saved(), e.Saved)
	if same && r.sumAgrees(r.recorded, e) {
		return nil, nil
	}
	return r.locate(e)
}

// sumAgrees leaves the checksum that it compared in r.snapshot. A world that cannot be saved agrees with none.
func (r *rerun) sumAgrees(w *core.World, e *record.Entry) bool {
	if !e.Summed {
		return true
	}
	return r.snapshot.Take(w) == nil && r.snapshot.Checksum == e.Checksum
}

// changesAgree compares the scenes, the objects, and the entities that either side changed. It may err towards false.
func (r *rerun) changesAgree(e *record.Entry) bool {
	w := r.world
	r.codec.World = w
	r.ids = append(r.ids[:0], e.Changed...)
	r.ids = record.Touched(r.ids, w)
	for _, id := range r.ids {
		if !r.sameEntity(r.recorded.Entity(id), w.Entity(id)) {
			return false
		}
	}
	sameObjects := w.LastObject == r.recorded.LastObject && slices.EqualFunc(w.Objects, r.recorded.Objects, r.sameObject)
	return sameObjects && w.LastSpawned == r.recorded.LastSpawned && w.Scenes.Equal(r.recorded.Scenes)
}

func (r *rerun) sameEntity(a, b *core.Entity) bool {
	if a == nil || b == nil {
		return a == b
	}
	r.codec.Write(r.codec.Bytes()[:0])
	return a.Unit == b.Unit && !r.codec.WriteDelta(a, b)
}

func (r *rerun) sameObject(a, b *core.Object) bool {
	c := &r.codec
	c.Write(c.Bytes()[:0])
	c.Object(a)
	size := len(c.Bytes())
	c.Object(b)
	return bytes.Equal(c.Bytes()[:size], c.Bytes()[size:])
}

// locate names what is suspected to differ.
func (r *rerun) locate(e *record.Entry) (*Difference, error) {
	// A copy lacks what no log keeps, such as the unused part of a target.
	replayed := core.New(r.world.Sealed, core.Authority, 0, core.Extensions{})
	if err := r.copyState(replayed, r.world); err != nil {
		return nil, err
	}
	d := compareWorlds(r.recorded, replayed)
	if d == nil && !r.sumAgrees(r.world, e) {
		d = &Difference{Field: "checksum", Recorded: fmt.Sprintf("%08x", e.Checksum), Replayed: fmt.Sprintf("%08x", r.snapshot.Checksum)}
	}
	return d, nil
}

func (r *rerun) compareVerdicts(recorded []core.Event) *Difference {
	w := r.world
	r.verdicts = r.verdicts[:0]
	for i := range w.Events {
		if ev := &w.Events[i]; ev.IsVerdict() {
			r.verdicts = append(r.verdicts, *ev)
		}
	}
	if slices.EqualFunc(recorded, r.verdicts, func(a, b core.Event) bool {
		return a.Key.Activation == b.Key.Activation && a.Def == b.Def && a.Reason == b.Reason && a.Early == b.Early
	}) {
		return nil
	}
	return compareVerdicts(w.Rules, recorded, r.verdicts)
}

// Rules can make one tick's work grow exponentially. These bounds are far beyond a room that keeps time.
const (
	workPerTick  = 1 << 18 // actions and events
	workPerThing = 64      // more for each input, entity and object
)

func step(w *core.World) {
	w.Budget = workPerTick + workPerThing*(len(w.Inputs)+len(w.Entities)+len(w.Objects))
	w.Step()
	w.Budget = 0
}
