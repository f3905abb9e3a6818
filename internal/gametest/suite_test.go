package gametest

import (
	"context"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

const duel = `
version: 1
players: [Hero, Runner]
teams: [Red, Dark Blue]
speedAttribute: Speed
death: {attribute: Health}
attributes: {Health: {min: 0, max: 100}, Mana: {min: 0}, Speed: }
walls: [{box: [4, 3, 1], at: [20, 1, 5]}]
npcs: [{unit: Imp, at: [-9, 0, 0]}, {unit: Imp, at: [9, 0, 0]}, {unit: Ogre, at: [0, 0, 30]}]
prefabs: {Hero: {assetId: 1, components: [Mirror.NetworkTransformReliable]}}
units:
  Hero: {attributes: {Health: 100, Mana: 50, Speed: 5}, abilities: [Zap, Bolt, Focus, Gamble]}
  Runner: {assetId: 2, movement: server, attributes: {Health: 100, Speed: 5}}
  Imp: {attributes: {Health: 20}, tags: Monster.Small, abilities: [Bite]}
  Ogre: {attributes: {Health: 100, Speed: 5}, tags: Monster, movement: server}
abilities:
  Zap: {cost: {Mana: 10}, cooldown: 1s, target: {kind: entity, range: 10}, effects: [Hit, Burn]}
  Bolt: {target: direction, charges: {max: 2, refill: 9s}, inputs: {Power: {min: 0, max: 50}}, effects: [{projectile: Bolt}]}
  Focus: {kind: toggle, ownedTags: State.Focused}
  Gamble: {effects: [Luck]}
  Bite: {target: entity, effects: [Hit]}
  Flinch: {trigger: {event: Event.Noise}, effects: [{effect: Blast, values: {Power: event.magnitude}, to: self}]}
projectiles:
  Bolt: {speed: 10, range: 20, onHit: [Blast]}
effects:
  Hit: {modifiers: [{attribute: Health, add: -10}]}
  Blast: {modifiers: [{attribute: Health, add: -caller.Power}]}
  Burn: {duration: 2s, grants: State.Burning, stacking: {by: target, limit: 3}}
  Luck: {modifiers: [{attribute: Mana, add: {min: 1, max: 100000}}]}
  Divide: {modifiers: [{attribute: Mana, add: 1 / (source.Mana - 40)}]}
tags: [Event.Noise]
`

func suiteOf(t *testing.T, game string, scripts map[string]string) *Suite {
	t.Helper()
	files, tests := fstest.MapFS{"game.yaml": {Data: []byte(game)}}, fstest.MapFS{}
	for name, text := range scripts {
		tests[name] = &fstest.MapFile{Data: []byte(text)}
	}
	loaded, err := ruleset.Load(files)
	require.NoError(t, err)
	return &Suite{Files: files, Game: loaded, Tests: tests, TestsDir: Folder}
}

func report(t *testing.T, s *Suite) (string, error) {
	var out strings.Builder
	err := s.Run(t.Context(), &out)
	return out.String(), err
}

const met = "join a Hero at 0,0 team Red\nspawn foe Imp at 0,5\n"

var passing = map[string]string{
	"numbers.txt": met + `cast a Zap foe
expect foe Health 10
expect a Mana 39..41
expect a Mana<50
expect a Mana is not 50
expect a cooldown Zap 1s
expect foe has Burn
expect foe has State
expect foe stacks Burn 1
wait 1s
cast a Zap foe
expect accepted
expect a cooldown Zap 1s
expect foe dead
despawn foe
expect foe gone
expect foe dead`,
	"exact-wait.txt": met + "set foe Health 100\ncast a Zap foe\nwait 1s\ncast a Zap foe\nexpect foe stacks Burn 2\nexpect ran a2 at a1+30",
	"refusals.txt":   met + "teleport foe 0,15\ncast a Zap foe\nexpect refused OutOfRange\nset a Mana 0\ncast a Zap foe\nexpect a Mana 0\nexpect refused Cost",
	"aim.txt": met + `teleport foe 5,0
cast a Bolt foe Power=7
expect objects Bolt 1
expect a charges Bolt 1
wait until foe Health 13 within 600ms
expect foe Health 13 for 1s`,
	"toggle.txt": met + "cast a Focus\nexpect a running Focus\nstop a Focus\nexpect a not has State.Focused",
	"npcs.txt": `expect living Imp 2
expect living Monster 3
expect Ogre at 0,30
name right Imp near 8,0
name left Imp
expect left at -9,0
cast Imp#2 Bite Ogre
expect Ogre Health 90
grant right Flinch 3
expect right level Flinch 3
signal right Event.Noise 20 from Ogre
expect right dead
expect Imp distance left 0
walk Ogre to 3,30
expect Ogre at 3,30`,
	"walks.txt": `join a Hero at 20,0
join b Runner at 20,0 team "Dark Blue"
expect b team "Dark Blue"
walk a to 20,10
walk b to a
expect a at 20,10
expect b at 20,10
expect a sees b
start walk b to 20,30
wait 1s
halt b
expect b distance a 3..8
expect b distance a 3..8 for 1s
leave b
expect b disconnected
wait until b gone within 1s`,
	"bot.txt":          met + "bot a\nwait until living Imp < 3",
	"sub/dummy.TXT":    "| units:\n|   Dummy: {attributes: {Health: 7}}\nspawn d Dummy\nexpect d Health 7",
	"prediction.txt":   "latency 100ms\njoin a\nspawn foe Imp 0,5\nsettle\napply a Hit\ncast a Focus\nexpect verdict a1 pending\nexpect value server a Health 100",
	".hidden/skip.txt": "nonsense",
}

func TestScriptsPassAtAnyLatency(t *testing.T) {
	s := suiteOf(t, duel, passing)
	s.Latencies = []time.Duration{0, 150 * time.Millisecond, 400 * time.Millisecond}
	out, err := report(t, s)
	require.NoError(t, err, out)
	assert.Contains(t, out, "ok    tests/aim.txt  at 0s, 150ms, 400ms\n")
	assert.Contains(t, out, "ok    tests/prediction.txt  at 100ms\n")
	assert.Contains(t, out, "10 tests passed.\n")
}

func TestEachConditionCanFail(t *testing.T) {
	for wrong, want := range map[string]string{
		"expect foe Health 11":              "expected  foe Health 11\n    got       10\n",
		"expect foe Health > 10":            "add Health: -10",
		"expect foe Health != 10":           "foe's Health 20 -> 10",
		"expect not foe Health <= 10":       "got       10",
		"expect foe dead":                   "alive, with Health 10",
		"expect foe gone":                   "alive",
		"expect a not alive":                "alive",
		"expect a has Burn":                 "tags: Cooldown.Zap; effects: none",
		"expect foe has Burn for 3s":        "effects: none, after 2s",
		"expect foe stacks Burn 2":          "got       1",
		"expect a level Zap 0":              "got       1",
		"expect a charges Bolt 1":           "got       2",
		"expect a cooldown Zap 0s":          "got       1s",
		"expect foe cooldown Zap 0s":        "foe does not have Zap",
		"expect a running Focus":            "running: none",
		"expect foe at 0,5.2":               "got       at 0,5",
		"expect foe distance a < 5":         "got       5, at 0,5",
		"expect foe team Red":               "team none",
		"expect a not sees foe":             "it is in view",
		"expect a disconnected":             "connected",
		"expect living Imp 2":               "got       3",
		"expect objects Bolt 1":             "got       0",
		"expect refused":                    "got       accepted",
		"wait until foe dead":               "foe dead within 1m",
		"expect not Imp#4 Health 5":         "nothing: only 3 of Imp appeared",
		"cast a Zap foe":                    "refused (Cooldown) at tick",
		"apply a Divide":                    "a formula of Divide had no value",
		"expect Imp dead":                   "3 of Imp are alive: pick one, as in Imp#1",
		"expect fo dead":                    `did you mean "foe"?`,
		"expect not foe has Brun":           `did you mean "Burn"?`,
		"wait until Runner has Brun":        `did you mean "Burn"?`,
		"expect foe Mana 0":                 "the unit Imp has no Mana",
		"set foe Mana 1":                    "the unit Imp has no Mana",
		"cast a zap foe":                    `did you mean "Zap"?`,
		"join b Imp":                        "Imp is not among the game's players",
		"join Hero":                         "needs a name before it",
		"join b team Rde":                   `did you mean "Red"?`,
		"walk foe 0,0":                      `has no "movement: server"`,
		"name x Runner":                     "no living Runner",
		"ready a":                           `the game has no "match"`,
		"expect match phase Over":           `the game has no "match"`,
		"expect value server foe Health 20": "got       server at tick",
	} {
		out, err := report(t, suiteOf(t, duel, map[string]string{"x.txt": met + "cast a Zap foe\nexpect accepted\n" + wrong}))
		require.ErrorIs(t, err, ErrFailed, wrong)
		assert.Contains(t, out, "\ntests/x.txt:5: "+wrong+"\n")
		assert.Contains(t, out, want, wrong)
	}
}

func TestAMatch(t *testing.T) {
	const match = `
match:
  players: 2
  ready: true
  countdown: 2s
  time: 1m
  attributes: {Wave: 0}
  team: {attributes: {Score: 0}}
  score: Score
  win: team.Score >= 3
  after: close
  lateJoin: refuse
  objectives: {Hunt: {text: Hunt, done: match.Wave == 9}}
---
attributes: {Wave: , Score: }
`
	const script = `join a team Red
join b team "Dark Blue"
expect match phase Waiting for 1s
ready a
ready b
expect match phase Countdown
expect match time 1.9s..2s
wait until match phase Playing
expect match round 1
expect match objective Hunt
expect Imp#2 at 9,0
join late
expect refused
set match Wave 2
expect match Wave 2
set a.team Score 3
expect Red Score 3
wait until match phase Over within 100ms
expect match winner a
expect not match winner "Dark Blue"
expect Red wins 1
wait until a disconnected
wait 1s
expect match result Won
`
	s := suiteOf(t, duel+"---"+match, map[string]string{"x.txt": script})
	s.Latencies = []time.Duration{0, 150 * time.Millisecond}
	out, err := report(t, s)
	require.NoError(t, err, out)

	out, _ = report(t, suiteOf(t, duel+"---"+match, map[string]string{"x.txt": script + "expect match winner b"}))
	assert.Contains(t, out, "got       Over, Won ByWinning, by Red")
}

func TestOneFailureHidesNoOther(t *testing.T) {
	out, err := report(t, suiteOf(t, duel, map[string]string{
		"a.txt": "jion \x1b[2Ja", "b.txt": "", "c.txt": "expect Ogre dead", "d.txt": "expect Ogre alive", "e.txt": "\n| wings: 2\nexpect Ogre dead",
	}))
	require.ErrorIs(t, err, ErrFailed)
	for _, want := range []string{`a.txt:1: jion \x1b[2Ja`, "b.txt: the script has no expect", "c.txt:1: ", "ok    tests/d.txt\n", "e.txt:2: ", "4 of 5 tests failed."} {
		assert.Contains(t, out, want)
	}
}

func TestNoTestsIsNoPass(t *testing.T) {
	_, err := report(t, suiteOf(t, duel, nil))
	require.ErrorContains(t, err, "there are no tests")
	_, err = report(t, suiteOf(t, duel, map[string]string{"zap.txt.rtf": ""}))
	require.ErrorContains(t, err, "must end in .txt")

	s := suiteOf(t, duel, passing)
	s.Only = []string{"toggel.txt"}
	_, err = report(t, s)
	require.ErrorContains(t, err, `nearest: "toggle.txt"`)
	s.Only = []string{"Toggle", "tests/aim.txt"}
	out, _ := report(t, s)
	assert.Contains(t, out, "2 tests passed")
}

func TestTheSeedDecidesTheRolls(t *testing.T) {
	rolled := func(header string, seed uint64) string {
		s := suiteOf(t, duel, map[string]string{"x.txt": header + "join a\ncast a Gamble\nshow a\nexpect a alive"})
		s.Seed = &seed
		out, err := report(t, s)
		require.NoError(t, err, out)
		_, shown, _ := strings.Cut(out, "show a")
		return shown
	}
	assert.Equal(t, rolled("", 7), rolled("seed 7\n", 1))
	assert.NotEqual(t, rolled("", 7), rolled("", 1))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := "| units:\n|   Dummy: {attributes: {Health: 7}}\njoin zoë team \"Dark Blue\"\nspawn d Dummy at -1,5\nexpect zoë alive\nexpect d at -1,5\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	out, err := report(t, suiteOf(t, duel, map[string]string{
		"crlf.txt":     "\ufeff" + strings.ReplaceAll(clean, "\n", " \r\n"),
		"cr.txt":       strings.ReplaceAll(clean, "\n", "\r"),
		"utf16.txt":    string(wide),
		"nbsp.txt":     strings.ReplaceAll(clean, " ", "\u00a0"),
		"indented.txt": strings.ReplaceAll(clean, "\n", "\n  "),
		"typed.txt":    strings.NewReplacer(`"Dark Blue"`, "“Dark Blue”", "at -1,5", "at (−1, 5)", "expect zoë", "Expect\tzoe\u0308").Replace(clean),
	}))
	require.NoError(t, err, out)
}

func TestAnInterruptEndsALongWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := suiteOf(t, duel, map[string]string{"x.txt": "wait 1h\nexpect Ogre alive"})
	s.Config.Hooks.Start = func(*server.Room) { cancel() }
	var out strings.Builder
	require.ErrorIs(t, s.Run(ctx, &out), context.Canceled)
	assert.Empty(t, out.String())
}

func TestTheScenariosRunAsAGamesTests(t *testing.T) {
	s := suiteOf(t, duel, nil)
	s.Tests, s.Latencies, s.Only = os.DirFS(dir), []time.Duration{Standard.Link.RoundTrip}, []string{"dash.txt", "cues"}
	out, err := report(t, s)
	require.NoError(t, err, out)
}

func TestTheManualHasEveryCommandAndCondition(t *testing.T) {
	page, err := fs.ReadFile(os.DirFS("../../docs"), "game-tests.md")
	require.NoError(t, err)
	for _, c := range commands {
		assert.True(t, regexp.MustCompile("`"+c.name+"[ `]").Match(page), c.name)
	}
	for _, word := range append(keywords(0), keywords(1)...) {
		assert.True(t, regexp.MustCompile("[` ]"+word+"[ `]").Match(page), word)
	}
}

func TestShowLeavesOutAMatchsBookkeeping(t *testing.T) {
	script := "join a\nwait until match phase Playing\nshow match"
	out, err := report(t, suiteOf(t, duel+"match: {time: 1m, attributes: {Wave: 2}}", map[string]string{"x.txt": script}))
	require.NoError(t, err, out)
	assert.Contains(t, out, "Match.Round 1, Wave 2")
}
