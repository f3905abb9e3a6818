// Package gamedir loads the game folder that a command names, and reports its faults.
package gamedir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
)

// Fault has a path that opens from the working directory: the folder's, for a fault of the whole game.
type Fault struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Load returns a game or faults.
func Load(dir string) (*ruleset.Game, []Fault) {
	game, err := load(dir)
	if err == nil {
		return game, nil
	}
	var found ruleset.Faults
	if !errors.As(err, &found) {
		return nil, []Fault{{Path: filepath.Clean(dir), Message: err.Error()}}
	}
	return nil, Locate(dir, found)
}

// Locate gives faults or warnings of the game in dir their paths.
func Locate(dir string, found ruleset.Faults) []Fault {
	faults := []Fault{}
	for _, f := range found {
		faults = append(faults, Fault{Path: filepath.Join(dir, filepath.FromSlash(f.File)), Line: f.Line, Message: f.Message})
	}
	return faults
}

func load(dir string) (*ruleset.Game, error) {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such folder; 'gasmirror init' makes a new game")
	case err == nil && !info.IsDir():
		return nil, errors.New("this is a file; name the folder that holds the game")
	}
	return ruleset.LoadDir(dir)
}

// Print writes each fault as path:line: cause, and then their number.
func Print(w io.Writer, faults []Fault) {
	for _, f := range faults {
		fmt.Fprintln(w, ruleset.Fault{File: f.Path, Line: f.Line, Message: f.Message})
	}
	fmt.Fprintf(w, "Found %s.\n", cli.Count(len(faults), "fault"))
}
