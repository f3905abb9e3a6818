package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestTheLastExecutionLandsOnTheExpiry(t *testing.T) {
	h := play(t, `
effects:
  Burn: {duration: 10s, period: 1s, modifiers: [{attribute: Health, add: -1}]}
  Sear: {duration: 10s, period: 1s, executeOnApply: true, modifiers: [{attribute: Stat, add: -1}]}`)
	h.apply(bob, "Burn", "Sear")
	h.is(bob, "Health", 100)
	h.is(bob, "Stat", 99)
	h.through(340).is(bob, "Health", 90)
	h.is(bob, "Stat", 89)
}

func TestAPartPeriodDoesNotExecute(t *testing.T) {
	h := play(t, `effects: {Burn: {duration: 5s, period: 2s, modifiers: [{attribute: Health, add: -1}]}}`)
	h.apply(bob, "Burn")
	h.through(200).happened(gas.EffectExecuted, "Burn", 60, 120)
	h.is(bob, "Health", 98)
}

func TestRemovalRefundsNoExecution(t *testing.T) {
	h := play(t, `effects: {Burn: {duration: infinite, period: 1s, modifiers: [{attribute: Health, add: -1}]}}`)
	h.apply(bob, "Burn")
	h.at(70).remove(bob, "Burn")
	h.through(130).is(bob, "Health", 98)
}

func TestOrderOfApplicationChecks(t *testing.T) {
	h := play(t, `
effects:
  Ward: {duration: infinite, immunity: {effects: Hex}}
  Hex:
    duration: infinite
    tags: Hex
    require: {all: State.Wet}
    chanceToApply: target.Stat / 100
    stacking: {by: target, limit: 1, atLimit: refuse}
    dispels: Charm
  Charm: {duration: infinite, tags: Charm}
  Frail: {duration: 1s, chanceToApply: 0, removeWhen: {all: Effects.Debuff}}`)
	require.Equal(t, gas.OK, h.offer(0, bob, "Wet", "Hex", "Ward", "Charm"))
	h.remove(bob, "Wet")
	h.write(bob, "Stat", 0)
	require.Equal(t, gas.Immune, h.offer(0, bob, "Hex"))
	h.remove(bob, "Ward")
	require.Equal(t, gas.TargetTags, h.offer(0, bob, "Hex"))
	require.Equal(t, gas.Chance, h.offer(0, bob, "Wet", "Hex"))
	h.write(bob, "Stat", 100)
	require.Equal(t, gas.StackLimit, h.offer(0, bob, "Hex"))
	require.Len(t, h.stacks(bob, "Charm"), 1, "a refused effect dispels nothing")
	require.Equal(t, gas.TargetTags, h.offer(0, bob, "Stun", "Frail"), "the removal requirement comes before the roll")
}

func TestTheApplicationRequirementIsTestedOnce(t *testing.T) {
	h := play(t, `effects: {Shock: {duration: 9s, require: {all: State.Wet}, grants: Shocked}}`)
	require.Equal(t, gas.TargetTags, h.offer(0, bob, "Shock"))
	require.Equal(t, gas.OK, h.offer(0, bob, "Wet", "Shock"))
	h.remove(bob, "Wet")
	require.True(t, h.Entity(bob).HasTag("Shocked"))
}

func TestAnInhibitedEffectDoesNothingWhileItsTimeRuns(t *testing.T) {
	h := play(t, `
effects:
  Haste:
    duration: 10s
    ongoing: {none: Effects.Debuff.Stun}
    grants: Fast
    immunity: {effects: State.Wet}
    modifiers: [{attribute: Speed, add: 2}]`)
	h.apply(bob, "Haste")
	h.is(bob, "Speed", 7)
	require.Equal(t, gas.Immune, h.offer(0, bob, "Wet"))
	require.Equal(t, gas.OK, h.at(60).offer(0, bob, "Stun", "Wet"))
	h.is(bob, "Speed", 5)
	h.at(150).remove(bob, "Stun")
	h.through(299).is(bob, "Speed", 7)
	h.through(300).is(bob, "Speed", 5)
	h.happened(gas.TagLost, "Fast", 60, 300)
}

func TestThePeriodAfterInhibitionFollowsItsPolicy(t *testing.T) {
	for policy, want := range map[string][]int{"keepPhase": {30, 120}, "reset": {30, 126}, "executeAndReset": {30, 96, 126}} {
		t.Run(policy, func(t *testing.T) {
			h := play(t, `effects: {Regen: {duration: 9s, period: 1s, ongoing: {none: Effects.Debuff}, afterInhibition: `+policy+`}}`)
			h.apply(bob, "Regen")
			h.at(45).apply(bob, "Stun")
			h.at(96).remove(bob, "Stun")
			h.through(140).happened(gas.EffectExecuted, "Regen", want...)
		})
	}
}

func TestTheRemovalRequirementDeletes(t *testing.T) {
	h := play(t, `effects: {Burn: {duration: 9s, removeWhen: {all: State.Wet}}}`)
	h.apply(bob, "Burn")
	h.apply(bob, "Wet")
	h.remove(bob, "Wet")
	h.happened(gas.EffectRemoved, "Burn", 1)
	require.Empty(t, h.stacks(bob, "Burn"))
}

func TestADispelSparesItself(t *testing.T) {
	h := play(t, `
effects:
  Poisoned: {duration: 9s, grants: Effects.Debuff.Poisoned}
  Frozen: {duration: 9s, tags: Effects.Debuff.Frozen}
  Purge: {duration: 9s, tags: Effects.Debuff.Purge, dispels: Effects.Debuff}`)
	h.apply(bob, "Poisoned", "Frozen", "Wet")
	h.apply(bob, "Purge")
	require.Equal(t, []string{"EffectAdded Purge", "EffectRemoved Poisoned", "EffectRemoved Frozen"}, h.story(gas.EffectAdded, gas.EffectRemoved))
}

func TestImmunityRefusesOnlyWhatIsNew(t *testing.T) {
	h := play(t, `
effects:
  Poison: {duration: 2s, period: 1s, grants: Poisoned, stacking: {by: target}, modifiers: [{attribute: Health, add: -1}]}
  Antidote: {duration: 9s, immunity: {effects: Poisoned}}`)
	require.Equal(t, gas.Immune, h.offer(0, bob, "Poison", "Antidote", "Poison"))
	require.Equal(t, gas.Immune, h.at(70).offer(0, bob, "Poison"))
	h.is(bob, "Health", 98)
}

func TestImmunityToASource(t *testing.T) {
	h := play(t, `effects: {Dry: {duration: 9s, immunity: {sources: State.Wet}}}`)
	require.Equal(t, gas.OK, h.offer(alice, bob, "Dry", "Hit"))
	h.apply(alice, "Wet")
	require.Equal(t, gas.Immune, h.offer(alice, bob, "Hit"))
	h.is(bob, "Health", 90)
}

func TestAnEffectsOwnActions(t *testing.T) {
	h := play(t, `
effects:
  Bomb:
    duration: 1s
    stacking: {by: target, limit: 2, atLimit: refuse}
    onApply: [{effect: Count, to: self}]
    onOverflow: [Stun]
    onExpire: [Hit]`)
	h.applyFrom(alice, bob, "Bomb", "Bomb")
	require.Equal(t, gas.StackLimit, h.offer(alice, bob, "Bomb"))
	h.is(alice, "Stat", 102)
	h.happened(gas.EffectApplied, "Stun", 1)
	h.at(40).applyFrom(alice, bob, "Bomb")
	h.remove(bob, "Bomb")
	h.through(90).happened(gas.EffectApplied, "Hit", 30)
	h.is(bob, "Health", 90)
}
