package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const barrierKeys = `
version: 1
tags: State.Open
units:
  Door: {wall: {box: [4, 3, 0.5], at: [0, 1.5, 0], rotation: [0, 30, 0], require: {none: State.Open}}}
  Post: {wall: {capsule: {radius: 1, height: 3}}}
areas: {Dome: {duration: 1s, wall: {sphere: 2}}}
`

func TestFaultsOfWalls(t *testing.T) {
	for text, want := range map[string]string{
		"units: {U: {wall: {at: [0, 1, 0]}}}":                                                         "needs one of the keys",
		"units: {U: {wall: {sphere: 1, require: {none: State.Wett}}}}":                                `did you mean "State.Wet"`,
		"units: {U: {wall: {capsule: {radius: 1, height: 1}}}}":                                       "it must be at least 2",
		"areas: {Z: {duration: 1s}}":                                                                  `needs the key "shape", or "wall"`,
		"areas: {Z: {duration: 1s, wall: {sphere: 1, require: {none: State.Wet}}}}":                   "an area, which has no tags",
		"areas: {Z: {duration: 1s, wall: {sphere: 1}, onStart: true, onPulse: Hit}}":                  "only with a shape",
		"projectiles: {P: {speed: 1, range: 1, wall: {sphere: 1}}}":                                   `"wall"`,
		"abilities: {A: {cooldown: 1s}}\nunits: {U: {wall: {sphere: 1, require: {all: Cooldown.A}}}}": "only an entity's owner is sent",
	} {
		_, err := Parse(text + base)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAWallThatSomeClientsLackIsWarnedOf(t *testing.T) {
	const game = "version: 1\nwalls: [{sphere: 1}]\nunits: {U: {wall: {sphere: 2}}}\nnpcs: [{unit: U}]\n"
	assert.Empty(t, mustParse(t, game).Warnings, "a fixed wall may overlap another")
	assert.ErrorContains(t, mustParse(t, game+"replication: {U: {team: only}}").Warnings, "a wall that they lack")
	const walker = "version: 1\nspeedAttribute: S\nattributes: {S: }\nunits: {U: {attributes: {S: 1}, wall: {sphere: 2}}}\n"
	assert.ErrorContains(t, mustParse(t, walker+"replication: {U: {movement: false}}").Warnings, "in the wrong place")
}
