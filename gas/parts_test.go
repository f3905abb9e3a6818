package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

const beams = `
abilities:
  Beam: {kind: channel, target: entity, effects: [{effect: Weak, tied: true}]}
  Grip: {kind: channel, target: entity, effects: [{effect: Slow, tied: true, magnitude: 4}]}
  Sap: {target: entity, effects: [{effect: Slow, magnitude: 1}]}
  Hammer: {target: entity, effects: [{effect: Daze, magnitude: 5}]}
  Jab: {target: entity, effects: [{effect: Daze, magnitude: 0.5}]}
effects:
  Weak: {duration: infinite, stacking: {by: target}, modifiers: [{attribute: Stat, add: -5}]}
  Slow: {duration: 10s, stacking: {by: target, limit: 1}, modifiers: [{attribute: Speed, add: -caller.Magnitude}]}
  Daze: {duration: caller.Magnitude, stacking: {by: target, limit: 1}}
  Plates: {duration: 2s, stacking: {by: target, expiry: dropOne}, shield: {attribute: Health, amount: 20}}
units:
  Frail: {attributes: {Health: 100, Stat: 100}, effects: [Weak]}
`

func TestATiedStackGoesWithItsOwnChannelAlone(t *testing.T) {
	const carol = bob + 1
	for _, order := range [][2]gas.EntityID{{alice, carol}, {carol, alice}} {
		h := play(t, beams)
		h.ok(h.Grant(h.spawn("Hero", "red", 1, 0), "Beam", 1))
		h.cast("Beam")
		h.activate(carol, "Beam", atBob)
		h.step()
		h.is(bob, "Stat", 90)
		h.do(second(h.Stop(order[0], "Beam")))
		h.is(bob, "Stat", 95)
		fx, _ := h.Entity(bob).Effect("Weak")
		require.Equal(t, order[1], fx.Source)
		h.do(second(h.Stop(order[1], "Beam")))
		h.is(bob, "Stat", 100)
	}
}

func TestATimedEffectOutlastsATiedCopy(t *testing.T) {
	h := play(t, beams)
	h.cast("Sap")
	h.at(30).cast("Grip")
	h.is(bob, "Speed", 1)
	h.at(60).stop("Grip", gas.OK)
	h.is(bob, "Speed", 4)
	h.through(400).happened(gas.EffectRemoved, "Slow", 300)
}

func TestATiedEffectOutlastsNoChannelByAnUntiedCopy(t *testing.T) {
	h := play(t, beams)
	h.cast("Beam")
	h.apply(bob, "Weak")
	h.is(bob, "Stat", 90)
	h.stop("Beam", gas.OK)
	h.is(bob, "Stat", 95)
}

func TestAUnitsOwnPartOfAStackSurvivesDeath(t *testing.T) {
	h := play(t, beams)
	frail := h.spawn("Frail", "blue", 0, 2)
	h.applyFrom(alice, frail, "Weak")
	h.is(frail, "Stat", 90)
	h.apply(frail, "Kill")
	h.is(frail, "Stat", 95)
}

func TestAShieldFollowsItsStacks(t *testing.T) {
	h := play(t, beams)
	h.apply(bob, "Plates", "Plates", "Plates", "Hit", "Hit", "Hit")
	for _, step := range []struct {
		tick   int
		shield float64
	}{{59, 30}, {60, 30}, {120, 20}} {
		fx, _ := h.through(step.tick).Entity(bob).Effect("Plates")
		require.Equal(t, num(step.shield), fx.Shield, "at tick %d", step.tick)
	}
}

func TestARefreshNeverShortens(t *testing.T) {
	h := play(t, beams)
	h.cast("Hammer")
	h.at(30).cast("Jab")
	h.at(145).cast("Jab")
	h.through(200).happened(gas.EffectRemoved, "Daze", 160)
}
