package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const spawnKeys = `
version: 1
teams: [Red]
attributes: {Health:, Luck: {visible: server}}
units:
  Wolf: {attributes: {Health: 1, Luck: 1}, corpse: 2s}
  Den: {body: false}
abilities:
  Call:
    effects:
      - spawn: {unit: Wolf, count: 2, spread: 3, lifetime: 5s, cap: 4, atCap: refuse, team: Red, summoner: none, attributes: {Luck: 77}}
      - despawn: true
`

func TestMistakesInASpawnAreNamed(t *testing.T) {
	const game = "version: 1\nattributes: {Health:, Mana:}\nunits: {Wolf: {attributes: {Health: 1}}}\nabilities:\n  Call:\n    target: point\n    effects:\n      - "
	for action, want := range map[string]string{
		`spawn: Wulf`:                                `did you mean "Wolf"`,
		`spawn: {unit: Wolf, team: Red}`:             `team "Red"`,
		`spawn: {unit: Wolf, count: 257}`:            "count must be from 0 to 256",
		`spawn: {unit: Wolf, count: 1.5}`:            "count must be a whole number",
		`spawn: {unit: Wolf, lifetime: 0}`:           "lifetime must be longer than 0",
		`spawn: {unit: Wolf, atCap: refuse}`:         "atCap makes sense only with a cap",
		`spawn: {unit: Wolf, attributes: {Mana: 5}}`: "the unit Wolf has no attribute Mana",
		`{despawn: false, to: self}`:                 "does nothing",
		`despawn: true`:                              "has no target entity",
	} {
		_, err := Parse(game + action)
		assert.ErrorContains(t, err, "game.yaml:8", action)
		assert.ErrorContains(t, err, want, action)
	}
	_, err := Parse("version: 1\nunits: {Imp: {corpse: 1s, respawn: 2s}}")
	assert.ErrorContains(t, err, "corpse cannot go with respawn")
}

func TestDoubtfulSpawnsAreWarnedOf(t *testing.T) {
	for text, want := range map[string]string{
		`{units: {Hero: {assetId: 1}, Wolf: }, abilities: {Call: {effects: [spawn: Wolf]}}}`:               "Wolf has no prefab",
		`{units: {Wolf: }, abilities: {Call: {effects: [spawn: {unit: Wolf, count: caller.N}]}}}`:          "a spawn reads caller.N",
		`{players: [Hero], units: {Hero: {corpse: 1s}}}`:                                                   "never removed",
		`{units: {Imp: {abilities: [Split]}}, abilities: {Split: {kind: passive, effects: [spawn: Imp]}}}`: "spawns another at once",
		`{units: {Coin: }, abilities: {Loot: {trigger: {event: Event.Death}, effects: [spawn: Coin]}}}`:    "whileDead",
	} {
		game, err := Parse("version: 1\n---\n" + text)
		require.NoError(t, err, text)
		assert.ErrorContains(t, game.Warnings, want, text)
	}
}

func TestClientsAreNotSentASpawnsNumbers(t *testing.T) {
	game, err := Parse(spawnKeys)
	require.NoError(t, err)
	spawn := (*rules.Sealed)(game.Rules).Client().Actions[0].Spawn
	assert.Empty(t, spawn.Attributes)
	assert.Empty(t, spawn.Count)
	assert.Empty(t, spawn.Lifetime)
}
