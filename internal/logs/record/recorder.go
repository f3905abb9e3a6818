package record

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

// keyframeSeconds is the usual time between keyframes. After a loss the next
// comes sooner, but not within a second, or a full disk would cost one every tick.
const keyframeSeconds = 10

// A checksum comes once a second. It reads every entity, so a crowd gets one less often: this many entities a tick, on average.
const summedPerTick = 8

// Recorder writes what happens in a world to any number of logs. It belongs to
// the world's goroutine, which calls Before, Step, After and Commit for each tick.
type Recorder struct {
	// Thinker is optional.
	Thinker Thinker

	world   *core.World
	writers []*logfile.Writer
	players map[core.EntityID]string

	shadow   shadow
	snapshot Snapshot
	touched  []core.EntityID
	// The ids handed out as of the last Step.
	lastEntity core.EntityID
	lastSeq    uint64
	// The ticks of the last keyframe and checksum.
	keyTick, sumTick core.Tick

	phase    phase
	screened int         // in this tick
	flooded  bool        // this tick holds more than a reader takes
	tick     core.Tick   // the last that was committed
	codec    codec.Codec // holds the record in hand
	entry    []byte      // the records so far

	err error
}

type phase uint8

const (
	between phase = iota
	stepping
	stepped
)

// NewRecorder starts to follow w, between two ticks.
func NewRecorder(w *core.World) *Recorder {
	r := &Recorder{
		world:      w,
		players:    map[core.EntityID]string{},
		shadow:     shadow{entities: map[core.EntityID]*core.Entity{}, motor: newMotor(w)},
		codec:      codec.Codec{World: w},
		tick:       w.Tick,
		lastEntity: w.LastEntity,
		lastSeq:    w.LastSeq,
	}
	w.Screened = r.noteScreened
	return r
}

func (r *Recorder) noteScreened(why core.Screening, sender core.EntityID, sent core.Request) {
	r.screened++
	if r.screened > maxScreened {
		return
	}
	kinds := [...]NoteKind{core.NotOwned: Stray, core.TargetUnseen: Unseen}
	r.Note(Note{Kind: kinds[why], Entity: sender, Request: sent})
}

// Present names a player who joined before the recorder began. Call it before Attach.
func (r *Recorder) Present(id core.EntityID, name string) { r.players[id] = Clip(name, maxText) }

// Attach adds a log, which starts with a keyframe. Call it between ticks.
func (r *Recorder) Attach(log *logfile.Writer) {
	r.writers = append(r.writers, log)
	r.keyframe()
}

// Idle reports whether no log is left to write to.
func (r *Recorder) Idle() bool { return len(r.writers) == 0 }

// Err returns why the recorder gave up and closed its logs: the world held something that the format cannot.
func (r *Recorder) Err() error { return r.err }

// Note adds a note to the next entry.
func (r *Recorder) Note(n Note) {
	n.Text = Clip(n.Text, maxText)
	n.follow(r.players)
	n.code(&r.codec)
	r.seal(typeNote)
}

// Before takes the inputs that are queued.
func (r *Recorder) Before() {
	w, c := r.world, &r.codec
	r.phase = stepping
	r.flooded = len(w.Inputs) > maxPerEntry
	entities, seqs := w.LastEntity-r.lastEntity, w.LastSeq-r.lastSeq
	if entities != 0 || seqs != 0 {
		c.ID(&entities)
		c.Uvarint(&seqs)
		r.seal(typeCounters)
		r.lastEntity, r.lastSeq = w.LastEntity, w.LastSeq
	}
	for i := range w.Inputs {
		c.Input(&w.Inputs[i])
	}
	r.sealAny(typeInputs)
}

// After takes what the Step did.
func (r *Recorder) After() {
	w, c := r.world, &r.codec
	r.touched = r.touched[:0]
	if r.sumDue(r.tick + 1) {
		// All are compared, so that a change that the engine did not note has a name, and not only a wrong checksum.
		for _, e := range w.Entities {
			r.touched = append(r.touched, e.ID)
		}
	}
	r.touched = r.shadow.walk(w, underived(r.touched, w))
	verdicts := 0
	for i := range w.Events {
		if ev := &w.Events[i]; ev.IsVerdict() {
			c.Verdict(ev)
			verdicts++
		}
	}
	r.sealAny(typeVerdicts)
	r.shadow.writeSpawned(c)
	r.sealAny(typeSpawned)
	for _, id := range r.touched {
		r.shadow.writeEntity(c, id)
	}
	r.sealAny(typeEntities)
	r.shadow.writeObjects(c)
	r.sealAny(typeObjects)
	r.shadow.writeLeavers(c)
	r.sealAny(typeLeavers)
	r.shadow.writeScenes(c)
	r.sealAny(typeScenes)
	r.phase = stepped
	r.flooded = r.flooded || verdicts > maxPerEntry
}

// Commit hands the tick to the logs, and a keyframe if one is due.
func (r *Recorder) Commit() {
	r.commit()
	r.writers = slices.DeleteFunc(r.writers, (*logfile.Writer).Abandoned)
	since, second := r.tick-r.keyTick, core.Tick(r.world.Rules.TickRate)
	wanted := since >= second && slices.ContainsFunc(r.writers, (*logfile.Writer).WantsKey)
	if wanted || since >= keyframeSeconds*second {
		r.keyframe()
	}
}

func (r *Recorder) commit() {
	r.phase, r.screened = between, 0
	r.tick++
	if r.flooded {
		r.entry = r.entry[:0]
		r.seal(typeLost)
		r.send(false)
		r.keyframe()
		return
	}
	r.writeThoughts(Thinker.Changed)
	if r.sumDue(r.tick) {
		r.writeSum()
	}
	r.seal(typeStep)
	r.send(false)
}

func (r *Recorder) sumDue(tick core.Tick) bool {
	return int(tick-r.sumTick) >= max(r.world.Rules.TickRate, len(r.world.Entities)/summedPerTick)
}

// End closes the logs. If a Step did not return, they keep its inputs.
func (r *Recorder) End(why string) {
	switch r.phase {
	case stepping:
		r.seal(typeUnfinished)
		r.tick++
		r.send(false)
	case stepped:
		r.commit()
	}
	r.Note(Note{Kind: Ended, Text: why})
	r.seal(typeEnd)
	r.send(false)
	r.close()
}

func (r *Recorder) close() {
	for _, log := range r.writers {
		log.Close()
	}
	r.writers, r.world.Screened = nil, nil
}

// seal moves the record in hand to the entry.
func (r *Recorder) seal(recordType byte) {
	body := r.codec.Bytes()
	if err := r.codec.Err(); err != nil && r.err == nil {
		r.err = fmt.Errorf("tick %d cannot be logged: %w", r.world.Tick, err)
	}
	r.entry = append(r.entry, recordType)
	r.entry = binary.AppendUvarint(r.entry, uint64(len(body)))
	r.entry = append(r.entry, body...)
	r.codec.Write(body[:0])
}

func (r *Recorder) sealAny(recordType byte) {
	if len(r.codec.Bytes()) > 0 {
		r.seal(recordType)
	}
}

func (r *Recorder) send(key bool) {
	if r.err != nil {
		r.close()
	}
	for _, log := range r.writers {
		log.Append(uint32(r.tick), key, r.entry)
	}
	r.entry = r.entry[:0]
}
