package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

const zone = `
abilities:
  Place: {target: point, effects: [{area: Zone}]}
  Clear: {effects: [{remove: Zone}]}
effects:
  Slow: {duration: infinite, stacking: {by: target, limit: 1}, modifiers: [{attribute: Speed, compound: 0.5}]}
  Fed: {duration: infinite, modifiers: [{attribute: Power, add: 1}]}
  Revive: {require: {all: State.Dead}, modifiers: [{attribute: Health, add: 50}]}
areas:
  Zone:
    shape: {sphere: 2}
    duration: 30 ticks
    onEnter: [{effect: Slow, tied: true}, {effect: Fed, tied: true, to: self}]
    onLeave: [{effect: Count, to: self}]
`

func (h *harness) moveTo(id gas.EntityID, x, z float64) {
	h.t.Helper()
	h.do(h.Teleport(id, vec(x, z), vec(0, 1)))
}

func (h *harness) objects() (names []string) {
	for o := range h.View().Objects() {
		names = append(names, o.Name)
	}
	return names
}

func TestEveryWayOutOfAnAreaIsALeave(t *testing.T) {
	for name, leave := range map[string]func(h *harness){
		"moving":       func(h *harness) { h.moveTo(bob, 9, 9) },
		"dying":        func(h *harness) { h.apply(bob, "Kill") },
		"despawning":   func(h *harness) { h.do(h.Despawn(bob)) },
		"a new team":   func(h *harness) { h.do(h.SetTeam(bob, "red")) },
		"its end":      func(h *harness) { h.through(30) },
		"its removal":  func(h *harness) { h.cast("Clear") },
		"ClearObjects": func(h *harness) { h.do(h.ClearObjects()) },
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, zone)
			h.cast("Place")
			h.through(5).is(bob, "Speed", 2.5)
			h.is(alice, "Power", 11)
			leave(h)
			h.step()
			h.is(alice, "Power", 10)
			h.is(alice, "Stat", 101)
			require.Empty(t, h.stacks(bob, "Slow"))
			h.through(40).is(alice, "Stat", 101)
		})
	}
}

func TestOneWhoIsRevivedInsideEntersAgain(t *testing.T) {
	h := play(t, zone)
	h.cast("Place")
	h.at(5).apply(bob, "Kill", "Revive")
	h.through(6).is(bob, "Speed", 2.5)
	h.happened(gas.ObjectHit, "Zone", 1, 6)
}

func TestOverlappingAreasEachHoldTheirPartOfAStack(t *testing.T) {
	h := play(t, zone)
	h.cast("Place")
	h.at(10).cast("Place")
	h.through(39).is(bob, "Speed", 2.5)
	h.through(40).is(bob, "Speed", 5)
}

const mines = `
abilities:
  Lay: {target: point, effects: [{remove: Mine, keep: 2}, {area: Mine}]}
  Blow: {effects: [{detonate: Trap}]}
  Sweep: {effects: [{remove: true, shape: {sphere: 3}}]}
areas:
  Mine: {tags: Trap.Mine, shape: {sphere: 1}, duration: infinite, maxHits: 1, onEnter: [Stun], onEnd: [{effect: Hit, shape: {sphere: 4}}]}
`

func (h *harness) lay(x, z float64) {
	h.t.Helper()
	h.try("Lay", gas.Target{Point: vec(x, z)}, gas.OK)
}

func TestATrapSpringsOnceOnTheNearest(t *testing.T) {
	h := play(t, mines)
	other := h.spawn("Hero", "blue", 9, 9)
	h.lay(20, 0)
	h.at(100).ok(h.Teleport(bob, vec(21, 0), vec(0, 1)))
	h.moveTo(other, 20, 0)
	require.Equal(t, []gas.EntityID{other}, h.through(110).whom(gas.EffectApplied, "Stun"))
	h.happened(gas.EffectApplied, "Hit", 101, 101)
	require.Empty(t, h.objects())
}

func TestMinesAreCappedDetonatedAndSwept(t *testing.T) {
	h := play(t, mines)
	for _, x := range []float64{2, 2.5, -2.5, 30} {
		h.lay(x, 5)
	}
	require.Len(t, h.objects(), 3)
	h.cast("Sweep") // they are her own
	h.ok(h.Grant(bob, "Blow", 1))
	h.activate(bob, "Blow", gas.Target{})
	h.step()
	require.Len(t, h.objects(), 3)
	h.cast("Blow")
	h.is(bob, "Health", 80)

	h.lay(2, 5)
	h.lay(30, 5)
	h.ok(h.Grant(bob, "Sweep", 1))
	h.activate(bob, "Sweep", gas.Target{})
	h.step()
	require.Len(t, h.objects(), 1)
	h.do(h.Despawn(alice))
	h.step()
	require.Empty(t, h.objects(), "an endless area goes with its source")
	h.is(bob, "Health", 80)
}

func TestMinesSetEachOtherOff(t *testing.T) {
	h := play(t, `
abilities: {Lay: {target: point, effects: [{area: Mine}]}}
areas: {Mine: {shape: {sphere: 1}, duration: 9s, maxHits: 1, onEnd: [{effect: Count, to: self}, {detonate: Mine, shape: {sphere: 4}, team: self}]}}`)
	for _, x := range []float64{20, 6, 3, 0} {
		h.lay(x, 5)
	}
	h.through(10).is(alice, "Stat", 103)
}
