package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// Fault is a ruleset.Fault whose file opens from the working directory. A fault of the whole game names its folder.
type Fault struct {
	File    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// GameOperand is how a command's Use names the game, which is optional if the program has one built in.
func GameOperand(builtIn fs.FS) string {
	if builtIn != nil {
		return "[GAME_DIR]"
	}
	return "GAME_DIR"
}

// LoadGame returns the game in dir, or its faults. With an empty dir it loads builtIn.
func LoadGame(dir string, builtIn fs.FS) (*ruleset.Game, []Fault) {
	game, err := loadGame(dir, builtIn)
	found, listed := errors.AsType[ruleset.Faults](err)
	if err != nil && !listed {
		found = ruleset.Faults{{Message: err.Error()}}
	}
	return game, Locate(dir, found...)
}

func loadGame(dir string, builtIn fs.FS) (*ruleset.Game, error) {
	if dir == "" {
		return ruleset.Load(builtIn)
	}
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such folder; the command init makes a new game")
	case err == nil && !info.IsDir():
		return nil, errors.New("this is a file; name the folder that holds the game")
	}
	return ruleset.LoadDir(dir)
}

// Locate gives faults or warnings of the game in dir their paths.
func Locate(dir string, found ...ruleset.Fault) []Fault {
	faults := []Fault{}
	for _, fault := range found {
		fault.File = filepath.Join(dir, filepath.FromSlash(fault.File))
		faults = append(faults, Fault(fault))
	}
	return faults
}

// PrintFaults writes each as path:line: cause, and then their number.
func PrintFaults(w io.Writer, faults []Fault) {
	for _, fault := range faults {
		fmt.Fprintln(w, ruleset.Fault(fault))
	}
	fmt.Fprintf(w, "Found %s.\n", Count(len(faults), "fault"))
}
