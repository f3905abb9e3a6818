package gas_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestAChannelEndsWhenItsTargetDiesOrLeaves(t *testing.T) {
	for name, lose := range map[string]func(*harness){
		"dies":   func(h *harness) { h.apply(bob, "Kill") },
		"leaves": func(h *harness) { h.do(h.Despawn(bob)) },
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, `abilities: {Drain: {kind: channel, duration: 4s, ownedTags: Rooted, target: entity, onFinish: [{effect: Count, to: self}]}}`)
			h.cast("Drain")
			lose(h.at(15))
			h.through(150).ended("Drain", 15, gas.BadTarget)
			h.is(alice, "Stat", 100)
		})
	}
}

const auras = `
abilities:
  Pulsed: {kind: passive, pulse: {period: 200ms, effects: [{effect: Inspired, tied: true, shape: {sphere: 10}, team: ally}]}}
  Once: {kind: passive, effects: [Count, {effect: Inspired, shape: {sphere: 10}, team: ally}]}
effects:
  Inspired: {duration: infinite, stacking: {by: source, limit: 1}, modifiers: [{attribute: Power, add: 5}]}
units:
  Captain: {attributes: {Health: 100, Stat: 0}, respawn: 1s}
`

func TestAnAuraRestsWhileItsOwnerIsDead(t *testing.T) {
	for _, aura := range []string{"Pulsed", "Once"} {
		h := play(t, auras)
		captain := h.spawn("Captain", "red", 0, 2)
		h.do(h.Grant(captain, aura, 1))
		h.through(10).is(alice, "Power", 15)
		count := h.Entity(captain).Current("Stat")
		h.apply(captain, "Kill")
		h.through(40).is(alice, "Power", 10)
		h.through(50).is(alice, "Power", 15)
		require.Equal(t, count, h.Entity(captain).Current("Stat"), "the rest of the passive does not run again")
	}
}

func TestAnAuraLetsGoOfThoseWhoWalkOut(t *testing.T) {
	h := play(t, auras)
	h.do(h.Grant(h.spawn("Captain", "red", 0, 2), "Pulsed", 1))
	h.through(10).is(alice, "Power", 15)
	h.do(h.Teleport(alice, vec(50, 0), gas.Vec{}))
	h.through(12).is(alice, "Power", 10)
}

func TestWhatALeaverSetGoingKeepsItsLastNumbers(t *testing.T) {
	for _, ability := range []string{"Plant", "Throw", "Curse"} {
		t.Run(ability, func(t *testing.T) {
			h := play(t, `
abilities:
  Plant: {target: entity, effects: [Bomb]}
  Throw: {target: entity, effects: [{projectile: Slow}]}
  Curse: {target: entity, effects: [Rot]}
  Rage: {kind: toggle, ownedTags: Raging, effects: [Strong]}
projectiles: {Slow: {speed: 5, range: 9, onHit: [Bomb]}}
effects:
  Strong: {duration: infinite, modifiers: [{attribute: Power, add: 5}]}
  Bomb: {duration: 1s, onExpire: [Blast]}
  Blast: {modifiers: [{attribute: Health, add: '-source.Power * (source.has("Raging") ? 2 : 1)'}]}
  Rot: {duration: 1s, period: 1s, modifiers: [{attribute: Health, capture: live, add: '-source.Power * (source.has("Raging") ? 2 : 1)'}]}`)
			h.cast(ability)
			h.cast("Rage")
			h.do(h.Despawn(alice))
			h.through(90).is(bob, "Health", 70)

			h.do(h.Despawn(h.spawn("Hero", "red", 0, 0)))
			require.Empty(t, engine(h.World).Leavers, "nothing of theirs is left")
		})
	}
}

func TestACarryoverUndoesNothing(t *testing.T) {
	h := play(t, `
abilities:
  Ult: {cooldown: 10s, cost: {Mana: 40}}
  Dart: {charges: {max: 2, refill: 4s}}
effects: {Rot: {duration: 2s, period: 1s, modifiers: [{attribute: Health, add: -5}]}}`)
	h.cast("Ult")
	h.cast("Dart")
	h.applyFrom(bob, alice, "Rot", "Hit", "Count")
	require.NotNil(t, h.Carryover(alice))
	h.at(32).do(h.Despawn(alice))
	left := h.Carryover(alice)
	require.Nil(t, h.through(40).Carryover(alice))

	again, err := h.at(92).Spawn(gas.Spawn{Unit: "Hero", Position: vec(9, 9), Carryover: left.After(2 * time.Second)})
	h.ok(err)
	h.ok(h.Grant(again, "Ult", 1))
	h.do(h.Grant(again, "Dart", 1))
	h.standsAt(again, 0, 0)
	h.is(again, "Health", 85)
	h.is(again, "Mana", 60)
	h.is(again, "Stat", 100)
	dart, _ := h.Entity(again).Ability("Dart")
	require.Equal(t, 121, int(dart.NextCharge-h.zero))
	h.through(310).happened(gas.TagLost, "Cooldown.Ult", 300)
	h.happened(gas.EffectExecuted, "Rot", 32, 122)
}

const classes = `
attributes:
  Armor: {min: 0, max: 75}
  Stamina: {min: 0, max: 50}
units:
  Mage: {attributes: {Health: 70, HealthMax: 70, Mana: 200, Armor: 5, Stamina: 50}}
  Warrior: {attributes: {Health: 200, HealthMax: 200, Armor: 40, Stamina: 50}, effects: [Sturdy]}
effects:
  Sturdy: {duration: infinite, modifiers: [{attribute: HealthMax, add: 100}]}
  Tire: {modifiers: [{attribute: Stamina, add: -20}]}`

// become changes an entity's unit as a server does.
func (h *harness) become(id gas.EntityID, unit string) gas.EntityID {
	h.t.Helper()
	left := h.Carryover(id)
	h.ok(h.Despawn(id))
	next, err := h.Spawn(gas.Spawn{Unit: unit, Carryover: left})
	h.do(err)
	return next
}

func TestWhatWasEarnedIsCarriedOverAndEarnsNothingTwice(t *testing.T) {
	h := play(t, `
attributes: {XP: {}, Rank: {}}
units: {Page: {attributes: {XP: 0, Rank: 1, Power: 10}, abilities: [Train, RankUp, Spark]}}
abilities:
  Train: {effects: [Experience]}
  RankUp: {trigger: {when: source.XP >= 100 * source.Rank}, effects: [Promotion, {grant: Spark, raise: 1}]}
  Spark: {}
effects:
  Experience: {modifiers: [{attribute: XP, add: 120}]}
  Promotion: {modifiers: [{attribute: Rank, add: 1}]}`)
	page := h.spawn("Page", "red", 9, 9)
	h.activate(page, "Train", gas.Target{})
	h.write(page, "Power", 50)
	back, err := h.Spawn(gas.Spawn{Unit: "Page", Carryover: h.Carryover(page)})
	h.do(err)
	h.is(back, "XP", 120)
	h.is(back, "Rank", 2)
	h.is(back, "Power", 10)
	spark, _ := h.Entity(back).Ability("Spark")
	require.Equal(t, 2, spark.Level)
}

func TestAnotherUnitKeepsEachPoolsShare(t *testing.T) {
	h := play(t, classes)
	id := h.spawn("Mage", "red", 0, 0)
	h.step()
	id = h.become(id, "Warrior")
	h.is(id, "Health", 300)
	h.is(id, "Armor", 40)
	h.write(id, "Health", 150)
	h.apply(id, "Tire")

	id = h.become(id, "Mage")
	h.is(id, "Health", 35)
	h.is(id, "Stamina", 30)
	h.is(id, "Armor", 5)
	h.write(id, "Mana", 50)

	// A warrior has no mana, which must not refill it.
	id = h.become(h.become(id, "Warrior"), "Warrior")
	h.is(h.become(id, "Hero"), "Mana", 25)
}

func TestChangingUnitsBackAndForthGainsNothingAndKillsNobody(t *testing.T) {
	for _, health := range []float64{0.0001, 1, 33.3333, 69.9999} {
		h := play(t, classes)
		id := h.spawn("Mage", "red", 0, 0)
		h.write(id, "Health", health)
		for range 10 {
			id = h.become(h.become(id, "Warrior"), "Mage")
		}
		require.LessOrEqual(t, h.Entity(id).Current("Health"), num(health))
		require.InDelta(t, health, h.Entity(id).Current("Health").Float64(), 0.002)
		require.False(t, h.Entity(id).Dead())
	}
}

func TestACarryoverCanBeTakenElsewhere(t *testing.T) {
	h := play(t, "")
	left := h.Carryover(bob)
	again, err := h.Spawn(gas.Spawn{Unit: "Hero", Carryover: left.At(vec(7, 7), vec(-3, 0))})
	h.do(err)
	h.standsAt(again, 7, 7)
	require.Equal(t, vec(-1, 0), h.Entity(again).Facing())
	require.Equal(t, vec(0, 5), left.Position())
}
