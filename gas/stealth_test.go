package gas_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
)

const stealthGame = `
effects:
  Vanish: {duration: infinite, stealth: true, ongoing: {none: State.Wet}}
  Flare: {duration: 1s, reveal: true}
  Taunt: {duration: 2s, taunt: true}
  Cut: {modifiers: [{attribute: Health, add: -10}], events: [Event.Cut]}
abilities:
  Poke: {target: entity, effects: [Hit]}
  Aim: {castTime: 1s, target: entity, effects: [Hit]}
  Blast: {effects: [{effect: Hit, shape: {sphere: 20}}]}
  Zap: {effects: [{effect: Hit, shape: {sphere: 20}, limit: 1}]}
  Beam: {target: direction, effects: [{effect: Hit, shape: {ray: {length: 20}}, limit: 1}]}
  Seek: {target: entity, effects: [{projectile: Seeker}]}
  Thorns: {trigger: {event: Event.Cut}, target: entity, effects: [Hit]}
projectiles:
  Seeker: {speed: 5, lifetime: 3s, homing: true, onHit: [Hit]}
`

func TestStealthStopsAimButNotTouch(t *testing.T) {
	h := play(t, stealthGame)
	further := h.spawn("Hero", "blue", 8, 0)
	friend := h.spawn("Hero", "red", -3, 0)
	h.apply(bob, "Vanish")
	h.apply(friend, "Vanish")
	assert.True(t, h.Entity(bob).Hidden())

	h.try("Poke", gas.Target{Entity: bob}, gas.BadTarget)
	h.try("Poke", gas.Target{Entity: friend}, gas.OK)
	h.cast("Zap")
	h.is(bob, "Health", 100)
	h.is(further, "Health", 90)

	h.cast("Blast")
	h.is(bob, "Health", 90)
	h.try("Beam", gas.Target{Direction: vec(0, 1)}, gas.OK)
	h.is(bob, "Health", 80)
	h.applyFrom(bob, alice, "Cut")
	h.is(bob, "Health", 70) // a trigger chooses nobody
}

func TestARevealOrAnInhibitionEndsStealthForItsTime(t *testing.T) {
	h := play(t, stealthGame)
	h.apply(bob, "Vanish", "Flare")
	h.try("Poke", gas.Target{Entity: bob}, gas.OK)
	h.through(40)
	h.try("Poke", gas.Target{Entity: bob}, gas.BadTarget)
	h.apply(bob, "Wet")
	h.try("Poke", gas.Target{Entity: bob}, gas.OK)
}

func TestVanishingShakesOffACastAndAHomingShot(t *testing.T) {
	h := play(t, stealthGame)
	h.try("Aim", gas.Target{Entity: bob}, gas.OK)
	h.try("Seek", gas.Target{Entity: bob}, gas.OK)
	h.apply(bob, "Vanish")
	h.through(35)
	h.ended("Aim", 30, gas.BadTarget)
	h.remove(bob, "Vanish")
	h.through(100)
	h.is(bob, "Health", 100)
}

func TestATauntLeavesOneEnemyToAimAt(t *testing.T) {
	h := play(t, stealthGame)
	other := h.spawn("Hero", "blue", 8, 0)
	friend := h.spawn("Hero", "red", -3, 0)
	h.applyFrom(bob, alice, "Taunt")
	assert.Equal(t, bob, h.Entity(alice).Taunter())
	h.try("Poke", gas.Target{Entity: other}, gas.BadTarget)
	h.try("Poke", gas.Target{Entity: bob}, gas.OK)
	h.try("Poke", gas.Target{Entity: friend}, gas.OK)

	h.applyFrom(friend, alice, "Taunt")
	assert.Equal(t, bob, h.Entity(alice).Taunter(), "an ally's counts for nothing")
	h.applyFrom(other, alice, "Taunt")
	assert.Equal(t, other, h.Entity(alice).Taunter(), "the latest holds")
	h.apply(other, "Vanish")
	assert.Equal(t, bob, h.Entity(alice).Taunter())
	h.apply(bob, "Kill")
	assert.Zero(t, h.Entity(alice).Taunter())
}
