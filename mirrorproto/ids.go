package mirrorproto

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// Version is a Mirror release. The zero value is the newest one supported.
type Version uint8

// The supported releases.
//
//nolint:revive // The underscores stand for the dots of a release number.
const (
	V96_11_0 Version = iota
	V96_0_1          // the Asset Store's
)

var versionNames = [...]string{V96_11_0: "v96.11.0", V96_0_1: "v96.0.1"}

// ParseVersion parses a release such as "v96.0.1". The "v" is optional.
func ParseVersion(s string) (Version, error) {
	for v, name := range versionNames {
		if s == name || s == name[1:] {
			return Version(v), nil
		}
	}
	return 0, fmt.Errorf("unknown Mirror version %q: use %s", s, strings.Join(versionNames[:], " or "))
}

// String returns the release's tag, such as "v96.0.1".
func (v Version) String() string {
	if int(v) >= len(versionNames) {
		return fmt.Sprintf("Version(%d)", uint8(v))
	}
	return versionNames[v]
}

// FunctionHash returns the id that this release gives a Command or Rpc, from a
// signature like "System.Void Demo.Stats::CmdMove(System.Int32,UnityEngine.Vector3)".
func (v Version) FunctionHash(signature string) uint16 {
	if v == V96_0_1 {
		return uint16(hash32(signature))
	}
	return fold(hash32(signature))
}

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
