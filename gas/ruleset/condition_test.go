package ruleset

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const conditionKeys = `
version: 1
attributes: {Health: }
effects: {E: {require: {when: target.Health > 1}}, F: }
abilities:
  A: {effects: [{chance: 30%, do: [E], else: [F]}]}
  B: {trigger: {when: source.Health < 30}}
`

func loadWithConditions(text string) (*Game, error) {
	const base = "version: 1\ntags: [Stun]\nattributes: {Health: {max: Top}, Top: , Luck: {visible: server}}\n"
	return Load(fstest.MapFS{"game.yaml": {Data: []byte(base + text)}})
}

func TestConditionFaults(t *testing.T) {
	for text, want := range map[string]string{
		`abilities: {A: {require: source.Health < 30%}}`:                                                            "source.Health < 0.3 * source.Top",
		`abilities: {A: {require: source.Health = 3}}`:                                                              "compare with ==",
		`abilities: {A: {require: Stun}}`:                                                                           "{all: [Stun]}",
		`abilities: {A: {require: {when: distance(source, aim) < 3}}}`:                                              "put the formula in quotes",
		`abilities: {A: {require: "distance(source, foe) < 3"}}`:                                                    "with two of source, target, aim",
		`abilities: {A: {require: source.stacks("Nope") > 1}}`:                                                      `unknown effect "Nope"`,
		`abilities: {A: {require: enemies(0) > 1}}`:                                                                 "more than 0",
		`abilities: {A: {trigger: {}}}`:                                                                             "trigger needs one of the keys",
		`abilities: {A: {trigger: {when: enemies(5) > 0}}}`:                                                         "cannot follow where anyone stands",
		`abilities: {A: {trigger: {when: event.magnitude > 0}}}`:                                                    `add "event"`,
		`abilities: {A: {effects: [{event: X, else: [{event: Y}]}]}}`:                                               "else never runs",
		`abilities: {A: {effects: [{event: X, require: "random(0, 1) > 0"}]}}`:                                      `"chance"`,
		`effects: {E: {duration: 1s, ongoing: distance < 3}}`:                                                       "onEnter and onLeave",
		`effects: {E: {duration: 1s, removeWhen: aim.Health < 3}}`:                                                  "cannot follow aim",
		`effects: {E: {duration: 1s, ongoing: target.Top < 3, modifiers: {attribute: Top, add: 5}}}`:                "switch itself off",
		`effects: {E: {duration: 1s, modifiers: {attribute: Top, add: distance, capture: live}}}`:                   "needs a period",
		`effects: {E: {onApply: [{do: [E]}]}}`:                                                                      "form a cycle",
		`units: {Door: {attributes: {Luck: 1}, wall: {sphere: 1, require: target.Luck > 0}}}`:                       "every client must know",
		"effects: {E: {duration: infinite}}\nabilities: {A: {kind: passive, effects: {shape: {sphere: 3}, do: E}}}": "an aura cannot be inside",
	} {
		_, err := loadWithConditions(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestATargetThatIsTheCasterIsWarnedOf(t *testing.T) {
	const drain = "effects: {E: {modifiers: {attribute: Health, add: target.Health}}}\nabilities: "
	for abilities, warned := range map[string]bool{
		`{A: {target: entity, effects: {effect: E, to: self}}}`:      true,
		`{A: {target: entity, effects: {do: E, to: self}}}`:          true,
		`{A: {effects: {effect: E, to: self}}}`:                      false,
		`{A: {target: entity, effects: [E, {effect: E, to: self}]}}`: false,
	} {
		game, err := loadWithConditions(drain + abilities)
		require.NoError(t, err)
		if !warned {
			assert.Empty(t, game.Warnings, abilities)
		} else if assert.Len(t, game.Warnings, 1, abilities) {
			assert.Contains(t, game.Warnings[0].Error(), "write aim")
		}
	}
}
