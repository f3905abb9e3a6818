package gas_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func (h *harness) ability(name string) gas.Ability {
	a, _ := h.Entity(alice).Ability(name)
	return a
}

func (h *harness) object() gas.Object {
	h.t.Helper()
	objects := slices.Collect(h.View().Objects())
	require.Len(h.t, objects, 1)
	return objects[0]
}

func TestARangeFollowsItsFormula(t *testing.T) {
	h := play(t, "abilities: {Poke: {target: {kind: entity, range: source.Power / 2}}, Lob: {target: {kind: point, range: [4, 5]}}}")
	h.set(alice, "Power", 8.8)
	h.refuse("Poke", gas.OutOfRange)
	require.Equal(t, num(4.4), h.ability("Poke").Range)
	h.write(alice, "Power", 9)
	h.cast("Poke")
	h.write(alice, "Power", -20)
	h.refuse("Poke", gas.OutOfRange) // and not unlimited

	h.refuse("Lob", gas.OutOfRange)
	h.do(h.Grant(alice, "Lob", 2))
	h.cast("Lob")
	info, _ := h.View().Rules().Ability("Lob")
	require.Equal(t, num(5), info.Range)
}

func TestARangeIsWorkedOutForEachTarget(t *testing.T) {
	h := play(t, `abilities: {Zap: {target: {kind: entities, range: 'target.has("State.Wet") ? 20 : 6'}}, Bad: {target: {kind: entity, range: 9 / (source.Power - 10)}}}`)
	far := h.spawn("Hero", "blue", 0, 15)
	both := gas.Target{Entities: []gas.EntityID{bob, far}}
	h.setUp()
	h.try("Zap", both, gas.OutOfRange)
	h.apply(far, "Wet")
	h.try("Zap", both, gas.OK)
	h.refuse("Bad", gas.DividedByZero)
}

func TestAShapeAndItsLimitFollowTheirFormulas(t *testing.T) {
	h := play(t, "abilities: {Nova: {effects: [{effect: Hit, shape: {sphere: source.Power}, limit: source.Stat / 100}]}}")
	far := h.spawn("Hero", "blue", 0, 8)
	h.setUp()
	for _, c := range []struct{ power, stat, near, far float64 }{{4, 900, 100, 100}, {9, 99, 100, 100}, {9, 199, 90, 100}, {9, 200, 80, 90}, {-1, 200, 80, 90}} {
		h.write(alice, "Power", c.power)
		h.write(alice, "Stat", c.stat)
		h.cast("Nova")
		h.is(bob, "Health", c.near)
		h.is(far, "Health", c.far)
	}
}

func TestAnObjectKeepsTheSizesOfItsLaunch(t *testing.T) {
	const game = `
abilities:
  Shoot: {target: direction, effects: [{projectile: Bolt, magnitude: 2}]}
  Lay: {target: point, effects: [{area: Pool, level: source.Power / 5}]}
projectiles: {Bolt: {speed: source.Power * 3, range: caller.Magnitude, radius: source.Power / 100}}
areas: {Pool: {shape: {box: {length: [1, 3], width: 2}}, duration: source.Power / 20, period: 1 tick, onPulse: [Count]}}`
	h := play(t, game)
	h.cast("Shoot")
	h.write(alice, "Power", 1)
	bolt := h.object()
	require.Equal(t, []any{num(30), num(0.1), gas.Tick(2)}, []any{bolt.Speed, bolt.Radius, bolt.End - bolt.Start})
	require.Equal(t, vec(0, 2), h.through(9).events(gas.ObjectRemoved, "Bolt")[0].Position)

	h = play(t, game)
	h.cast("Lay")
	h.write(alice, "Power", 1)
	require.Equal(t, num(3), h.object().Length)
	h.through(30).is(bob, "Stat", 115)
}

func TestAnObjectsSizesAreKeptWithinBounds(t *testing.T) {
	h := play(t, `
abilities: {Shoot: {target: direction, effects: [{projectile: Bolt}]}}
projectiles: {Bolt: {speed: -source.Power, range: source.Power / 100, radius: -source.Power}}`)
	h.cast("Shoot")
	require.Equal(t, []any{num(0.1), num(0)}, []any{h.object().Speed, h.object().Radius})
	h.through(60).happened(gas.ObjectRemoved, "Bolt", 30)
}

func TestAStepWhoseSizeHasNoValueIsLeftOut(t *testing.T) {
	h := play(t, `
abilities:
  Fail:
    target: entity
    effects: [{projectile: Bolt}, {effect: Hit, shape: {sphere: 1 / target.Mana}}, {knockback: {distance: 1 / target.Mana}}, Count]
projectiles: {Bolt: {speed: 1 / target.Mana, range: 9}}`)
	h.set(bob, "Mana", 0)
	h.cast("Fail")
	require.Len(t, h.events(gas.FormulaFailed, ""), 3)
	require.Empty(t, slices.Collect(h.View().Objects()))
	h.standsAt(bob, 0, 5)
	h.is(bob, "Stat", 101)
}

func TestAMotionFollowsItsFormulas(t *testing.T) {
	h := play(t, `
abilities:
  Shove: {target: entity, effects: [{knockback: {distance: target.Power / 5, duration: source.Power / 100}}]}
  Slip: {target: direction, effects: [{dash: {distance: 12 - source.Power}}]}`)
	h.cast("Shove")
	h.through(3).standsAt(bob, 0, 7)
	h.cast("Slip")
	h.standsAt(alice, 0, 2)
	h.write(alice, "Power", 50)
	h.cast("Slip")
	h.standsAt(alice, 0, 2)
}

func TestTheStockOfChargesFollowsItsFormula(t *testing.T) {
	h := play(t, "abilities: {Dart: {charges: {max: source.Power / 10, refill: 2s}}}")
	h.cast("Dart")
	h.refuse("Dart", gas.NoCharges)
	h.write(alice, "Power", 35)
	require.Equal(t, []int{2, 3}, []int{h.ability("Dart").Charges, h.ability("Dart").MaxCharges})
	h.cast("Dart")
	h.write(alice, "Power", 9)
	h.at(200).refuse("Dart", gas.NoCharges)
}

func TestActionsGrantRaiseAndRevoke(t *testing.T) {
	h := play(t, `
abilities:
  Might: {kind: passive, effects: [Strong]}
  Learn: {effects: [{grant: Might}]}
  Train: {effects: [{grant: Might, raise: 1}]}
  Rust: {effects: [{grant: Might, raise: -2}]}
  Master: {effects: [{grant: Might, level: source.Stat / 30}]}
  Forget: {effects: [{revoke: Might}]}
effects: {Strong: {duration: infinite, modifiers: [{attribute: Power, add: level}]}}`)
	for _, step := range []struct {
		cast  string
		level int
	}{{"Learn", 1}, {"Train", 2}, {"Learn", 2}, {"Master", 3}, {"Rust", 1}, {"Rust", 0}, {"Train", 1}, {"Forget", 0}, {"Forget", 0}} {
		h.cast(step.cast)
		require.Equal(t, step.level, h.ability("Might").Level, step.cast)
		h.is(alice, "Power", float64(10+step.level))
	}
	h.happened(gas.AbilityGranted, "Might", 0, 6)
	h.happened(gas.AbilityRevoked, "Might", 5, 7)
}

func TestAPassiveThatRaisesItselfIsCutShort(t *testing.T) {
	h := play(t, "abilities: {Grow: {kind: passive, effects: [{grant: Grow, raise: 1}]}}")
	h.do(h.Grant(alice, "Grow", 1))
	require.Len(t, h.through(5).events(gas.Overrun, ""), 1)
}

func TestWhatWasLearnedIsCarriedOver(t *testing.T) {
	h := play(t, `
units: {Mage: {attributes: {Power: 10}, abilities: [Might, Train, Spark]}}
abilities:
  Might: {kind: passive, effects: [Strong]}
  Train: {effects: [{grant: Might, raise: 2}, {revoke: Spark}]}
  Spark: {}
effects: {Strong: {duration: infinite, modifiers: [{attribute: Power, add: level}]}}`)
	mage := h.spawn("Mage", "red", 9, 9)
	h.activate(mage, "Train", gas.Target{})
	h.setUp()
	same, err := h.Spawn(gas.Spawn{Unit: "Mage", Carryover: h.Carryover(mage)})
	h.ok(err)
	other, err := h.Spawn(gas.Spawn{Unit: "Hero", Carryover: h.Carryover(mage)})
	h.do(err)
	h.is(same, "Power", 13)
	require.Equal(t, slices.Collect(h.Entity(mage).Abilities()), slices.Collect(h.Entity(same).Abilities()))
	require.Empty(t, slices.Collect(h.Entity(other).Abilities()))
}
