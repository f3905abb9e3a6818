package animator

import "github.com/gasmirror/gasmirror/mirrorproto"

// Mask is a set of parameters.
type Mask uint64

// All has every parameter.
const All = ^Mask(0)

// Bit returns the mask of one parameter. As in Mirror, the 65th shares the bit of the first.
func Bit(index int) Mask { return 1 << (index % 64) }

// WriteParameters writes a block with the values in the mask.
func WriteParameters(w *mirrorproto.Writer, settings *mirrorproto.Animator, values []float64, mask Mask) {
	w.Uint8(uint8(len(values)))
	w.Uint64(uint64(mask))
	for i, value := range values {
		if mask&Bit(i) == 0 {
			continue
		}
		switch settings.Parameters[i].Type {
		case mirrorproto.FloatParameter:
			w.Float32(float32(value))
		case mirrorproto.IntParameter:
			w.Uint32(uint32(int32(value)))
		case mirrorproto.BoolParameter:
			w.Bool(value != 0)
		}
	}
}

// ReadParameters reads a block into values, and returns which it held.
func ReadParameters(r *mirrorproto.Reader, settings *mirrorproto.Animator, values []float64) Mask {
	if !readCount(r, len(values), "parameters") {
		return 0
	}
	mask := Mask(r.Uint64())
	for i := range values {
		if mask&Bit(i) == 0 {
			continue
		}
		switch settings.Parameters[i].Type {
		case mirrorproto.FloatParameter:
			values[i] = float64(r.Float32())
		case mirrorproto.IntParameter:
			values[i] = float64(int32(r.Uint32()))
		case mirrorproto.BoolParameter:
			values[i] = float64(min(r.Uint8(), 1))
		}
	}
	return mask
}
