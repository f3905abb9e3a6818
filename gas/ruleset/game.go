// Package ruleset loads a game from YAML files, checks it and compiles it. docs/game-files.md describes the format.
//
// Any goroutine may call its functions. What they return belongs to the caller.
package ruleset

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Game is a loaded game: its rules, and what a server needs to set up a room.
type Game struct {
	Name  string
	Rules *gas.Rules
	// Warnings holds what is probably a mistake in the files, although they load.
	Warnings Faults
	// Seats is the number of players in a room.
	Seats int
	// Players names the units that a player may be. The first is the default.
	Players []string
	Teams   []string
	// PlayerTeams names the teams that a player may be on. It is empty only if the game has no teams.
	PlayerTeams []string
	Starts      []Start
	// NPCs are the entities that each room begins with.
	NPCs []gas.Spawn

	// Content is the hash of the Unity project's export, or 0. A client that names another is refused.
	Content uint64
	// SendRate is that of Mirror's NetworkManager, in sends a second.
	SendRate int
	// OnlineScene is the scene that clients are told to load, or empty.
	OnlineScene string
	// Bandwidth is the bytes a second that each client may be sent, or 0 for no limit.
	Bandwidth int
	// Prefabs holds the prefabs, then those that units give as an assetId, then the scene objects. No two have one
	// name; one given as an assetId has that of its first unit.
	Prefabs []mirrorproto.Prefab
	// UnitPrefabs leads from each unit that has a prefab to its name in Prefabs.
	UnitPrefabs  map[string]string
	SceneObjects []SceneObject
	// MatchPrefab is spawned once in each room, and PlayerStatePrefab for each player. Either may be empty.
	MatchPrefab, PlayerStatePrefab string
	// Replication has an entry, with the defaults filled in, for the name of every unit, prefab and scene object.
	Replication map[string]Replication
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
