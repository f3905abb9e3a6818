package behaviour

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

// SyncVar declares the next SyncVar field of t.
//
//go:noinline
func SyncVar[T any](t *Type, codec Codec[T]) *Var[T] {
	v := newVar(codec)
	v.declare(t, formSyncVar, codec.complete())
	return v
}

// Custom declares the whole state of a class that overrides OnSerialize and
// OnDeserialize. The codec gives both forms, unless [Var.Delta] is called.
//
//go:noinline
func Custom[T any](t *Type, codec Codec[T]) *Var[T] {
	v := newVar(codec)
	v.declare(t, formCustom, codec.complete())
	return v
}

func newVar[T any](codec Codec[T]) *Var[T] {
	v := &Var[T]{codec: codec}
	v.typeName, v.wire = codec.Name, codec.outline()
	v.newSlot = func(in *Instance) slot {
		s := &varSlot[T]{stamp: stamp{in: in}, decl: v, value: v.newDefault()}
		s.wire = codec.encode(s.value)
		return s
	}
	return v
}

// Only limits who is told about v, and returns v.
func (v *Var[T]) Only(c Condition) *Var[T] {
	v.setCondition(c)
	return v
}

// Default sets the value that objects start with, and returns v. Each object
// decodes its own copy.
func (v *Var[T]) Default(value T) *Var[T] {
	v.owner.mustBeOpen()
	v.defaultWire = v.codec.encode(value)
	return v
}

// Delta gives Custom state another form for when initialState is false, and
// returns v. Updates are merged, so that form must hold all that can change
// after a spawn. read returns the next value, without modifying current.
func (v *Var[T]) Delta(write func(*mirrorproto.Writer, T), read func(r *mirrorproto.Reader, current T) T) *Var[T] {
	v.owner.mustBeOpen()
	if v.form != formCustom || write == nil || read == nil {
		v.owner.fault("Delta needs a Custom property and both functions")
		return v
	}
	v.writeDelta, v.readDelta = write, read
	return v
}

// Get returns obj's value.
func (v *Var[T]) Get(obj Holder) T { return v.slotOf(obj).(*varSlot[T]).value }

// Set sets obj's value. An equal value is no change, and is not sent.
func (v *Var[T]) Set(obj Holder, value T) { v.slotOf(obj).(*varSlot[T]).set(value) }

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

func (s *varSlot[T]) writeValues(w *writer) { s.decl.codec.Write(w, s.value) }

func (s *varSlot[T]) writeDelta(w *writer, _ update) {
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

func (s *varSlot[T]) preset(r *reader) {
	if value := s.decl.codec.Read(r); r.Err() == nil {
		s.set(value)
	}
}

func (s *varSlot[T]) size() int { return len(s.wire) }

func (s *varSlot[T]) sizeAfter(e edit) int { return len(s.decl.codec.encode(e.(*varEdit[T]).next)) }

type varEdit[T any] struct {
	previous, next T
	changed        bool
}

func (e *varEdit[T]) apply(to slot) {
	s := to.(*varSlot[T])
	e.previous = s.value
	e.changed = s.set(e.next)
}
