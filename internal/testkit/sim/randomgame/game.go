// Package randomgame makes up small games from the whole format of the game files.
//
// Every game loads. Each leaves out some keys and is rich in others, so that
// rare combinations come up and are not drowned by all the rest.
package randomgame

import (
	"math/rand/v2"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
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
func (g Game) Load() (*ruleset.Game, error) { return ruleset.Parse(g.String()) }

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
