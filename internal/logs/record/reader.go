package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

// Kind is what an entry stands for.
type Kind uint8

const (
	// Step is one tick. Every tick has one.
	Step Kind = iota
	// Keyframe is the whole state after a tick. One comes first, after each Gap, and now and then after a Step.
	Keyframe
	// Unfinished is a tick in which the world panicked. It has inputs and notes only.
	Unfinished
	// End is the last entry of a room that ended. It has notes only.
	End
	// Gap stands for the ticks from Tick to Until, which were lost.
	Gap
)

// Entry is one piece of a log.
type Entry struct {
	Kind        Kind
	Tick, Until core.Tick

	Inputs   []core.Input // queued before the tick
	Verdicts []core.Event
	Notes    []Note
	// Thoughts are those that changed after the tick, or in a keyframe all that stand.
	Thoughts []Thought
	// Changed names the entities that the tick added, changed or removed, and those that walked. It may repeat one.
	Changed []core.EntityID
	// Checksum is of the state after the entry, if Summed. Every keyframe has one, and some steps.
	Checksum uint32
	Summed   bool
	// Saved is a keyframe's state, for codec.Restore.
	Saved []byte
}

// Reader decodes a log, and follows the state that it records without running the engine, but for its motor.
type Reader struct {
	file     *logfile.Reader
	header   Header
	codec    codec.Codec
	players  map[core.EntityID]string
	thoughts map[core.EntityID]Thought
	motor    *core.Deriver // or nil

	chunk    logfile.Chunk
	rest     bin.Coder // of the chunk
	loaded   bool      // a keyframe has come, and no gap since
	entry    Entry
	spawning map[core.EntityID]core.Prefix // by its inputs
}

// ReadHeader reads no more of a log than that. Its rules lack their levels.
func ReadHeader(src io.Reader) (*Header, error) {
	r, err := open(src)
	if err != nil {
		return nil, err
	}
	return &r.header, nil
}

func open(src io.Reader) (*Reader, error) {
	file, err := logfile.NewReader(src)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: file, players: map[core.EntityID]string{}, spawning: map[core.EntityID]core.Prefix{}}
	r.thoughts = map[core.EntityID]Thought{}
	if err := r.header.decode(file.Head()); err != nil {
		return nil, fmt.Errorf("the log's header cannot be read: %w", err)
	}
	return r, nil
}

// NewReader reads a log's header and finds its levels, or fails with a *MissingLevelError. levels may be nil.
func NewReader(src io.Reader, levels *Levels) (*Reader, error) {
	r, err := open(src)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(levels, new(Levels)).supply(&r.header, src); err != nil {
		return nil, err
	}
	r.codec.World = core.New(r.header.Rules, core.Authority, r.header.Seed, core.Extensions{})
	r.motor = newMotor(r.World())
	return r, nil
}

func (r *Reader) Header() *Header { return &r.header }

// World returns the recorded state as of the last entry. It is always the same world, and is only for reading.
func (r *Reader) World() *core.World { return r.codec.World }

// Players returns the names of the players who are present. The map is the reader's.
func (r *Reader) Players() map[core.EntityID]string { return r.players }

// LastTick returns the log's last tick, if its source can seek.
func (r *Reader) LastTick() (core.Tick, bool) {
	tick, ok := r.file.LastTick()
	return core.Tick(tick), ok
}

// SkipTo moves on to the last keyframe at or before a tick, if the source can seek.
func (r *Reader) SkipTo(tick core.Tick) error {
	before := r.file.Offset()
	err := r.file.SkipTo(uint32(min(max(tick, 0), math.MaxUint32)))
	if r.file.Offset() != before {
		r.rest.Read(nil)
		r.loaded = false
	}
	return err
}

// Next returns an entry that is valid until the next call. Its errors are those of [logfile.Reader.Next]. Call it no more after one.
func (r *Reader) Next() (e *Entry, err error) {
	e = &r.entry
	*e = Entry{Inputs: e.Inputs[:0], Verdicts: e.Verdicts[:0], Notes: e.Notes[:0], Thoughts: e.Thoughts[:0], Changed: e.Changed[:0]}
	clear(r.spawning)
	for done := false; !done; {
		if !r.rest.More() {
			if r.chunk, err = r.file.Next(); err != nil {
				return nil, err
			}
			r.rest.Read(r.chunk.Body)
			switch r.chunk.Kind {
			case logfile.Gap:
				e.Kind, e.Tick, e.Until = Gap, core.Tick(r.chunk.First), core.Tick(r.chunk.Last)
				r.loaded = false
				return e, nil
			case logfile.Key:
				clear(r.players)
			}
			continue
		}
		if done, err = r.record(); err != nil {
			return nil, &logfile.DamageError{Offset: r.chunk.Offset, Reason: err.Error()}
		}
	}
	r.World().FindBarriers()
	r.followThoughts()
	return e, nil
}

// record reads one record, and reports whether it completes the entry.
func (r *Reader) record() (done bool, err error) {
	var recordType uint64
	r.rest.Uvarint(&recordType)
	size := r.rest.Count(0, logfile.MaxBody)
	if err := r.rest.Err(); err != nil {
		return false, err
	}
	c, rest := &r.codec, r.rest.Bytes()
	c.Read(rest[:size])
	r.rest.Read(rest[size:])
	switch {
	case recordType > typeSpawned:
		return false, nil
	case recordType == typeThoughts:
		r.readThoughts()
	case recordType == typePlayer:
		var player Note
		c.ID(&player.Entity)
		c.String(&player.Text, maxText)
		r.players[player.Entity] = player.Text
	case recordType == typeKeyframe:
		r.keyframe()
	case !r.loaded:
		return false, errors.New("a tick has no keyframe before it")
	default:
		r.tickRecord(recordType)
	}
	if e := &r.entry; max(len(e.Inputs), len(e.Verdicts), len(e.Notes), len(e.Thoughts), len(r.players)) > maxPerEntry {
		return false, errors.New("a tick holds too much")
	}
	return recordType <= typeLost, c.Finish()
}

func (r *Reader) tickRecord(recordType uint64) {
	c, e, w := &r.codec, &r.entry, r.World()
	if e.Tick == 0 {
		e.Tick = w.Tick + 1
	}
	needsSteps := recordType == typeStep || recordType == typeEntities || recordType == typeObjects || recordType == typeScenes
	if needsSteps && w.Tick != e.Tick {
		w.Tick = e.Tick
		r.walk()
	}
	switch recordType {
	case typeCounters:
		var entities core.EntityID
		var seqs uint64
		c.ID(&entities)
		bin.Range(&c.Coder, &seqs, 0, core.ServerSeq/2-w.LastSeq)
		if w.LastEntity+entities < entities {
			c.Failf("the count of entities overflows")
		}
		w.LastEntity, w.LastSeq = w.LastEntity+entities, w.LastSeq+seqs
	case typeInputs:
		for c.More() && len(e.Inputs) <= maxPerEntry {
			e.Inputs = append(e.Inputs, core.Input{})
			in := &e.Inputs[len(e.Inputs)-1]
			c.Input(in)
			switch {
			case in.Kind != core.InputSpawn:
			case in.Subject == 0 || in.Subject > w.LastEntity:
				c.Failf("entity %d is spawned before its id is handed out", in.Subject)
			default:
				r.spawning[in.Subject] = in.Prefix
			}
		}
	case typeVerdicts:
		for c.More() && len(e.Verdicts) <= maxPerEntry {
			r.verdict()
		}
	case typeSpawned:
		c.LastSpawned(&w.LastSpawned)
	case typeEntities:
		e.Changed = readEntities(c, e.Changed)
	case typeObjects:
		readObjects(c)
	case typeLeavers:
		c.Leavers(&w.Leavers)
	case typeScenes:
		var scenes rules.SceneSet
		if c.Scenes(&scenes); c.Err() == nil {
			w.AdoptScenes(scenes)
		}
	case typeNote:
		var n Note
		if !n.code(c) {
			c.Read(nil)
			break
		}
		n.follow(r.players)
		e.Notes = append(e.Notes, n)
	case typeStep:
		if c.More() {
			r.readSum()
		}
	case typeUnfinished:
		e.Kind = Unfinished
	case typeLost:
		e.Kind, e.Until, r.loaded = Gap, e.Tick, false
	case typeEnd:
		e.Kind, e.Tick = End, w.Tick
	}
}

// verdict comes before the tick's changes, so an entity that leaves in it still has its prefix.
func (r *Reader) verdict() {
	e := &r.entry
	ev := core.Event{Tick: e.Tick}
	r.codec.Verdict(&ev)
	ev.GUID = r.World().GUID(ev.Key.Activation)
	if prefix, ok := r.spawning[ev.Entity]; ok && r.World().Entity(ev.Entity) == nil {
		ev.GUID = prefix.GUID(ev.Key.Seq)
	}
	e.Verdicts = append(e.Verdicts, ev)
}
