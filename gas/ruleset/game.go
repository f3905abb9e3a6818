// Package ruleset loads a game from YAML files, checks it and compiles it. docs/game-files.md describes the format.
//
// Any goroutine may call its functions. What they return belongs to the caller.
package ruleset

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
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
	// UnitChange says when a client may change its unit after it has one.
	UnitChange UnitChange
	// Spectators says that a client with no player is sent the whole room, whatever the distance.
	Spectators bool
	Teams      []string
	// PlayerTeams names the teams that a player may be on. It is empty only if the game has no teams.
	PlayerTeams []string
	// FirstScene is where a room begins, and in most games the only scene.
	FirstScene
	OtherScenes []Scene

	// Content is the hash of the Unity project's export, or 0. A client that names another is refused.
	Content uint64
	// Mirror is the Unity project's release of Mirror, or v96.11.0 if the files give none.
	Mirror mirrorproto.Version
	// Uses lists what that project uses that does not work here.
	Uses []Use
	// SendRate is that of Mirror's NetworkManager, in sends a second.
	SendRate int
	// OnlineScene is the scene that clients are told to load, or empty.
	OnlineScene string
	// Bandwidth is the bytes a second that each client may be sent, or 0 for no limit.
	Bandwidth int
	// Prefabs holds the prefabs, then those that units give as an assetId, then every scene's objects. No two have one
	// name; one given as an assetId has that of its first unit.
	Prefabs []mirrorproto.Prefab
	// UnitPrefabs leads from each unit that has a prefab to its name in Prefabs.
	UnitPrefabs map[string]string
	// Classes describes the Unity project's NetworkBehaviours and messages.
	Classes classes.Description
	// InitialValues are those of SyncVars and collections, by the name in Prefabs and then by the component's index.
	InitialValues map[string]map[int][]behaviour.Preset
	// MatchPrefab is spawned once in each room, and PlayerStatePrefab for each player. Either may be empty.
	MatchPrefab, PlayerStatePrefab string
	// Replication has an entry, with the defaults filled in, for the name of every unit, prefab and scene object.
	Replication map[string]Replication
}

// UnitChange says when a client may change its unit.
type UnitChange uint8

// The times at which a unit may be changed.
const (
	UnitChangeNever UnitChange = iota
	UnitChangeDead             // only while it is dead
	UnitChangeAlways
)

// Start is a place where players enter.
type Start struct {
	// Team is empty if the place serves any team.
	Team             string
	Position, Facing gas.Vec
}

// Load reads the game made of every .yaml and .yml file in fsys, and the meshes that they name. Hidden files and folders are skipped.
// If the files are at fault, the error is a [Faults].
func Load(fsys fs.FS) (*Game, error) {
	l := newLoader()
	l.fsys = fsys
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

// Parse loads a whole game from one text, which faults call game.yaml. Such a game can have no meshes.
func Parse(yaml string) (*Game, error) {
	return newLoader().load([]file{{path: "game.yaml", data: []byte(yaml)}})
}

const (
	maxFiles         = 1000
	maxFileBytes     = 256 << 10
	maxGameBytes     = 32 << 20
	maxFolderDepth   = 16
	maxFolderEntries = 100_000
)

type file struct {
	path string
	data []byte
}

// readFiles returns the game's files in the order of their paths.
func (l *loader) readFiles(fsys fs.FS) ([]file, error) {
	w := walker{report: &l.report, fsys: fsys}
	if err := w.walk(".", 0); err != nil {
		return nil, err
	}
	if l.incomplete {
		return nil, nil
	}
	if len(w.paths) == 0 {
		l.abandon(place{}, "the folder holds no .yaml or .yml file")
	}
	slices.Sort(w.paths)
	var files []file
	total := 0
	for _, name := range w.paths {
		data, err := readStart(fsys, name, maxFileBytes+1)
		if err != nil {
			return nil, err
		}
		total += len(data)
		if total > maxGameBytes {
			l.abandon(place{}, "the game's files are larger than the limit of %d MiB in all", maxGameBytes>>20)
			return nil, nil
		}
		files = append(files, file{path: name, data: data})
	}
	return files, nil
}

func readStart(fsys fs.FS, name string, limit int64) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit))
}

// walker finds a game's files. Unlike fs.WalkDir it follows links, so that a linked folder is not silently left out.
type walker struct {
	*report
	fsys    fs.FS
	paths   []string
	entries int
}

func (w *walker) walk(dir string, depth int) error {
	if depth > maxFolderDepth {
		w.abandon(place{file: dir}, "folders are nested more than %d deep; does a link lead in a circle?", maxFolderDepth)
		return nil
	}
	entries, err := fs.ReadDir(w.fsys, dir)
	if err != nil {
		return err
	}
	w.entries += len(entries)
	if w.entries > maxFolderEntries {
		w.abandon(place{}, "the folder holds more than %d entries; is it the game's folder?", maxFolderEntries)
	}
	for _, entry := range entries {
		if w.incomplete || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := w.visit(path.Join(dir, entry.Name()), entry.Type(), depth); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) visit(name string, mode fs.FileMode, depth int) error {
	extension := strings.ToLower(path.Ext(name))
	isYAML := extension == ".yaml" || extension == ".yml"
	if mode&fs.ModeSymlink != 0 {
		if info, err := fs.Stat(w.fsys, name); err == nil {
			mode = info.Mode()
		} else if isYAML {
			return err
		}
	}
	switch {
	case mode.IsDir():
		return w.walk(name, depth+1)
	case !isYAML:
	case !mode.IsRegular():
		w.abandon(place{file: name}, "this is not an ordinary file")
	case len(w.paths) == maxFiles:
		w.abandon(place{}, "the game has more than the limit of %d files", maxFiles)
	default:
		w.paths = append(w.paths, name)
	}
	return nil
}
