package replay

import (
	"errors"
	"fmt"
	"sync"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// levelSource finds the levels of logs: in their folders, or else in the game that --game names or the program has built in.
type levelSource struct {
	record.Levels
	gameDir string
	faults  []cli.Fault // of that game, if it was needed
}

func (s *levelSource) start(options Options) {
	s.Game = sync.OnceValue(func() *rules.Sealed {
		if s.gameDir == "" && options.Game == nil {
			return nil
		}
		var game *ruleset.Game
		if game, s.faults = cli.LoadGame(s.gameDir, options.Game); len(s.faults) > 0 {
			return nil
		}
		return (*rules.Sealed)(game.Rules)
	})
}

// advise adds what to do to an error about a missing level, and returns any other as it is.
func (s *levelSource) advise(err error) error {
	const copyIt = "Copy that file from the server's log folder to the log's"
	switch {
	case !errors.As(err, new(*record.MissingLevelError)):
		return err
	case len(s.faults) > 0:
		return fmt.Errorf("%w. The game cannot supply it: %w", err, ruleset.Fault(s.faults[0]))
	case s.gameDir != "":
		return fmt.Errorf("%w. The game in %s has no such level. %s, or give --game the files that the server had then", err, s.gameDir, copyIt)
	}
	return fmt.Errorf("%w. %s, or name the game that the server had with --game GAME_DIR", err, copyIt)
}
