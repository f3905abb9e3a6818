package mirrorproto

import (
	"errors"
	"fmt"
	"math/bits"
	"sync"
)

// SkipComponent is returned by the callback of [ReadState] to pass over a
// component whose layout it does not know.
var SkipComponent = errors.New("skip this component") //nolint:revive,staticcheck // A signal, named like fs.SkipDir.

// A Reader that is handed to a callback would otherwise be allocated per state.
var stateReaders = sync.Pool{New: func() any { return new(Reader) }}

// WriteState writes an object's state: the mask, then for each set bit a safety
// byte and whatever write appends to w for the component of that index. It
// writes nothing for mask 0.
func WriteState(w *Writer, mask uint64, write func(index int)) {
	if mask == 0 {
		return
	}
	w.VarUint(mask)
	for ; mask != 0; mask &= mask - 1 {
		safety := w.Len()
		w.Uint8(0)
		write(bits.TrailingZeros64(mask))
		w.buf[safety] = uint8(w.Len() - safety - 1)
	}
}

// ReadState calls read for each component in state, lowest index first, and
// then checks the component's safety byte against what was read. r is valid
// only during that call. An empty state has no components, and bytes after the
// last one are ignored, as in Mirror.
//
// The safety byte is a length modulo 256, so [SkipComponent] is an error if 256
// bytes more than it says could belong to the component.
func ReadState(state []byte, read func(index int, r *Reader) error) error {
	if len(state) == 0 {
		return nil
	}
	r := stateReaders.Get().(*Reader)
	defer func() {
		r.Reset(nil)
		stateReaders.Put(r)
	}()
	r.Reset(state)
	mask := r.VarUint()
	if r.err != nil {
		return fmt.Errorf("component mask: %w", r.err)
	}
	for ; mask != 0; mask &= mask - 1 {
		index := bits.TrailingZeros64(mask)
		if err := readComponent(r, index, bits.OnesCount64(mask)-1, read); err != nil {
			return fmt.Errorf("component %d: %w", index, err)
		}
	}
	return nil
}

func readComponent(r *Reader, index, following int, read func(int, *Reader) error) error {
	safety := int(r.Uint8())
	if r.err != nil {
		return r.err
	}
	start := r.rest
	err := read(index, r)
	switch size := len(start) - r.Len(); {
	case errors.Is(err, SkipComponent):
		// Each component that follows takes at least its own safety byte.
		if len(start)-following-safety >= 256 {
			return fmt.Errorf("its layout is unknown and it cannot be skipped: its length could be %d or %d bytes", safety, safety+256)
		}
		r.Reset(start)
		r.Raw(safety)
	case err != nil:
		return err
	case r.err == nil && size%256 != safety:
		return fmt.Errorf("read %d bytes but its safety byte is %d: the two ends disagree about its layout", size, safety)
	}
	return r.err
}
