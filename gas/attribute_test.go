package gas_test

import (
	"fmt"
	"testing"

	"github.com/gasmirror/gasmirror/gas"
)

func TestTimedEffectsLeaveBaseAlone(t *testing.T) {
	h := play(t, `effects: {Haste: {duration: 1s, modifiers: [{attribute: Speed, add: 20}]}}`)
	h.apply(bob, "Haste")
	h.through(29).is(bob, "Speed", 25)
	h.baseIs(bob, "Speed", 5)
	h.through(30).is(bob, "Speed", 5)
	h.happened(gas.AttributeChanged, "Speed", 0, 30)
}

func TestInstantEffectsWriteBase(t *testing.T) {
	h := play(t, `
effects:
  Buff: {duration: 1s, modifiers: [{attribute: Stat, multiply: 1.5}]}
  Gain: {modifiers: [{attribute: Stat, add: 10}]}`)
	h.apply(bob, "Buff", "Gain")
	h.baseIs(bob, "Stat", 110)
	h.is(bob, "Stat", 165)
}

// aggregates applies each modifier as a lasting effect of its own, named E0, E1 and so on.
func aggregates(t *testing.T, base, want float64, modifiers ...string) *harness {
	t.Helper()
	yaml := "effects:\n"
	for i, m := range modifiers {
		yaml += fmt.Sprintf("  E%d: {duration: infinite, modifiers: [{attribute: Stat, %s}]}\n", i, m)
	}
	h := play(t, yaml)
	h.set(bob, "Stat", base)
	for i := range modifiers {
		h.apply(bob, fmt.Sprint("E", i))
	}
	h.is(bob, "Stat", want)
	return h
}

func TestAddComesBeforeMultiply(t *testing.T) { aggregates(t, 100, 180, "multiply: 1.5", "add: 20") }

func TestMultipliersSumAndCompoundsMultiply(t *testing.T) {
	aggregates(t, 100, 200, "multiply: 1.5", "multiply: 1.5")
	aggregates(t, 100, 225, "compound: 1.5", "compound: 1.5")
}

func TestSlowsSumNoFurtherThanZeroOrCompound(t *testing.T) {
	aggregates(t, 100, 0, "multiply: 0.5", "multiply: 0.5")
	aggregates(t, 100, 25, "compound: 0.5", "compound: 0.5")
	aggregates(t, 100, 0, "multiply: 0.25", "multiply: 0.25")
}

func TestDivisorsSum(t *testing.T) { aggregates(t, 120, 40, "divide: 2", "divide: 2") }

func TestADivisorOfZeroCountsAsOne(t *testing.T) {
	aggregates(t, 120, 120, "divide: 0.5", "divide: 0.5")
}

func TestEveryOperatorAppliesInItsOrder(t *testing.T) {
	aggregates(t, 100, 50, "add: 20", "multiply: 1.1", "multiply: 1.4", "divide: 2", "compound: 0.5", "addFinal: 5")
}

func TestTheNewestOverrideWins(t *testing.T) {
	h := aggregates(t, 100, 3, "add: 20", "override: 7", "override: 3")
	h.remove(bob, "E2")
	h.is(bob, "Stat", 7)
	h.remove(bob, "E1")
	h.is(bob, "Stat", 120)
}

func TestInstantModifiersRunInOrder(t *testing.T) {
	h := play(t, `
effects:
  AddFirst: {modifiers: [{attribute: Stat, add: 20}, {attribute: Stat, multiply: 1.5}]}
  AddLast: {modifiers: [{attribute: Stat, multiply: 1.5}, {attribute: Stat, add: 20}]}`)
	h.apply(alice, "AddFirst")
	h.apply(bob, "AddLast")
	h.is(alice, "Stat", 180)
	h.is(bob, "Stat", 170)
}

func TestBaseIsClampedAtEveryWrite(t *testing.T) {
	h := play(t, `effects: {Heal: {modifiers: [{attribute: Health, add: 15}]}}`)
	h.set(bob, "Health", 95)
	h.apply(bob, "Heal")
	h.is(bob, "Health", 100)
	h.apply(bob, "Hit")
	h.is(bob, "Health", 90)
}

func TestAClampedModifierLeavesNoTrace(t *testing.T) {
	h := play(t, `effects: {Slow: {duration: 1s, modifiers: [{attribute: Speed, add: -8}]}}`)
	h.apply(bob, "Slow")
	h.is(bob, "Speed", 0)
	h.through(30).is(bob, "Speed", 5)
}

func TestAFallingMaximumTakesTheValueWithIt(t *testing.T) {
	h := play(t, `effects: {Frail: {duration: 1s, modifiers: [{attribute: HealthMax, add: -200}]}}`)
	h.set(bob, "HealthMax", 300)
	h.set(bob, "Health", 250)
	h.apply(bob, "Frail")
	h.is(bob, "Health", 100)
	h.through(30).is(bob, "HealthMax", 300)
	h.is(bob, "Health", 100)
}

func TestBoundsChangeFirst(t *testing.T) {
	h := play(t, `effects: {Grow: {modifiers: [{attribute: Health, add: 10}, {attribute: HealthMax, add: 10}]}}`)
	h.apply(bob, "Grow")
	h.is(bob, "Health", 110)
}

func TestTheTightestBoundHoldsAndTheMinimumWins(t *testing.T) {
	h := play(t, `
attributes: {Rage: {min: Power, max: [50, Stat]}}
units: {Brute: {attributes: {Rage: 80, Power: 10, Stat: 100}}}`)
	brute := h.spawn("Brute", "", 0, 0)
	h.step()
	h.is(brute, "Rage", 50)
	h.write(brute, "Stat", 30)
	h.is(brute, "Rage", 30)
	h.write(brute, "Power", 40)
	h.is(brute, "Rage", 40)
}
