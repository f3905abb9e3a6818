package gas_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// fanOut has a cast, Burst, that multiplies by 30 at each of six hops.
func fanOut(t *testing.T) *harness {
	game := "abilities: {Burst: {effects: [E0]}, Tap: {effects: [Count]}}\neffects:\n  E6: {modifiers: [{attribute: Mana, add: 1}]}\n"
	for i := range 6 {
		game += fmt.Sprintf("  E%d: {onApply: [{effect: E%d, shape: {sphere: 9}, at: aim}]}\n", i, i+1)
	}
	h := play(t, game)
	for range 30 {
		h.spawn("Hero", "", 0, 0)
	}
	h.setUp()
	return h
}

func TestAnOperationIsCutAtItsBudget(t *testing.T) {
	h := fanOut(t)
	h.cast("Burst")
	h.happened(gas.Overrun, "", 0)
	require.Less(t, len(h.last), core.MaxOperationWork)
}

func TestATickThatIsUsedUpStillRunsPlainCasts(t *testing.T) {
	h := fanOut(t)
	for range 20 {
		h.activate(alice, "Burst", atBob)
	}
	h.cast("Tap")
	h.is(alice, "Stat", 101)
	require.Less(t, len(h.last), core.MaxTickWork+21*core.AssuredWork)
}

func TestAPassiveThatInhibitsItsOwnLenderIsCutShort(t *testing.T) {
	h := play(t, `
abilities: {Sulk: {kind: passive, ownedTags: Sulking}}
effects: {Lender: {duration: infinite, abilities: [Sulk], ongoing: {none: Sulking}}}`)
	h.apply(bob, "Lender")
	h.happened(gas.Overrun, "", 0)
	require.Less(t, len(h.last), 1000)
}

const hoard = `
effects:
  Tick: {duration: infinite, period: 1 tick, modifiers: [{attribute: Stat, add: 1}]}
  Blur: {duration: infinite, period: 1ms, modifiers: [{attribute: Stat, add: 1}]}
  Live: {duration: infinite, period: 1 tick, ongoing: {none: State.Wet}, modifiers: [{attribute: Stat, add: -target.Stat / 1000, capture: live}]}
  Buff: {duration: infinite, modifiers: [{attribute: Power, add: 1}]}
  Ward: {duration: infinite, shield: {attribute: Health, amount: 15}}
`

func TestAnEntityHoldsOnlySoManyEffects(t *testing.T) {
	h := play(t, hoard)
	h.apply(bob, slices.Repeat([]string{"Buff"}, core.MaxEffects)...)
	require.Equal(t, gas.StackLimit, h.offer(0, bob, "Buff"))
	h.happened(gas.Overrun, "", 1)
	h.is(bob, "Power", 10+core.MaxEffects)
	h.ok(h.RemoveEffect(bob, "Buff"))
	h.apply(bob, "Buff")
	h.is(bob, "Power", 11)
}

func TestExecutionsAreCutAtTheTicksBudget(t *testing.T) {
	h := play(t, hoard)
	h.apply(bob, slices.Repeat([]string{"Blur"}, core.MaxEffects)...)
	h.step()
	h.happened(gas.Overrun, "", 1)
	require.LessOrEqual(t, len(h.last), core.MaxTickWork+1)
}

// Past a length, a list of effects is read through an index.
func TestALongListOfEffectsActsLikeAShortOne(t *testing.T) {
	h := play(t, hoard)
	for range 10 {
		h.apply(bob, "Buff", "Ward", "Tick", "Buff")
	}
	h.is(bob, "Power", 30)
	h.apply(bob, "Hit", "Hit", "Hit")
	require.Len(t, h.stacks(bob, "Ward"), 8)
	h.remove(bob, "Tick")
	h.apply(bob, "Buff", "Hit", "Hit")
	h.is(bob, "Power", 31)
	require.Len(t, h.stacks(bob, "Ward"), 7)
	h.is(bob, "Health", 100)
}

// BenchmarkManyEffects reports the cost of four times the effects over that of 400. Their square would give 16.
func BenchmarkManyEffects(b *testing.B) {
	carrying := func(count int) *gas.World {
		w := newWorld(b, parse(b, common+hoard), 1, gas.Extensions{})
		id, err := w.Spawn(gas.Spawn{Unit: "Hero"})
		require.NoError(b, err)
		for i := range count {
			require.NoError(b, w.Apply(gas.Application{Effect: []string{"Tick", "Live", "Buff", "Tick"}[i%4], Target: id}))
		}
		w.Step()
		return w
	}
	worlds := []*gas.World{carrying(400), carrying(1600)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, w := range worlds {
			start := time.Now()
			w.Step()
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "ms/tick-of-400")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}
