package rules

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/level"
)

// LevelHashes names the levels that the scenes have, each once, in the order of the scenes.
func (s *Sealed) LevelHashes() (hashes []level.Hash) {
	for i := range s.full.Scenes {
		if hash := s.full.Scenes[i].LevelHash; !hash.IsZero() && !slices.Contains(hashes, hash) {
			hashes = append(hashes, hash)
		}
	}
	return hashes
}

// Levels returns them in the same order. Rules that were decoded have none until WithLevels.
func (s *Sealed) Levels() (levels []*level.Level) {
	for i := range s.full.Scenes {
		if l := s.full.Scenes[i].Level; l != nil && !slices.Contains(levels, l) {
			levels = append(levels, l)
		}
	}
	return levels
}

// LacksLevels reports whether WithLevels must come before any world is made.
func (s *Sealed) LacksLevels() bool {
	return slices.ContainsFunc(s.full.Scenes, func(scene Scene) bool { return scene.Level.Hash() != scene.LevelHash })
}

// WithLevels returns the same rules with their levels, which must all be among these. It ignores any others.
func (s *Sealed) WithLevels(levels ...*level.Level) (*Sealed, error) {
	if !s.LacksLevels() {
		return s, nil
	}
	byHash := map[level.Hash]*level.Level{}
	for _, l := range levels {
		byHash[l.Hash()] = l
	}
	scenes := slices.Clone(s.full.Scenes)
	for i := range scenes {
		scene := &scenes[i]
		if scene.LevelHash.IsZero() {
			continue
		}
		if byHash[scene.LevelHash] == nil {
			return nil, fmt.Errorf("the rules need the level %v, which is missing", scene.LevelHash)
		}
		scene.setLevel(byHash[scene.LevelHash])
	}
	whole := *s
	whole.terrain = nil
	whole.full = s.full.withScenes(scenes)
	whole.client = whole.full
	if s.client != s.full {
		whole.client = s.client.withScenes(scenes)
	}
	return &whole, nil
}

func (r *Rules) withScenes(scenes []Scene) *Rules {
	copied := *r
	copied.Scenes, copied.first = scenes, nil
	copied.first = copied.Terrain(SceneSet{})
	return &copied
}
