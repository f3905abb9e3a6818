package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

// playWallsOnALevel has a floor that turns into a slope at x = 10, under a deck 4 high from z = 10 to 14.
func playWallsOnALevel(t *testing.T) *harness {
	deck := meshes.Floor(-5, 10, 5, 14, 4)
	ground := meshes.Floor(-10, -10, 10, 20, 0) + meshes.Ramp(10, -10, 30, 20, 0, 10) + deck
	game, err := ruleset.Load(meshes.Game(common+wallsGame(t, "ground: ground.obj\nsolids: solids.obj"), ground, deck))
	require.NoError(t, err)
	return playWith(t, game.Rules, 1, gas.Extensions{})
}

func (h *harness) putAt(unit string, at meshes.Point) gas.EntityID {
	id, err := h.Spawn(gas.Spawn{Unit: unit, Position: gas.Vec(at.Vec())})
	h.do(err)
	return id
}

func (h *harness) standsBy(id gas.EntityID, want meshes.Point) {
	h.t.Helper()
	at := h.Entity(id).Position()
	require.Less(h.t, at.Sub(gas.Vec(want.Vec())).Len(), num(0.05), "entity %d is at %v", id, at)
}

func TestABodyIsPutOutOnItsOwnFloor(t *testing.T) {
	for _, unit := range []string{"Hero", "Runner"} {
		h := playWallsOnALevel(t)
		above, below := h.putAt(unit, meshes.Point{0, 4, 13.8}), h.putAt(unit, meshes.Point{0, 0, 13.8})
		h.putAt("Crate", meshes.Point{0, 4, 13.7})
		h.standsBy(above, meshes.Point{0, 4, 12.7}) // the nearest side is past the edge
		h.standsBy(below, meshes.Point{0, 0, 13.8})

		onSlope := h.putAt(unit, meshes.Point{20, 5, 0})
		_, err := h.Spawn(gas.Spawn{Unit: "Door", Position: gas.Vec(meshes.At(19.9, 4, 0)), Facing: vec(1, 0)})
		h.do(err)
		h.standsBy(onSlope, meshes.Point{20.65, 5.325, 0})
	}
}

func TestADoorOnALevelStopsShotsAndMotors(t *testing.T) {
	h := playWallsOnALevel(t)
	crate, runner := h.put("Crate", 0.9, 3), h.put("Runner", 5, 0)
	h.refuse("Zap", gas.NoLineOfSight)
	h.cast("Shoot")
	h.cast("Nova")
	h.wait(10)
	h.is(crate, "Health", 10)
	h.is(bob, "Health", 100)

	long := h.put("Long", 10, -3)
	h.do(h.GoTo(runner, vec(5, -8)))
	h.wait(60)
	require.Greater(t, h.Entity(runner).Position().Z, num(-2.01))
	h.apply(long, "Kill")
	h.wait(60)
	h.standsNear(runner, 5, -8)
}
