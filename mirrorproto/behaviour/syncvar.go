package behaviour

import (
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Var is a property that holds one value: a SyncVar, or Custom state.
type Var[T any] struct{ impl *netbehaviour.Var[T] }

// SyncVar declares the next SyncVar field of t.
//
//go:noinline
func SyncVar[T any](t *Type, codec Codec[T]) *Var[T] {
	return &Var[T]{netbehaviour.SyncVar(t.impl(), netbehaviour.Codec[T](codec))}
}

// Custom declares the whole state of a class that overrides OnSerialize and
// OnDeserialize. The codec gives both forms, unless [Var.Delta] is called.
//
//go:noinline
func Custom[T any](t *Type, codec Codec[T]) *Var[T] {
	return &Var[T]{netbehaviour.Custom(t.impl(), netbehaviour.Codec[T](codec))}
}

// Only limits who is told about v, and returns v.
func (v *Var[T]) Only(c Condition) *Var[T] {
	v.impl.Only(netbehaviour.Condition(c))
	return v
}

// Default sets the value that objects start with, and returns v. Each object
// decodes its own copy.
func (v *Var[T]) Default(value T) *Var[T] {
	v.impl.Default(value)
	return v
}

// Delta gives Custom state another form for when initialState is false, and
// returns v. Updates are merged, so that form must hold all that can change
// after a spawn. read returns the next value, without modifying current.
func (v *Var[T]) Delta(write func(*mirrorproto.Writer, T), read func(r *mirrorproto.Reader, current T) T) *Var[T] {
	v.impl.Delta(write, read)
	return v
}

// Get returns obj's value.
func (v *Var[T]) Get(obj Holder) T { return v.impl.Get(v.in(obj)) }

// Set sets obj's value. An equal value is no change, and is not sent.
func (v *Var[T]) Set(obj Holder, value T) { v.impl.Set(v.in(obj), value) }

// String names the property in messages.
func (v *Var[T]) String() string { return v.impl.String() }

func (v *Var[T]) in(obj Holder) *netbehaviour.Instance { return instanceOf(obj, v.impl.Owner()) }

func (v *Var[T]) property() netbehaviour.Property[T] { //nolint:unused // Called through Property.
	return v.impl
}
