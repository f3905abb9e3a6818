// Package animator reads and writes the state and remote calls of Mirror's NetworkAnimator, which are the same in every release.
//
// A reader reports bad bytes through the Reader's Err. It does not judge values: check whatever a client sent.
package animator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// ErrOtherController is wrapped by the error for bytes whose counts are not those of the settings.
var ErrOtherController = errors.New("the two ends have different animator controllers")

// State is what a NetworkAnimator synchronizes.
type State struct {
	Speed  float32
	Layers []Layer
	// Values follow the parameters. A bool is 0 or 1, and a trigger is always 0.
	Values []float64
}

// Layer is the state of one layer.
type Layer struct {
	// State is the hash of a state's full path. In a call, 0 plays nothing.
	State int32
	// Time is the state's normalized time, which is 1 at its end.
	Time   float32
	Weight float32
}

// NewState returns the state that an Animator starts in.
func NewState(settings *mirrorproto.Animator) State {
	s := State{Speed: 1}
	for _, layer := range settings.Layers {
		start := Layer{Weight: layer.Weight}
		if len(layer.States) > 0 {
			start.State = layer.States[0].Hash
		}
		s.Layers = append(s.Layers, start)
	}
	for _, p := range settings.Parameters {
		s.Values = append(s.Values, p.Default)
	}
	return s
}

// Clone returns a copy that shares nothing with s.
func (s *State) Clone() State {
	return State{Speed: s.Speed, Layers: slices.Clone(s.Layers), Values: slices.Clone(s.Values)}
}

// WriteInitial writes the component's state in a Spawn. A client plays each layer's state, even 0.
func (s *State) WriteInitial(w *mirrorproto.Writer, settings *mirrorproto.Animator) {
	w.Float32(s.Speed)
	w.Uint8(uint8(len(s.Layers)))
	for _, layer := range s.Layers {
		w.Uint32(uint32(layer.State))
		w.Float32(layer.Time)
		w.Float32(layer.Weight)
	}
	WriteParameters(w, settings, s.Values, All)
}

// ReadInitial reads the component's state in a Spawn.
func (s *State) ReadInitial(r *mirrorproto.Reader, settings *mirrorproto.Animator) {
	s.Speed = r.Float32()
	if !readCount(r, len(s.Layers), "layers") {
		return
	}
	for i := range s.Layers {
		state := cmp.Or(int32(r.Uint32()), s.Layers[i].State) // Unity takes 0 for the present one
		s.Layers[i] = Layer{State: state, Time: r.Float32(), Weight: r.Float32()}
	}
	ReadParameters(r, settings, s.Values)
}

// speedBit is the component's one SyncVar.
const speedBit = 1

// WriteDelta writes the component's state in an EntityState, which is its speed.
func (s *State) WriteDelta(w *mirrorproto.Writer) {
	w.Uint64(0) // it has no collections
	w.VarUint(speedBit)
	w.Float32(s.Speed)
}

// ReadDelta reads the component's state in an EntityState.
func (s *State) ReadDelta(r *mirrorproto.Reader) {
	r.Uint64()
	if r.VarUint()&speedBit != 0 {
		s.Speed = r.Float32()
	}
}

func readCount(r *mirrorproto.Reader, want int, what string) (ok bool) {
	if count := int(r.Uint8()); r.Err() == nil && count != want {
		r.Fail(fmt.Errorf("%w: one has %d %s, and the other %d", ErrOtherController, count, what, want))
	}
	return r.Err() == nil
}
