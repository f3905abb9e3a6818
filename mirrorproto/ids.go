package mirrorproto

import "unicode/utf16"

// FunctionID is the id of a Command or Rpc in every release.
type FunctionID struct{ hash uint32 }

// NewFunctionID takes a signature like "System.Void Demo.Stats::CmdMove(System.Int32,UnityEngine.Vector3)".
func NewFunctionID(signature string) FunctionID { return FunctionID{hash32(signature)} }

// In returns the id that a release gives the function.
func (id FunctionID) In(version Version) uint16 {
	if version < V96_9_21 {
		return uint16(id.hash)
	}
	return fold(id.hash)
}

// Is reports whether some release gives the function that id.
func (id FunctionID) Is(hash uint16) bool { return hash == fold(id.hash) || hash == uint16(id.hash) }

// MessageID returns the id of a C# message type from its full name, such as
// "Demo.Lobby+JoinMessage" for a nested type.
func MessageID(typeName string) uint16 {
	return fold(hash32(typeName))
}

// hash32 is Mirror's stable string hash: FNV-1a over the low byte of each
// UTF-16 code unit.
func hash32(s string) uint32 {
	const offset, prime = 0x811c9dc5, 0x01000193
	h := uint32(offset)
	var units [2]uint16
	for _, r := range s {
		for _, unit := range utf16.AppendRune(units[:0], r) {
			h = (h ^ uint32(unit&0xff)) * prime
		}
	}
	return h
}

func fold(h uint32) uint16 { return uint16(h ^ h>>16) }
