package gas_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

const paced = `
abilities:
  Zap: {cooldown: 12 ticks}
  Chant: {castTime: 12 ticks}
  Dodge: {}
`

// sendFor sends a request that was meant for a tick.
func (h *harness) sendFor(ability string, tick int) uuid.UUID {
	r := h.request(ability)
	r.Tick = h.zero + gas.Tick(tick)
	return h.send(r)
}

func TestARequestWaitsForALateOneBeforeIt(t *testing.T) {
	for ability, want := range map[string][]int{"Zap": {30, 41, 53}, "Chant": {30, 42, 54}} {
		h := play(t, paced).at(30)
		for _, tick := range []int{0, 12, 24} {
			h.sendFor(ability, tick)
		}
		h.sendFor("Dodge", 31)
		h.through(70).happened(gas.Accepted, ability, want...)
		h.happened(gas.Accepted, "Dodge", 31)
		h.happened(gas.Refused, "")
	}
}

func TestARequestThatWasEarlyAnywayDoesNotWait(t *testing.T) {
	h := play(t, paced).at(30)
	h.sendFor("Zap", 20)
	early := h.sendFor("Zap", 22)
	h.through(30).expect(gas.Cooldown, early)
}

func TestAStopStaysBehindTheStartThatWaits(t *testing.T) {
	h := play(t, `abilities: {Beam: {kind: toggle, cooldown: 12 ticks}}`).at(30)
	for i, tick := range []int{0, 5, 12, 17} {
		r := h.request("Beam")
		r.Tick, r.Stop = h.zero+gas.Tick(tick), i%2 == 1
		h.send(r)
	}
	h.through(70).happened(gas.AbilityEnded, "Beam", 30, 41)
	h.happened(gas.Refused, "")
}

func TestFalseDelaysGainOneToleranceAtMost(t *testing.T) {
	h, random := play(t, paced).at(60), rand.New(rand.NewPCG(1, 2))
	for h.now() < 60+10*12-2 {
		h.sendFor("Zap", h.now()-random.IntN(55))
		h.step()
	}
	require.Len(t, h.events(gas.Accepted, "Zap"), 10)
}

func TestAStaleRequestIsRefusedButAStaleStopIsNot(t *testing.T) {
	h := play(t, `abilities: {Beam: {kind: toggle}}`).at(100)
	stale, late := h.sendFor("Beam", 39), h.sendFor("Beam", 40)
	r := h.request("Beam")
	r.Tick, r.Stop = h.zero, true
	stop := h.send(r)
	h.step()
	h.expect(gas.Stale, stale)
	h.expect(gas.OK, late)
	h.expect(gas.OK, stop)
}
