package behaviour

import (
	"bytes"
	"math"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

type (
	writer = mirrorproto.Writer
	reader = mirrorproto.Reader
)

// Codec ties a Go type to a C# type and its encoding. Two values are equal if
// they encode alike. Whatever the codec, a value from the network that holds
// NaN or infinity is refused.
type Codec[T any] struct {
	// Name is the CLR type name as it stands in a method's signature, such as
	// "System.Int32" or, for a nested type, "Demo.Lobby/Seat".
	Name string
	// Wire outlines the encoding, for [Type.Difference]. Leave it empty in a codec of your own, which is then taken on trust.
	Wire string
	// Write appends a value. If it fails the Writer, the Set, Add or With that
	// was given the value panics.
	Write func(*mirrorproto.Writer, T)
	// Read decodes untrusted bytes, and reports a bad value with Reader.Fail.
	// Its result must not be a view of the input, and Write must accept it.
	Read func(*mirrorproto.Reader) T
}

// The codecs of C#'s and Unity's own types, under their C# names.
var (
	Bool   = Codec[bool]{Name: "System.Boolean", Wire: "u8", Write: (*writer).Bool, Read: (*reader).Bool}
	Byte   = Codec[uint8]{Name: "System.Byte", Wire: "u8", Write: (*writer).Uint8, Read: (*reader).Uint8}
	SByte  = convert[int8]("System.SByte", Byte)
	UShort = Codec[uint16]{Name: "System.UInt16", Wire: "u16", Write: (*writer).Uint16, Read: (*reader).Uint16}
	Short  = convert[int16]("System.Int16", UShort)
	Char   = convert[uint16]("System.Char", UShort)
	Int    = Codec[int32]{Name: "System.Int32", Wire: "int", Write: (*writer).VarInt32, Read: (*reader).VarInt32}
	UInt   = Codec[uint32]{Name: "System.UInt32", Wire: "uint", Write: (*writer).VarUint32, Read: (*reader).VarUint32}
	Long   = Codec[int64]{Name: "System.Int64", Wire: "long", Write: (*writer).VarInt, Read: (*reader).VarInt}
	ULong  = Codec[uint64]{Name: "System.UInt64", Wire: "ulong", Write: (*writer).VarUint, Read: (*reader).VarUint}
	Float  = Codec[float32]{Name: "System.Single", Wire: "f32", Write: (*writer).Float32, Read: (*reader).Float32}
	Double = Codec[float64]{Name: "System.Double", Wire: "f64", Write: (*writer).Float64, Read: (*reader).Float64}
	GUID   = Codec[uuid.UUID]{Name: "System.Guid", Wire: "guid", Write: (*writer).GUID, Read: (*reader).GUID}

	Vector3    = Codec[mirrorproto.Vector3]{Name: "UnityEngine.Vector3", Wire: "f32 f32 f32", Write: (*writer).Vector3, Read: (*reader).Vector3}
	Quaternion = Codec[mirrorproto.Quaternion]{Name: "UnityEngine.Quaternion", Wire: "f32 f32 f32 f32", Write: (*writer).Quaternion, Read: (*reader).Quaternion}

	// String reads null as "". So that text made from players' input can always
	// be sent, it writes invalid UTF-8 as U+FFFD and stops at Mirror's 65534 bytes.
	String = Codec[string]{Name: "System.String", Wire: "string", Write: writeString, Read: (*reader).Text}
	// Bytes is byte[]. It writes nil as empty.
	Bytes = Codec[[]byte]{Name: "System.Byte[]", Wire: "[ u8 ]", Write: (*writer).Blob, Read: func(r *reader) []byte { return bytes.Clone(r.Blob()) }}

	// NetworkIdentity, GameObject and Transform are an object's netId; 0 is null.
	NetworkIdentity = netID.As("Mirror.NetworkIdentity")
	GameObject      = netID.As("UnityEngine.GameObject")
	Transform       = netID.As("UnityEngine.Transform")

	// None stands for no parameters, or a message with no fields.
	None = Params[struct{}]()
)

var (
	fixed32 = Codec[uint32]{Wire: "u32", Write: (*writer).Uint32, Read: (*reader).Uint32}
	netID   = Codec[uint32]{Wire: "u32", Write: (*writer).Object, Read: (*reader).Uint32}
	fixed64 = Codec[uint64]{Wire: "u64", Write: (*writer).Uint64, Read: (*reader).Uint64}
)

func writeString(w *writer, s string) {
	const limit = math.MaxUint16 - 1
	s = strings.ToValidUTF8(s, "\uFFFD")
	if len(s) > limit {
		s = strings.ToValidUTF8(s[:limit], "")
	}
	w.Text(s)
}

// As returns c under another CLR name. For a method's parameters, that is their types with commas between.
func (c Codec[T]) As(name string) Codec[T] {
	c.Name = name
	return c
}
