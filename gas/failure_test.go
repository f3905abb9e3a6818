package gas_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestAnActionWithNoRecipientAsksItsRequirementOfTheSource(t *testing.T) {
	h := play(t, `
abilities:
  Shoot: {target: direction, effects: [{projectile: Weak, require: {none: State.Wet}}, {projectile: Strong, require: {all: State.Wet}}]}
projectiles: {Weak: {speed: 20, range: 9}, Strong: {speed: 20, range: 9}}`)
	h.cast("Shoot")
	h.apply(alice, "Wet")
	h.cast("Shoot")
	h.happened(gas.ObjectAdded, "Weak", 0)
	h.happened(gas.ObjectAdded, "Strong", 2)
}

// zero is an attribute that heroes lack.
const zero = "attributes: {Armor: }\n"

func TestAFormulaWithNoValueRefusesItsEffect(t *testing.T) {
	for formula, reason := range map[string]gas.Reason{"1 / target.Armor": gas.DividedByZero, "caller.Damage": gas.MissingValue} {
		for _, use := range []string{
			"modifiers: [{attribute: Health, add: %s}]",
			"modifiers: [{attribute: Health, add: -1}], critical: {chance: 1, multiplier: %s}",
			"modifiers: [{attribute: Health, add: -1}], lifesteal: {attribute: Mana, share: %s}",
			"chanceToApply: %s",
			"duration: %s",
			"duration: 1s, shield: {attribute: Health, amount: %s}",
			"cooldowns: [{tag: State, reduce: %s}]",
			"onApply: [{effect: Hit, magnitude: %s}]",
		} {
			h := play(t, zero+"effects: {Odd: {"+fmt.Sprintf(use, formula)+"}}")
			require.Equal(t, reason, h.offer(alice, bob, "Odd"), use)
			h.is(bob, "Health", 100)
		}
	}
	h := play(t, zero+"effects: {Odd: {modifiers: [{attribute: Health, divide: target.Armor}]}}")
	require.Equal(t, gas.DividedByZero, h.offer(alice, bob, "Odd"))
}

func TestAFormulaWithNoValueRefusesItsAbility(t *testing.T) {
	for formula, reason := range map[string]gas.Reason{"1 / source.Armor": gas.DividedByZero, "caller.Wait": gas.MissingValue} {
		for _, use := range []string{"cooldown: %s", "castTime: %s", "kind: channel, duration: %s", "charges: {max: 2, refill: %s}"} {
			h := play(t, zero+"abilities: {Odd: {cost: {Mana: 5}, "+fmt.Sprintf(use, formula)+"}}")
			h.refuse("Odd", reason)
			h.is(alice, "Mana", 100)
		}
	}
	play(t, zero+"abilities: {Odd: {cost: {Mana: 1 / source.Armor}}}").refuse("Odd", gas.DividedByZero)
}

func TestAFormulaThatFailsLaterIsReported(t *testing.T) {
	h := play(t, `
abilities: {Shout: {effects: [{event: Heard, magnitude: 1 / source.Power}]}}
effects: {Ratio: {duration: infinite, modifiers: [{attribute: Stat, add: 100 / target.Power, capture: live}]}}`)
	h.apply(bob, "Ratio")
	h.write(bob, "Power", 0)
	h.is(bob, "Stat", 110)
	h.write(alice, "Power", 0)
	h.cast("Shout")
	h.happened(gas.Signal, "Heard")
	require.Equal(t, []gas.EntityID{bob, alice}, h.whom(gas.FormulaFailed, ""))
}

func TestAGuardedDivisionIsFine(t *testing.T) {
	for formula, want := range map[string]float64{
		"target.Armor > 0 ? 10 / target.Armor : 7":   107,
		"target.Armor != 0 && 10 / target.Armor > 1": 100,
		"target.Armor == 0 || 10 / target.Armor > 1": 101,
	} {
		h := play(t, zero+"effects: {Odd: {modifiers: [{attribute: Stat, add: '"+formula+"'}]}}")
		h.apply(bob, "Odd")
		h.is(bob, "Stat", want)
	}
}
