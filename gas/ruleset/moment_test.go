package ruleset

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const someObjects = `
---
projectiles: {Bolt: {tags: Shot.Fire, speed: 9, range: 9}}
areas: {Mine: {shape: {sphere: 1}, duration: infinite}}
`

func area(keys string) string { return "areas: {Z: {duration: 1s, " + keys + "}}" }

func TestFaultsOfMotionsAndObjects(t *testing.T) {
	const chain = "chain: {hops: 2, range: 5}"
	for text, want := range map[string]string{
		action("dash: {distance: 1, team: ally}"):                                                     `team makes sense only with "onContact" or "stopOnContact"`,
		action("dash: {distance: 1, onContact: [{effect: Slow, tied: true}]}"):                        "tied makes no sense in the actions of a dash or knockback",
		ability("target: point, effects: [{dash: {distance: 1, onEnd: Hit}}]"):                        "has no target entity",
		effect("onApply: [{knockback: {distance: 1, onEnd: E}}]"):                                     "form a cycle",
		action("projectile: Bolt, " + chain):                                                          "belongs in the projectile itself",
		action("dash: {distance: 1}, " + chain):                                                       "has no recipients",
		action("effect: Hit, chain: {hops: 257, range: 5}"):                                           "hops must be from 0 to 256",
		action("effect: Hit, chain: {hops: 2}"):                                                       `needs the key "range"`,
		projectile("maxHits: 2, " + chain):                                                            "maxHits makes no sense with a chain",
		action("remove: Mines"):                                                                       `no projectile or area has the name or tag "Mines"; did you mean "Mine"?`,
		action("remove: false"):                                                                       "false does nothing",
		action("reflect: Mine"):                                                                       "works only on projectiles",
		action("detonate: Shot, to: self"):                                                            "picks objects",
		action("effect: Hit, keep: 1"):                                                                "keep makes sense only with remove",
		ability("effects: [{remember: Anchor}, {returnTo: Ancor}]"):                                   `no action remembers the place "Ancor"; did you mean "Anchor"?`,
		effect("reflects: true"):                                                                      "instant effect",
		lasting("reflects: true, absorbs: Shot"):                                                      "give only one of the two",
		area("wall: {sphere: 1}, onEnter: Hit"):                                                       "onEnter makes sense only with a shape",
		area("shape: {sphere: 1}, onLeave: [{effect: Slow, tied: true}]"):                             "tied makes no sense",
		area("shape: {sphere: 1}, onEnter: [{effect: Slow, tied: true, to: everyone}]"):               "only if it goes to the one who enters",
		area("shape: {sphere: 1}, onEnter: [{shape: {sphere: 2}, do: [{effect: Slow, tied: true}]}]"): "tied makes no sense on others",
	} {
		_, err := Parse(text + someObjects + base)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestWarningsOfMotionsAndObjects(t *testing.T) {
	const (
		zap     = "effects: {Zap: {modifiers: {attribute: Health, add: hop}}}\n"
		chained = "abilities: {A: {effects: [{effect: Zap, chain: {hops: 2, range: 5}}]}}"
		forever = "effects: {E: {duration: infinite}}\n"
	)
	for text, want := range map[string]string{
		zap + chained: "",
		zap + projectile("chain: {hops: 2, range: 5}, onHit: Zap"):                              "",
		zap + action("effect: Zap"):                                                             "game.yaml:1: hop is always 0 here",
		"effects: {Zap: {duration: 1s, onExpire: [{effect: Hit, magnitude: hop}]}}\n" + chained: "hop is always 0 here",
		action("knockback: {distance: 1, onEnd: [{effect: Hit, magnitude: blocked}]}"):          "",
		action("knockback: {distance: 1, onContact: [{effect: Hit, magnitude: blocked}]}"):      "blocked is always 0 here",
		action("dash: {distance: 1, onContact: Hit}, team: ally"):                               "put it inside the dash",
		forever + area("shape: {sphere: 1}, onEnter: E"):                                        "stays after the entity leaves",
		forever + area("shape: {sphere: 1}, onEnter: [{effect: E, tied: false}]"):               "",
	} {
		if warnings := mustParse(t, text+base).Warnings; want == "" {
			assert.Empty(t, warnings, text)
		} else {
			assert.ErrorContains(t, warnings, want, text)
		}
	}
}

func TestTheExamplesOfMotionsAndObjectsMakeOneGame(t *testing.T) {
	game := mustParse(t, strings.Join(yamlBlocks(readText(t, "docs/motions-and-objects.md")), "---\n"))
	assert.Empty(t, game.Warnings)
}
