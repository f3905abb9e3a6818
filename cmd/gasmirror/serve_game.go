package main

import (
	"errors"
	"io"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/gamedir"
)

// loadGame reads the game to start with.
func (s *site) loadGame(stderr io.Writer) (err error) {
	if s.gameDir == "" {
		s.config.Game, err = ruleset.Load(arena.Files)
		return err
	}
	var faults []gamedir.Fault
	switch s.config.Game, faults = gameIn(s.gameDir); {
	case s.config.Game != nil:
		return nil
	case s.console.json:
		s.logFaults(faults)
	default:
		gamedir.Print(stderr, faults)
	}
	return cli.ErrReported
}

func gameIn(dir string) (*ruleset.Game, []gamedir.Fault) {
	result := checkGame(dir)
	if !result.OK {
		return nil, result.Faults
	}
	result.game.Name = result.Name
	return result.game, nil
}

// reload reads the game's files again, for new rooms. If they have faults, it logs each and the old rules stay.
func (s *site) reload() error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	if s.gameDir == "" {
		const why = "the built-in arena has no files to reload"
		s.log.Warn(why)
		return errors.New(why)
	}
	game, faults := gameIn(s.gameDir)
	if game != nil {
		err := s.server.Reload(game)
		if err == nil {
			s.log.Info("reloaded the game for new rooms", "game", game.Name)
			return nil
		}
		for _, line := range lines(err) {
			faults = append(faults, gamedir.Fault{Path: s.gameDir, Message: line})
		}
	}
	s.logFaults(faults)
	s.log.Error("the reload failed, and the old rules stay", "faults", len(faults))
	var all ruleset.Faults
	for _, f := range faults {
		all = append(all, ruleset.Fault{File: f.Path, Line: f.Line, Message: f.Message})
	}
	return all
}

func (s *site) logFaults(faults []gamedir.Fault) {
	for _, f := range faults {
		s.log.Error("fault in the game", "path", f.Path, "line", f.Line, "fault", f.Message)
	}
}
