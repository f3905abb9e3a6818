package classes

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

type (
	reader = mirrorproto.Reader
	writer = mirrorproto.Writer
)

// primitive is a value that has no parts.
type primitive struct {
	wire string
	// zero is the encoding of C#'s default.
	zero []byte
	// copy reads one and writes it in its shortest form.
	copy func(c *copier)
	// encode writes one that is given as text.
	encode func(w *writer, text string) error
}

func primitiveOf[T any](wire string, write func(*writer, T), read func(*reader) T, parse func(string) (T, error)) *primitive {
	var zero writer
	write(&zero, *new(T))
	return &primitive{
		wire: wire, zero: zero.Bytes(),
		copy: func(c *copier) { write(&c.out, read(c.in)) },
		encode: func(w *writer, text string) error {
			value, err := parse(text)
			write(w, value)
			return errors.Join(err, w.Err())
		},
	}
}

func primitiveFor[T any](codec behaviour.Codec[T], parse func(string) (T, error)) *primitive {
	return primitiveOf(codec.Wire, codec.Write, codec.Read, parse)
}

func signed[T behaviour.Integer](bits int) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := strconv.ParseInt(text, 10, bits)
		return T(n), err
	}
}

func unsigned[T behaviour.Integer](bits int) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := strconv.ParseUint(text, 10, bits)
		return T(n), err
	}
}

func floating[T float32 | float64](codec behaviour.Codec[T], bits int) *primitive {
	p := primitiveFor(codec, func(text string) (T, error) {
		x, err := strconv.ParseFloat(text, bits)
		return T(x), err
	})
	p.copy = func(c *copier) {
		x := codec.Read(c.in)
		if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
			c.notFinite = float64(x)
		}
		if c.key && x == 0 {
			x = 0 // to C#, -0 is the same key
		}
		codec.Write(&c.out, x)
	}
	return p
}

// text keeps null apart from "", unless it is in a key: a C# dictionary throws on a null one.
func text() *primitive {
	p := primitiveOf("string", (*writer).Text, (*reader).Text, func(s string) (string, error) { return s, nil })
	p.zero = []byte{0, 0}
	p.copy = func(c *copier) {
		if s, ok := c.in.NullableText(); ok || c.key {
			c.out.Text(s)
		} else {
			c.out.NullText()
		}
	}
	return p
}

// date is given as Mirror sends it, in days.
func date() *primitive {
	p := floating(behaviour.Double, 64)
	p.copy = func(c *copier) { behaviour.DateTime.Write(&c.out, behaviour.DateTime.Read(c.in)) }
	return p
}

var (
	aByte    = primitiveFor(behaviour.Byte, unsigned[uint8](8))
	aUShort  = primitiveFor(behaviour.UShort, unsigned[uint16](16))
	aFloat   = floating(behaviour.Float, 32)
	fixedInt = primitiveOf("u32", (*writer).Uint32, (*reader).Uint32, signed[uint32](32))
	fixedU32 = primitiveOf("u32", (*writer).Uint32, (*reader).Uint32, unsigned[uint32](32))

	// Inside a nullable, Mirror writes these at their full width.
	fullWidth = map[string]*primitive{
		behaviour.Int.Name:   fixedInt,
		behaviour.UInt.Name:  fixedU32,
		behaviour.Long.Name:  primitiveOf("u64", (*writer).Uint64, (*reader).Uint64, signed[uint64](64)),
		behaviour.ULong.Name: primitiveOf("u64", (*writer).Uint64, (*reader).Uint64, unsigned[uint64](64)),
	}
)

func fixedWidth(t *Type) *Type {
	if p := fullWidth[t.Name]; p != nil {
		return &Type{Name: t.Name, GoType: t.GoType, Codec: t.Codec, parts: []*primitive{p}}
	}
	return t
}

// builtIn is a type of count parts that are alike.
func builtIn(name, codec, goType string, part *primitive, count int) Type {
	return Type{Name: name, Codec: codec, GoType: goType, parts: slices.Repeat([]*primitive{part}, count)}
}

// builtIns are by the names that a description uses: C#'s keyword, or else the full name.
var builtIns = func() map[string]Type {
	types := map[string]Type{
		"bool":   builtIn("System.Boolean", "Bool", "bool", primitiveFor(behaviour.Bool, strconv.ParseBool), 1),
		"byte":   builtIn("System.Byte", "Byte", "uint8", aByte, 1),
		"sbyte":  builtIn("System.SByte", "SByte", "int8", primitiveFor(behaviour.SByte, signed[int8](8)), 1),
		"short":  builtIn("System.Int16", "Short", "int16", primitiveFor(behaviour.Short, signed[int16](16)), 1),
		"ushort": builtIn("System.UInt16", "UShort", "uint16", aUShort, 1),
		"char":   builtIn("System.Char", "Char", "uint16", aUShort, 1),
		"int":    builtIn("System.Int32", "Int", "int32", primitiveFor(behaviour.Int, signed[int32](32)), 1),
		"uint":   builtIn("System.UInt32", "UInt", "uint32", primitiveFor(behaviour.UInt, unsigned[uint32](32)), 1),
		"long":   builtIn("System.Int64", "Long", "int64", primitiveFor(behaviour.Long, signed[int64](64)), 1),
		"ulong":  builtIn("System.UInt64", "ULong", "uint64", primitiveFor(behaviour.ULong, unsigned[uint64](64)), 1),
		"float":  builtIn("System.Single", "Float", "float32", aFloat, 1),
		"double": builtIn("System.Double", "Double", "float64", floating(behaviour.Double, 64), 1),
		"string": builtIn("System.String", "String", "string", text(), 1),

		"decimal": builtIn("System.Decimal", "Decimal", "[4]uint32", fixedInt, 4),
	}
	for _, t := range []Type{
		builtIn("System.Guid", "GUID", "uuid.UUID", primitiveFor(behaviour.GUID, uuid.Parse), 1),
		builtIn("System.DateTime", "DateTime", "time.Time", date(), 1),
		builtIn("System.Half", "Half", "uint16", aUShort, 1),
		builtIn("System.Uri", "URI", "string", text(), 1),
		builtIn("UnityEngine.Vector2", "Vector2", "mirrorproto.Vector2", aFloat, 2),
		builtIn("UnityEngine.Vector3", "Vector3", "mirrorproto.Vector3", aFloat, 3),
		builtIn("UnityEngine.Vector4", "Vector4", "mirrorproto.Vector4", aFloat, 4),
		builtIn("UnityEngine.Vector2Int", "Vector2Int", "mirrorproto.Vector2Int", fixedInt, 2),
		builtIn("UnityEngine.Vector3Int", "Vector3Int", "mirrorproto.Vector3Int", fixedInt, 3),
		builtIn("UnityEngine.Quaternion", "Quaternion", "mirrorproto.Quaternion", aFloat, 4),
		builtIn("UnityEngine.Color", "Color", "mirrorproto.Color", aFloat, 4),
		builtIn("UnityEngine.Color32", "Color32", "mirrorproto.Color32", aByte, 4),
		builtIn("UnityEngine.Rect", "Rect", "mirrorproto.Rect", aFloat, 4),
		builtIn("UnityEngine.Plane", "Plane", "mirrorproto.Plane", aFloat, 4),
		builtIn("UnityEngine.Ray", "Ray", "mirrorproto.Ray", aFloat, 6),
		builtIn("UnityEngine.Matrix4x4", "Matrix4x4", "mirrorproto.Matrix4x4", aFloat, 16),
		builtIn("UnityEngine.LayerMask", "LayerMask", "uint16", aUShort, 1),
		builtIn("UnityEngine.GameObject", "GameObject", "uint32", fixedU32, 1),
		builtIn("UnityEngine.Transform", "Transform", "uint32", fixedU32, 1),
		builtIn("Mirror.NetworkIdentity", "NetworkIdentity", "uint32", fixedU32, 1),
		{Shape: Connection, Name: "Mirror.NetworkConnection"},
		{Shape: Connection, Name: "Mirror.NetworkConnectionToClient"},
		{Shape: Connection, Name: "Mirror.NetworkConnectionToServer"},
		{Shape: Connection, Name: "Mirror.LocalConnectionToClient"},
	} {
		types[t.Name] = t
	}
	return types
}()
