package behaviour

import (
	"reflect"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Integer is a Go type that can stand for a C# enum.
type Integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64
}

// Enum returns the codec of a C# enum, whose underlying type must be T's: int32
// for a plain one. As in C#, values with no name pass.
func Enum[T Integer](name string) Codec[T] {
	switch reflect.TypeFor[T]().Kind() {
	case reflect.Int8, reflect.Uint8:
		return convert[T](name, Byte)
	case reflect.Int16, reflect.Uint16:
		return convert[T](name, UShort)
	case reflect.Int32:
		return convert[T](name, Int)
	case reflect.Uint32:
		return convert[T](name, UInt)
	case reflect.Int64:
		return convert[T](name, Long)
	default:
		return convert[T](name, ULong)
	}
}

func convert[T, Wire Integer](name string, wire Codec[Wire]) Codec[T] {
	return Codec[T]{
		Name:  name,
		Wire:  wire.Wire,
		Write: func(w *writer, v T) { wire.Write(w, Wire(v)) },
		Read:  func(r *reader) T { return T(wire.Read(r)) },
	}
}

// Array returns the codec of T[]. It reads null as nil and writes nil as empty,
// so that C# never meets a null that Go did not mean.
func Array[T any](element Codec[T]) Codec[[]T] { return sequence(element.Name+"[]", element) }

// List returns the codec of List<T>, which treats nil as [Array] does.
func List[T any](element Codec[T]) Codec[[]T] {
	return sequence("System.Collections.Generic.List`1<"+element.Name+">", element)
}

// HashSet returns the codec of HashSet<T>, which treats nil as [Array] does.
func HashSet[T any](element Codec[T]) Codec[[]T] {
	return sequence("System.Collections.Generic.HashSet`1<"+element.Name+">", element)
}

// ArraySegment returns the codec of ArraySegment<T>.
func ArraySegment[T any](element Codec[T]) Codec[[]T] {
	return sequence("System.ArraySegment`1<"+element.Name+">", element)
}

func sequence[T any](name string, element Codec[T]) Codec[[]T] {
	return Codec[[]T]{
		Name: name,
		Wire: "[ " + element.outline() + " ]",
		Write: func(w *writer, items []T) {
			w.Count(len(items))
			for _, item := range items {
				element.Write(w, item)
			}
		},
		Read: func(r *reader) []T { return mirrorproto.ReadList(r, element.Read) },
	}
}

// Inside a nullable, Mirror writes these at their full width.
var fixedWidth = map[string]any{
	Int.Name:   convert[int32]("", fixed32),
	UInt.Name:  fixed32,
	Long.Name:  convert[int64]("", fixed64),
	ULong.Name: fixed64,
}

// Nullable returns the codec of T?, with nil for null.
func Nullable[T any](value Codec[T]) Codec[*T] {
	name := "System.Nullable`1<" + value.Name + ">"
	if fixed, ok := fixedWidth[value.Name].(Codec[T]); ok {
		value = fixed
	}
	return optional(name, value)
}

// Class is like [Struct] for a C# class, with nil for null. Its own fields come
// before those that it inherits.
func Class[T any](name string, fields ...Member[T]) Codec[*T] {
	return optional(name, Struct(name, fields...))
}

func optional[T any](name string, value Codec[T]) Codec[*T] {
	return Codec[*T]{
		Name:  name,
		Wire:  "? " + value.outline() + " ;",
		Write: func(w *writer, v *T) { mirrorproto.WriteOptional(w, v, value.Write) },
		Read:  func(r *reader) *T { return mirrorproto.ReadOptional(r, value.Read) },
	}
}

// Member is one field of the Go struct T; see [Field].
type Member[T any] struct {
	typeName string
	wire     string
	write    func(*writer, *T)
	read     func(*reader, *T)
}

// Field describes a field by its codec and a function that returns its address.
func Field[T, F any](codec Codec[F], at func(*T) *F) Member[T] {
	return Member[T]{
		typeName: codec.Name,
		wire:     codec.outline(),
		write:    func(w *writer, v *T) { codec.Write(w, *at(v)) },
		read:     func(r *reader, v *T) { *at(v) = codec.Read(r) },
	}
}

// Struct returns the codec of a C# struct, from its public fields in order:
//
//	behaviour.Struct("Demo.Item",
//		behaviour.Field(behaviour.Int, func(i *Item) *int32 { return &i.ID }),
//		behaviour.Field(behaviour.String, func(i *Item) *string { return &i.Name }))
func Struct[T any](name string, fields ...Member[T]) Codec[T] {
	wires := make([]string, len(fields))
	for i, f := range fields {
		wires[i] = f.wire
	}
	return Codec[T]{
		Name: name,
		Wire: strings.Join(wires, " ") + " ", // never empty, which would mean unknown
		Write: func(w *writer, v T) {
			for _, f := range fields {
				f.write(w, &v)
			}
		},
		Read: func(r *reader) (v T) {
			for _, f := range fields {
				f.read(r, &v)
			}
			return v
		},
	}
}

// Params is like [Struct] for a method with several parameters, which Go holds
// as the fields of one struct.
func Params[T any](parameters ...Member[T]) Codec[T] {
	names := make([]string, len(parameters))
	for i, p := range parameters {
		names[i] = p.typeName
	}
	return Struct(strings.Join(names, ","), parameters...)
}

// Ref names one NetworkBehaviour of an object. NetID 0 is null.
type Ref struct {
	NetID     uint32
	Component uint8
}

// Reference returns the codec of a value whose C# type is the NetworkBehaviour
// with this full name.
func Reference(name string) Codec[Ref] {
	return Codec[Ref]{
		Name:  name,
		Wire:  "ref",
		Write: func(w *writer, v Ref) { w.Behaviour(v.NetID, v.Component) },
		Read: func(r *reader) (v Ref) {
			v.NetID, v.Component = r.Behaviour()
			return v
		},
	}
}

// Forward stands for the codec of a type that holds itself, before that codec exists:
//
//	var forward behaviour.Forward[*Node]
//	var NodeCodec = forward.Bind(behaviour.Class("Demo.Node",
//		behaviour.Field(forward.Codec("Demo.Node"), func(n *Node) **Node { return &n.Next })))
type Forward[T any] struct{ codec Codec[T] }

// Bind sets the codec that f stands for, and returns it.
func (f *Forward[T]) Bind(codec Codec[T]) Codec[T] {
	f.codec = codec
	return codec
}

// Codec returns a codec that works once f is bound. It refuses values deeper than [mirrorproto.MaxDepth].
func (f *Forward[T]) Codec(name string) Codec[T] {
	return Codec[T]{
		Name:  name,
		Write: func(w *writer, v T) { f.codec.Write(w, v) },
		Read: func(r *reader) (v T) {
			r.Nested(func() { v = f.codec.Read(r) })
			return v
		},
	}
}

// Encoded returns a codec whose values are the bytes that codec writes. It makes a key of what Go cannot compare by value.
func Encoded[T any](codec Codec[T]) Codec[string] {
	return Codec[string]{
		Name:  codec.Name,
		Wire:  codec.Wire,
		Write: func(w *writer, v string) { w.Raw([]byte(v)) },
		Read: func(r *reader) string {
			if v := codec.decode(r); r.Err() == nil {
				return string(codec.encode(v))
			}
			return ""
		},
	}
}
