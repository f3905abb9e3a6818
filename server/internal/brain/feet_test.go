package brain_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestItFleesWhenHurtAndFightsWhenCornered(t *testing.T) {
	const coward = `brains: {Mind: {notice: 20, rules: [{when: source.Health < 20, flee: 12}, {cast: Claw}]}}`
	r := open(t, imp, coward)
	npc, hero := r.imp(0, 0), r.hero(1.5, 0)
	r.run(1)
	r.apply("Hurt", hero, npc, 90)
	r.run(5)
	require.InDelta(t, 13.2, r.apart(npc, hero), 0.8)
	require.Equal(t, "flee 12: Hero 2 (in place)", r.doing(npc))

	r = open(t, imp, coward, `walls: [{box: [1, 4, 9], at: [-1, 0, 0]}, {box: [9, 4, 1], at: [0, 0, -1]}]`)
	npc, hero = r.imp(0.05, 0.05), r.hero(1, 1)
	r.apply("Hurt", hero, npc, 90)
	r.run(2)
	require.Positive(t, r.casts("Claw"))
}

func TestAnArcherKeepsItsDistanceAndShootsAsItGoes(t *testing.T) {
	r := open(t, caster(`{cooldown: 1s, target: {kind: entity, range: 12}, effects: [Nick]}`, `[{cast: Spell}, {keepAway: 5}, {chase: 10}]`))
	npc, hero := r.imp(0, 0), r.hero(8, 0)
	r.send(hero, -30, 0)
	for range 20 {
		r.run(0.25)
		require.Greater(t, r.apart(npc, hero), 3.0)
	}
	require.GreaterOrEqual(t, r.casts("Spell"), 5)
}

func TestAPackSurroundsItsPreyAndAllHitIt(t *testing.T) {
	r := open(t, imp, melee)
	r.hero(0, 0)
	var pack []gas.EntityID
	for i := range 6 {
		pack = append(pack, r.imp(4+float64(i), 0))
	}
	r.run(5)
	r.events = nil
	r.run(1)
	require.Equal(t, 12, r.casts("Claw"))
	for i, a := range pack {
		for _, b := range pack[:i] {
			require.Greater(t, r.apart(a, b), 0.6)
		}
	}
}

func TestAGiantGetsWithinAShortRange(t *testing.T) {
	r := open(t, melee, `units: {Imp: {attributes: {Health: 100, Speed: 5}, radius: 2, movement: server, brain: Mind, abilities: [Claw], assetId: 3}}`)
	_, hero := r.imp(0, 0), r.hero(9, 0)
	r.run(3)
	require.Less(t, r.health(hero), 100.0)
}

func TestItCatchesOneWhoRunsAndWaitsOutARoot(t *testing.T) {
	r := open(t, imp, melee)
	npc, hero := r.imp(0, 0), r.hero(4, 0)
	r.send(hero, 200, 0)
	r.run(8)
	require.Greater(t, r.casts("Claw"), 4)
	r.apply("Root", 0, npc, 0)
	r.run(1.9)
	casts := r.casts("Claw")
	r.run(12)
	require.Greater(t, r.casts("Claw"), casts)
}

func TestAPatrolWalksItsRoundsWaitsAndGoesOnAfterAFight(t *testing.T) {
	r := open(t, imp, `
npcs: [{unit: Imp, team: Evil}, {unit: Imp, team: Evil, at: [0, 0, 50], patrol: [[0, 0, 55]]}]
brains: {Mind: {notice: 3, leash: 5, rules: [{cast: Claw}, {chase: 1}, {patrol: [[10, 0, 0], [10, 0, 10], [0, 0, 0]], wait: 1s}]}}`)
	const guard, other = 1, 2
	r.run(2.5)
	r.requireAt(guard, 10, 0)
	r.requireAt(other, 0, 55)
	hero := r.hero(11, 6)
	r.run(3)
	require.Equal(t, hero, r.enemy(guard), "the leash has come along")
	require.Positive(t, r.casts("Claw"))
	r.apply("Hurt", 0, hero, 100)
	r.run(1.6)
	r.requireAt(guard, 10, 10)
	r.run(4)
	r.requireAt(guard, 0, 0)
	r.run(3)
	r.requireAt(guard, 10, 0)
}

func TestAPatrolLeavesOutAPointThatIsCutOff(t *testing.T) {
	r := open(t, imp, `{walls: [{box: [4, 4, 4], at: [10, 0, 0]}], brains: {Mind: {rules: [{patrol: [[10, 0, 0], [0, 0, 5]], once: true}]}}}`)
	npc := r.imp(0, 0)
	r.run(6)
	r.requireAt(npc, 0, 5)
	r.run(3)
	r.requireAt(npc, 0, 5)
}

func TestALaneLeadsOnToTheRuleBelowAndAFightSkipsThePointsThatItPasses(t *testing.T) {
	r := open(t, imp, `brains: {Mind: {rules: [{chase: 1}, {patrol: [[10, 0, 0], [20, 0, 0], [20, 0, 5], [15, 0, 5]], once: true}, {goTo: [15, 0, 10]}]}}`)
	npc, hero := r.imp(0, 0), r.hero(16, 0)
	r.run(0.5)
	r.apply("Hurt", hero, npc, 1)
	r.run(3)
	r.apply("Hurt", 0, hero, 100)
	for _, point := range []gas.Vec{at(20, 0), at(20, 5), at(15, 5)} {
		for ticks := 0; r.place(npc).Sub(point).Len() > number(0.3); ticks++ {
			require.Less(t, ticks, 40, "on the way to %v", point)
			r.run(1.0 / 30)
		}
	}
	r.run(2)
	r.requireAt(npc, 15, 10)
}

func TestItGoesToTheNearestWithATagAndThenToTheNext(t *testing.T) {
	r := open(t, imp, `brains: {Mind: {rules: [{goTo: Unit.Hero}, {goTo: [0, 0, -5]}]}}`)
	npc, far, near := r.imp(0, 0), r.hero(-20, 0), r.hero(15, 0)
	r.spawn("Hero", "Evil", 2, 2)
	r.run(4)
	require.Less(t, r.apart(npc, near), 1.6)
	r.apply("Hurt", 0, near, 100)
	r.run(8)
	require.Less(t, r.apart(npc, far), 1.6)
	require.NoError(t, r.World().Despawn(far))
	r.run(5)
	r.requireAt(npc, 0, -5)
}

func TestItGoesOnWhenADoorOpens(t *testing.T) {
	const cell = `walls: [{box: [1, 4, 7], at: [-3, 0, 0]}, {box: [7, 4, 1], at: [0, 0, 3]}, {box: [7, 4, 1], at: [0, 0, -3]}]`
	r := open(t, imp, cell, door, `brains: {Mind: {rules: [{goTo: [10, 0, 0]}]}}`)
	gate, npc := r.spawn("Door", "", 3, 0), r.imp(0, 0)
	r.run(8)
	require.Less(t, r.place(npc).X, number(3))
	require.NoError(t, r.World().Despawn(gate))
	r.run(3.5)
	r.requireAt(npc, 10, 0)
}

func TestAWandererStaysNearItsHome(t *testing.T) {
	r := open(t, imp, `brains: {Mind: {rules: [{wander: 4, wait: 500ms}]}}`)
	npc := r.imp(20, 0)
	for range 30 {
		r.run(0.4)
		require.LessOrEqual(t, r.place(npc).Sub(at(20, 0)).Len(), number(4.1))
	}
	require.Greater(t, len(r.heard(gas.Arrived, "")), 5)
}

const summoner = `
units: {Witch: {attributes: {Health: 100, Speed: 4}, movement: server, abilities: [Call], assetId: 4}}
abilities: {Call: {effects: [{spawn: Imp}]}}
brains: {Mind: {leash: 12, rules: [{cast: Claw}, {chase: 1.5}, {follow: 3}]}}`

func TestASummonFollowsAndHelpsItsSummonerWithinItsLeash(t *testing.T) {
	for _, team := range []string{"Evil", ""} {
		r := open(t, imp, summoner)
		witch, hero := r.spawn("Witch", team, 0, 0), r.hero(25, 0)
		_, err := r.World().Activate(witch, "Call", gas.Target{})
		require.NoError(t, err)
		r.run(1)
		pet := r.heard(gas.EntityAdded, "Imp")[0].Entity
		require.Equal(t, "asleep", r.doing(pet))
		r.send(witch, 20, 0)
		r.run(7)
		require.Less(t, r.apart(pet, witch), 3.6)
		require.Equal(t, 100.0, r.health(hero))

		r.apply("Hurt", witch, hero, 1)
		r.run(3)
		require.Less(t, r.health(hero), 98.0)
		r.send(witch, -10, 0)
		r.run(10)
		require.Zero(t, r.enemy(pet))
		require.Less(t, r.apart(pet, witch), 3.6)
	}
}

func TestWhatASpawnerMakesWalksItsRoute(t *testing.T) {
	r := open(t, imp, `
units: {Camp: {body: false, abilities: [Wave], assetId: 4}}
abilities: {Wave: {kind: passive, pulse: {period: 1s, effects: [{spawn: {unit: Imp, cap: 1}}]}}}
npcs: [{unit: Camp, team: Evil, patrol: [[5, 0, 0], [5, 0, 5]]}]
brains: {Mind: {rules: [{patrol: [], once: true}]}}`)
	r.run(5)
	r.requireAt(r.heard(gas.EntityAdded, "Imp")[0].Entity, 5, 5)
}
