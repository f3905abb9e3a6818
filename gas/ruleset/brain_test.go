package ruleset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// brainGame ends on line 12, and names the brain Mind.
const brainGame = `version: 1
speedAttribute: Speed
attributes: {Speed: , Health: }
abilities:
  Claw: {target: {kind: entity, range: 2}}
  Mend: {target: {kind: entity, team: ally}}
  Bite: {}
  Cheat: {serverOnly: true}
  Thorns: {trigger: {event: Event.Brain.Engaged}}
units:
  Imp: {attributes: {Speed: 5}, movement: server, brain: Mind, abilities: [Claw, Mend, Cheat, Thorns], assetId: 1}
  Rock: {assetId: 2}
`

func TestMistakesInABrainAreFaults(t *testing.T) {
	mind := func(rules string) string { return "brains: {Mind: {rules: " + rules + "}}" }
	for text, want := range map[string]string{
		`brains: {Minds: {rules: [{stand: true}]}}`:              `game.yaml:11: unknown brain "Mind"; did you mean "Minds"?`,
		`brains: {Mind: {notice: 5}}`:                            `game.yaml:13: Mind needs the key "rules"`,
		mind(`[{cast: Bite}]`):                                   "game.yaml:13: Imp has no ability Bite, and nothing gives it that; add it to the abilities at game.yaml:11",
		mind(`[{cast: Claws}]`):                                  `did you mean "Claw"?`,
		mind(`[{cast: Cheat}]`):                                  "Cheat is serverOnly",
		mind(`[{cast: Thorns}]`):                                 "Thorns starts by itself",
		mind(`[{cast: Mend}]`):                                   `Mend cannot be aimed at its enemy; say whom the rule is about, as in "on: ally"`,
		mind(`[{cast: Claw, hold: 1s}]`):                         "Claw is not held",
		mind(`[{cast: Claw, chase: 1}]`):                         "chase cannot go with cast",
		mind(`[{when: source.Health < 5}]`):                      "needs one of the keys",
		mind(`[{chase: 1, wait: 1s}]`):                           "wait goes only with patrol and wander",
		mind(`[{wander: 3, on: ally}]`):                          "on goes only with a rule that is about someone",
		mind(`[{chase: 1, on: self}]`):                           "only cast can be on self",
		mind(`[{goTo: Nowhere}]`):                                `unknown tag "Nowhere"`,
		mind(`[{goTo: [1, 2]}]`):                                 "a list of 3 numbers",
		mind(`[{patrol: [1, 2, 3]}]`):                            "a list of 3 numbers",
		mind(`[{stand: false}]`):                                 "stand: false does nothing",
		mind(`[{when: caller.Heat > 1, flee: 1}]`):               "nothing gives a brain caller values",
		mind("[{stand: true},\n {cast: Claw}]"):                  "game.yaml:14: this rule can never act, as the one at line 13 always comes first",
		mind(`[{patrol: [[0, 0, 0], [1, 0, 0]]}, {chase: 1}]`):   "can never act",
		mind(`[{chase: 1}, {when: source.Health < 5, flee: 9}]`): "can never act",
		mind(`[{cast: Claw}, {cast: Claw}]`):                     "can never act",

		mind(`[{chase: 1}]`) + "\n---\nunits: {Tower: {brain: Mind, assetId: 3}}": `game.yaml:15: Tower cannot walk, as the rule at game.yaml:13 has it do; give it "movement: server"`,
		mind(`[{chase: 1}]`) + "\nnpcs: [{unit: Imp, patrol: [[0, 0, 0]]}]":       "game.yaml:14: Imp has no brain with a patrol rule",
	} {
		_, err := ruleset.Parse(brainGame + text)
		if assert.ErrorContains(t, err, want, text) {
			assert.Len(t, err, 1, text)
		}
	}
}

func TestLikelyMistakesInABrainAreWarnings(t *testing.T) {
	for text, want := range map[string]string{
		`brains: {Mind: {rules: [{stand: true}]}, Spare: {rules: [{stand: true}]}}`:          "no unit has the brain Spare",
		`brains: {Mind: {notice: 10, leash: 5, rules: [{chase: 1}]}}`:                        "run out and back",
		`brains: {Mind: {rules: [{keepAway: 5}, {chase: 1}]}}`:                               "run to and fro",
		`brains: {Mind: {rules: [{when: 1 > 2, stand: true}]}}`:                              "never met",
		"brains: {Mind: {notice: 5, rules: [{chase: 1}]}}\nnpcs: [{unit: Imp}, {unit: Imp}]": "they will fight each other",
	} {
		game, err := ruleset.Parse(brainGame + text)
		require.NoError(t, err, text)
		assert.ErrorContains(t, game.Warnings, want, text)
	}
}

func TestClientsAreSentNoBrain(t *testing.T) {
	game, err := ruleset.Parse(brainGame + `brains: {Mind: {rules: [{when: source.Health < 1234, rules: [{stand: true}]}, {cast: Claw}, {chase: 1}, {wander: 3}]}}`)
	require.NoError(t, err)
	require.Empty(t, game.Warnings)
	sealed := (*rules.Sealed)(game.Rules)
	require.Len(t, sealed.Full().Brains[0].Rules, 5)
	require.Empty(t, sealed.Client().Brains)
	require.NotContains(t, string(sealed.EncodedClient()), "1234")
}
