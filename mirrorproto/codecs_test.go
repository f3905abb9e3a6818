package mirrorproto_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/google/uuid"

	mp "github.com/gasmirror/gasmirror/mirrorproto"
)

// codec handles one C# type. parse turns a vector's JSON into the Go value that
// write takes and read returns.
type codec struct {
	parse func(json any) any
	write func(*mp.Writer, any)
	read  func(*mp.Reader) any
}

func leaf[T any](parse func(any) T, write func(*mp.Writer, T), read func(*mp.Reader) T) codec {
	return codec{
		parse: func(j any) any { return parse(j) },
		write: func(w *mp.Writer, v any) { write(w, v.(T)) },
		read:  func(r *mp.Reader) any { return read(r) },
	}
}

// integer gives negative numbers in two's complement.
func integer[T ~uint8 | uint16 | uint32 | uint64 | int32 | int64](j any) T {
	s := fmt.Sprint(j)
	if strings.HasPrefix(s, "-") {
		return T(must(strconv.ParseInt(s, 10, 64)))
	}
	return T(must(strconv.ParseUint(s, 10, 64)))
}

func f32(j any) float32 {
	if j == "NaN" {
		return math.Float32frombits(0xffc00000) // .NET's NaN has the sign bit set
	}
	return float32(must(strconv.ParseFloat(fmt.Sprint(j), 32)))
}

func f64(j any) float64 { return must(strconv.ParseFloat(fmt.Sprint(j), 64)) }

func vector3(j any) mp.Vector3 {
	v := j.([]any)
	return mp.Vector3{X: f32(v[0]), Y: f32(v[1]), Z: f32(v[2])}
}

func quaternion(j any) mp.Quaternion {
	v := j.([]any)
	return mp.Quaternion{X: f32(v[0]), Y: f32(v[1]), Z: f32(v[2]), W: f32(v[3])}
}

func blob(j any) []byte {
	if j == nil {
		return nil
	}
	return unhex(j.(string))
}

func writeBlob(w *mp.Writer, b []byte) {
	if b == nil {
		w.Count(-1)
	} else {
		w.Blob(b)
	}
}

var textCodec = codec{
	parse: func(j any) any { return j },
	write: func(w *mp.Writer, v any) {
		if v == nil {
			w.NullText()
		} else {
			w.Text(v.(string))
		}
	},
	read: func(r *mp.Reader) any {
		if s, ok := r.NullableText(); ok {
			return s
		}
		return nil
	},
}

var leaves = map[string]codec{
	"bool":         leaf(func(j any) bool { return j.(bool) }, (*mp.Writer).Bool, (*mp.Reader).Bool),
	"byte":         leaf(integer[uint8], (*mp.Writer).Uint8, (*mp.Reader).Uint8),
	"ushort":       leaf(integer[uint16], (*mp.Writer).Uint16, (*mp.Reader).Uint16),
	"fixed_uint32": leaf(integer[uint32], (*mp.Writer).Uint32, (*mp.Reader).Uint32),
	"fixed_uint64": leaf(integer[uint64], (*mp.Writer).Uint64, (*mp.Reader).Uint64),
	"int":          leaf(integer[int32], (*mp.Writer).VarInt32, (*mp.Reader).VarInt32),
	"uint":         leaf(integer[uint32], (*mp.Writer).VarUint32, (*mp.Reader).VarUint32),
	"long":         leaf(integer[int64], (*mp.Writer).VarInt, (*mp.Reader).VarInt),
	"ulong":        leaf(integer[uint64], (*mp.Writer).VarUint, (*mp.Reader).VarUint),
	"vector3":      leaf(vector3, (*mp.Writer).Vector3, (*mp.Reader).Vector3),
	"quaternion":   leaf(quaternion, (*mp.Writer).Quaternion, (*mp.Reader).Quaternion),
	"bytes":        leaf(blob, writeBlob, (*mp.Reader).Blob),
	"guid":         leaf(func(j any) uuid.UUID { return uuid.MustParse(j.(string)) }, (*mp.Writer).GUID, (*mp.Reader).GUID),
	"string":       textCodec,
	// Floats are compared as bits, which tells NaN and -0 apart.
	"float": leaf(func(j any) uint32 { return math.Float32bits(f32(j)) },
		func(w *mp.Writer, v uint32) { w.Float32(math.Float32frombits(v)) },
		func(r *mp.Reader) uint32 { return math.Float32bits(r.Float32()) }),
	"double": leaf(func(j any) uint64 { return math.Float64bits(f64(j)) },
		func(w *mp.Writer, v uint64) { w.Float64(math.Float64frombits(v)) },
		func(r *mp.Reader) uint64 { return math.Float64bits(r.Float64()) }),
}

var aliases = map[string]string{
	"varuint": "ulong", "varint": "long", "sbyte": "byte", "short": "ushort", "char": "ushort",
	"fixed_int32": "fixed_uint32", "fixed_int64": "fixed_uint64", "segment": "bytes",
	"int?": "fixed_int32?", "uint?": "fixed_uint32?", "long?": "fixed_int64?", "ulong?": "fixed_uint64?",
	"Demo.Team": "int", "Demo.Small": "byte", "Demo.Note": "Demo.Note fields?",
}

// structs lists the fields of each type in wire order, as name:type.
var structs = map[string]string{
	"vector2":          "x:float y:float",
	"vector4":          "x:float y:float z:float w:float",
	"vector2int":       "x:fixed_int32 y:fixed_int32",
	"vector3int":       "x:fixed_int32 y:fixed_int32 z:fixed_int32",
	"color":            "r:float g:float b:float a:float",
	"color32":          "r:byte g:byte b:byte a:byte",
	"Demo.Item":        "id:int name:string count:ushort",
	"Demo.Note fields": "level:int text:string",
	"Hello":            "text:string",
	"Demo.ChatMessage": "text:string room:uint stamp:long",
	"Demo.BlobMessage": "data:bytes",
	"Demo.Lobby+JoinMessage": "match:guid team:Demo.Team size:Demo.Small item:Demo.Item note:Demo.Note " +
		"seat:int? scores:list<int> tags:string[]",
	"Mirror.Authenticators.BasicAuthenticator+AuthRequestMessage":  "authUsername:string authPassword:string",
	"Mirror.Authenticators.BasicAuthenticator+AuthResponseMessage": "code:byte message:string",
}

// codecFor panics on an unknown type, so that no case goes untested.
func codecFor(name string) codec {
	if c, ok := leaves[name]; ok {
		return c
	}
	switch {
	case aliases[name] != "":
		return codecFor(aliases[name])
	case structs[name] != "":
		return structOf(structs[name])
	case strings.HasSuffix(name, "?"):
		return optionalOf(codecFor(strings.TrimSuffix(name, "?")))
	case strings.HasSuffix(name, "[]"):
		return listOf(codecFor(strings.TrimSuffix(name, "[]")))
	case strings.HasPrefix(name, "list<"):
		return listOf(codecFor(name[len("list<") : len(name)-1]))
	}
	panic("no codec for type " + name)
}

func optionalOf(c codec) codec {
	return leaf(
		func(j any) *any {
			if j == nil {
				return nil
			}
			return new(c.parse(j))
		},
		func(w *mp.Writer, v *any) { mp.WriteOptional(w, v, c.write) },
		func(r *mp.Reader) *any { return mp.ReadOptional(r, c.read) })
}

func listOf(c codec) codec {
	return leaf(
		func(j any) []any {
			if j == nil {
				return nil
			}
			items := []any{}
			for _, item := range j.([]any) {
				items = append(items, c.parse(item))
			}
			return items
		},
		func(w *mp.Writer, v []any) { mp.WriteList(w, v, c.write) },
		func(r *mp.Reader) []any { return mp.ReadList(r, c.read) })
}

func structOf(layout string) codec {
	var names []string
	var codecs []codec
	for _, field := range strings.Fields(layout) {
		name, typeName, _ := strings.Cut(field, ":")
		names, codecs = append(names, name), append(codecs, codecFor(typeName))
	}
	return leaf(
		func(j any) (values []any) {
			for i, c := range codecs {
				values = append(values, c.parse(j.(map[string]any)[names[i]]))
			}
			return values
		},
		func(w *mp.Writer, values []any) {
			for i, c := range codecs {
				c.write(w, values[i])
			}
		},
		func(r *mp.Reader) (values []any) {
			for _, c := range codecs {
				values = append(values, c.read(r))
			}
			return values
		})
}
