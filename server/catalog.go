package server

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/layout"
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// abilityComponent is our own NetworkBehaviour. It serializes nothing.
const abilityComponent = "GasMirror.AbilitySystemComponentMirror"

// ErrUnknownComponent is wrapped by the error of [New] for a component that
// clients send state for, and that is not among Config.Behaviours.
var ErrUnknownComponent = errors.New("the server cannot read its state")

// catalog joins one version of the game's files with its Go code. The rooms opened under it share it.
type catalog struct {
	game    *ruleset.Game
	prefabs map[string]*prefab
	router  *netbehaviour.Router[Caller]
	layout  []byte
}

type prefab struct {
	*mirrorproto.Prefab
	types     []*netbehaviour.Type // by component; nil if it is inert
	transform int                  // or -1
}

func (p *prefab) settings() *mirrorproto.Transform { return p.Components[p.transform].Transform }

func newCatalog(config *Config) (*catalog, error) {
	router, err := netbehaviour.NewRouter(config.Handlers)
	types := map[string]*netbehaviour.Type{}
	for _, t := range config.Behaviours {
		if types[t.Name()] != nil {
			err = errors.Join(err, fmt.Errorf("Config.Behaviours has %s twice", t.Name()))
		}
		types[t.Name()], err = (*netbehaviour.Type)(t), errors.Join(err, t.Check())
	}
	c := &catalog{game: config.Game, prefabs: map[string]*prefab{}, router: router, layout: layout.Encode(config.Game.Prefabs)}
	for i := range config.Game.Prefabs {
		p := &prefab{Prefab: &config.Game.Prefabs[i]}
		p.transform = p.TransformIndex()
		for _, settings := range p.Components {
			p.types = append(p.types, types[settings.Type])
			if p.inert(len(p.types)-1) && settings.FromOwner {
				err = errors.Join(err, fmt.Errorf("component %s of %s syncs from client to server, but %w: "+
					"declare it in Go, or give it the direction Server To Client", settings.Type, p.Name, ErrUnknownComponent))
			}
		}
		c.prefabs[p.Name] = p
	}
	return c, err
}

func (p *prefab) inert(index int) bool {
	return p.types[index] == nil && index != p.transform && p.Components[index].Type != abilityComponent
}

// logInert lists the components that get no state and whose commands go nowhere.
func (c *catalog) logInert(log *slog.Logger, prefabs []mirrorproto.Prefab) {
	for i := range prefabs {
		p := c.prefabs[prefabs[i].Name]
		var inert []string
		for index, settings := range p.Components {
			if p.inert(index) && !slices.Contains(inert, settings.Type) {
				inert = append(inert, settings.Type)
			}
		}
		if len(inert) > 0 {
			log.Info("these components are not declared on the server, and stay inert", "prefab", p.Name, "components", inert)
		}
	}
}
