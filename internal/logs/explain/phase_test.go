package explain

import (
	"testing"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// released holds A for some ticks, and returns the press.
func released(ticks int, edits ...func(*core.Request)) func(*room) uuid.UUID {
	return func(r *room) uuid.UUID {
		press := r.aim("A", core.Aim{})
		aim := atBo
		aim.Stop, aim.StopKind = true, core.Release
		r.run(ticks-1).aim("A", aim, edits...)
		return press
	}
}

func TestSizesHoldsAndGrantsAreTold(t *testing.T) {
	const bow = "abilities: {A: {hold: {max: 1s, min: 5 ticks}, recovery: 200ms, target: direction, effects: [{projectile: P}]}}\n" +
		"projectiles: {P: {speed: 10 + 20 * held, range: 9}}"
	playScenes(t, []scene{
		{"range", "abilities: {A: {target: {kind: entity, range: source.Power / 5}}}", nil, "OutOfRange",
			lines("Bo was 2.5 beyond a range of 2", "range: source.Power / 5 = 10 / 5 = 2")},
		{"shape", "abilities: {A: {effects: [{effect: Hit, shape: {sphere: 5 - source.Power}}]}}", nil, "",
			lines("a sphere of radius 0 at (0, 0, 0): 0 hits", "radius: 5 - source.Power = 5 - 10 = -5, which counts as 0")},
		{"knockback", "abilities: {A: {target: entity, effects: [{knockback: {distance: source.Power / 5}}]}}", nil, "",
			lines("distance: source.Power / 5 = 10 / 5 = 2", "moved Bo by 2, from (0, 0, 5) to (0, 0, 7)")},
		{"no charges", "abilities: {A: {charges: {max: source.Power / 20, refill: 1s}}}", nil, "NoCharges", lines("the formula for its most charges gives 0")},
		{"grant", "abilities: {A: {effects: [{grant: A, raise: source.Power / 5}]}}", nil, "",
			lines("changed Ada's A from level 1 to 3", "levels: source.Power / 5 = 10 / 5 = 2")},
		{"release", bow, released(15), "", lines("began to hold for up to 1 s (30 ticks)", "it was released in the direction (0, 0, 1)",
			"it had been held for 500 ms (15 ticks)", "launched P from (0, 0, 0) along (0, 0, 1), with a radius of 0 and a speed of 20",
			"speed: 10 + 20 * held = 10 + 20 * 0.5 = 20", "began to recover for 200 ms (6 ticks)")},
		{"tap", bow, released(1), "", lines("it had been held for 33 ms (1 tick), so it waits for its min of 167 ms (5 ticks)")},
		{"late press", bow, released(1, func(r *core.Request) { r.After = 9 }), "",
			lines("its press ran late, so it waits until it has been held for 300 ms (9 ticks), as its player saw it")},
		{"max", bow, nil, "", lines("it reached its max of 1 s (30 ticks), and released itself in the direction (0, 0, 1)")},
	})
}
