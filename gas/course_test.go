package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

const wallAt8 = "walls: [{box: [10, 4, 1], at: [0, 0, 8.5]}]\n"

func TestAChargeStopsAtTheFirstEnemy(t *testing.T) {
	for _, duration := range []string{"0", "1 tick", "10 ticks"} {
		h := play(t, `abilities: {Charge: {target: direction, effects: [{dash: {distance: 10, duration: `+duration+`,
  stopOnContact: true, onContact: [Stun], onEnd: [{effect: Count, to: self}]}}]}}`)
		h.spawn("Hero", "red", 0, 2)
		h.spawn("Hero", "blue", 0, -0.5) // it touches her back
		h.spawn("Hero", "blue", 0, 7)
		h.cast("Charge")
		h.through(20).standsAt(alice, 0, 4)
		require.Equal(t, []gas.EntityID{bob}, h.whom(gas.EffectApplied, "Stun"), duration)
		h.is(alice, "Stat", 101)
	}
}

func TestADashTouchesEachOnce(t *testing.T) {
	h := play(t, `abilities: {Plough: {target: direction, effects: [{magnitude: 7, dash: {distance: 12, duration: 12 ticks, radius: 1.5,
  onContact: [SetPower, {knockback: {distance: 3}}]}}]}}`)
	beside := h.spawn("Hero", "blue", 1.9, 3)
	h.spawn("Hero", "blue", 2.1, 3)
	h.cast("Plough")
	require.Equal(t, []gas.EntityID{beside, bob}, h.through(20).whom(gas.EffectApplied, "SetPower"))
	h.is(bob, "Power", 7)
	h.standsAt(bob, 0, 8)
	h.standsAt(alice, 0, 12)
}

const leap = `abilities: {Leap: {target: point, effects: [{dash: {distance: 9, duration: 6 ticks, onEnd: [{effect: Hit, shape: {sphere: 1}}]}}]}}`

func TestALeapSlamsWhereItLands(t *testing.T) {
	h := play(t, leap)
	near := h.spawn("Hero", "blue", 1, 0)
	h.cast("Leap")
	h.at(10).try("Leap", atBob, gas.OK) // on the spot
	h.through(20).happened(gas.EffectApplied, "Hit", 6, 16)
	h.is(near, "Health", 100)
}

func TestALeapThatIsCutShortHasNoEnd(t *testing.T) {
	for name, cut := range map[string]func(h *harness){
		"death":    func(h *harness) { h.apply(alice, "Kill") },
		"teleport": func(h *harness) { h.do(h.Teleport(alice, vec(0, 5), vec(0, 1))) },
	} {
		h := play(t, leap)
		h.cast("Leap")
		cut(h.at(3))
		require.Empty(t, h.through(20).events(gas.EffectApplied, "Hit"), name)
	}
}

func TestADashEndsOnItsTarget(t *testing.T) {
	h := play(t, `abilities: {Lunge: {target: entity, effects: [{dash: {distance: 9, duration: 5 ticks, onEnd: [Hit]}}]}}`)
	h.cast("Lunge")
	require.Equal(t, []gas.EntityID{bob}, h.through(20).whom(gas.EffectApplied, "Hit"))
}

const condemn = `
abilities:
  Condemn: {target: entity, effects: [{knockback: {distance: 4, duration: 8 ticks, onEnd: [{effect: SetPower, magnitude: "blocked ? 1 : 2"}]}}]}
  Dodge: {target: direction, effects: [{dash: {distance: 1}}]}
  Raise: {target: point, effects: [{area: Ice}]}
areas: {Ice: {wall: {box: [10, 4, 1]}, duration: 5s}}
`

func TestAKnockbackKnowsThatAWallStoppedIt(t *testing.T) {
	for name, c := range map[string]struct {
		walls string
		then  func(h *harness)
		power float64
	}{
		"in the open":       {power: 2},
		"at a wall":         {walls: wallAt8, power: 1},
		"at one that rises": {power: 1, then: func(h *harness) { h.try("Raise", gas.Target{Point: vec(0, 8.5)}, gas.OK) }},
		"with a dash out of it": {walls: wallAt8, power: 1, then: func(h *harness) {
			r := h.request("Dodge")
			r.Entity = bob
			h.ok(h.Grant(bob, "Dodge", 1))
			h.send(r)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, c.walls+condemn)
			h.cast("Condemn")
			if c.then != nil {
				c.then(h)
			}
			h.through(20).is(bob, "Power", c.power)
			require.Len(t, h.events(gas.EffectApplied, "SetPower"), 1)
		})
	}
}

func TestAKnockbackEndsWithTheNumbersOfASourceThatHasLeft(t *testing.T) {
	h := play(t, `abilities: {Shove: {target: entity, effects: [{knockback: {distance: 1, duration: 5 ticks, onEnd: [{effect: SetStat, magnitude: source.Power}]}}]}}`)
	h.cast("Shove")
	h.do(h.Despawn(alice))
	h.through(9).is(bob, "Stat", 10)
}

const recall = `
abilities:
  Mark: {effects: [{remember: Anchor}]}
  Recall: {effects: [{returnTo: Anchor}]}
  Hex: {target: entity, effects: [{remember: Hex}, Hexed]}
  Raise: {target: point, effects: [{area: Ice}]}
effects: {Hexed: {duration: 10 ticks, onExpire: [{returnTo: Hex}]}}
areas: {Ice: {wall: {box: [10, 4, 1]}, duration: 5s}}
`

func TestAReturnPassesWalls(t *testing.T) {
	h := play(t, wallAt8+recall)
	h.cast("Recall") // to no place yet
	h.happened(gas.Teleported, "")
	h.cast("Mark")
	h.cast("Hex")
	h.ok(h.Teleport(alice, vec(0, 12), vec(0, 1)))
	h.do(h.Teleport(bob, vec(3, 12), vec(0, 1)))
	h.cast("Recall")
	h.standsAt(alice, 0, 0)
	h.through(20).standsAt(bob, 0, 5)
}

func TestAReturnEndsBesideANewWall(t *testing.T) {
	h := play(t, recall)
	h.cast("Mark")
	h.do(h.Teleport(alice, vec(0, 12), vec(0, 1)))
	h.try("Raise", gas.Target{Point: vec(0, 0.1)}, gas.OK)
	h.cast("Recall")
	require.InDelta(t, -0.9, h.Entity(alice).Position().Z.Float64(), 0.05)
}

func TestChargesAndGuardsFollowASlope(t *testing.T) {
	const game = `
abilities:
  Charge: {target: direction, effects: [{dash: {distance: 9, duration: 5 ticks, stopOnContact: true, onContact: [Hit], onEnd: [{remember: Top, to: self}]}}]}
  Flee: {target: direction, effects: [{dash: {distance: 9, duration: 5 ticks, onEnd: [{effect: SetStat, to: self, magnitude: blocked}]}}]}
  Recall: {effects: [{returnTo: Top}]}
  Shoot: {target: direction, effects: [{projectile: Bolt}]}
  Gust: {target: point, effects: [{area: Wind}]}
projectiles: {Bolt: {speed: 60, range: 20, onHit: [Hit]}}
areas: {Wind: {shape: {sphere: 0.5}, duration: 1s, absorbs: true, team: any}}
`
	for _, movement := range []string{"owner", "server"} {
		t.Run(movement, func(t *testing.T) {
			unit := "units: {Knight: {movement: " + movement + ", attributes: {Speed: 5, Stat: 9}, abilities: [Charge, Flee, Recall]}}\n"
			h := standApart(t, levelRules(t, game+unit, hill, ""), place(-2, 0, 0), place(4, 3, 0))
			knight := h.spawn("Knight", "red", -2, 0)
			use := func(ability string, target gas.Target) {
				h.activate(knight, ability, target)
				h.through(h.now() + 10)
			}
			h.try("Gust", gas.Target{Point: place(2, 1.5, 0)}, gas.OK)
			h.try("Shoot", east, gas.OK)
			use("Charge", east)
			h.is(bob, "Health", 90)
			stop := h.Entity(knight).Position()
			require.InDelta(t, 3.2, stop.X.Float64(), 0.05)
			require.InDelta(t, 2.4, stop.Y.Float64(), 0.1)
			use("Flee", west)
			h.is(knight, "Stat", 0)
			use("Flee", gas.Target{Direction: place(0.01, 0, 1)})
			use("Flee", gas.Target{Direction: place(0, 0, 1)}) // into the edge of the ground
			h.is(knight, "Stat", 1)
			use("Recall", gas.Target{})
			require.Less(t, h.Entity(knight).Position().Sub(stop).Len().Float64(), 0.1)
		})
	}
}
