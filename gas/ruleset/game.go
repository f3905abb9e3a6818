// Package ruleset loads a game from YAML files, checks it and compiles it. docs/game-files.md describes the format.
//
// Any goroutine may call its functions. What they return belongs to the caller.
package ruleset

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/gasmirror/gasmirror/gas"
)

// Game is a loaded game: its rules, and what a server needs to set up a room.
type Game struct {
	Name  string
	Rules *gas.Rules
	// Seats is the number of players in a room.
	Seats int
	// Players names the units that a player may be. The first is the default.
	Players []string
	Teams   []string
	Starts  []Start
	// NPCs are the entities that each room begins with.
	NPCs []gas.Spawn
	// AssetIDs holds Mirror's prefab id for each unit that has one, by the unit's name.
	AssetIDs map[string]uint32
}

// Start is a place where players enter.
type Start struct {
	// Team is empty if the place serves any team.
	Team             string
	Position, Facing gas.Vec
}

// Load reads the game made of every .yaml and .yml file in fsys. Hidden files and folders are skipped.
// If the files are at fault, the error is a [Faults].
func Load(fsys fs.FS) (*Game, error) {
	l := newLoader()
	files, err := l.readFiles(fsys)
	if err != nil {
		return nil, fmt.Errorf("reading the game: %w", err)
	}
	return l.load(files)
}

// LoadDir is [Load] for a folder on disk. Faults name files relative to dir.
func LoadDir(dir string) (*Game, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, fmt.Errorf("reading the game: %w", err)
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("reading the game: %s is a file; give the folder that holds it", dir)
	}
	return Load(os.DirFS(dir))
}

// Parse loads a whole game from one text, which faults call game.yaml.
func Parse(yaml string) (*Game, error) {
	return newLoader().load([]file{{path: "game.yaml", data: []byte(yaml)}})
}
