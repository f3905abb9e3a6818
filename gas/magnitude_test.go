package gas_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

func TestOnlyALiveMagnitudeFollowsItsSource(t *testing.T) {
	for capture, want := range map[string][2]float64{"snapshot": {120, 120}, "live": {140, 160}} {
		t.Run(capture, func(t *testing.T) {
			h := play(t, `
abilities: {Shoot: {target: direction, effects: [{projectile: Bolt}]}}
projectiles: {Bolt: {speed: 10, range: 20, onHit: [Boost]}}
effects: {Boost: {duration: infinite, modifiers: [{attribute: Stat, add: 2 * source.Power, capture: `+capture+`}]}}`)
			h.cast("Shoot")
			h.write(alice, "Power", 20)
			h.through(30).is(bob, "Stat", want[0])
			h.write(alice, "Power", 30)
			h.is(bob, "Stat", want[1])
			h.do(h.Despawn(alice))
			h.write(bob, "Power", 1)
			h.is(bob, "Stat", want[1])
		})
	}
}

func TestALiveSourceTagOutlastsItsSource(t *testing.T) {
	h := play(t, `effects: {Link: {duration: 9s, modifiers: [{attribute: Stat, add: 'source.has("State.Wet") * 5', capture: live}]}}`)
	h.applyFrom(alice, bob, "Link")
	h.apply(alice, "Wet")
	h.is(bob, "Stat", 105)
	h.do(h.Despawn(alice))
	h.is(bob, "Stat", 105)
}

func TestALiveMagnitudeIsReadAtEachExecution(t *testing.T) {
	h := play(t, `effects: {Decay: {duration: 2s, period: 1s, modifiers: [{attribute: Stat, add: -target.Stat / 2, capture: live}]}}`)
	h.apply(bob, "Decay")
	h.through(60).is(bob, "Stat", 25)
}

func TestCapturedValuesAreClamped(t *testing.T) {
	h := play(t, `
effects:
  Slow: {duration: 1s, modifiers: [{attribute: Speed, add: -8}]}
  Copy: {modifiers: [{attribute: Stat, override: target.Speed}]}`)
	h.apply(bob, "Slow", "Copy")
	h.is(bob, "Stat", 0)
}

func TestALiveCycleAcrossEntitiesOverruns(t *testing.T) {
	h := play(t, `effects: {Bond: {duration: 1s, modifiers: [{attribute: Power, add: source.Power, capture: live}]}}`)
	h.applyFrom(alice, bob, "Bond")
	h.applyFrom(bob, alice, "Bond")
	h.through(40).happened(gas.Overrun, "", 1)
	h.is(alice, "Power", 10)
}

func TestAMissingCallerValueRefusesTheEffect(t *testing.T) {
	h := play(t, `effects: {Gift: {grants: Given, modifiers: [{attribute: Mana, add: 1}, {attribute: Stat, add: caller.Size}]}}`)
	require.Equal(t, gas.MissingValue, h.offer(0, bob, "Gift"))
	h.is(bob, "Mana", 100)
	h.happened(gas.Signal, "")
	h.do(h.Apply(gas.Application{Effect: "Gift", Target: bob, Values: map[string]attributes.Value{"Size": num(7)}}))
	h.is(bob, "Stat", 107)
}

func TestLevels(t *testing.T) {
	h := play(t, `
abilities:
  Zap: {target: entity, cost: {Mana: [1, 2, 3]}, cooldown: [3s, 2s, 1s], effects: [Zap, {effect: Zap, level: 1}]}
effects: {Zap: {modifiers: [{attribute: Stat, add: [10, 20, 30]}]}}`)
	h.do(h.Grant(alice, "Zap", 2))
	h.cast("Zap")
	h.is(bob, "Stat", 130)
	h.at(60).do(h.Grant(alice, "Zap", 9))
	h.cast("Zap")
	h.is(bob, "Stat", 170)
	h.is(alice, "Mana", 95)
	h.through(100).happened(gas.TagLost, "Cooldown.Zap", 61, 91)
}

func TestFormulas(t *testing.T) {
	for formula, want := range map[string]float64{
		"1.5 * (source.Power + 2) - 1":                     17,
		"min(source.Power, 3) + max(target.Speed, 1)":      8,
		"clamp(source.Power, 0, 4)":                        4,
		"floor(source.Power / 4) + ceil(source.Power / 4)": 5,
		"abs(3 - source.Power)":                            7,
		"source.Power > 5 && target.Speed <= 5 ? 1 : 2":    1,
		`source.Power == 9 || !target.has("State.Wet")`:    1,
	} {
		t.Run(formula, func(t *testing.T) {
			h := play(t, `effects: {Work: {modifiers: [{attribute: Stat, override: '`+formula+`'}]}}`)
			h.applyFrom(alice, bob, "Work")
			h.is(bob, "Stat", want)
		})
	}
}

const dice = `
effects:
  Maybe: {chanceToApply: %s}
  Coin: {chanceToApply: 0.5}
  Die: {modifiers: [{attribute: Stat, override: {min: 1, max: 6}}, {attribute: Power, override: {min: 0.5, max: 1.5}}]}
abilities: {Roll: {effects: [Maybe, Coin, Die]}}`

type throw struct {
	maybe, coin bool
	die, part   attributes.Value
}

func throws(t *testing.T, chance string, seeds int) (list []throw) {
	r := parse(t, common+fmt.Sprintf(dice, chance))
	for seed := range seeds {
		h := playWith(t, r, uint64(seed), gas.Extensions{})
		h.cast("Roll")
		list = append(list, throw{
			maybe: len(h.events(gas.EffectApplied, "Maybe")) == 1, coin: len(h.events(gas.EffectApplied, "Coin")) == 1,
			die: h.Entity(alice).Current("Stat"), part: h.Entity(alice).Current("Power"),
		})
	}
	return list
}

func TestRollsAreEvenAndIndependentOverSeeds(t *testing.T) {
	var maybes, both int
	faces, parts := map[attributes.Value]int{}, map[attributes.Value]bool{}
	for _, th := range throws(t, "0.25", 1200) {
		if th.maybe {
			maybes++
		}
		if th.maybe && th.coin {
			both++
		}
		faces[th.die]++
		parts[th.part] = true
		require.True(t, num(0.5) <= th.part && th.part <= num(1.5), "rolled %v", th.part)
	}
	// Each margin is about four standard deviations.
	require.InDelta(t, 300, maybes, 60)
	require.InDelta(t, 150, both, 46)
	require.Len(t, faces, 6)
	for face := range 6 {
		require.InDelta(t, 200, faces[num(float64(face+1))], 52)
	}
	require.Greater(t, len(parts), 1000)
}

func TestChangingOneNumberShiftsNoOtherRoll(t *testing.T) {
	before, after := throws(t, "0.25", 50), throws(t, "1", 50)
	require.NotEqual(t, before, after)
	for i := range before {
		before[i].maybe = true
	}
	require.Equal(t, before, after)
}

func TestALiveRandomMagnitudeRollsAtEachExecution(t *testing.T) {
	h := play(t, `
effects:
  Once: {duration: 20 ticks, period: 1 tick, modifiers: [{attribute: Stat, add: {min: 1, max: 1000}}]}
  Each: {duration: 20 ticks, period: 1 tick, modifiers: [{attribute: Mana, add: {min: 1, max: 1000}, capture: live}]}`)
	h.apply(bob, "Once", "Each")
	rolls := map[string]map[attributes.Value]bool{"Once": {}, "Each": {}}
	for _, ev := range h.through(20).events(gas.EffectExecuted, "") {
		rolls[ev.Name][ev.Value] = true
	}
	require.Len(t, rolls["Once"], 1)
	require.Greater(t, len(rolls["Each"]), 15)
}
