package gas_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// wall stands across the z axis from 2.95 to 3.05, between alice and bob.
const wall = "walls: [{box: [4, 4, 0.1], at: [0, 0, 3]}]\n"

func TestTargetKinds(t *testing.T) {
	h := play(t, `
abilities:
  Self: {effects: [Count]}
  One: {target: {kind: entity, range: 4.5}, effects: [Hit]}
  Many: {target: {kind: entities, max: 2}, effects: [Hit]}
  Point: {target: {kind: point, range: 5}, effects: [{effect: Count, shape: {sphere: 1}, at: aim}]}
  Way: {target: direction, effects: [{effect: Wet, shape: {ray: {length: 9}}}]}`)
	carol := h.spawn("Hero", "", 5.001, 0)
	h.cast("Self")
	h.cast("One")
	h.try("One", gas.Target{Entity: carol}, gas.OutOfRange)
	h.try("One", gas.Target{}, gas.BadTarget)
	h.try("One", gas.Target{Entities: []gas.EntityID{bob, alice}}, gas.BadTarget)
	h.try("Many", gas.Target{Entities: []gas.EntityID{carol, bob}}, gas.OK)
	h.try("Many", gas.Target{Entities: []gas.EntityID{bob, bob}}, gas.BadTarget)
	h.try("Many", gas.Target{Entities: []gas.EntityID{alice, bob, carol}}, gas.BadTarget)
	h.cast("Point")
	h.try("Point", gas.Target{Point: vec(0, 5.001)}, gas.OutOfRange)
	h.try("Way", gas.Target{Direction: vec(7, 0)}, gas.OK)
	h.try("Way", gas.Target{}, gas.BadTarget)
	require.Equal(t, []gas.EntityID{bob, carol, bob}, h.whom(gas.EffectApplied, "Hit"))
	require.Equal(t, []gas.EntityID{alice, bob}, h.whom(gas.EffectApplied, "Count"))
	require.Equal(t, []gas.EntityID{carol}, h.whom(gas.EffectApplied, "Wet"))
}

func TestShapesAndFilters(t *testing.T) {
	const friend, behind, beside, wide, far, dead gas.EntityID = 3, 4, 5, 6, 7, 8
	for action, want := range map[string][]gas.EntityID{
		"shape: {sphere: 6}":                               {behind, beside, wide, bob},
		"shape: {sphere: 6}, limit: 2":                     {behind, beside},
		"shape: {sphere: 6}, team: [self, ally]":           {alice, friend},
		"shape: {sphere: 6}, require: {all: State.Wet}":    {beside},
		"shape: {sphere: 6}, require: {none: State.Wet}":   {behind, wide, bob},
		"shape: {cone: {radius: 6, angle: 90}}":            {beside, wide, bob},
		"shape: {cone: {radius: 6, angle: 10}}, team: any": {alice, friend, bob},
		"shape: {box: {length: 6, width: 3}}":              {beside, bob},
		"shape: {ray: {length: 10}}":                       {bob, far},
		"shape: {ray: {length: 6, radius: 1.1}}":           {beside, bob},
	} {
		t.Run(action, func(t *testing.T) {
			h := play(t, `abilities: {Sweep: {target: direction, effects: [{effect: Hit, `+action+`}]}}`)
			h.spawn("Hero", "red", 0, 1)
			for _, at := range [][2]float64{{0, -2}, {1.5, 3}, {3, 3.5}, {0, 9}, {0, 2}} {
				h.spawn("Hero", "blue", at[0], at[1])
			}
			h.apply(beside, "Wet")
			h.apply(dead, "Kill")
			h.cast("Sweep")
			require.Equal(t, want, h.whom(gas.EffectApplied, "Hit"))
		})
	}
}

func TestWallsHideTargets(t *testing.T) {
	h := play(t, wall+`
abilities:
  Nova: {effects: [{effect: Hit, shape: {sphere: 9}}, {effect: Count, shape: {sphere: 9}, throughWalls: true}]}
  Mark: {target: {kind: point, lineOfSight: true}}`)
	h.cast("Nova")
	h.is(bob, "Health", 100)
	h.is(bob, "Stat", 101)
	h.refuse("Mark", gas.NoLineOfSight)
	h.try("Mark", gas.Target{Point: vec(0, 2)}, gas.OK)
	require.False(t, h.View().Rules().LineOfSight(vec(0, 0), vec(0, 5)))
	require.Equal(t, []gas.EntityID{bob, alice}, h.View().AppendWithin(nil, vec(0, 4), num(4)))
}

func shooter(t *testing.T, walls, target, bolt string) *harness {
	t.Helper()
	return play(t, walls+`
abilities: {Shoot: {target: `+target+`, effects: [{projectile: Bolt}]}}
effects: {Sting: {modifiers: [{attribute: Health, add: -source.Power}]}}
projectiles: {Bolt: {onHit: [Sting], `+bolt+`}}`)
}

func TestAStraightProjectileHitsTheFirstEnemy(t *testing.T) {
	h := shooter(t, "", "direction", "speed: 30, range: 20")
	h.spawn("Hero", "red", 0, 2)
	h.spawn("Hero", "blue", 0, 7)
	h.cast("Shoot")
	require.Equal(t, vec(0, 3), slices.Collect(h.through(3).View().Objects())[0].Position)
	h.through(30).happened(gas.ObjectRemoved, "Bolt", 5)
	require.Equal(t, []gas.EntityID{bob}, h.whom(gas.ObjectHit, "Bolt"))
	h.is(bob, "Health", 90)
}

func TestAProjectileEndsAtItsRange(t *testing.T) {
	h := shooter(t, "", "direction", "speed: 30, range: 4, onEnd: [{effect: Count, shape: {sphere: 1}}]")
	h.cast("Shoot")
	h.through(30).happened(gas.ObjectRemoved, "Bolt", 4)
	h.is(bob, "Health", 100)
	h.is(bob, "Stat", 101)
}

func TestAPiercingProjectileHitsEachOnceInOrder(t *testing.T) {
	for _, speed := range []string{"3", "9000"} {
		t.Run("speed "+speed, func(t *testing.T) {
			h := shooter(t, "", "direction", "range: 20, maxHits: 3, speed: "+speed)
			h.spawn("Hero", "blue", 0, 9)
			third, first := h.spawn("Hero", "blue", 0, 7), h.spawn("Hero", "blue", 0, 2)
			h.cast("Shoot")
			require.Equal(t, []gas.EntityID{first, bob, third}, h.through(100).whom(gas.ObjectHit, "Bolt"))
		})
	}
}

func TestAWallStopsAProjectile(t *testing.T) {
	for bolt, health := range map[string]float64{"speed: 9000": 100, "speed: 10, radius: 3": 100, "speed: 10, offset: 4": 100, "speed: 10, throughWalls: true": 90} {
		t.Run(bolt, func(t *testing.T) {
			h := shooter(t, wall, "direction", "range: 20, "+bolt)
			h.cast("Shoot")
			h.through(20).is(bob, "Health", health)
			require.Equal(t, health == 100, h.events(gas.ObjectRemoved, "Bolt")[0].Position.Z < num(2.95))
		})
	}
}

func TestAHomingProjectileHitsOnlyItsTarget(t *testing.T) {
	for homing, want := range map[string][]gas.EntityID{"true": {bob}, "{turn: 90, turnGain: 900}": {bob}, "{turn: 1}": nil} {
		t.Run(homing, func(t *testing.T) {
			h := shooter(t, "", "entity", "speed: 10, lifetime: 2s, homing: "+homing)
			h.spawn("Hero", "blue", 0, 1)
			h.cast("Shoot")
			h.at(5).do(h.Move(bob, vec(6, 3), gas.Vec{}))
			require.Equal(t, want, h.through(60).whom(gas.ObjectHit, "Bolt"))
		})
	}
}

func TestAHomingProjectileOutlivesItsTarget(t *testing.T) {
	h := shooter(t, "", "entity", "speed: 10, lifetime: 1s, homing: true")
	h.cast("Shoot")
	h.do(h.Despawn(bob))
	h.through(40).happened(gas.ObjectRemoved, "Bolt", 30)
}

func TestAProjectileOutlivesItsSource(t *testing.T) {
	h := shooter(t, "", "direction", "speed: 10, range: 20")
	h.spawn("Hero", "red", 0, 3)
	h.set(bob, "Health", 10)
	h.cast("Shoot")
	h.do(h.Despawn(alice))
	require.Equal(t, []gas.EntityID{bob}, h.through(30).whom(gas.ObjectHit, "Bolt"))
	require.Equal(t, alice, h.events(gas.Died, "")[0].Other)
}

func TestAnAreaPulsesOnThoseInside(t *testing.T) {
	h := play(t, `
abilities: {Pool: {target: point, effects: [{area: Pool}]}}
areas: {Pool: {shape: {sphere: 2}, duration: 3s, period: 1s, onStart: true, onPulse: [Hit], onEnd: [{effect: Count, shape: {sphere: 2}}]}}`)
	h.spawn("Hero", "red", 0, 5)
	h.cast("Pool")
	h.at(40).do(h.Move(bob, vec(0, 8), gas.Vec{}))
	h.at(70).do(h.Move(bob, vec(0, 7), gas.Vec{}))
	h.through(130).happened(gas.EffectApplied, "Hit", 0, 30, 90)
	h.happened(gas.EffectApplied, "Count", 90)
	h.happened(gas.ObjectRemoved, "Pool", 90)
}

const movers = `
abilities:
  Dash: {target: direction, effects: [{dash: {distance: 10, duration: 10 ticks}}]}
  Blink: {target: point, effects: [{dash: {distance: 10}}]}
  Push: {target: entity, effects: [{knockback: {distance: 4, duration: 4 ticks}}]}
  Pull: {target: entity, effects: [{knockback: {distance: -40}}]}`

func TestADashMovesEvenlyAndOverridesWalking(t *testing.T) {
	h := play(t, movers)
	h.cast("Dash")
	h.at(4).do(h.Move(alice, vec(9, 9), gas.Vec{}))
	h.standsAt(alice, 0, 4)
	h.through(10).standsAt(alice, 0, 10)
	require.Zero(t, h.Entity(alice).Motion())
	h.cast("Blink")
	h.standsAt(alice, 0, 5)
}

func TestKnockbacksPushAndPull(t *testing.T) {
	h := play(t, movers)
	h.cast("Push")
	h.through(4).standsAt(bob, 0, 9)
	h.cast("Pull")
	h.standsAt(bob, 0, 0)
}

func TestWallsStopDashesAndKnockbacks(t *testing.T) {
	h := play(t, wall+movers)
	h.cast("Pull")
	h.standsAt(bob, 0, 3.55)
	h.cast("Dash")
	h.through(20).standsAt(alice, 0, 2.45)
	h.cast("Blink")
	h.standsAt(alice, 0, 2.45)
	h.ok(h.Teleport(alice, vec(0, 9), gas.Vec{}))
	h.cast("Push")
	h.through(30).standsAt(bob, 0, 3.55)
}

func TestTheRewindIsCapped(t *testing.T) {
	for name, c := range map[string]struct {
		to       float64
		teleport bool
		wait     int
		seen     gas.Tick
		want     gas.Reason
	}{
		"seen before the move": {to: 8, wait: 14, seen: -1, want: gas.OK},
		"seen after the move":  {to: 8, wait: 14, seen: 0, want: gas.OutOfRange},
		"seen too long ago":    {to: 8, wait: 15, seen: -1, want: gas.OutOfRange},
		"seen in the future":   {to: 8, wait: 1, seen: 900, want: gas.OutOfRange},
		"too far from there":   {to: 14, wait: 1, seen: -1, want: gas.OutOfRange},
		"moved by the server":  {to: 8, teleport: true, wait: 1, seen: -1, want: gas.OutOfRange},
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, `abilities: {Poke: {target: {kind: entity, range: 5}}, Nova: {effects: [{effect: Hit, shape: {sphere: 5}}]}}`)
			move := h.Move
			if c.teleport {
				move = h.Teleport
			}
			h.do(move(bob, vec(0, c.to), gas.Vec{}))
			h.at(c.wait)
			guid := h.send(h.placed("Poke", gas.Vec{}, h.zero+c.seen))
			h.send(h.placed("Nova", gas.Vec{}, h.zero+c.seen))
			h.step()
			h.expect(c.want, guid)
			require.Equal(t, c.want == gas.OK, len(h.events(gas.EffectApplied, "Hit")) == 1)
		})
	}
}

func TestObjectsAreBounded(t *testing.T) {
	h := play(t, `
projectiles: {Bolt: {speed: 1, lifetime: 9s}}
abilities: {Shoot: {target: direction, effects: [`+strings.Repeat("{projectile: Bolt}, ", 100)+`]}}`)
	for range core.MaxObjects/100 + 1 {
		h.activate(alice, "Shoot", atBob)
	}
	h.step()
	require.Len(t, slices.Collect(h.View().Objects()), core.MaxObjects)
	h.happened(gas.Overrun, "", 0)
}
