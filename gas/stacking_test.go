package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// stackedTwice applies a 10 s effect at 0 s and 5 s.
func stackedTwice(t *testing.T, stacking, more string) *harness {
	t.Helper()
	h := play(t, `effects: {Mark: {duration: 10s, stacking: {by: target, `+stacking+`}`+more+`}}`)
	h.apply(bob, "Mark")
	h.at(150).do(h.Apply(gas.Application{Effect: "Mark", Target: bob}))
	return h
}

func TestStacksGroupBySourceOrByTarget(t *testing.T) {
	h := play(t, `
effects:
  None: {duration: 10s}
  BySource: {duration: 10s, stacking: {by: source, limit: 2}}
  ByTarget: {duration: 10s, stacking: {by: target, limit: 2}}`)
	for _, source := range []gas.EntityID{alice, alice, bob} {
		h.applyFrom(source, bob, "None", "BySource", "ByTarget")
	}
	require.Equal(t, []int{1, 1, 1}, h.stacks(bob, "None"))
	require.Equal(t, []int{2, 1}, h.stacks(bob, "BySource"))
	require.Equal(t, []int{2}, h.stacks(bob, "ByTarget"))
	h.applyFrom(alice, alice, "ByTarget")
	require.Equal(t, []int{1}, h.stacks(alice, "ByTarget"))
}

func TestANewStackRefreshesKeepsOrExtendsTheDuration(t *testing.T) {
	for policy, end := range map[string]int{"refresh": 450, "keep": 300, "extend": 600} {
		t.Run(policy, func(t *testing.T) {
			stackedTwice(t, "duration: "+policy, "").through(601).happened(gas.EffectRemoved, "Mark", end)
		})
	}
}

func TestANewStackResetsOrKeepsThePeriod(t *testing.T) {
	const drain = ", period: 3s, modifiers: [{attribute: Health, add: -1}]"
	reset := stackedTwice(t, "period: reset", drain).through(460)
	reset.happened(gas.EffectExecuted, "Mark", 90, 240, 330, 420)
	reset.is(bob, "Health", 93)
	keep := stackedTwice(t, "period: keep", drain).through(460)
	keep.happened(gas.EffectExecuted, "Mark", 90, 180, 270, 360, 450)
	keep.is(bob, "Health", 91)
}

func TestExpiryClearsStacksDropsOneOrRestarts(t *testing.T) {
	stackedTwice(t, "expiry: clear", "").through(450).happened(gas.EffectRemoved, "Mark", 450)
	drop := stackedTwice(t, "expiry: dropOne", "")
	require.Equal(t, []int{2}, drop.through(449).stacks(bob, "Mark"))
	require.Equal(t, []int{1}, drop.through(450).stacks(bob, "Mark"))
	drop.through(750).happened(gas.EffectRemoved, "Mark", 750)
	require.Equal(t, []int{2}, stackedTwice(t, "expiry: restart", "").through(800).stacks(bob, "Mark"))
}

func TestAStackAtTheLimitIsAcceptedOrRefused(t *testing.T) {
	for policy, end := range map[string]int{"accept": 450, "refuse": 300} {
		t.Run(policy, func(t *testing.T) {
			h := stackedTwice(t, "limit: 1, atLimit: "+policy, "")
			require.Equal(t, []int{1}, h.stacks(bob, "Mark"))
			h.through(451).happened(gas.EffectRemoved, "Mark", end)
		})
	}
}

func TestMagnitudesGrowWithStacks(t *testing.T) {
	for modifier, want := range map[string]float64{"add: 5": 115, "multiply: 1.1": 130, "compound: 1.1": 133.1, "divide: 2": 25, "override: 7": 7} {
		t.Run(modifier, func(t *testing.T) {
			h := play(t, `effects: {Mark: {duration: 1s, stacking: {by: target}, modifiers: [{attribute: Stat, `+modifier+`}]}}`)
			h.apply(bob, "Mark", "Mark", "Mark")
			h.is(bob, "Stat", want)
		})
	}
}

func TestTheNewestApplicationSuppliesTheStack(t *testing.T) {
	h := play(t, `effects: {Mark: {duration: 9s, stacking: {by: target}, modifiers: [{attribute: Stat, add: source.Power * level}]}}`)
	h.set(bob, "Power", 1)
	h.applyFrom(alice, bob, "Mark")
	first, _ := h.Entity(bob).Effect("Mark")
	h.do(h.Apply(gas.Application{Effect: "Mark", Source: bob, Target: bob, Level: 3}))
	h.is(bob, "Stat", 106)
	fx, _ := h.Entity(bob).Effect("Mark")
	require.Equal(t, bob, fx.Source)
	require.Equal(t, first.ID, fx.ID)
}

func TestStacksOnDifferentEntitiesHaveDifferentIDs(t *testing.T) {
	h := play(t, `
effects:
  A: &stack {duration: 9s, stacking: {by: target}}
  B: *stack
  C: *stack
  D: *stack
  E: *stack`)
	h.apply(alice, "A", "B", "C", "D", "E")
	h.apply(bob, "A", "B", "C", "D", "E")
	ids := map[uint64]bool{}
	for _, ev := range h.events(gas.EffectAdded, "") {
		ids[ev.ID] = true
	}
	require.Len(t, ids, 10)
}
