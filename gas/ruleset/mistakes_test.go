package ruleset

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func TestLikelyMistakesNameTheirRemedy(t *testing.T) {
	for text, want := range map[string]string{
		action("dash: {distance: 1}, duration: 1s"):                      `it belongs inside "dash"`,
		action("remove: Slow"):                                           "Slow is an effect",
		"units: {Pet: {}}\n" + action("remove: Pet"):                     "Pet is a unit",
		"units: {Pet: {}}\n" + action("spawn: Pet, count: 2"):            `it belongs inside "spawn"`,
		action("effect: Hit, shape: {sphere: 1}, team: ally, else: Hit"): "team picks who is found at all",
		ability("hold: true"):                                            "hold takes the longest time",
		action("area: Mine, tied: true"):                                 "does not last beyond its effects",
		action("projectile: Bolt, tied: true"):                           "only with an effect or an area",
		ability("kind: passive, effects: [{do: [{area: Mine}]}]"):        "a tied area cannot be inside",
	} {
		_, err := Parse(text + someObjects + base)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestTriggersThatOnlyTheDeadCouldFire(t *testing.T) {
	const mortal = "version: 1\nattributes: {Health: }\ndeath: {attribute: Health}\n"
	for _, trigger := range []string{"tagGained: State.Dead", "when: source.Health <= 0", `when: source.has("State.Dead")`} {
		assert.ErrorContains(t, mustParse(t, mortal+ability("trigger: {"+trigger+"}")).Warnings, "whileDead", trigger)
	}
	assert.Empty(t, mustParse(t, mortal+ability("trigger: {when: source.Health <= 5}")).Warnings)
}

func TestAConditionCanAskForTheDead(t *testing.T) {
	for condition, asks := range map[string]bool{
		`target.has("State.Dead")`:                                      true,
		`distance < 3 and target.has("State.Dead") and source.Health>1`: true,
		`not target.has("State.Dead")`:                                  false,
		`source.has("State.Dead") and distance < 3`:                     false,
	} {
		r := sealed(mustParse(t, ability("target: {kind: entity, require: '"+condition+"'}")+someObjects+base)).Full()
		i := slices.IndexFunc(r.Abilities, func(a rules.Ability) bool { return a.Name == "A" })
		assert.Equal(t, asks, slices.Contains(r.Abilities[i].Target.Filter.Require.All, rules.TagDead), condition)
	}
}
