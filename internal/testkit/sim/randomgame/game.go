// Package randomgame makes up small games from the whole format of the game files.
//
// Every game loads. Each leaves out some keys and is rich in others, so that
// rare combinations come up and are not drowned by all the rest.
package randomgame

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

// Every game has these effects, for the server to apply.
const (
	Kill  = "Kill"
	Shove = "Shove" // a knockback
	// These add the caller value Magnitude to an attribute that only the server, or only the owner, is sent.
	// Nothing that a client may see depends on either, except the owner's on what is its own.
	GiveSecret = "GiveSecret"
	GivePurse  = "GivePurse"
)

// Input is the one caller value that abilities take from clients.
const Input = "Heat"

// Extent is how far from the origin the starts, NPCs and walls lie, along x and z.
const Extent = 8

// Options narrow what a game may hold.
type Options struct {
	// InFullView has every client sent every entity, in every tick.
	InFullView bool
	// Secrets makes the values of GiveSecret and GivePurse travel by every road that the format has.
	Secrets bool
	// Storm adds the ability of that name, whose work multiplies without end.
	Storm bool
	// Scenes adds two scenes to the first.
	Scenes bool
	// Motors has the server move the players. Level also puts all on a mesh, and cannot go with Scenes.
	Motors, Level bool
	// Barriers gives walls to some units and areas.
	Barriers bool
	// Brains has the NPCs act by themselves.
	Brains bool
	// Match has the game played in short rounds.
	Match bool
}

// Storm is the ability that [Options.Storm] adds.
const Storm = "Storm"

// Game is the contents of a game file.
type Game struct{ root table }

type (
	table = map[string]any
	list  = []any
)

// New returns the same game for the same seed and options.
func New(seed uint64, options Options) Game {
	g := &generator{
		Options: options, random: rand.New(rand.NewPCG(seed, 4)), taste: map[string]float64{},
		effects: table{}, projectiles: table{}, areas: table{}, abilities: table{},
	}
	return Game{root: g.game()}
}

// Load compiles the game's text.
func (g Game) Load() (*ruleset.Game, error) {
	return ruleset.Load(meshes.Game(g.String(), ground, deck))
}

// HasLevel reports whether its ground is the one that [Floors] describes.
func (g Game) HasLevel() bool { return g.root["ground"] == "ground.obj" }

// Value returns what stands at a path of keys, or nil. A number is an int or a float64.
func (g Game) Value(path ...string) any {
	var value any = g.root
	for _, key := range path {
		t, _ := value.(table)
		value = t[key]
	}
	return value
}

// Names lists what a top-level key such as "effects" defines.
func (g Game) Names(key string) []string {
	defined, _ := g.root[key].(table)
	return sortedKeys(defined)
}

// Extensions returns the Go code that games may name.
func Extensions() gas.Extensions {
	roll := func(c *gas.Context) attributes.Value { return c.Random(0, 3*attributes.One) }
	return gas.Extensions{
		Calculations: map[string]func(*gas.Context) attributes.Value{calculation: roll},
		Abilities:    map[string]gas.CustomAbility{customAbility: {Check: func(c *gas.Context) bool { return roll(c) > 0 }}},
	}
}

const (
	calculation   = "Roll"
	customAbility = "Rite"
)

// String returns the game as YAML, with a line for each thing that it defines.
func (g Game) String() string {
	var text strings.Builder
	for _, key := range sortedKeys(g.root) {
		section, isTable := g.root[key].(table)
		if !isTable || len(section) == 0 {
			fmt.Fprintf(&text, "%s: %s\n", key, flow(g.root[key]))
			continue
		}
		fmt.Fprintf(&text, "%s:\n", key)
		for _, name := range sortedKeys(section) {
			fmt.Fprintf(&text, "  %s: %s\n", name, flow(section[name]))
		}
	}
	return text.String()
}

func sortedKeys(t table) []string { return slices.Sorted(maps.Keys(t)) }

var needsNoQuotes = regexp.MustCompile(`^\w[\w.%]*$`)

// flow writes a value on one line.
func flow(value any) string {
	var parts []string
	switch value := value.(type) {
	case table:
		for _, key := range sortedKeys(value) {
			parts = append(parts, key+": "+flow(value[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case list:
		for _, item := range value {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case string:
		if needsNoQuotes.MatchString(value) {
			return value
		}
		return "'" + value + "'"
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// Shrink takes out every key and list entry without which the game still
// loads and is still wanted. One pass may leave some that a second takes.
func (g Game) Shrink(wanted func(Game) bool) Game {
	root := shrinkTable(g.root, func(root any) bool {
		smaller := Game{root: root.(table)}
		_, err := smaller.Load()
		return err == nil && smaller.hidesSecrets() && wanted(smaller)
	})
	return Game{root: root}
}

// shrink changes nothing in place. It tries whole parts before their insides.
func shrink(value any, wanted func(any) bool) any {
	switch value := value.(type) {
	case table:
		return shrinkTable(value, wanted)
	case list:
		return shrinkList(value, wanted)
	}
	return value
}

func shrinkTable(t table, wanted func(any) bool) table {
	for _, key := range sortedKeys(t) {
		without := maps.Clone(t)
		delete(without, key)
		if wanted(without) {
			t = without
		}
	}
	for _, key := range sortedKeys(t) {
		with := func(part any) table {
			changed := maps.Clone(t)
			changed[key] = part
			return changed
		}
		t = with(shrink(t[key], func(part any) bool { return wanted(with(part)) }))
	}
	return t
}

func shrinkList(l list, wanted func(any) bool) list {
	for i := len(l) - 1; i >= 0; i-- {
		if without := slices.Concat(l[:i], l[i+1:]); wanted(without) {
			l = without
		}
	}
	for i := range l {
		with := func(part any) list { return slices.Concat(l[:i], list{part}, l[i+1:]) }
		l = with(shrink(l[i], func(part any) bool { return wanted(with(part)) }))
	}
	return l
}
