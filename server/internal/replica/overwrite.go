package replica

import (
	"bytes"

	"github.com/gasmirror/gasmirror/server/internal/link"
)

// maxHeld bounds the states that wait for a pong. Only those of the pong's own frame are of use.
const maxHeld = 16

// ownerInput is what a view keeps of the state that its owner sends.
type ownerInput struct {
	overwrites []*overwrite
	// The latest of the components that sync by the method Hybrid.
	hybridTick uint8
	hybridAt   float64
	// mayBeNew says that the client may have made the object anew, whose tick is then 0 until its first baseline.
	mayBeNew bool
}

// overwrite is a client-to-server component that the server has set on its
// owner. The owner's deltas from before that have lost their meaning.
type overwrite struct {
	component int
	receipt   link.Receipt
	held      []ownerState // which may have overtaken the pong
}

func (v *view) ownerInput() *ownerInput {
	if v.input == nil {
		v.input = new(ownerInput)
	}
	return v.input
}

// renewed returns the input after a hand-over, which a client's baseline tick outlasts. The old one may be nil.
func (old *ownerInput) renewed() *ownerInput {
	if old == nil {
		return new(ownerInput)
	}
	return &ownerInput{hybridTick: old.hybridTick, hybridAt: old.hybridAt, mayBeNew: old.mayBeNew}
}

func (v *view) overwriteOf(component int) *overwrite {
	if v.input == nil {
		return nil
	}
	for _, w := range v.input.overwrites {
		if w.component == component {
			return w
		}
	}
	return nil
}

// Overwrite notes that this tick's update sets a client-to-server component on its owner.
func (s Slot) Overwrite() {
	v := s.view
	input, w := v.ownerInput(), v.overwriteOf(s.index)
	if w == nil {
		w = &overwrite{component: s.index}
		input.overwrites = append(input.overwrites, w)
	}
	w.held = nil
	s.Link().Await(&w.receipt, func(exact bool) {
		switch {
		case v.closed || v.input != input:
		case exact:
			v.release(w)
		default: // the moment is lost
			v.components[w.component].Overrule()
		}
	})
}

// cancelOverwrites is for a view that has no more use for their receipts.
func (v *view) cancelOverwrites() {
	if v.input != nil {
		for _, w := range v.input.overwrites {
			v.viewer.link.Cancel(&w.receipt)
		}
	}
}

// askOverwrites follows an update at once, so that the client reads both in one frame.
func (v *view) askOverwrites() {
	if v.input != nil {
		for _, w := range v.input.overwrites {
			v.viewer.link.Ask(&w.receipt)
		}
	}
}

// overwritten reports whether a state may be from before an overwrite, and holds the state if that is not yet known.
func (v *view) overwritten(component int, state ownerState) bool {
	w := v.overwriteOf(component)
	if w == nil {
		return false
	}
	if w.receipt.Awaited() {
		state.bytes = bytes.Clone(state.bytes)
		w.held = link.AppendLatest(w.held, state, maxHeld)
	}
	return w.receipt.MissedBy(state.SentAt)
}

func (v *view) release(w *overwrite) {
	held := w.held
	w.held = nil
	for _, state := range held {
		v.viewer.link.Fail(v.read(state, 1<<w.component))
	}
}
