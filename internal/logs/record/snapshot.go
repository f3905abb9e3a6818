package record

import (
	"github.com/cespare/xxhash/v2"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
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

func (s *Snapshot) offsets() []byte { return s.codec.Bytes()[s.saveSize:] }
