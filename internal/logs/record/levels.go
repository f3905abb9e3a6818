package record

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

const levelExt = ".gaslevel"

func levelFile(hash level.Hash) string { return hash.String() + levelExt }

// LevelFiles returns what the folder of a game's logs must hold beside them.
func LevelFiles(game *rules.Sealed) (files []logfile.Shared) {
	for _, l := range game.Levels() {
		files = append(files, logfile.Shared{Name: levelFile(l.Hash()), Data: l.Encoded()})
	}
	return files
}

// MissingLevelError names a level that a log needs, and that was not found.
type MissingLevelError struct {
	File string
	// Looked lists the folders that lack it, and Faults says what is wrong with each file of that name.
	Looked []string
	Faults []error
}

func (e *MissingLevelError) Error() string {
	text := "the log needs its level, " + e.File
	if len(e.Looked) > 0 {
		text += ", which is not in " + strings.Join(e.Looked, " or ")
	}
	for _, fault := range e.Faults {
		text += "; " + fault.Error()
	}
	return text
}

// Levels finds the levels that logs name. It looks in Dir, beside a log that is a file, in the folder where the log
// was written, and lastly in Game. One goroutine uses it.
type Levels struct {
	Dir string // optional
	// Game is optional, and may return nil. It is called only for a level that no folder has.
	Game func() *rules.Sealed

	last []*level.Level // the next log often has the same
}

// LevelsOf returns a finder that has a game's levels at hand. The game may be nil.
func LevelsOf(game *rules.Sealed) *Levels {
	ls := new(Levels)
	if game != nil {
		ls.Hold(game)
	}
	return ls
}

// Hold puts a game's levels at hand for the next log, which spares it a search.
func (ls *Levels) Hold(game *rules.Sealed) { ls.last = game.Levels() }

// supply gives a header's rules their levels.
func (ls *Levels) supply(h *Header, log io.Reader) error {
	hashes := h.Rules.LevelHashes()
	if len(hashes) == 0 {
		return nil
	}
	folders := ls.folders(h, log)
	var found []*level.Level
	for _, hash := range hashes {
		l, err := ls.find(hash, folders)
		if err != nil {
			return err
		}
		found = append(found, l)
	}
	whole, err := h.Rules.WithLevels(found...)
	if err != nil {
		return err
	}
	h.Rules, ls.last = whole, found
	return nil
}

func (ls *Levels) folders(h *Header, log io.Reader) (folders []string) {
	add := func(folder string) {
		if full, err := filepath.Abs(folder); err == nil && !slices.Contains(folders, full) {
			folders = append(folders, full)
		}
	}
	if ls.Dir != "" {
		add(ls.Dir)
	}
	if file, ok := log.(interface{ Name() string }); ok {
		add(filepath.Dir(file.Name()))
	}
	// A log may come from anyone, so it is not let name a share on another machine, as Windows's longer volume names do.
	if filepath.IsAbs(h.Folder) && len(filepath.VolumeName(h.Folder)) <= len("C:") {
		add(h.Folder)
	}
	return folders
}

func (ls *Levels) find(hash level.Hash, folders []string) (*level.Level, error) {
	if l := level.Find(ls.last, hash); l != nil {
		return l, nil
	}
	missing := &MissingLevelError{File: levelFile(hash)}
	for _, folder := range folders {
		path := filepath.Join(folder, missing.File)
		switch l, err := readLevel(path, hash); {
		case err == nil:
			return l, nil
		case errors.Is(err, fs.ErrNotExist):
			missing.Looked = append(missing.Looked, folder)
		default:
			missing.Faults = append(missing.Faults, err)
		}
	}
	if ls.Game == nil {
		return nil, missing
	}
	if game := ls.Game(); game != nil {
		if l := level.Find(game.Levels(), hash); l != nil {
			return l, nil
		}
	}
	return nil, missing
}

func readLevel(path string, hash level.Hash) (*level.Level, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > level.MaxEncoded {
		return nil, fmt.Errorf("%s is not a level", path)
	}
	encoded, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if level.HashOf(encoded) != hash {
		return nil, fmt.Errorf("%s is damaged: it does not match its name", path)
	}
	l, err := level.Decode(encoded)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return l, nil
}
