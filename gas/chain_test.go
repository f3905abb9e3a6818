package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

const chains = `
abilities:
  Lightning: {target: entity, effects: [{effect: Zap, chain: {hops: 2, range: 4}}]}
  Anyone: {target: entity, effects: [{effect: Zap, team: any, chain: {hops: level, range: 4}}]}
  Throw: {target: direction, effects: [{projectile: Glaive}]}
effects:
  Zap: {modifiers: [{attribute: Health, add: -source.Power * (4 - hop)}]}
  Vanish: {duration: infinite, stealth: true}
projectiles: {Glaive: {speed: 30, range: 9, chain: {hops: 2, range: 4}, onHit: [Zap], onEnd: [{effect: Count, to: self}]}}
walls: [{box: [0.2, 4, 1], at: [-1, 0, 5]}]
`

func TestAChainHopsToTheNearestNewTarget(t *testing.T) {
	for _, ability := range []string{"Lightning", "Throw"} {
		t.Run(ability, func(t *testing.T) {
			h := play(t, chains)
			h.spawn("Hero", "red", 1, 6)
			h.spawn("Hero", "blue", -2, 5) // behind the wall
			hidden := h.spawn("Hero", "blue", 1.5, 5)
			second, third := h.spawn("Hero", "blue", 3, 5), h.spawn("Hero", "blue", 7, 5)
			h.spawn("Hero", "blue", 9, 5)
			h.apply(hidden, "Vanish")
			h.cast(ability)
			h.write(alice, "Power", 1)
			require.Equal(t, []gas.EntityID{bob, second, third}, h.through(40).whom(gas.EffectApplied, "Zap"))
			h.is(bob, "Health", 60)
			h.is(second, "Health", 70)
			h.is(third, "Health", 80)
			require.Empty(t, h.objects())
		})
	}
}

func TestAChainKeepsToTheSideOfItsFirstRecipient(t *testing.T) {
	h := play(t, chains)
	ally := h.spawn("Hero", "red", 0, 3)
	h.try("Lightning", gas.Target{Entity: ally}, gas.OK)
	h.cast("Anyone")
	require.Equal(t, []gas.EntityID{ally, alice, bob, ally}, h.whom(gas.EffectApplied, "Zap"))
}

func TestAGlaiveEndsOnceAndFollowsARunner(t *testing.T) {
	h := play(t, chains)
	runner := h.spawn("Hero", "blue", 4, 5)
	h.cast("Throw")
	h.at(6).moveTo(runner, 4, 9)
	h.through(40).is(runner, "Health", 70)
	h.is(alice, "Stat", 101)
}

const guards = `
abilities:
  Shoot: {target: direction, effects: [{projectile: Arrow}]}
  Seek: {target: entity, effects: [{projectile: Missile}]}
  Gust: {target: point, effects: [{area: WindWall}]}
  Mirror: {target: point, effects: [{area: Glass}]}
  Swat: {effects: [{reflect: true, shape: {sphere: 3}}]}
effects:
  Wound: {modifiers: [{attribute: Health, add: -source.Power}]}
  Parry: {duration: 1s, reflects: true}
  Ward: {duration: 1s, absorbs: Magic}
projectiles:
  Arrow: {speed: 30, range: 20, onHit: [Wound], onEnd: [{effect: Count, to: self}]}
  Missile: {tags: Magic.Arcane, speed: 600, range: 40, homing: true, onHit: [Wound]}
areas:
  WindWall: {shape: {box: {length: 0.01, width: 4}}, duration: 20 ticks, absorbs: true}
  Glass: {shape: {sphere: 1}, duration: 1s, reflects: true}
`

func (h *harness) bobUses(ability string, target gas.Target) {
	h.t.Helper()
	h.ok(h.Grant(bob, ability, 1))
	guid := h.activate(bob, ability, target)
	h.step()
	h.expect(gas.OK, guid)
}

func TestAReflectedShotIsTheReflectorsWithTheShootersNumbers(t *testing.T) {
	for name, turn := range map[string]func(h *harness){
		"effect":         func(h *harness) { h.applyFrom(bob, bob, "Parry") },
		"another's gift": func(h *harness) { h.applyFrom(alice, bob, "Parry") },
		"area":           func(h *harness) { h.bobUses("Mirror", gas.Target{Point: vec(0, 4)}) },
		"action":         func(h *harness) { h.at(3).bobUses("Swat", gas.Target{}) },
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, guards)
			h.set(alice, "Power", 100)
			h.cast("Shoot")
			turn(h)
			h.through(20).is(bob, "Health", 100)
			require.Equal(t, bob, h.events(gas.Died, "")[0].Other)
			require.Equal(t, []gas.EntityID{bob}, h.whom(gas.EffectApplied, "Count"))
		})
	}
}

func TestAReflectedMissileHomesOnItsShooter(t *testing.T) {
	h := play(t, guards)
	h.apply(bob, "Parry")
	h.cast("Seek")
	h.moveTo(alice, 9, 0)
	h.through(10).is(alice, "Health", 90)
}

func TestAWardAbsorbsOnlyWhatItNames(t *testing.T) {
	h := play(t, guards)
	h.apply(bob, "Ward")
	h.cast("Seek")
	h.cast("Shoot")
	h.through(20).is(bob, "Health", 90)
}

func TestAWindWallEatsEnemyShotsWhileItStands(t *testing.T) {
	h := play(t, guards)
	h.bobUses("Gust", gas.Target{Point: vec(0, 3)})
	h.cast("Seek")
	h.cast("Shoot")
	h.bobUses("Shoot", gas.Target{Direction: vec(0, -1)})
	h.through(20).is(bob, "Health", 100)
	h.is(alice, "Health", 90)
	h.is(alice, "Stat", 100)
	h.cast("Seek")
	h.through(30).is(bob, "Health", 90)
}
