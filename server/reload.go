package server

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// Game returns the game that new rooms get. Do not change it.
func (s *Server) Game() *ruleset.Game { return s.catalog.Load().game }

// Game returns the room's game, which a reload leaves as it is. Do not change it.
func (r *Room) Game() *ruleset.Game { return r.catalog.game }

// Reload gives game to the rooms that open from now on. An open room keeps its own, and takes only the clients that
// ask for it by name. If [New] would refuse the game, or it has another online scene, nothing changes.
func (s *Server) Reload(game *ruleset.Game) error {
	if game == nil {
		return errors.New("there is no game to reload")
	}
	config := s.config
	config.Game = game
	if err := config.check(); err != nil {
		return err
	}
	if old := s.Game().OnlineScene; game.OnlineScene != old {
		return fmt.Errorf("the online scene cannot change from %q to %q without a restart: clients load it before they have a room",
			old, game.OnlineScene)
	}
	catalog, err := newCatalog(&config)
	if err != nil {
		return err
	}
	catalog.logInert(config.Logger, game.Prefabs)
	s.catalog.Store(catalog)
	return nil
}
