package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAttributeOnTheWrongSortOfEntityIsWarnedOf(t *testing.T) {
	const game = `version: 1
players: [Hero]
attributes: {Power: }
units: {Hero: {assetId: 1, attributes: {Power: 1}, abilities: [A]}}
match: {time: 1m, attributes: {Wave: 0}, team: {attributes: {Kills: 0}, abilities: [OfSide]}}
abilities: {OfSide: {kind: passive, pulse: {period: 1s, effects: [{effect: Kill, magnitude: source.Kills}]}}}
effects:
  Kill: {modifiers: [{attribute: Kills, add: 1}]}
  Next: {modifiers: [{attribute: Wave, add: 1}]}
  Grow: {modifiers: [{attribute: Power, add: 1}]}
  Both: {modifiers: [{attribute: Power, add: 1}, {attribute: Kills, add: 1}]}
projectiles: {Bolt: {speed: 9, range: 9, onHit: [Kill]}}
---
`
	for ability, want := range map[string]string{
		"effects: [Kill]":                                               `Kill goes to a unit here and changes nothing, since it is a side that has Kills; write "to: team"`,
		"effects: [{effect: Kill, to: match}]":                          `write "to: team"`,
		"effects: [{effect: Next, to: team}]":                           `write "to: match"`,
		"effects: [{effect: Grow, to: team}]":                           "it is a unit that has Power",
		"target: direction, effects: [{projectile: Bolt}]":              `write "to: team"`,
		"trigger: {event: Event.Kill}, target: entity, effects: [Kill]": `write "to: team"`,
		"effects: [{spawn: {unit: Hero, count: source.Wave * 2}}]":      "write match.Wave",
		"require: source.Kills > 2":                                     "write team.Kills",

		"effects: [{effect: Kill, to: team}, {effect: Next, to: match}, Grow]": "",
		"effects: [{to: team, do: [Kill, {effect: Grow, to: self}]}]":          "",
		"effects: [Both, {effect: Kill, to: everyone}]":                        "",
	} {
		for _, teams := range []string{"", "\nteams: [Red, Blue]"} {
			warnings := mustParse(t, game+"abilities: {A: {"+ability+"}}"+teams).Warnings
			if want == "" {
				assert.Empty(t, warnings, ability)
			} else if assert.Len(t, warnings, 1, ability) {
				assert.ErrorContains(t, warnings, "game.yaml:14")
				assert.ErrorContains(t, warnings, want)
			}
		}
	}
}

func TestAnAttributeThatNoUnitHasIsWarnedOf(t *testing.T) {
	game := mustParse(t, matchGame+"effects: {Pray: {modifiers: [{attribute: Luck, add: 1}]}}")
	assert.ErrorContains(t, game.Warnings, "game.yaml:8: Pray changes Luck, which no unit has")
}
