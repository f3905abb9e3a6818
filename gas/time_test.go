package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

func TestMillisecondsRoundUp(t *testing.T) {
	h := play(t, `effects: {Long: {duration: 300ms, grants: Long}, Short: {duration: 160ms, grants: Short}}`)
	h.apply(bob, "Long", "Short")
	h.through(20)
	h.happened(gas.TagLost, "Long", 9)
	h.happened(gas.TagLost, "Short", 5)
}

func TestOrderInATick(t *testing.T) {
	h := play(t, `
effects:
  Buff: {duration: 1s}
  Dot: {duration: 2s, period: 1s, modifiers: [{attribute: Health, add: -1}]}
abilities:
  Slow: {castTime: 1s}
  Quick: {cooldown: {duration: 1s, tag: Wait}}`)
	h.activate(alice, "Slow", atBob)
	h.activate(alice, "Quick", atBob)
	h.apply(alice, "Buff", "Dot")
	h.at(30).cast("Quick")
	require.Equal(t, []string{
		"EffectExecuted Dot", "EffectRemoved Buff", "TagLost Wait", "AbilityEnded Slow", "Accepted Quick", "AbilityEnded Quick",
	}, h.story(gas.EffectExecuted, gas.EffectRemoved, gas.TagLost, gas.AbilityEnded, gas.Accepted))
}

func TestTiesGoToTheOlderInstanceThenTheLowerID(t *testing.T) {
	h := play(t, `effects: {Old: {duration: 2s}, New: {duration: 1s}}`)
	carol := h.spawn("Hero", "", 9, 9)
	h.apply(carol, "Old")
	h.at(30).ok(h.Apply(gas.Application{Effect: "New", Target: bob}))
	h.apply(alice, "New")
	h.through(60)
	require.Equal(t, []gas.EntityID{carol, alice, bob}, h.whom(gas.EffectRemoved, ""))
}

func TestArithmeticCutsTowardZeroAndSaturates(t *testing.T) {
	h := play(t, `
effects:
  Third: {modifiers: [{attribute: Stat, override: -target.Power / 3}]}
  Huge: {modifiers: [{attribute: Stat, override: 900000000000000}, {attribute: Stat, multiply: 1000}]}`)
	h.apply(bob, "Third")
	h.is(bob, "Stat", -3.3333)
	h.apply(bob, "Huge")
	require.Equal(t, attributes.MaxValue, h.Entity(bob).Current("Stat"))
}
