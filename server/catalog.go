package server

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/nav"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/net/layout"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// abilityComponent is our own NetworkBehaviour. It serializes nothing.
const abilityComponent = "GasMirror.AbilitySystemComponentMirror"

// ErrUnknownComponent is wrapped by the error of [New] for a component that
// clients send state for, and whose state is neither declared in Config.Behaviours nor described in the game's files.
var ErrUnknownComponent = errors.New("the server cannot read its state")

// catalog joins one version of the game's files with its Go code. The rooms opened under it share it.
type catalog struct {
	game    *ruleset.Game
	classes *classes.Description
	prefabs map[string]*mirrorproto.Prefab
	scripts map[string]*behaviour.Type
	router  *behaviour.Router[Caller]
	layout  []byte
	levels  wire.Packs
}

// newCatalog reports all that it finds wrong, so that one fault does not hide another from the command check.
func newCatalog(config *Config) (*catalog, error) {
	err := config.checkGame()
	if config.Game == nil {
		return nil, err
	}
	c := &catalog{game: config.Game, classes: &config.Game.Classes, prefabs: map[string]*mirrorproto.Prefab{}}
	c.layout = layout.WithClasses(layout.Encode(config.Game.Prefabs), c.classes.String())
	release := min(config.Mirror, config.Game.Mirror)
	codeErr := errors.Join(c.addScripts(config.Behaviours, release), c.addRouter(config))
	err = errors.Join(err, codeErr)
	for i := range config.Game.Prefabs {
		prefab := &config.Game.Prefabs[i]
		c.prefabs[prefab.Name] = prefab
		err = errors.Join(err, c.checkReadable(prefab), prefab.CheckRelease(release))
		if codeErr == nil {
			err = errors.Join(err, c.checkInitialValues(prefab))
		}
	}
	if err != nil {
		return nil, err
	}
	c.levels = wire.PackLevels(config.Game.Rules)
	nav.Prepare((*rules.Sealed)(config.Game.Rules).Full())
	c.logInert(config.Logger)
	return c, nil
}

// inert reports whether a component gets no state, and its commands go nowhere.
func (c *catalog) inert(component mirrorproto.Component) bool {
	return !component.Stock() && c.scripts[component.Type] == nil && component.Type != abilityComponent
}

func (c *catalog) checkReadable(prefab *mirrorproto.Prefab) (err error) {
	for _, component := range prefab.Components {
		script := c.scripts[component.Type]
		unreadable := c.inert(component) || script != nil && script.Stateless()
		if unreadable && component.FromOwner {
			remedy := "export the project again, declare it in Go"
			if script != nil {
				remedy = "supply its codec in Go"
			}
			err = errors.Join(err, fmt.Errorf("component %s of %s syncs from client to server, but %w: "+
				"%s, or give it the direction Server To Client", component.Type, prefab.Name, ErrUnknownComponent, remedy))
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
