package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const matchGame = `version: 1
teams: [Red, Blue]
players: [Hero]
seats: 4
death: {attribute: Health}
attributes: {Health:, Luck: {visible: server}}
units: {Hero: {assetId: 1, attributes: {Health: 1}, tags: Unit.Hero}}
`

func TestMistakesInAMatchAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		`match: {players: 5}`:                                                               "only 4 seats",
		`match: {readyTime: 5s}`:                                                            `only with "ready: true"`,
		`match: {timeUp: lose}`:                                                             `only with a "time"`,
		`match: {keep: [Health]}`:                                                           "more than one round",
		`match: {rounds: 2, keep: [Helth]}`:                                                 `did you mean "Health"`,
		`match: {after: close, pause: 1s}`:                                                  "at least 2s",
		`match: {score: Health}`:                                                            "must be a side's own",
		`match: {score: Luck, team: {attributes: {Luck: 0}}}`:                               "visible to everyone",
		`match: {attributes: {Health: 1}}`:                                                  "cannot die",
		`match: {win: 1 > 0}`:                                                               "never changes",
		`match: {win: "random(0, 9) > 8"}`:                                                  "cannot roll",
		`match: {lose: source.Health == 0}`:                                                 "is asked of a team",
		`match: {win: team.Health > 3}`:                                                     "the team has no attribute Health",
		`match: {win: match.Kills > 3, team: {attributes: {Kills: 0}}}`:                     "the match has no attribute Kills",
		`match: {objectives: {Boss: {text: Kill it}}}`:                                      `needs the key "done" or "target"`,
		`match: {objectives: {Boss: {target: Unit.Bos}}}`:                                   "Unit.Bos",
		`{match: {time: 1m}, npcs: [{unit: Match.State}]}`:                                  "Match.State",
		`{match: {time: 1m}, abilities: {A: {effects: [Match.Over]}}}`:                      "Match.Over",
		`{match: {time: 1m}, effects: {E: {modifiers: [{attribute: Match.Wins, add: 1}]}}}`: "Match.Wins",
		`{match: {time: 1m}, effects: {E: {duration: 1s, grants: Match.Playing}}}`:          "Match.Playing",
		`match: {respawn: false}`:                                                           `or "never"`,
		`match: {win: 'count("Hero") == 0'}`:                                                `that is a unit, and its name is no tag: give it "tags: [Hero]"`,
		`{effects: {Carrying: {duration: 1s}, Drop: {dispels: [Carrying]}}}`:                "that is an effect",
		`abilities: {A: {cooldown: match.Round}}`:                                           `no "match"`,
		`{abilities: {A: {effects: [{effect: E, to: team}]}}, effects: {E: }}`:              `no "match"`,
	} {
		_, err := Parse(matchGame + "---\n" + line)
		assert.ErrorContains(t, err, "game.yaml:9", line)
		assert.ErrorContains(t, err, want, line)
	}
}

func TestAMatchThatCannotEndIsWarnedOf(t *testing.T) {
	game, err := Parse(matchGame + "match: {players: 2}")
	require.NoError(t, err)
	assert.ErrorContains(t, game.Warnings, "only Go code or a forfeit")

	game, err = Parse(matchGame + "match: {rounds: 3, win: match.Round > team.Wins + 1}")
	require.NoError(t, err)
	assert.Empty(t, game.Warnings)
}
