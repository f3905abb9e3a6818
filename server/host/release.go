package host

import (
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
)

// configure runs the program's Configure. That starts from the game's release of Mirror, so that whatever it leaves
// counts: a zero Config.Mirror is a release too, and would not tell a choice from none.
func (s *service) configure() error {
	if s.program.Configure == nil {
		return nil
	}
	if !s.releaseChosen {
		// Any faults are reported when the game is loaded to be served.
		if game, _ := cli.LoadGame(s.gameDir, s.program.Game); game != nil {
			s.config.Mirror, s.releaseChosen = game.Mirror, true
		}
	}
	return s.program.Configure(&s.config)
}

// settleRelease makes the config and the game agree on the release of clients with no hello.
func (s *service) settleRelease(game *ruleset.Game) {
	if s.releaseChosen {
		game.Mirror = s.config.Mirror
	}
	s.config.Mirror = game.Mirror
}
