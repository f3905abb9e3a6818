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
type MissingError struct {
	Calculations, Abilities []string
}

func (e *MissingError) Error() string {
	return "this program lacks the game's " + e.list() +
		"; use the game's own binary, which gets these commands by calling replay.Run with its gas.Extensions"
}

func (e *MissingError) list() string {
	var names []string
	for _, name := range e.Calculations {
		names = append(names, fmt.Sprintf("Go calculation %q", name))
	}
	for _, name := range e.Abilities {
		names = append(names, fmt.Sprintf("Go ability %q", name))
	}
	return strings.Join(names, ", ")
}

// lacking returns nil if x has all that the games need.
func lacking(x gas.Extensions, games ...*rules.Rules) *MissingError {
	var e MissingError
	for _, r := range games {
		e.Calculations = append(e.Calculations, r.Calculations...)
		e.Abilities = append(e.Abilities, r.CustomAbilities...)
	}
	e.Calculations = slices.DeleteFunc(e.Calculations, func(name string) bool { return x.Calculations[name] != nil })
	e.Abilities = slices.DeleteFunc(e.Abilities, func(name string) bool { _, ok := x.Abilities[name]; return ok })
	if len(e.Calculations)+len(e.Abilities) == 0 {
		return nil
	}
	slices.Sort(e.Calculations)
	slices.Sort(e.Abilities)
	return &MissingError{slices.Compact(e.Calculations), slices.Compact(e.Abilities)}
}

// filled returns x with code that does nothing in place of what is missing.
func (e *MissingError) filled(x gas.Extensions) gas.Extensions {
	all := gas.Extensions{Calculations: map[string]func(*gas.Context) attributes.Value{}, Abilities: map[string]gas.CustomAbility{}}
	maps.Copy(all.Calculations, x.Calculations)
	maps.Copy(all.Abilities, x.Abilities)
	for _, name := range e.Calculations {
		all.Calculations[name] = func(*gas.Context) attributes.Value { return 0 }
	}
	for _, name := range e.Abilities {
		all.Abilities[name] = gas.CustomAbility{}
	}
	return all
}

// newWorld returns an empty world, which a keyframe then fills.
func newWorld(sealed *rules.Sealed, x gas.Extensions) (*core.World, error) {
	w, err := gas.NewWorld((*gas.Rules)(sealed), 0, x)
	if err != nil {
		return nil, err
	}
	return (*core.Sealed)(w).Open(), nil
}
