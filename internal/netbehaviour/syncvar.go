package netbehaviour

import (
	"bytes"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Var is a property that holds one value: a SyncVar, or Custom state.
type Var[T any] struct {
	property
	codec       Codec[T]
	defaultWire []byte // nil for T's zero value
	writeDelta  func(*writer, T)
	readDelta   func(*reader, T) T
}

func SyncVar[T any](t *Type, codec Codec[T]) *Var[T] {
	v := newVar(codec)
	v.declare(t, formSyncVar, codec.complete())
	return v
}

func Custom[T any](t *Type, codec Codec[T]) *Var[T] {
	v := newVar(codec)
	v.declare(t, formCustom, codec.complete())
	return v
}

func newVar[T any](codec Codec[T]) *Var[T] {
	v := &Var[T]{codec: codec}
	v.newSlot = func(in *Instance) slot {
		s := &varSlot[T]{stamp: stamp{in: in}, decl: v, value: v.newDefault()}
		s.wire = codec.encode(s.value)
		return s
	}
	return v
}

func (v *Var[T]) Default(value T) {
	v.owner.mustBeOpen()
	v.defaultWire = v.codec.encode(value)
}

func (v *Var[T]) Delta(write func(*writer, T), read func(r *reader, current T) T) {
	v.owner.mustBeOpen()
	if v.form != formCustom || write == nil || read == nil {
		v.owner.fault("Delta needs a Custom property and both functions")
		return
	}
	v.writeDelta, v.readDelta = write, read
}

func (v *Var[T]) Get(in *Instance) T { return v.slotIn(in).(*varSlot[T]).value }

func (v *Var[T]) Set(in *Instance, value T) { v.slotIn(in).(*varSlot[T]).set(value) }

func (v *Var[T]) proposed(e edit) T { return e.(*varEdit[T]).next }

func (v *Var[T]) newDefault() (value T) {
	if v.defaultWire != nil {
		value = v.codec.Read(mirrorproto.NewReader(v.defaultWire))
	}
	return value
}

// varSlot keeps its value encoded too, to compare it and to write it to many clients.
type varSlot[T any] struct {
	stamp
	decl  *Var[T]
	value T
	wire  []byte
}

func (s *varSlot[T]) set(value T) (changed bool) {
	w := &s.in.scratch
	w.Reset()
	s.decl.codec.mustWrite(w, value)
	s.value = value
	if bytes.Equal(w.Bytes(), s.wire) {
		return false
	}
	s.wire = append(s.wire[:0], w.Bytes()...)
	s.advance()
	s.announce()
	return true
}

func (s *varSlot[T]) writeInitial(w *writer) { w.Raw(s.wire) }

func (s *varSlot[T]) writeDelta(w *writer, _ uint64) { s.writeAll(w) }

func (s *varSlot[T]) writeAll(w *writer) {
	if s.decl.writeDelta != nil {
		s.decl.writeDelta(w, s.value)
	} else {
		w.Raw(s.wire)
	}
}

func (s *varSlot[T]) writeDefault(w *writer, initial bool) {
	if !initial && s.decl.writeDelta != nil {
		s.decl.writeDelta(w, s.decl.newDefault())
	} else {
		s.decl.codec.Write(w, s.decl.newDefault())
	}
}

func (s *varSlot[T]) read(r *reader, initial bool) edit {
	if !initial && s.decl.readDelta != nil {
		return &varEdit[T]{next: checked(r, s.decl.readDelta(r, s.value))}
	}
	return &varEdit[T]{next: s.decl.codec.decode(r)}
}

func (s *varSlot[T]) resend() {
	s.advance()
	s.announce()
}

type varEdit[T any] struct {
	previous, next T
	changed        bool
}

func (e *varEdit[T]) apply(to slot) {
	s := to.(*varSlot[T])
	e.previous = s.value
	e.changed = s.set(e.next)
}
