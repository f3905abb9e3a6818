package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

func TestSpawnsAndRemovalsAreExplained(t *testing.T) {
	r := newRoom(t, `
units: {Wolf: {attributes: {Health: 10, HealthMax: 50}, abilities: [Bite]}}
abilities:
  Call: {effects: [spawn: {unit: Wolf, lifetime: 9s, cap: 1, attributes: {Health: source.Power * 2}}]}
  More: {effects: [spawn: {unit: Wolf, count: 2, cap: 1, atCap: refuse}]}
  Picky: {effects: [{spawn: Wolf, require: {all: Debuff.Stun}}]}
  Bite: {target: entity, effects: [Kill]}
  Quit: {effects: [Kill]}
`)
	first, second, more, picky := r.cast("Call"), r.cast("Call"), r.cast("More"), r.cast("Picky")
	bite := must(r.Activate(core.EntityID(1_000_002), "Bite", gas.Target{Entity: bo}))
	quit := r.cast("Quit")
	log := r.end()
	assert.Contains(t, textOf(explained(t, log, first)), "starting Health: source.Power * 2 = 10 * 2 = 20")
	assert.Contains(t, textOf(explained(t, log, first)), "spawned Wolf 1000001 at (0, 0, 0), as a summon of Ada, for 9 s")
	assert.Contains(t, textOf(explained(t, log, second)), "removed Wolf 1000001, to keep within the cap")
	assert.Contains(t, textOf(explained(t, log, more)), "2 of Wolf did not spawn: the cap is 1")
	assert.Contains(t, textOf(explained(t, log, picky)), "no Wolf for Ada")
	assert.Contains(t, textOf(explained(t, log, bite)), "Bo died, and the kill is Ada's")
	assert.Contains(t, textOf(explained(t, log, quit)), "removed Wolf 1000002, as its summoner died")
}
