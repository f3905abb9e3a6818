package scenario

import (
	"fmt"
	"io/fs"
	"regexp"
	"testing/fstest"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

// Game is a script's game. Any number of runs may share it.
type Game struct {
	loaded *ruleset.Game
	// vocabulary holds each word that an expectation may name.
	vocabulary map[string]bool
}

var wordPattern = regexp.MustCompile(`[\w.]+`)

// Load loads the script's game. dir holds the file that it names.
func (s *Script) Load(dir fs.FS) (_ *Game, err error) {
	files := fstest.MapFS{"inline.yaml": {Data: []byte(s.game)}}
	if s.gameFile != "" {
		data, err := fs.ReadFile(dir, s.gameFile)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		shared, err := textfile.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", s.name, s.gameFile, err)
		}
		files[s.gameFile] = &fstest.MapFile{Data: []byte(shared)}
	}
	game := &Game{vocabulary: map[string]bool{"predicted": true, "resumed": true, "critical": true}}
	if game.loaded, err = ruleset.Load(files); err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	for _, file := range files {
		for _, word := range wordPattern.FindAll(file.Data, -1) {
			game.vocabulary[string(word)] = true
		}
	}
	for reason := gas.NotGranted; reason <= gas.Unanswered; reason++ {
		game.vocabulary[reason.String()] = true
	}
	return game, nil
}
