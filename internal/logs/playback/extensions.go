package playback

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// MissingError names the Go code that a game needs and this program lacks.
type MissingError string

func (e MissingError) Error() string {
	return "this program lacks the game's " + string(e) +
		"; use the game's own binary, which gets these commands by calling replay.Run with its gas.Extensions"
}

// complete returns x with code that does nothing in place of what the games need and x lacks. missing is empty if x has all.
func complete(x gas.Extensions, games ...*rules.Rules) (all gas.Extensions, missing MissingError) {
	all = gas.Extensions{Calculations: map[string]func(*gas.Context) attributes.Value{}, Abilities: map[string]gas.CustomAbility{}}
	maps.Copy(all.Calculations, x.Calculations)
	maps.Copy(all.Abilities, x.Abilities)
	var calculations, abilities []string
	for _, r := range games {
		for _, name := range r.Calculations {
			if all.Calculations[name] == nil {
				all.Calculations[name] = func(*gas.Context) attributes.Value { return 0 }
				calculations = append(calculations, fmt.Sprintf("Go calculation %q", name))
			}
		}
		for _, name := range r.CustomAbilities {
			if _, ok := all.Abilities[name]; !ok {
				all.Abilities[name] = gas.CustomAbility{}
				abilities = append(abilities, fmt.Sprintf("Go ability %q", name))
			}
		}
	}
	slices.Sort(calculations)
	slices.Sort(abilities)
	return all, MissingError(strings.Join(slices.Concat(calculations, abilities), ", "))
}

// newWorld returns an empty world, which a keyframe then fills.
func newWorld(sealed *rules.Sealed, x gas.Extensions) (*core.World, error) {
	w, err := gas.NewWorld((*gas.Rules)(sealed), 0, x)
	if err != nil {
		return nil, err
	}
	return (*core.Sealed)(w).Open(), nil
}
