package wire

import (
	"maps"
	"sync"
	"weak"

	"github.com/gasmirror/gasmirror/internal/engine/level"
)

// decoded holds the levels that this process's clients have fetched, while any still uses them.
var decoded = struct {
	sync.Mutex
	levels map[level.Hash]weak.Pointer[level.Level]
}{levels: map[level.Hash]weak.Pointer[level.Level]{}}

// decodePack checks a pack and returns its level. Clients that fetch the same one get the same copy.
func decodePack(packed []byte, hash level.Hash) (*level.Level, error) {
	encoded, err := Unpack(packed, hash)
	if err != nil {
		return nil, err
	}
	decoded.Lock()
	defer decoded.Unlock()
	if l := decoded.levels[hash].Value(); l != nil {
		return l, nil
	}
	l, err := level.Decode(encoded)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(decoded.levels, func(_ level.Hash, p weak.Pointer[level.Level]) bool { return p.Value() == nil })
	decoded.levels[hash] = weak.Make(l)
	return l, nil
}
