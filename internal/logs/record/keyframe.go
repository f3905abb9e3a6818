package record

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

// Snapshot is a world's state as a keyframe holds it: a save, and then each entity's offsets.
type Snapshot struct {
	// Checksum hashes those bytes, so it covers whatever the codec does.
	Checksum uint32

	codec    codec.Codec
	saveSize int
}

// Take makes s a snapshot of w, reusing its storage.
func (s *Snapshot) Take(w *core.World) error {
	c := &s.codec
	c.World = w
	c.Write(c.Bytes()[:0])
	c.WriteSave()
	s.saveSize = len(c.Bytes())
	for _, e := range w.Entities {
		c.Offsets(e)
	}
	if w.Rules.Format == 1 {
		s.Checksum = format1Checksum(w)
	} else {
		s.Checksum = uint32(xxhash.Sum64(c.Bytes()[codec.SaveHeaderSize:]))
	}
	return c.Err()
}

// Saved returns the save, which is valid until the next Take.
func (s *Snapshot) Saved() []byte { return s.codec.Bytes()[:s.saveSize] }

func (r *Recorder) keyframe() {
	c, notes := &r.codec, r.entry
	r.entry = nil // the notes wait for their tick
	for _, id := range slices.Sorted(maps.Keys(r.players)) {
		name := r.players[id]
		c.ID(&id)
		c.String(&name, maxText)
		r.seal(typePlayer)
	}
	r.writeThoughts(Thinker.Standing)
	r.shadow.reset(r.world)
	r.writeSum()
	saved := r.snapshot.Saved()
	c.Raw(bin.List(&c.Coder, &saved, logfile.MaxBody))
	c.Raw(r.snapshot.codec.Bytes()[len(saved):]) // the offsets
	r.seal(typeKeyframe)
	r.keyTick = r.tick
	r.send(true)
	r.entry = notes
}

// writeSum takes a snapshot of the world as its last Step left it, without what has been queued since, and writes its checksum.
func (r *Recorder) writeSum() {
	w, state := r.world, r.world.State
	w.Inputs, w.LastEntity, w.LastSeq = nil, r.lastEntity, r.lastSeq
	r.codec.Fail(r.snapshot.Take(w))
	w.State = state

	var raw [4]byte
	binary.LittleEndian.PutUint32(raw[:], r.snapshot.Checksum)
	r.codec.Raw(raw[:])
	r.sumTick = r.tick
}

func (r *Reader) keyframe() {
	c, e, w := &r.codec, &r.entry, r.World()
	r.readSum()
	size := c.Count(0, logfile.MaxBody)
	if c.Err() != nil {
		return
	}
	e.Saved = c.Bytes()[:size]
	c.Read(c.Bytes()[size:])
	c.Fail(codec.RestoreAtMost(w, e.Saved, maxEntities(w.Rules)))
	if w.Tick != core.Tick(r.chunk.First) || len(w.Inputs) > 0 {
		c.Failf("the keyframe is not of its chunk's first tick")
	}
	for _, entity := range w.Entities {
		c.Offsets(entity)
	}
	e.Kind, e.Tick, r.loaded = Keyframe, w.Tick, true
}

func (r *Reader) readSum() {
	var raw [4]byte
	r.codec.Raw(raw[:])
	r.entry.Checksum, r.entry.Summed = binary.LittleEndian.Uint32(raw[:]), true
}
