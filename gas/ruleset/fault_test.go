package ruleset

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// base is a second document that the cases can refer to.
const base = `
---
version: 1
tags: State.Wet
attributes: {Health: , Mana: }
effects:
  Hit: {modifiers: {attribute: Health, add: -1}}
  Slow: {duration: 1s}
`

func effect(keys string) string     { return "effects: {E: {" + keys + "}}" }
func lasting(keys string) string    { return effect("duration: 1s, " + keys) }
func ability(keys string) string    { return "abilities: {A: {" + keys + "}}" }
func action(keys string) string     { return ability("effects: [{" + keys + "}]") }
func modifier(keys string) string   { return lasting("modifiers: [{attribute: Health, " + keys + "}]") }
func projectile(keys string) string { return "projectiles: {P: {speed: 1, range: 1, " + keys + "}}" }

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// oneFault maps games with one thing wrong, on their last line, to a part of the message.
var oneFault = map[string]string{
	// Keys and types.
	"tickrat: 30":                                          `unknown top-level key "tickrat"; did you mean "tickRate"?`,
	effect("colour: red"):                                  `unknown effect key "colour"; use duration, period,`,
	effect("duraton: 1s, period: 1s"):                      `did you mean "duration"?`,
	effect("lasts: 1s, period: 1s"):                        `unknown effect key "lasts"`,
	"effects:\n  E: duration:1s":                           "a colon needs a space",
	effect("duration: , period: 1s"):                       "duration must be a duration, a list",
	effect("cue: [A]"):                                     "cue must be a name, not a list",
	effect("require: State.Wet"):                           `State.Wet is a tag, not a formula; write {all: [State.Wet]}`,
	effect("modifiers: {add: 1}"):                          `needs the key "attribute"`,
	modifier(""):                                           "needs one of the keys add, multiply",
	modifier("add: 1, multiply: 2"):                        "multiply cannot go with add",
	modifier("add: {min: 1}"):                              `needs the key "max"`,
	modifier("add: {value: 1, max: 2}"):                    `max needs "min"`,
	modifier("add: []"):                                    "must not be an empty list",
	modifier("add: [1, level]"):                            "level 2 must be a constant",
	modifier("add: min(1, 2)"):                             "a comma inside { } ends the value",
	modifier("add: [min(1, 2), 3]"):                        "a comma inside [ ] ends the value",
	modifier("add: 1, capture: frozen"):                    `capture must be snapshot or live, not "frozen"`,
	lasting("keepOnDeath: maybe"):                          "must be true or false",
	ability("kind: chanel, duration: 1s"):                  "kind must be instant, cast, channel",
	ability("cooldown: [1s, {duration: 2s}]"):              "not both",
	"starts: {at: [1, 2]}":                                 "a list of 3 numbers",
	"seats: many":                                          `seats must be a number, not "many"`,
	"units: [Mage]":                                        `units must be a map of "Name: value" entries, not a list`,
	"- Mage":                                               "a game file must be a map",
	"name: !secret x":                                      "as a type",
	"name: *nowhere":                                       "has no anchor",
	"units: {U: {<<: 3}}":                                  "<< needs a map",
	"name: [":                                              "not valid YAML",
	"effects:\n  E:\n    chanceToApply: level > 1 ? 1 : 0": "put the formula in quotes",
	"effects:\n  E:\n    chanceToApply: !level":            "put the formula in quotes",

	// Names.
	action("effect: Hitt"):                             `unknown effect "Hitt"; did you mean "Hit"?`,
	action("effect: hit"):                              `did you mean "Hit"? Letter case matters`,
	action("projectile: Bolt"):                         `unknown projectile or area "Bolt"; the game defines none`,
	ability("cost: {Stamina: 1}"):                      `unknown attribute "Stamina"; the nearest is "Mana"`,
	ability("require: {none: Wet}"):                    `unknown tag "Wet"; did you mean "State.Wet"?`,
	ability("trigger: {event: Event.Kil}"):             `did you mean "Event.Kill"?`,
	effect("cooldowns: {tag: Cooldown.A, reduce: 1s}"): `unknown tag "Cooldown.A"`,
	"units: {Mage: }\nplayers: Maeg":                   `unknown unit "Maeg"; did you mean "Mage"?`,
	"teams: Red\nstarts: {team: Rad}":                  `unknown team "Rad"; did you mean "Red"?`,
	"units: {U: {abilities: Zap}}":                     `unknown ability "Zap"`,
	"speedAttribute: Speed":                            `unknown attribute "Speed"`,
	"attributes: {Max Health: }":                       "not a valid name",
	"tags: A..B":                                       "not a valid name",
	"tags: " + strings.Repeat("a", 256):                "limit of 255 bytes",
	effect("grants: state.Wet"):                        `tag "state" differs only in letter case from "State" (built in)`,
	lasting("cue: Zap, loopCue: zap"):                  "differs only in letter case",
	"units:\n  Mage:\n  mage:":                         `from "Mage" (at game.yaml:2)`,

	// Duplicates.
	"units:\n  U:\n  U:":                                                   `"U" is given twice: here and at game.yaml:2`,
	"units:\n  U:\n    radius: 1\n    Radius: 2":                           `"radius" is given twice: here and at game.yaml:3`,
	"seats: 1\nseats: 2":                                                   `"seats" is given twice: here and at game.yaml:1`,
	"seats: 1\n---\nseats: 2":                                              `"seats" is given twice: here and at game.yaml:1`,
	"units: {U: }\n---\nunits: {U: }":                                      `"U" is given twice: here and at game.yaml:1`,
	"teams: Red\n---\nteams: [Blue, Red]":                                  `"Red" is given twice: here and at game.yaml:1`,
	ability("") + "\nunits: {U: {abilities: [A, {ability: A, level: 2}]}}": `"A" is given twice`,
	projectile("") + "\nareas: {P: {shape: {sphere: 1}, duration: 1s}}":    `"P" is given twice: here and at game.yaml:1`,
	action("effect: Hit, magnitude: 1, values: {Magnitude: 2}"):            `"Magnitude" is given twice`,
	ability("cooldown: [{duration: 1s}, {duration: 2s}]"):                  "two cooldowns of A have the tag Cooldown.A",

	// Numbers.
	"tickRate: 241":                                                  "tickRate must be from 1 to 240, not 241",
	"tickRate: 29.97":                                                "must be a whole number",
	"units: {U: {radius: .nan}}":                                     "must be a finite number",
	"units: {U: {radius: 0.12345}}":                                  "at most 4 decimal places",
	"units: {U: {attributes: {Mana: 1e99}}}":                         "out of range",
	"starts: {at: [0, 50001, 0]}":                                    "from -50000 to 50000",
	"walls: {capsule: {radius: 2, height: 3}}":                       "at least 4",
	"attributes: {A: {min: 2, max: 1}}":                              "min of 2, above its max of 1",
	effect("chanceToApply: 25"):                                      "from 0 to 1, not 25",
	effect("chanceToApply: [1, 3/2]"):                                "from 0 to 1, not 1.5",
	effect("duration: 3"):                                            "duration needs a unit: 3s, 3ms or 3 ticks",
	effect("duration: 3 sec"):                                        "must be a duration such as 1.5s",
	effect("duration: 0"):                                            "must be longer than 0",
	effect("duration: -1s"):                                          "must not be negative",
	effect("duration: 9999999m"):                                     "longer than the limit",
	lasting("period: level"):                                         "must be a duration such as",
	lasting("stacking: {by: source, limit: 0}"):                      "from 1 to 65535",
	modifier("divide: 0"):                                            "at least 0.0001",
	ability("cost: {Mana: -5}"):                                      "Mana must be at least 0, not -5",
	ability("tolerance: 200%"):                                       "from 0 to 1",
	ability("cooldown: infinite"):                                    "must be a duration such as",
	ability("inputs: {X: {min: 2, max: 1}}"):                         "above its max",
	ability("target: {kind: entities, max: 9}"):                      "from 1 to 8",
	action("dash: {distance: -1}"):                                   "yaw: 180",
	"tickRate: 240\nprojectiles: {P: {speed: 0.0001, range: 50000}}": "longer than the limit",
	effect("modifiers: [" + numbered(13, "{attribute: Mana, add: %d},") + "]"): "13 entries, and the limit is 12",
	ability("cost: [" + numbered(9, "{Mana: %d},") + "]"):                      "9 lines, and the limit is 8",
	ability("cooldown: [" + numbered(9, "{duration: 1s, tag: T%d},") + "]"):    "9 entries, and the limit is 8",
	action("effect: Hit, values: {" + numbered(9, "V%d: 1,") + "}"):            `has an action that passes on more than the limit of 8 caller values`,

	// Cycles.
	"attributes: {A: {max: A}}":                   "A -> A",
	"attributes:\n  A: {max: B}\n  B: {min: A}":   "A -> B -> A",
	modifier("add: target.Health, capture: live"): "Health -> Health",
	lasting("modifiers: {attribute: Top, add: target.Low, capture: live}") + "\nattributes: {Top: , Low: {max: Top}}": "Top -> Low -> Top",
	effect("onApply: E"):                                               "E -> E",
	lasting("stacking: {by: source}, onOverflow: E"):                   "E -> E",
	effect("onApply: {projectile: P}") + "\n" + projectile("onHit: E"): "E -> P -> E",
	projectile("onEnd: {projectile: P}"):                               "P -> P",

	// Sense.
	lasting("grants: A.B, ongoing: {none: A}"):                        "forbids A.B, which it grants",
	lasting("grants: A.B, removeWhen: {all: A}"):                      "is removed by A, which it grants",
	effect("require: {all: State.Wet, none: State}"):                  "can never be met",
	"attributes: {B: {visible: owner}, A: {max: B}}":                  "B (visible: owner) is not known everywhere that A (visible: everyone) is",
	effect("period: 1s"):                                              "period makes no sense in an instant effect",
	effect("stacking: {by: source}"):                                  "stacking makes no sense in an instant effect",
	effect("ongoing: {all: State.Wet}"):                               "ongoing makes no sense in an instant effect",
	effect("loopCue: Hum"):                                            "loopCue makes no sense in an instant effect",
	lasting("executeOnApply: true"):                                   "with no period",
	lasting("onOverflow: Hit"):                                        "with no stacking",
	effect("duration: infinite, onExpire: Hit"):                       "in an infinite effect",
	effect("critical: {chance: 1, multiplier: 2}"):                    "with no modifiers",
	effect("cooldowns: {tag: State}"):                                 `"reduce" or "reduceShare"`,
	modifier("add: {calculation: C}, capture: live"):                  "a live calculation needs a period",
	ability("pulse: {period: 1s}"):                                    "it needs kind channel, passive or toggle",
	ability("kind: instant, castTime: 1s"):                            "it needs kind cast",
	ability("kind: cast"):                                             `needs the key "castTime"`,
	ability("kind: triggered"):                                        `needs the key "trigger"`,
	ability("kind: channel, onFinish: Hit"):                           "never runs",
	ability("kind: passive, cost: {Mana: 1}"):                         "cost makes no sense in a passive",
	ability("kind: passive, target: point, effects: Hit"):             "target makes no sense in a passive",
	ability("kind: toggle, ownedTags: T, interruptedBy: T"):           "which it owns",
	ability("target: {kind: point, team: ally}"):                      "team makes no sense in a target of kind point",
	ability("target: {kind: self, range: 3}"):                         "range makes no sense in a target of kind self",
	ability("target: point, effects: Hit"):                            "an ability aimed at a point has no target entity",
	ability("target: direction, effects: {knockback: {distance: 1}}"): "has no target entity",
	projectile("onEnd: {event: Boom}"):                                "onEnd has no target entity",
	projectile("lifetime: 1s"):                                        "range cannot go with lifetime",
	projectile("homing: true, maxHits: 2"):                            "homing",
	"areas: {Z: {shape: {sphere: 1}, duration: 1s, onPulse: Hit}}":    "never runs",
	projectile("") + "\n" + action("area: P"):                         `P is a projectile; write "projectile: P"`,
	action("effect: Slow, tied: true"):                                "does not last",
	ability("kind: toggle, effects: {effect: Hit, tied: true}"):       "with an instant effect",
	action("effect: Hit, limit: 2"):                                   "only with a shape",
	action("effect: Hit, yaw: 2"):                                     "only with a projectile",
	action("effect: Hit, to: self, shape: {sphere: 1}"):               "cannot go with a shape",

	// Typing habits.
	"starts:\n  - at: 1, 2, 3":               "a list of 3 numbers",
	"```yaml":                                "Markdown",
	"speedAttribute: Ｍａｎａ":                   `did you mean "Mana"?`,
	modifier("add: - 5"):                     "write -5 with no space",
	"attributes:\n  A:\n    min: - 5":        "write -5 with no space",
	"units:\n\tU:":                           "indented with a tab",
	"name: “Arena”":                          "curly quotes",
	"name: Caf\xe9":                          "Windows-1252",
	"name: A\x00B":                           "zero bytes",
	"name: A\x1bB":                           "control character",
	"effects:\n  E:\n    chanceToApply: 0,5": "decimal point",
	"effects:\n  E:\n    duration: 1,5 s":    "decimal point",
	"seats: 1,000":                           "no commas",
	modifier("add: 1,5"):                     "decimal point",
	effect("duration: 1,5s"):                 "decimal point",
	modifier("add: [1,5, 2,5]"):              "decimal commas",
	"starts: {at: [0,5, 2]}":                 "decimal commas",
	"effects:\n  E:\n    grants: A, B":       "needs [ ] around it",

	// What a fault hides is not also reported as unknown.
	effect("cooldowns: {tag: Cooldown.A, reduce: 1s}") + "\n" + ability("wait: 1s"): `unknown ability key "wait"`,
	ability("require: {all: New.Tag}") + "\n" + lasting("grnats: New.Tag"):          `did you mean "grants"?`,
	ability("require: {all: New}") + "\n" + lasting("bestows: New.Tag"):             `unknown effect key "bestows"`,
	ability("require: {all: B}") + "\neffects:\n  E:\n    grants: A, B":             "needs [ ] around it",
	"players: Mage\ncharacters: {Mage: }":                                           `unknown top-level key "characters"`,
	"units: {U: {abilities: A}}\nabilities: {A: 3}":                                 "A must be a map",
}

func TestOneFault(t *testing.T) {
	for text, want := range oneFault {
		_, err := Parse(text + base)
		var faults Faults
		if assert.ErrorAs(t, err, &faults, text) && assert.Len(t, faults, 1, text) {
			assert.Contains(t, faults[0].Message, want, text)
			assert.Equal(t, strings.Count(text, "\n")+1, faults[0].Line, text)
		}
	}
}

func TestMisindentedEntryIsNoSubtraction(t *testing.T) {
	_, err := Parse("version: 1\neffects:\n  E:\n    chanceToApply:\n      - 0.5\n        - 0.25\n")
	assert.EqualError(t, err, `game.yaml:6: an entry of this list is indented further than the one before it, so YAML reads both as "0.5 - 0.25"`)
}

func TestNearMissesLoad(t *testing.T) {
	for _, text := range []string{
		lasting("onExpire: E"),
		lasting("grants: T, require: {none: T}"),
		lasting("grants: T, removeWhen: {all: [T, State.Wet]}"),
		lasting("grants: A, tags: A.B, ongoing: {none: A.B}"),
		lasting("period: 1s, modifiers: {attribute: Health, add: target.Health * calculation('C'), capture: live}"),
		modifier("add: target.Health"),
		modifier("add: source.Health, capture: live"),
		modifier("add: [1,2,3]"),
		effect("executeOnApply: false, abilities: [], ongoing: {}"),
		"attributes: {A: {visible: owner, max: Health}}",
		ability("kind: passive, target: self"),
		ability("target: point, effects: [{effect: Hit, to: self}, {projectile: P}, {dash: {distance: 1}}]") + "\n" + projectile(""),
		ability("cooldown: 1s") + "\n" + effect("cooldowns: {tag: Cooldown, reduceShare: 1}"),
		"version: 1",
		"teams:\n  - A\n\n  - B\n  # note\n  - C",
	} {
		_, err := Parse(text + base)
		assert.NoError(t, err, text)
	}
}

func TestAllFaultsAtOnceInOrder(t *testing.T) {
	_, err := Load(folder(map[string]string{
		"b.yaml": "abilities:\n  A:\n    effects: [Hitt]\n    colldown: 1s\nseats: 0",
		"a.yaml": "version: 1\neffects:\n  Hit:\n    chanceToApply: source.X + target.Y\nattributes: {Health: }",
	}))
	assert.EqualError(t, err, `a.yaml:4: unknown attribute "X"; the nearest is "Health"
a.yaml:4: unknown attribute "Y"; the nearest is "Health"
b.yaml:3: unknown effect "Hitt"; did you mean "Hit"?
b.yaml:4: unknown ability key "colldown"; did you mean "cooldown"?
b.yaml:5: seats must be from 1 to 65535, not 0`)
}

func TestUnreadableFileHidesNoOtherFaultAndCausesNone(t *testing.T) {
	_, err := Load(folder(map[string]string{
		"a.yaml": "version: 1\nunits: {Mage: ]",
		"b.yaml": "players: Mage\nseats: 0",
	}))
	faults := faultsOf(t, err)
	require.Len(t, faults, 2)
	assert.Contains(t, faults[0].Error(), "a.yaml:2: this is not valid YAML")
	assert.Contains(t, faults[1].Error(), "b.yaml:2: seats")
}

func TestVersion(t *testing.T) {
	_, err := Parse("name: A")
	assert.EqualError(t, err, `game.yaml:1: one of the game's files needs the line "version: 1"`)
	_, err = Parse("portals: []\nversion: 2")
	assert.EqualError(t, err, "game.yaml:2: the game is in version 2 of the format, and this program reads only up to version 1; update gasmirror")
}

func TestReportIsBounded(t *testing.T) {
	_, err := Parse("version: 1\nplayers:\n" + numbered(1000, "- U%d\n"))
	faults := faultsOf(t, err)
	require.Len(t, faults, maxFaults+1)
	assert.EqualError(t, faults[maxFaults], "there are more faults than these 200")
}
