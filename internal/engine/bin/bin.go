// Package bin reads and writes our binary formats. One function describes a
// layout for both directions, so the two cannot drift apart.
package bin

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/gasmirror/gasmirror/attributes"
)

// Coder writes from, or reads into, the variables that it is shown. The zero
// value is a writer. After the first error, reads give zeros.
type Coder struct {
	buf     []byte
	reading bool
	err     error
}

var errShort = errors.New("the data ends too early")

// Write makes c a writer that appends to buf.
func (c *Coder) Write(buf []byte) *Coder {
	*c = Coder{buf: buf}
	return c
}

// Read makes c a reader of data.
func (c *Coder) Read(data []byte) *Coder {
	*c = Coder{buf: data, reading: true}
	return c
}

func (c *Coder) Reading() bool { return c.reading }

// Bytes is what has been written, or what is left to read.
func (c *Coder) Bytes() []byte { return c.buf }

// Truncate takes back all but the first n bytes written.
func (c *Coder) Truncate(n int) { c.buf = c.buf[:n] }

// More reports whether a reader is sound and has bytes left.
func (c *Coder) More() bool { return c.err == nil && len(c.buf) > 0 }

func (c *Coder) Err() error { return c.err }

// Finish is Err, but also faults bytes left unread.
func (c *Coder) Finish() error {
	if c.reading && c.More() {
		c.Failf("%d bytes are left over", len(c.buf))
	}
	return c.err
}

// Fail records err unless it is nil or there already is one.
func (c *Coder) Fail(err error) {
	if c.err != nil || err == nil {
		return
	}
	c.err = err
	if c.reading {
		c.buf = nil
	}
}

func (c *Coder) Failf(format string, args ...any) {
	if c.err == nil {
		c.Fail(fmt.Errorf(format, args...))
	}
}

// Uvarint codes an unsigned LEB128 number.
func (c *Coder) Uvarint(v *uint64) {
	if !c.reading {
		c.buf = binary.AppendUvarint(c.buf, *v)
		return
	}
	x, n := binary.Uvarint(c.buf)
	switch {
	case n == 0:
		c.Fail(errShort)
	case n < 0:
		c.Failf("a number is longer than 64 bits")
	default:
		c.buf = c.buf[n:]
	}
	*v = x
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Range codes a number from low to high as its distance from low. A number
// outside them is an error in both directions, and reads as low.
func Range[T integer](c *Coder, v *T, low, high T) {
	x := uint64(*v - low)
	c.Uvarint(&x)
	if high < low || x > uint64(high-low) {
		c.Failf("%d is outside %d to %d", int64(x)+int64(low), int64(low), int64(high))
		x = 0
	}
	if c.reading {
		*v = low + T(x)
	}
}

// Index codes a position in a table of n entries.
func Index[T ~int | ~int32 | ~int64](c *Coder, v *T, n int) { Range(c, v, 0, T(n-1)) }

// Uint codes any value of an unsigned type.
func Uint[T ~uint8 | ~uint16 | ~uint32 | ~uint64](c *Coder, v *T) { Range(c, v, 0, ^T(0)) }

// Int codes a signed number in zigzag form.
func Int[T ~int64](c *Coder, v *T) {
	x := zigzag(int64(*v))
	c.Uvarint(&x)
	if c.reading {
		*v = T(unzigzag(x))
	}
}

func zigzag(v int64) uint64   { return uint64(v<<1) ^ uint64(v>>63) }
func unzigzag(x uint64) int64 { return int64(x>>1) ^ -int64(x&1) }

// Flags codes booleans as one number, the first in the lowest bit.
func (c *Coder) Flags(flags ...*bool) {
	var x uint64
	for i, flag := range flags {
		if *flag {
			x |= 1 << i
		}
	}
	Range(c, &x, 0, 1<<len(flags)-1)
	if c.reading {
		for i, flag := range flags {
			*flag = x>>i&1 != 0
		}
	}
}

// escape would be the fraction 0, which is always written as a whole number.
const escape = 1

// Value codes a fixed-point number. Whole numbers travel unscaled.
func (c *Coder) Value(v *attributes.Value) {
	var head uint64
	switch raw := int64(*v); {
	case raw%attributes.Scale == 0:
		head = zigzag(raw/attributes.Scale) << 1
	case zigzag(raw) < 1<<63:
		head = zigzag(raw)<<1 | 1
	default:
		head = escape
	}
	c.Uvarint(&head)
	switch {
	case head == escape:
		Int(c, v)
	case !c.reading:
	case head&1 == 0:
		*v = attributes.FromInt(unzigzag(head >> 1))
	default:
		*v = attributes.Value(unzigzag(head >> 1))
	}
}

// Raw codes exactly len(b) bytes.
func (c *Coder) Raw(b []byte) {
	switch {
	case !c.reading:
		c.buf = append(c.buf, b...)
	case len(c.buf) < len(b):
		c.Fail(errShort)
		clear(b)
	default:
		c.buf = c.buf[copy(b, c.buf):]
	}
}

// Count codes the length of a list whose entries take at least a byte each, so
// that a reader never allocates for more than the data can hold.
func (c *Coder) Count(n, limit int) int {
	Range(c, &n, 0, limit)
	if c.reading && n > len(c.buf) {
		c.Fail(errShort)
		return 0
	}
	return n
}

// String codes UTF-8 text of at most limit bytes.
func (c *Coder) String(s *string, limit int) {
	n := c.Count(len(*s), limit)
	if !c.reading {
		c.buf = append(c.buf, *s...)
		return
	}
	*s, c.buf = string(c.buf[:n]), c.buf[n:]
	if !utf8.ValidString(*s) {
		c.Failf("a text is not UTF-8")
	}
}

// List codes a slice's length and returns the slice, whose entries the caller
// then codes. A reader sizes and zeroes it, reusing its storage.
func List[T any](c *Coder, list *[]T, limit int) []T {
	n := c.Count(len(*list), limit)
	if c.reading {
		*list = append((*list)[:0], make([]T, n)...)
	}
	return *list
}
