package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

const bonuses = `
abilities:
  Toughness: {kind: passive, effects: [Tough]}
  Vigour: {kind: passive, effects: [Bulk]}
effects:
  Rally: {duration: 1s, modifiers: [{attribute: HealthMax, add: 40}, {attribute: Health, add: 40}]}
  Tough: {duration: infinite, modifiers: [{attribute: HealthMax, add: [50, 80]}]}
  Bulk: {duration: infinite, modifiers: [{attribute: HealthMax, add: target.Power * 15, capture: live}]}
  Wither: {duration: 1s, modifiers: [{attribute: HealthMax, add: -500}]}
  Blow: {modifiers: [{attribute: Health, add: -120}]}
  Full: {modifiers: [{attribute: Health, add: 1000}]}
units:
  Knight: {attributes: {Health: 150, HealthMax: 100}, effects: [Tough], respawn: 1s}
  Golem: {attributes: {Health: 150, HealthMax: 0, Power: 10}, abilities: [Vigour], respawn: 1s}
  Healed: {attributes: {Health: 1, HealthMax: 100}, effects: [Full], abilities: [Toughness], respawn: 1s}
  Plain: {attributes: {Health: 100, HealthMax: 100}, abilities: [Toughness], respawn: 1s}
  Hurt: {attributes: {Health: 60, HealthMax: 0, Power: 10}, effects: [Bulk], respawn: 1s}
`

func (h *harness) killedBy(victim, killer gas.EntityID, tick int) {
	h.t.Helper()
	h.happened(gas.Died, "", tick)
	died := h.events(gas.Died, "")[0]
	require.Equal(h.t, []gas.EntityID{victim, killer}, []gas.EntityID{died.Entity, died.Other})
}

func TestBoundsHoldOnceASpawnsOwnEffectsAreOn(t *testing.T) {
	for _, unit := range []string{"Knight", "Golem", "Healed"} {
		h := play(t, bonuses)
		id := h.spawn(unit, "blue", 0, 3)
		h.step()
		h.is(id, "Health", 150)
		h.baseIs(id, "Health", 150)
		h.happened(gas.Died, "")
	}
}

func TestWhatStartsFullRespawnsFull(t *testing.T) {
	for unit, want := range map[string]float64{"Knight": 150, "Golem": 150, "Healed": 150, "Plain": 150, "Hurt": 60} {
		h := play(t, bonuses)
		id := h.spawn(unit, "blue", 0, 3)
		h.apply(id, "Kill")
		h.through(30).happened(gas.Respawned, unit, 30)
		h.is(id, "Health", want)
	}
}

func TestAMaximumThatReturnsWithinATickTakesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		unit   string
		queue  func(h *harness, id gas.EntityID)
		health float64
	}{
		"a new level": {"Healed", func(h *harness, id gas.EntityID) { h.ok(h.Grant(id, "Toughness", 2)) }, 150},
		"a refresh": {"Knight", func(h *harness, id gas.EntityID) {
			h.ok(h.RemoveEffect(id, "Tough"))
			h.ok(h.Apply(gas.Application{Effect: "Tough", Target: id}))
		}, 150},
		"a new grant, by way of 0": {"Golem", func(h *harness, id gas.EntityID) {
			h.ok(h.Revoke(id, "Vigour"))
			h.ok(h.Grant(id, "Vigour", 1))
		}, 150},
		"a hit meanwhile counts": {"Healed", func(h *harness, id gas.EntityID) {
			h.ok(h.Revoke(id, "Toughness"))
			h.ok(h.Apply(gas.Application{Effect: "Hit", Target: id}))
			h.ok(h.Grant(id, "Toughness", 1))
		}, 140},
		"a tick later is too late": {"Healed", func(h *harness, id gas.EntityID) {
			h.do(h.Revoke(id, "Toughness"))
			h.ok(h.Grant(id, "Toughness", 1))
		}, 100},
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, bonuses)
			id := h.spawn(c.unit, "blue", 0, 3)
			h.step()
			c.queue(h, id)
			h.step()
			h.is(id, "Health", c.health)
			h.happened(gas.Died, "")
		})
	}
}

func TestAMaximumThatStaysAtZeroKillsInItsTick(t *testing.T) {
	h := play(t, bonuses)
	h.applyFrom(alice, bob, "Wither")
	h.killedBy(bob, alice, 0)
}

func TestDamageReachesBonusHealth(t *testing.T) {
	h := play(t, bonuses)
	h.applyFrom(bob, bob, "Rally")
	h.is(bob, "Health", 140)
	h.applyFrom(alice, bob, "Blow")
	h.is(bob, "Health", 20)
	h.applyFrom(alice, bob, "Blow")
	h.killedBy(bob, alice, 2)
	h.baseIs(bob, "Health", 0)
}

func TestWhoLeftOnlyABonusIsTheKillerWhenItEnds(t *testing.T) {
	h := play(t, bonuses)
	h.applyFrom(bob, bob, "Rally")
	h.applyFrom(alice, bob, "Blow")
	h.through(40).killedBy(bob, alice, 30)
}

func TestARefreshedBonusKeepsItsWounds(t *testing.T) {
	h := play(t, bonuses)
	h.apply(bob, "Rally", "Blow")
	h.at(30).apply(bob, "Rally")
	h.is(bob, "Health", 20)
	h.happened(gas.Died, "")
}

func TestATriggerThatRunsTwiceAtASpawnHasTwoGUIDs(t *testing.T) {
	h := play(t, `
abilities:
  Omen: {kind: passive, effects: [{event: Event.Omen}]}
  Heed: {trigger: {event: Event}, whileDead: true}
units: {Ghost: {attributes: {Health: 0, HealthMax: 100}, abilities: [Omen, Heed]}}`)
	h.spawn("Ghost", "blue", 0, 3)
	h.step()
	runs := h.events(gas.Accepted, "Heed")
	require.Len(t, runs, 2, "for the omen and for its death")
	require.NotEqual(t, runs[0].GUID, runs[1].GUID)
}
