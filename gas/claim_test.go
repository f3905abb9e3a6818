package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

const claimGame = `
effects:
  Root: {duration: 5s, modifiers: [{attribute: Speed, override: 0}]}
  Shove: {onApply: [{knockback: {distance: 4, duration: 10 ticks}}]}
abilities:
  Blink: {target: direction, effects: [{dash: {distance: 4}}]}`

func (h *harness) walkTo(x, z float64) { h.do(h.Claim(alice, vec(x, z), gas.Vec{})) }

func TestAClaimThatIsCutShortSaysWhy(t *testing.T) {
	h := play(t, wall+claimGame)
	h.at(60).walkTo(-5, 0)
	require.Empty(t, h.events(gas.Teleported, "Hero"))
	h.at(120).walkTo(5, 0)
	h.standsAt(alice, 0.5, 0)
	h.at(180).walkTo(0.5, 5)
	jumps := h.events(gas.Teleported, "Hero")
	require.Len(t, jumps, 2)
	require.Equal(t, []gas.Reason{gas.OutOfRange, gas.NoLineOfSight}, []gas.Reason{jumps[0].Reason, jumps[1].Reason})
	require.Equal(t, vec(0.5, 0), jumps[0].Position)
}

func TestSavedDistanceOutlastsASlowForTwoSeconds(t *testing.T) {
	for tick, reach := range map[int]float64{119: 5.5, 121: 1.25} {
		h := play(t, claimGame)
		h.at(60).apply(alice, "Root")
		h.at(tick).walkTo(90, 0)
		h.standsAt(alice, reach, 0)
		h.at(200).walkTo(90, 0)
		h.standsAt(alice, reach, 0)
	}
}

func TestBeingMovedByAnotherForfeitsSavedDistance(t *testing.T) {
	h := play(t, claimGame)
	h.at(60).applyFrom(bob, alice, "Shove")
	h.at(70).walkTo(0, 0)
	h.standsAt(alice, 0, -4+1.25)

	h.at(150).try("Blink", gas.Target{Direction: vec(1, 0)}, gas.OK)
	h.walkTo(0, -2.75)
	h.standsAt(alice, 0, -2.75)
}

func TestAClaimInTheTickOfATeleportIsVoid(t *testing.T) {
	h := play(t, claimGame)
	h.at(60).ok(h.Teleport(alice, vec(20, 0), gas.Vec{}))
	h.walkTo(0.1, 0)
	h.standsAt(alice, 20, 0)
	h.walkTo(20.1, 0)
	h.standsAt(alice, 20.1, 0)
}
