package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheLimitOnCallerValuesNamesWhatPassesIt(t *testing.T) {
	sum := func(letter string, count int) string { return numbered(count, "caller."+letter+"%d + ") + "0" }
	common := `
version: 1
attributes: {Health: }
effects:
  Five: {modifiers: [{attribute: Health, add: ` + sum("V", 5) + `}]}
  Four: {modifiers: [{attribute: Health, add: ` + sum("W", 4) + `}]}
---
`
	const over = " more than the limit of 8 caller values: "
	inputs := func(count int) string { return "inputs: {" + numbered(count, "X%d: {min: 0, max: 1},") + "}" }
	for text, want := range map[string]string{
		"effects: {E: {duration: " + sum("X", 9) + "}}\nabilities: {A: {effects: [E]}}":         "effect E reads or passes on" + over + "X0, X1, X2, X3, X4, X5, X6, X7, X8",
		"effects: {E: {duration: 1s, onExpire: [Five, Four, E]}}":                               "effect E reads or passes on" + over,
		"projectiles: {P: {speed: 1, range: 1, onHit: [Five, Four]}}":                           "projectile P reads or passes on" + over,
		"areas: {Z: {shape: {sphere: 1}, duration: 1s, period: 1s, onPulse: [Five, Four]}}":     "area Z reads or passes on" + over,
		"abilities: {A: {" + inputs(9) + "}}":                                                   "ability A reads or passes on" + over,
		"abilities: {A: {" + inputs(8) + ", trigger: {event: Event.Kill}}}":                     "ability A reads or passes on" + over + "Magnitude, X0",
		"abilities: {A: {effects: [{effect: Five, values: {" + numbered(4, "X%d: 1,") + "}}]}}": "ability A has an action that passes on" + over + "V0, V1, V2, V3, V4, X0",

		"effects: {E: {duration: " + sum("X", 8) + "}}":                    "",
		"abilities: {A: {" + inputs(8) + "}}":                              "",
		"effects: {E: {onApply: [Five, {effect: Four, values: {W0: 1}}]}}": "",
	} {
		_, err := Parse(common + text)
		if want == "" {
			assert.NoError(t, err, text)
		} else if assert.ErrorContains(t, err, "game.yaml:8: "+want) {
			assert.Len(t, err, 1, text)
		}
	}
}
