package record

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

// keyframe saves the world as its last Step left it, without what has been queued since.
func (r *Recorder) keyframe() {
	w, c, notes := r.world, &r.codec, r.entry
	r.entry = r.key // the notes wait for their tick
	for _, id := range slices.Sorted(maps.Keys(r.players)) {
		name := r.players[id]
		c.ID(&id)
		c.String(&name, maxText)
		r.seal(typePlayer)
	}
	r.shadow.reset(w)
	r.writeSum()

	state := w.State
	w.Inputs, w.LastEntity, w.LastSeq = nil, r.lastEntity, r.lastSeq
	saved, err := codec.Save(r.saved[:0], w)
	w.State, r.saved = state, saved
	c.Fail(err)
	c.Raw(bin.List(&c.Coder, &saved, logfile.MaxBody))
	for _, e := range w.Entities {
		c.Offsets(e)
	}
	r.seal(typeKeyframe)
	r.keyTick = r.tick
	r.send(true)
	r.key, r.entry = r.entry, notes
}

func (r *Recorder) writeSum() {
	var raw [4]byte
	binary.LittleEndian.PutUint32(raw[:], Checksum(r.world))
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
