package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const numberKeys = `
version: 1
attributes: {Power: }
abilities:
  Bow:
    hold: {max: 2s, min: 200ms, atMax: wait}
    recovery: 300ms
    loopCue: Draw
    target: {kind: point, range: 5 + held}
    charges: {max: [1, 2], refill: 1s}
    effects:
      - {grant: Bow, raise: 1, to: self}
      - {grant: Bow, level: source.Power, to: self}
      - {revoke: Bow, shape: {cone: {radius: [1, 2], angle: 30 * held}}}
`

func TestMistakesInSizesPhasesAndGrantsAreFaults(t *testing.T) {
	require.Empty(t, mustParse(t, numberKeys).Warnings)
	for ability, want := range map[string]string{
		"{hold: {max: 1s, min: 2s}}":                           "min of 2s is longer than its max of 1s",
		"{hold: {max: 1 + held}}":                              "cannot read held",
		"{hold: {min: 1s}}":                                    `hold needs the key "max"`,
		"{hold: 1s, kind: toggle}":                             "hold makes no sense in an ability of kind toggle",
		"{recovery: 1s, kind: passive}":                        "recovery makes no sense in a passive",
		"{target: {kind: point, range: [4, 0]}}":               "range must be from",
		"{target: {kind: point, range: source.Reach}}":         "Reach",
		"{charges: {max: 1.5, refill: 1s}}":                    "must be a whole number",
		"{charges: {max: 'random(1, 3)', refill: 1s}}":         "the same for every use",
		"{effects: [{grant: B}]}":                              `"B"`,
		"{effects: [{grant: A, level: 2, raise: 1}]}":          "cannot go with raise",
		"{effects: [{revoke: A, level: 2}]}":                   "makes no sense with revoke",
		"{effects: [{event: Ping, raise: 1}]}":                 "raise makes sense only with grant",
		"{target: point, effects: [{grant: A}]}":               `add "to: self"`,
		"{effects: [{dash: {distance: [1, -1]}}]}":             "must not be negative",
		"{effects: [{event: Ping, shape: {sphere: [1, -1]}}]}": "sphere must be from",
	} {
		_, err := Parse("version: 1\nabilities:\n  A: " + ability)
		assert.ErrorContains(t, err, want, ability)
		assert.ErrorContains(t, err, "game.yaml:3", ability)
	}
}

func TestHeldWithNoHoldIsWarnedOf(t *testing.T) {
	const shared = "version: 1\nprojectiles: {Arrow: {speed: 9 + held, range: 9}}\nabilities:\n  Snap: {target: direction, effects: [{projectile: Arrow}]}\n"
	warnings := mustParse(t, shared).Warnings
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0].Error(), `game.yaml:4: Arrow reads held, which is always 0 there, since Snap has no "hold"`)
	assert.Empty(t, mustParse(t, shared+"  Bow: {hold: 1s, target: direction, effects: [{projectile: Arrow}]}").Warnings)
}
