// Package level holds a scene's meshes, ground to walk on and solid triangles, and answers questions about the ground.
// Package bake makes levels. They never change, so any goroutine may use one.
//
// Everything is in integers, and the C# port gives the same bits. Ties go to the lowest polygon number, so no result
// depends on the shape of the spatial index.
package level

import (
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

type (
	Value = attributes.Value
	Vec   = space.Vec
)

// Hash names a level by its encoded form. The zero value is no level.
type Hash [16]byte

func HashOf(encoded []byte) Hash {
	sum := sha256.Sum256(encoded)
	return Hash(sum[:len(Hash{})])
}

func (h Hash) IsZero() bool   { return h == Hash{} }
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// Level is the meshes of one scene. A nil *Level has none. Callers must not change the slices that it returns.
type Level struct {
	hash    Hash
	encoded []byte
	ground  *Ground
	solids  []space.Triangle

	indexed sync.Once
	walls   *space.Walls
}

// Find returns the level with a hash, or nil.
func Find(levels []*Level, hash Hash) *Level {
	for _, l := range levels {
		if l.Hash() == hash {
			return l
		}
	}
	return nil
}

func (l *Level) Hash() Hash {
	if l == nil {
		return Hash{}
	}
	return l.hash
}

func (l *Level) Encoded() []byte { return l.encoded }

// Ground returns nil if the level has only solids.
func (l *Level) Ground() *Ground {
	if l == nil {
		return nil
	}
	return l.ground
}

func (l *Level) Solids() []space.Triangle {
	if l == nil {
		return nil
	}
	return l.solids
}

// Walls returns the index of the solids, which all rules with this level share.
func (l *Level) Walls() *space.Walls {
	l.indexed.Do(func() { l.walls = space.NewMesh(l.solids) })
	return l.walls
}
