package gas_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestAShotHitsAtPointBlankRange(t *testing.T) {
	for _, homing := range []string{"false", "{turn: 1}"} {
		h := shooter(t, "", "entity", "speed: 30, range: 20, offset: 7, homing: "+homing)
		h.cast("Shoot")
		h.through(30).is(bob, "Health", 90)
		require.Equal(t, vec(0, 4.5), h.events(gas.ObjectHit, "Bolt")[0].Position)
	}
}

func TestAnOffsetKeepsAShardClearOfWhomTheShotHit(t *testing.T) {
	h := shooter(t, "projectiles: {Shard: {speed: 30, range: 5, offset: 2, onHit: [Count]}}\n---", "direction",
		"speed: 30, range: 20, onEnd: [{projectile: Shard}]")
	behind := h.spawn("Hero", "blue", 0, 8)
	h.cast("Shoot")
	require.Equal(t, []gas.EntityID{behind}, h.through(30).whom(gas.EffectApplied, "Count"))
}

func TestAFastShotStopsAtItsRange(t *testing.T) {
	for reach, health := range map[float64]float64{4.4: 100, 4.5: 90} {
		for _, speed := range []int{7, 100, 9000} {
			h := shooter(t, "", "direction", fmt.Sprintf("speed: %d, range: %v", speed, reach))
			h.cast("Shoot")
			h.through(30).is(bob, "Health", health)
			require.Equal(t, vec(0, reach), h.events(gas.ObjectRemoved, "Bolt")[0].Position)
		}
	}
}

func TestAShotMeetsAFastDash(t *testing.T) {
	for name, c := range map[string]struct {
		from, heading gas.Vec
		hits          int
	}{
		"head on":              {from: vec(0, 30), heading: vec(0, -1), hits: 1},
		"across its path":      {from: vec(-15, 1.5), heading: vec(1, 0), hits: 1},
		"across, ahead of it":  {from: vec(-11, 1.9), heading: vec(1, 0)},
		"across, behind it":    {from: vec(-19, 1.1), heading: vec(1, 0)},
		"ending where it flew": {from: vec(-40, 3.1), heading: vec(1, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			h := shooter(t, "abilities: {Lunge: {target: direction, effects: [{dash: {distance: 40, duration: 4 ticks}}]}}\n---", "direction", "speed: 30, range: 20")
			h.ok(h.Grant(bob, "Lunge", 1))
			h.do(h.Teleport(bob, c.from, gas.Vec{}))
			h.activate(bob, "Lunge", gas.Target{Direction: c.heading})
			h.cast("Shoot")
			require.Len(t, h.through(30).events(gas.ObjectHit, "Bolt"), c.hits)
		})
	}
}

func knocker(t *testing.T, bolt string, distance int) *harness {
	t.Helper()
	return play(t, fmt.Sprintf(`
abilities: {Shoot: {target: direction, effects: [{projectile: Bolt}]}}
projectiles: {Bolt: {speed: 30, range: 20, %s, onHit: [{knockback: {distance: %d}}]}}`, bolt, distance))
}

func TestAShotPushesAwayFromItsShooter(t *testing.T) {
	for _, bolt := range []string{"radius: 0", "radius: 3", "offset: 5.3"} {
		h := knocker(t, bolt, 5)
		h.do(h.Teleport(bob, vec(0.28, 0.96).WithLen(num(1.5)), gas.Vec{}))
		h.cast("Shoot")
		h.through(20).isNear(bob, vec(0.28, 0.96).WithLen(num(6.5)))
	}
}

func TestAShotPullsToItsShooter(t *testing.T) {
	h := knocker(t, "radius: 0", -15)
	h.cast("Shoot")
	h.do(h.Move(alice, vec(1, 0), gas.Vec{}))
	h.through(20).isNear(bob, vec(1, 0))

	h = knocker(t, "radius: 0", -15)
	h.cast("Shoot")
	h.do(h.Despawn(alice))
	h.through(20).standsAt(bob, 0, 0)
}

func TestAHomingShotDoesNotFollowARespawn(t *testing.T) {
	for _, delay := range []string{"1 tick", "10 ticks"} {
		h := shooter(t, "units: {Imp: {attributes: {Health: 1, HealthMax: 1}, respawn: "+delay+"}}\n---", "entity", "speed: 5, lifetime: 9s, homing: true")
		imp := h.spawn("Imp", "blue", 0, -9)
		h.try("Shoot", gas.Target{Entity: imp}, gas.OK)
		h.apply(imp, "Kill")
		require.Empty(t, h.through(300).events(gas.ObjectHit, "Bolt"))
		require.False(t, h.Entity(imp).Dead())
	}
}
