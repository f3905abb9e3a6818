package gas_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
)

const useGame = `
units:
  Shrine:
    use:
      require: source.Mana >= 50
      effects: [{effect: Count, to: self}, {effect: SetMana, to: self, magnitude: 0}]
  Flask:
    attributes: {Power: 7}
    use: {effects: [{effect: SetStat, to: self, magnitude: aim.Power}, {despawn: true}]}
  Squire:
    attributes: {Health: 10, HealthMax: 10}
    use: {team: ally, require: {all: State.Dead}, effects: [Raise]}
effects:
  Raise: {require: {all: State.Dead}, modifiers: [{attribute: Health, override: 5}]}
abilities:
  Use: {target: {kind: entity, range: 2, usable: true}}
  Pry: {castTime: 1s, target: {kind: entity, usable: true}, effects: [{effect: Hit, to: self}]}
`

func TestEachThingSaysWhatItsUseDoes(t *testing.T) {
	h := play(t, useGame)
	shrine, flask := h.spawn("Shrine", "", 1, 0), h.spawn("Flask", "", -1, 0)
	h.try("Use", gas.Target{Entity: shrine}, gas.OK)
	h.is(alice, "Stat", 101)
	h.try("Use", gas.Target{Entity: shrine}, gas.TargetTags)

	h.try("Use", gas.Target{Entity: flask}, gas.OK)
	h.is(alice, "Stat", 7)
	h.try("Use", gas.Target{Entity: flask}, gas.BadTarget)
	h.try("Use", gas.Target{Entity: bob}, gas.BadTarget)
	h.try("Use", gas.Target{Entity: h.spawn("Flask", "", 9, 0)}, gas.OutOfRange)
}

func TestAThingMayAskToBeADeadAlly(t *testing.T) {
	h := play(t, useGame)
	ours, theirs := h.spawn("Squire", "red", 1, 0), h.spawn("Squire", "blue", -1, 0)
	h.try("Use", gas.Target{Entity: ours}, gas.TargetTags)
	h.apply(ours, "Kill")
	h.apply(theirs, "Kill")
	h.try("Use", gas.Target{Entity: theirs}, gas.BadTarget)
	h.try("Use", gas.Target{Entity: ours}, gas.OK)
	assert.False(t, h.Entity(ours).Dead())
}

func TestOfTwoWhoReachForOneThingTheFirstGetsIt(t *testing.T) {
	h := play(t, useGame)
	flask := h.spawn("Flask", "", 1, 0)
	h.ok(h.Grant(bob, "Pry", 1))
	for _, id := range []gas.EntityID{alice, bob} {
		_, err := h.Activate(id, "Pry", gas.Target{Entity: flask})
		h.ok(err)
	}
	h.through(40)
	h.is(alice, "Stat", 7)
	h.is(alice, "Health", 90)
	h.is(bob, "Stat", 100)
	h.is(bob, "Health", 100)
}
