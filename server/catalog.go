package server

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/layout"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// abilityComponent is our own NetworkBehaviour. It serializes nothing.
const abilityComponent = "GasMirror.AbilitySystemComponentMirror"

// ErrUnknownComponent is wrapped by the error of [New] for a component that
// clients send state for, and that is not among Config.Behaviours.
var ErrUnknownComponent = errors.New("the server cannot read its state")

// catalog joins one version of the game's files with its Go code. The rooms opened under it share it.
type catalog struct {
	game    *ruleset.Game
	prefabs map[string]*mirrorproto.Prefab
	scripts map[string]*behaviour.Type
	router  *behaviour.Router[Caller]
	layout  []byte
}

func newCatalog(config *Config) (*catalog, error) {
	if err := config.checkGame(); err != nil {
		return nil, err
	}
	router, err := behaviour.NewRouter(config.Handlers)
	c := &catalog{
		game: config.Game, router: router, layout: layout.Encode(config.Game.Prefabs),
		prefabs: map[string]*mirrorproto.Prefab{}, scripts: map[string]*behaviour.Type{},
	}
	for _, t := range config.Behaviours {
		if c.scripts[t.Name()] != nil {
			err = errors.Join(err, fmt.Errorf("Config.Behaviours has %s twice", t.Name()))
		}
		c.scripts[t.Name()] = t
		err = errors.Join(err, t.Check())
	}
	for i := range config.Game.Prefabs {
		prefab := &config.Game.Prefabs[i]
		c.prefabs[prefab.Name] = prefab
		err = errors.Join(err, c.checkReadable(prefab))
	}
	if err != nil {
		return nil, err
	}
	c.logInert(config.Logger)
	return c, nil
}

// inert reports whether a component gets no state, and its commands go nowhere.
func (c *catalog) inert(component mirrorproto.Component) bool {
	return component.Transform == nil && c.scripts[component.Type] == nil && component.Type != abilityComponent
}

func (c *catalog) checkReadable(prefab *mirrorproto.Prefab) (err error) {
	for _, component := range prefab.Components {
		if c.inert(component) && component.FromOwner {
			err = errors.Join(err, fmt.Errorf("component %s of %s syncs from client to server, but %w: "+
				"declare it in Go, or give it the direction Server To Client", component.Type, prefab.Name, ErrUnknownComponent))
		}
	}
	return err
}

func (c *catalog) logInert(log *slog.Logger) {
	for _, prefab := range c.game.Prefabs {
		var inert []string
		for _, component := range prefab.Components {
			if c.inert(component) && !slices.Contains(inert, component.Type) {
				inert = append(inert, component.Type)
			}
		}
		if len(inert) > 0 {
			log.Info("these components are not declared on the server, and stay inert", "prefab", prefab.Name, "components", inert)
		}
	}
}
