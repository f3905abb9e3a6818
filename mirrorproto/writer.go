package mirrorproto

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/google/uuid"
)

// The largest values of the varuint forms that take one, two and three bytes.
const (
	varMax1 = 240
	varMax2 = 2287
	varMax3 = 67823
)

const maxTextSize = math.MaxUint16 - 1

var errInvalidUTF8 = errors.New("string is not valid UTF-8")

// Writer appends Mirror's encodings to a buffer that it owns and reuses. The
// zero value is ready to use. Only Text can fail; see Err.
type Writer struct {
	// OnReference, if set, is told the netId of each object that is written.
	OnReference func(netID uint32)

	buf []byte
	err error
}

// Bytes returns what was written, valid until the next write or Reset.
func (w *Writer) Bytes() []byte { return w.buf }

// Len returns the number of bytes written.
func (w *Writer) Len() int { return len(w.buf) }

// Err returns the first error since Reset. After one, Bytes must not be sent.
func (w *Writer) Err() error { return w.err }

// Reset empties the writer and keeps its buffer.
func (w *Writer) Reset() { w.buf, w.err = w.buf[:0], nil }

// Raw writes b with no length.
func (w *Writer) Raw(b []byte) { w.buf = append(w.buf, b...) }

// Bool writes one byte, 0 or 1.
func (w *Writer) Bool(v bool) {
	if v {
		w.Uint8(1)
	} else {
		w.Uint8(0)
	}
}

// Uint8 writes one byte.
func (w *Writer) Uint8(v uint8) { w.buf = append(w.buf, v) }

// Uint16 writes two bytes.
func (w *Writer) Uint16(v uint16) { w.buf = binary.LittleEndian.AppendUint16(w.buf, v) }

// Uint32 writes four bytes.
func (w *Writer) Uint32(v uint32) { w.buf = binary.LittleEndian.AppendUint32(w.buf, v) }

// Uint64 writes eight bytes.
func (w *Writer) Uint64(v uint64) { w.buf = binary.LittleEndian.AppendUint64(w.buf, v) }

// Float32 writes four bytes.
func (w *Writer) Float32(v float32) { w.Uint32(math.Float32bits(v)) }

// Float64 writes eight bytes.
func (w *Writer) Float64(v float64) { w.Uint64(math.Float64bits(v)) }

// VarUint writes one to nine bytes in Mirror's own scheme, which is not LEB128.
func (w *Writer) VarUint(v uint64) {
	switch {
	case v <= varMax1:
		w.Uint8(byte(v))
	case v <= varMax2:
		v -= varMax1
		w.buf = append(w.buf, byte(241+v>>8), byte(v))
	case v <= varMax3:
		v -= varMax2 + 1
		w.buf = append(w.buf, 249, byte(v>>8), byte(v))
	default:
		w.Uint8(byte(246 + varUintSize(v)))
		for ; v != 0; v >>= 8 {
			w.Uint8(byte(v))
		}
	}
}

// VarUint32 writes v as VarUint does.
func (w *Writer) VarUint32(v uint32) { w.VarUint(uint64(v)) }

// VarInt writes the VarUint of v's zigzag form.
func (w *Writer) VarInt(v int64) { w.VarUint(uint64(v<<1 ^ v>>63)) }

// VarInt32 writes v as VarInt does.
func (w *Writer) VarInt32(v int32) { w.VarInt(int64(v)) }

// Count writes the length of a list or blob, or null if n is negative.
func (w *Writer) Count(n int) { w.VarUint(uint64(max(n, -1) + 1)) }

// Blob writes b with its length. A nil b is written as empty, because clients
// fail on null in many places; Count(-1) writes a null blob.
func (w *Writer) Blob(b []byte) {
	w.Count(len(b))
	w.Raw(b)
}

// Text writes a string. One that a client would reject, being over 65534 bytes
// or invalid UTF-8, sets Err instead.
func (w *Writer) Text(s string) {
	switch {
	case w.err != nil:
	case len(s) > maxTextSize:
		w.err = fmt.Errorf("string of %d bytes is over the limit of %d", len(s), maxTextSize)
	case !utf8.ValidString(s):
		w.err = errInvalidUTF8
	default:
		w.Uint16(uint16(len(s) + 1))
		w.buf = append(w.buf, s...)
	}
}

// NullText writes a null string.
func (w *Writer) NullText() { w.Uint16(0) }

// GUID writes 16 bytes in .NET's order.
func (w *Writer) GUID(id uuid.UUID) {
	id = swapGUID(id)
	w.Raw(id[:])
}

// Vector3 writes three floats.
func (w *Writer) Vector3(v Vector3) {
	w.Float32(v.X)
	w.Float32(v.Y)
	w.Float32(v.Z)
}

// Quaternion writes four floats, uncompressed.
func (w *Writer) Quaternion(q Quaternion) {
	w.Float32(q.X)
	w.Float32(q.Y)
	w.Float32(q.Z)
	w.Float32(q.W)
}

// Object writes a reference to a GameObject, a NetworkIdentity or a Transform; netID 0 is null.
func (w *Writer) Object(netID uint32) {
	w.Uint32(netID)
	if netID != 0 && w.OnReference != nil {
		w.OnReference(netID)
	}
}

// Behaviour writes a reference to a NetworkBehaviour; netID 0 is null.
func (w *Writer) Behaviour(netID uint32, component uint8) {
	w.Object(netID)
	if netID != 0 {
		w.Uint8(component)
	}
}

// WriteList writes an array or List, which is null if items is nil.
func WriteList[T any](w *Writer, items []T, write func(*Writer, T)) {
	if items == nil {
		w.Count(-1)
		return
	}
	w.Count(len(items))
	for _, item := range items {
		write(w, item)
	}
}

// WriteOptional writes a nullable value or a class, which is null if v is nil.
func WriteOptional[T any](w *Writer, v *T, write func(*Writer, T)) {
	w.Bool(v != nil)
	if v != nil {
		write(w, *v)
	}
}

func varUintSize(v uint64) int {
	switch {
	case v <= varMax1:
		return 1
	case v <= varMax2:
		return 2
	case v <= varMax3:
		return 3
	}
	return 1 + (bits.Len64(v)+7)/8
}

// swapGUID converts between RFC 4122's byte order and .NET's, either way.
func swapGUID(id uuid.UUID) uuid.UUID {
	slices.Reverse(id[0:4])
	slices.Reverse(id[4:6])
	slices.Reverse(id[6:8])
	return id
}
