package behaviour

import (
	"errors"
	"fmt"
	"math"
	"reflect"
)

// absent is the codec of a list's keys and a set's values, which take no bytes.
func absent[T any]() Codec[T] {
	return Codec[T]{Wire: " ", Write: func(*writer, T) {}, Read: func(*reader) (none T) { return none }}
}

// mustWrite appends v, which is a programming error if the codec cannot.
func (c *Codec[T]) mustWrite(w *writer, v T) {
	c.Write(w, v)
	if err := w.Err(); err != nil {
		panic(fmt.Sprintf("behaviour: cannot encode this %T: %v", v, err))
	}
}

func (c *Codec[T]) encode(v T) []byte {
	var w writer
	c.mustWrite(&w, v)
	return w.Bytes()
}

func (c *Codec[T]) decode(r *reader) T { return checked(r, c.Read(r)) }

func (c *Codec[T]) complete() bool { return c.Write != nil && c.Read != nil }

var errNotFinite = errors.New("a number is NaN or infinite")

// checked fails r unless v is finite. Looking at the value and not the bytes
// covers hand-written codecs too.
func checked[T any](r *reader, v T) T {
	if !finite(reflect.ValueOf(v)) {
		r.Fail(errNotFinite)
	}
	return v
}

func finite(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0)
	case reflect.Pointer, reflect.Interface:
		return finite(v.Elem())
	case reflect.Struct:
		return allFinite(v.NumField(), v.Field)
	case reflect.Slice, reflect.Array:
		return v.Type().Elem().Kind() == reflect.Uint8 || allFinite(v.Len(), v.Index)
	case reflect.Map:
		for it := v.MapRange(); it.Next(); {
			if !finite(it.Key()) || !finite(it.Value()) {
				return false
			}
		}
	}
	return true
}

func allFinite(n int, at func(int) reflect.Value) bool {
	for i := range n {
		if !finite(at(i)) {
			return false
		}
	}
	return true
}
