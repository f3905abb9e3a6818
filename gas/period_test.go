package gas_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestPeriodsKeepTheirRate(t *testing.T) {
	for period, want := range map[string]float64{"250ms": 16, "50ms": 80, "10ms": 400, "1.1s": 3} {
		h := play(t, strings.ReplaceAll(`
abilities:
  Effect: {target: entity, effects: [Tick]}
  Channel: {kind: channel, duration: 4s, target: entity, pulse: {period: PERIOD, effects: [Count]}}
  Area: {target: entity, effects: [{area: Pool}]}
areas: {Pool: {shape: {sphere: 1}, duration: 4s, period: PERIOD, onPulse: [Count]}}
effects: {Tick: {duration: 4s, period: PERIOD, modifiers: [{attribute: Stat, add: 1}]}}`, "PERIOD", period))
		for _, ability := range []string{"Effect", "Channel", "Area"} {
			h.set(bob, "Stat", 0)
			h.cast(ability)
			h.through(130).is(bob, "Stat", want)
		}
	}
}

func TestABeatFallsOnTheFirstTickThatIsNotEarly(t *testing.T) {
	h := play(t, `effects: {Tick: {duration: 1s, period: 250ms}}`)
	h.apply(bob, "Tick")
	h.through(40).happened(gas.EffectExecuted, "Tick", 8, 15, 23, 30)
}

func TestAReductionCarriesOverToTheNextCharge(t *testing.T) {
	h := play(t, `
abilities: {Dart: {charges: {max: 3, refill: 6s}}}
effects: {Hurry: {cooldowns: [{tag: Cooldown.Dart, reduce: 4s}]}}`)
	for range 3 {
		h.activate(alice, "Dart", atBob)
	}
	h.at(150).apply(alice, "Hurry")
	dart, _ := h.Entity(alice).Ability("Dart")
	require.Equal(t, 1, dart.Charges)
	require.Equal(t, 240, int(dart.NextCharge-h.zero), "the second was due at 12 s")
}
