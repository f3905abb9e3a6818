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

func sequence[T any](name string, element Codec[T]) Codec[[]T] {
	return Codec[[]T]{
		Name: name,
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
		Write: func(w *writer, v *T) { mirrorproto.WriteOptional(w, v, value.Write) },
		Read:  func(r *reader) *T { return mirrorproto.ReadOptional(r, value.Read) },
	}
}

// Member is one field of the Go struct T; see [Field].
type Member[T any] struct {
	typeName string
	write    func(*writer, *T)
	read     func(*reader, *T)
}

// Field describes a field by its codec and a function that returns its address.
func Field[T, F any](codec Codec[F], at func(*T) *F) Member[T] {
	return Member[T]{
		typeName: codec.Name,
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
	return Codec[T]{
		Name: name,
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
		Write: func(w *writer, v Ref) { w.Behaviour(v.NetID, v.Component) },
		Read: func(r *reader) (v Ref) {
			v.NetID, v.Component = r.Behaviour()
			return v
		},
	}
}
