package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWarnings(t *testing.T) {
	const common = `
version: 1
attributes: {Health: }
effects:
  Hit: {modifiers: [{attribute: Health, add: -caller.Damage}]}
  Fuse: {duration: 1s, onExpire: [Hit]}
projectiles: {Bolt: {speed: 9, range: 9, onHit: [Fuse]}}
---
`
	for text, want := range map[string]string{
		"abilities: {A: {effects: [Hit]}}":                                                                                             "game.yaml:9: Hit reads caller.Damage, which nothing on the way from A supplies",
		"abilities: {A: {target: direction, effects: [{projectile: Bolt}]}}":                                                           "Hit reads caller.Damage",
		"abilities: {A: {cooldown: caller.Wait}}":                                                                                      "A reads caller.Wait",
		"abilities: {A: {effects: [{effect: Hit, values: {Damage: caller.Base}}]}}":                                                    "an action reads caller.Base",
		"units: {U: {effects: [Fuse]}}":                                                                                                "on the way from U",
		"abilities: {A: {effects: [{dash: {distance: 1}, level: 2}]}}":                                                                 `"level" does nothing in a dash`,
		"abilities: {A: {target: point, effects: [{projectile: Bolt, values: {Damage: 1}, team: ally}]}}":                              `"team" does nothing here`,
		"effects: {Buzz: {duration: 1s, period: 0.1ms}}":                                                                               "period is shorter than 0.02 ticks",
		"starts: [{at: [0, -1, 0]}]\nground: 0":                                                                                        "this start is below the ground",
		"units: {U: {attributes: {Health: 1}}}\nplayers: U\nstarts: [{}]\nwalls: [{sphere: 1, at: [1.4, 0, 0]}]":                       "overlaps a wall at this start",
		"units: {U: {}}\nnpcs: [{unit: U}]\nwalls: [{sphere: 1}]":                                                                      "the body of this U overlaps a wall",
		"units: {U: {attributes: {Health: 1}}}\nplayers: U\nprefabs: {U: {assetId: 1, components: [Mirror.NetworkTransformReliable]}}": "a U cannot walk",

		"abilities: {A: {target: direction, effects: [{projectile: Bolt, values: {Damage: 3}}]}}":                     "",
		"abilities: {A: {inputs: {Damage: {min: 0, max: 9}}, effects: [Hit]}}":                                        "",
		"abilities: {A: {serverOnly: true, effects: [Hit]}}":                                                          "",
		"abilities: {A: {trigger: {event: Event.Kill}, effects: [{effect: Hit, values: {Damage: event.magnitude}}]}}": "",
	} {
		warnings := mustParse(t, common+text).Warnings
		if want == "" {
			assert.Empty(t, warnings, text)
		} else if assert.Len(t, warnings, 1, text) {
			assert.ErrorContains(t, warnings, want)
		}
	}
}

func TestPlayerTeams(t *testing.T) {
	for text, want := range map[string][]string{
		"":              nil,
		"teams: [A, B]": {"A", "B"},
		"teams: [A, B, C]\nstarts: [{team: C}, {}, {team: A}]": {"A", "C"},
		"teams: [A, B]\nstarts: [{team: A}]\nplayerTeams: [B]": {"B"},
	} {
		assert.Equal(t, want, mustParse(t, "version: 1\n"+text).PlayerTeams, text)
	}
}
