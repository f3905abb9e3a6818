package mirrorproto

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/google/uuid"
)

// Reader decodes Mirror's encodings from untrusted bytes. After the first
// error every read returns a zero value, so check Err once, at the end.
// Running out of bytes gives an error that wraps [io.ErrUnexpectedEOF].
type Reader struct {
	rest  []byte
	err   error
	depth int // of Nested
}

// MaxDepth is how deep values may lie within one another.
const MaxDepth = 100

// NewReader returns a reader of b, which must not change while it is in use.
func NewReader(b []byte) *Reader { return &Reader{rest: b} }

// Reset starts again on b and clears the error.
func (r *Reader) Reset(b []byte) { *r = Reader{rest: b} }

// Len returns the number of bytes left, which is 0 after an error.
func (r *Reader) Len() int { return len(r.rest) }

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Fail stops the reader with a non-nil err, unless it has already failed. It
// lets a decoder report a bad value in the same way as a bad encoding.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.rest, r.err = nil, err
	}
}

// Nested runs read for a value that may hold another of its own type. It fails past [MaxDepth].
func (r *Reader) Nested(read func()) {
	if r.depth == MaxDepth {
		r.Fail(fmt.Errorf("values are nested deeper than the limit of %d", MaxDepth))
	}
	if r.err == nil {
		r.depth++
		read()
		r.depth--
	}
}

// has reports whether n more bytes can be read, and fails the reader if not.
func (r *Reader) has(n uint64) bool {
	if r.err == nil && n > uint64(len(r.rest)) {
		r.Fail(fmt.Errorf("need %d bytes but %d are left: %w", n, len(r.rest), io.ErrUnexpectedEOF))
	}
	return r.err == nil
}

// Raw returns the next n bytes as a view of the input, or nil on error.
func (r *Reader) Raw(n int) []byte {
	if !r.has(uint64(n)) {
		return nil
	}
	b := r.rest[:n:n]
	r.rest = r.rest[n:]
	return b
}

// littleEndian reads a number of up to eight bytes.
func (r *Reader) littleEndian(size int) uint64 {
	var b [8]byte
	copy(b[:], r.Raw(size))
	return binary.LittleEndian.Uint64(b[:])
}

// Bool reads one byte; anything but 0 is true.
func (r *Reader) Bool() bool { return r.Uint8() != 0 }

// Uint8 reads one byte.
func (r *Reader) Uint8() uint8 { return uint8(r.littleEndian(1)) }

// Uint16 reads two bytes.
func (r *Reader) Uint16() uint16 { return uint16(r.littleEndian(2)) }

// Uint32 reads four bytes.
func (r *Reader) Uint32() uint32 { return uint32(r.littleEndian(4)) }

// Uint64 reads eight bytes.
func (r *Reader) Uint64() uint64 { return r.littleEndian(8) }

// Float32 reads four bytes. The result may be NaN or infinite.
func (r *Reader) Float32() float32 { return math.Float32frombits(r.Uint32()) }

// Float64 reads eight bytes. The result may be NaN or infinite.
func (r *Reader) Float64() float64 { return math.Float64frombits(r.Uint64()) }

// VarUint reads one to nine bytes. Like Mirror, it accepts over-long forms.
func (r *Reader) VarUint() uint64 {
	first := uint64(r.Uint8())
	switch {
	case first <= varMax1:
		return first
	case first < 249:
		if b := r.Raw(1); b != nil {
			return varMax1 + (first-241)<<8 + uint64(b[0])
		}
	case first == 249:
		if b := r.Raw(2); b != nil {
			return varMax2 + 1 + uint64(binary.BigEndian.Uint16(b))
		}
	default:
		return r.littleEndian(int(first - 247))
	}
	return 0
}

// VarUint32 reads a VarUint and fails if it does not fit.
func (r *Reader) VarUint32() uint32 {
	v := r.VarUint()
	if v > math.MaxUint32 {
		r.Fail(fmt.Errorf("%d does not fit in a uint", v))
		return 0
	}
	return uint32(v)
}

// VarInt reads a zigzag VarUint.
func (r *Reader) VarInt() int64 {
	v := r.VarUint()
	return int64(v>>1) ^ -int64(v&1)
}

// VarInt32 reads a VarInt and fails if it does not fit.
func (r *Reader) VarInt32() int32 {
	v := r.VarInt()
	if v != int64(int32(v)) {
		r.Fail(fmt.Errorf("%d does not fit in an int", v))
		return 0
	}
	return int32(v)
}

// Count reads the length of a list or blob, or -1 for null. It fails unless a
// byte is left for each element, so the input's size bounds the result.
func (r *Reader) Count() int {
	n := r.VarUint()
	if r.err != nil || n > 0 && !r.has(n-1) {
		return 0
	}
	return int(n) - 1
}

// Blob reads bytes with their length, as a view of the input. Null gives nil.
func (r *Reader) Blob() []byte {
	n := r.Count()
	if n < 0 {
		return nil
	}
	return r.Raw(n)
}

// Text reads a string, which must be valid UTF-8. Null gives "".
func (r *Reader) Text() string {
	s, _ := r.NullableText()
	return s
}

// NullableText is like Text, but ok is false for null and on error.
func (r *Reader) NullableText() (s string, ok bool) {
	n := int(r.Uint16())
	if n == 0 {
		return "", false
	}
	b := r.Raw(n - 1)
	if !utf8.Valid(b) {
		r.Fail(errInvalidUTF8)
		return "", false
	}
	return string(b), r.err == nil
}

// GUID reads 16 bytes in .NET's order.
func (r *Reader) GUID() uuid.UUID {
	var id uuid.UUID
	copy(id[:], r.Raw(len(id)))
	return swapGUID(id)
}

// Vector3 reads three floats.
func (r *Reader) Vector3() Vector3 {
	return Vector3{X: r.Float32(), Y: r.Float32(), Z: r.Float32()}
}

// Quaternion reads four floats, uncompressed.
func (r *Reader) Quaternion() Quaternion {
	return Quaternion{X: r.Float32(), Y: r.Float32(), Z: r.Float32(), W: r.Float32()}
}

// Behaviour reads a reference to a NetworkBehaviour; netID 0 is null.
func (r *Reader) Behaviour() (netID uint32, component uint8) {
	netID = r.Uint32()
	if netID == 0 {
		return 0, 0
	}
	return netID, r.Uint8()
}

// ReadList reads an array or List whose elements take at least a byte each.
// It returns nil for null and on error.
func ReadList[T any](r *Reader, read func(*Reader) T) []T {
	n := r.Count()
	if n < 0 {
		return nil
	}
	// A T may be far larger than its encoding, so long lists grow as they are read.
	items := make([]T, 0, min(n, 64))
	for len(items) < n && r.err == nil {
		items = append(items, read(r))
	}
	if r.err != nil {
		return nil
	}
	return items
}

// ReadOptional reads a nullable value or a class. It returns nil for null and
// on error.
func ReadOptional[T any](r *Reader, read func(*Reader) T) *T {
	if !r.Bool() {
		return nil
	}
	v := read(r)
	if r.err != nil {
		return nil
	}
	return &v
}
