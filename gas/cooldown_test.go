package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// cooling commits a 2 s cooldown at tick 100.
func cooling(t *testing.T, settings string) *harness {
	t.Helper()
	h := play(t, settings+"\nabilities: {Zap: {cooldown: 2s}}")
	h.at(100).cast("Zap")
	return h
}

func TestACooldownStartsAtCommit(t *testing.T) {
	h := cooling(t, "cooldownTolerance: 0\ninputBuffer: 0")
	for h.now() < 159 {
		h.refuse("Zap", gas.Cooldown)
	}
	h.cast("Zap")
	h.happened(gas.Accepted, "Zap", 100, 160)
}

func TestAnEarlyRequestWaits(t *testing.T) {
	h := cooling(t, "cooldownTolerance: 0")
	h.at(150).refuse("Zap", gas.Cooldown)
	h.at(154).refuse("Zap", gas.Cooldown)
	older := h.try("Zap", atBob, waiting)
	newer := h.at(157).try("Zap", atBob, waiting)
	h.expect(gas.Replaced, older)
	h.through(170).expect(gas.OK, newer)
	h.happened(gas.Accepted, "Zap", 100, 160)
}

func TestStopCallsOffAWaitingRequest(t *testing.T) {
	h := cooling(t, "")
	early := h.at(156).try("Zap", atBob, waiting)
	h.stop("Zap", gas.NotActive)
	h.through(170).expect(gas.Replaced, early)
}

func TestChargesRefillOneAtATime(t *testing.T) {
	h := play(t, `abilities: {Blink: {charges: {max: 2, refill: 5s}}}`)
	h.cast("Blink")
	h.at(30).cast("Blink")
	h.refuse("Blink", gas.NoCharges)
	for _, want := range [][2]int{{149, 0}, {150, 1}, {299, 1}, {300, 2}} {
		blink, _ := h.through(want[0]).Entity(alice).Ability("Blink")
		require.Equal(t, want[1], blink.Charges, "at tick %d", want[0])
	}
}

func TestTheNextCooldownStartsWhenTheLastWasDue(t *testing.T) {
	h := cooling(t, "")
	h.at(159).cast("Zap")
	h.through(230).happened(gas.TagLost, "Cooldown.Zap", 220)
}

func TestToleranceIsGainedOnce(t *testing.T) {
	h := play(t, `abilities: {Zap: {cooldown: 2s, tolerance: 10%}}`)
	for h.now() < 600*30-1 {
		h.send(h.request("Zap"))
		h.step()
	}
	require.Len(t, h.events(gas.Accepted, "Zap"), 301)
}

func TestSharedCooldowns(t *testing.T) {
	h := play(t, `
abilities:
  Big: {cooldown: [{duration: 3s}, {duration: 1s, tag: Global}]}
  Small: {cooldown: {duration: 1s, tag: Global}}
  Apart: {cooldown: 1s}`)
	h.cast("Big")
	h.refuse("Small", gas.Cooldown)
	h.cast("Apart")
	h.at(30).cast("Small")
	h.at(70).refuse("Big", gas.Cooldown)
	h.at(90).cast("Big")
}

func TestCooldownReductionByFormula(t *testing.T) {
	h := play(t, `abilities: {Zap: {cooldown: 2 * (1 - source.Power / 100)}}`)
	h.set(alice, "Power", 25)
	h.cast("Zap")
	h.write(alice, "Power", 90)
	h.through(60).happened(gas.TagLost, "Cooldown.Zap", 45)
}

func TestCooldownReductionByEffect(t *testing.T) {
	h := play(t, `
abilities:
  Zap: {cooldown: 4s}
  Blink: {charges: {max: 1, refill: 4s}}
  Other: {cooldown: {duration: 4s, tag: Apart}}
effects:
  Hurry: {cooldowns: [{tag: Cooldown, reduce: 1s}]}
  Halve: {cooldowns: [{tag: Cooldown.Zap, reduceShare: 50%}]}`)
	h.activate(alice, "Blink", atBob)
	h.activate(alice, "Other", atBob)
	h.cast("Zap")
	h.apply(alice, "Hurry")
	h.at(30).apply(alice, "Halve")
	blink, _ := h.Entity(alice).Ability("Blink")
	require.Equal(t, h.zero+90, blink.NextCharge)
	h.through(120).happened(gas.TagLost, "Cooldown.Zap", 60)
	h.happened(gas.TagLost, "Apart", 120)
}
