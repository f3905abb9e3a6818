package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// seam is a wall from z = 2 to 3 with a gap 0.8 wide about x = 0.
const seam = "walls: [{box: [10, 4, 1], at: [-5.4, 2, 2.5]}, {box: [10, 4, 1], at: [5.4, 2, 2.5]}]\n"

func (h *harness) isNear(id gas.EntityID, want gas.Vec) {
	h.t.Helper()
	got := h.Entity(id).Position()
	require.LessOrEqual(h.t, got.Sub(want).Len(), num(0.005), "want %v, got %v", want, got)
}

func TestNoBodyPassesANarrowGap(t *testing.T) {
	for name, pass := range map[string]func(*harness){
		"dash":      func(h *harness) { h.cast("Dash") },
		"blink":     func(h *harness) { h.cast("Blink") },
		"knockback": func(h *harness) { h.applyFrom(bob, alice, "Drag") },
		"claim":     func(h *harness) { h.walkTo(0, 4) },
		"request":   func(h *harness) { h.send(h.placed("Blink", vec(0, 4), 0)) },
		"steps": func(h *harness) {
			for range 9 {
				h.do(h.Move(alice, h.Entity(alice).Position().Add(vec(0, 0.9)), gas.Vec{}))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, seam+movers+"\neffects: {Drag: {onApply: [{knockback: {distance: -9}}]}}")
			pass(h.at(60))
			h.through(80).isNear(alice, vec(0, 1.7))
		})
	}
}

func TestADashAtAnAngleKeepsItsBodyOutOfTheWall(t *testing.T) {
	h := play(t, "walls: [{box: [1, 4, 40], at: [1.5, 0, 0]}]"+movers)
	h.try("Dash", gas.Target{Direction: vec(1, 10)}, gas.OK)
	h.through(20).isNear(alice, vec(0.5, 5))
}

func TestWhatIsPutInAWallStandsBesideIt(t *testing.T) {
	h := play(t, seam+"units: {Imp: {attributes: {Health: 1, HealthMax: 1}, respawn: 1 tick}}")
	imp := h.spawn("Imp", "", 3, 2.4)
	h.step()
	h.isNear(imp, vec(3, 1.5))
	h.do(h.Teleport(imp, vec(4, 2.6), gas.Vec{}))
	h.isNear(imp, vec(4, 3.5))
	h.do(h.Move(imp, vec(-4, 1.9), gas.Vec{}))
	h.isNear(imp, vec(-4, 1.5))
	h.apply(imp, "Kill")
	h.through(h.now()+2).isNear(imp, vec(3, 1.5))
}

func TestAClaimThatLeansOnAWallIsEasedOutInSilence(t *testing.T) {
	h := play(t, seam+claimGame)
	h.at(60).walkTo(3, 1.75)
	h.isNear(alice, vec(3, 1.5))
	h.apply(alice, "Root")
	h.at(200).walkTo(3, 1.75)
	require.Empty(t, h.events(gas.Teleported, "Hero"))
	h.walkTo(3, 1.95)
	h.isNear(alice, vec(3, 1.5))
	require.Len(t, h.events(gas.Teleported, "Hero"), 1)
}

func TestAClaimGoesRoundACornerIfItHadTheTime(t *testing.T) {
	for wait, corrections := range map[int]int{30: 0, 14: 1} {
		h := play(t, wall+claimGame)
		h.at(60).walkTo(1.5, 2)
		h.at(120).do(h.Teleport(alice, vec(-2.5, 2), gas.Vec{}))
		h.walkTo(-1.25, 2.25) // which spends what it had saved
		h.at(121+wait).walkTo(-2.6, 4.4)
		require.Len(t, h.events(gas.Teleported, "Hero"), 1+corrections, "after %d ticks", wait)
	}
}

func TestAFloorMayBeAWall(t *testing.T) {
	h := shooter(t, "walls: [{box: [99, 1, 99], at: [0, -0.5, 0]}]\n---"+movers+"\n---", "{kind: entity, lineOfSight: true}", "speed: 30, range: 20")
	h.cast("Shoot")
	h.through(20).is(bob, "Health", 90)
	h.at(60).walkTo(0, -3)
	h.cast("Dash")
	h.through(80).standsAt(alice, 0, 7)
	require.Empty(t, h.events(gas.Teleported, "Hero"))
}

func TestWhatFollowsABlinkStartsAtTheLanding(t *testing.T) {
	const blink, strike = "{dash: {distance: 12}}", "{effect: Hit, shape: {sphere: 2}}"
	for name, ability := range map[string]string{
		"next action":   "target: direction, effects: [" + blink + ", " + strike + "]",
		"at own aim":    "effects: [" + blink + ", {effect: Hit, shape: {sphere: 2}, at: aim}]",
		"nested strike": "target: direction, effects: [" + blink + ", {effect: Strike, to: self}]",
		"nested blink":  "target: direction, effects: [{effect: Blink, to: self}, " + strike + "]",
		"shot":          "target: direction, effects: [" + blink + ", {projectile: Bolt}]",
		"area":          "effects: [" + blink + ", {area: Pool}]",
		"later pulse":   "target: direction, kind: channel, duration: 3 ticks, effects: [" + blink + "], pulse: {period: 3 ticks, effects: [" + strike + "]}",
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, `
abilities: {Pounce: {`+ability+`}}
effects: {Strike: {onApply: [`+strike+`]}, Blink: {onApply: [`+blink+`]}}
projectiles: {Bolt: {speed: 30, range: 2, onHit: [Hit]}}
areas: {Pool: {shape: {sphere: 2}, duration: 1 tick, onStart: true, onPulse: [Hit]}}`)
			h.spawn("Hero", "blue", 0, 1)
			there := h.spawn("Hero", "blue", 0, 13)
			h.cast("Pounce")
			require.Equal(t, []gas.EntityID{there}, h.through(9).whom(gas.EffectApplied, "Hit"))
		})
	}
}

func TestAShotAfterABlinkIsAimedFromTheLanding(t *testing.T) {
	h := play(t, `
abilities: {Flank: {target: point, effects: [{dash: {distance: 5}, yaw: 90}, {projectile: Bolt}]}}
projectiles: {Bolt: {speed: 30, range: 9, onHit: [Hit]}}`)
	h.cast("Flank")
	h.through(20).is(bob, "Health", 90)
}

func TestABlinkThatATeleportOvertakesKeepsItsOffset(t *testing.T) {
	for name, tick := range map[string]int{"on its way": 40, "in the input buffer": 27} {
		t.Run(name, func(t *testing.T) {
			h := play(t, "abilities: {Hop: {target: point, cooldown: 1s, effects: [{dash: {distance: 10}}]}}")
			h.try("Hop", gas.Target{}, gas.OK)
			r := h.at(tick).placed("Hop", gas.Vec{}, 0)
			h.send(r)
			if tick < 30 {
				h.step()
			}
			h.do(h.Teleport(alice, vec(100, 0), gas.Vec{}))
			h.through(50).standsAt(alice, 100, 5)
		})
	}
}

func TestAnOwnDashDuringAKnockbackStartsWhereThatEnds(t *testing.T) {
	h := play(t, claimGame)
	h.applyFrom(bob, alice, "Shove")
	r := h.at(3).placed("Blink", gas.Vec{}, 0)
	r.Target.Vec.X, r.Target.Vec.Z = num(1), 0
	h.send(r)
	h.through(20).standsAt(alice, 4, -4)
}
