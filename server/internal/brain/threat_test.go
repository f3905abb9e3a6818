package brain_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

const melee = `brains: {Mind: {notice: 10, rules: [{cast: Claw}, {chase: 1.5}]}}`

func TestItSleepsUntilAnEnemyComesNearAndThenFights(t *testing.T) {
	r := open(t, imp, melee)
	npc, hero := r.imp(0, 0), r.hero(20, 0)
	r.spawn("Lever", "", 1, 0)
	r.imp(0, -30)
	r.run(1)
	require.Equal(t, "asleep", r.doing(npc))

	r.send(hero, 9, 0)
	r.run(2.2)
	require.Zero(t, r.enemy(npc))
	r.run(0.5)
	require.Equal(t, hero, r.enemy(npc))
	r.run(2)
	require.InDelta(t, 1.7, r.apart(npc, hero), 0.3)

	before := r.casts("Claw")
	r.run(5)
	require.Equal(t, 10, r.casts("Claw")-before, "one for each cooldown")

	r.apply("Hurt", 0, hero, 100)
	r.run(3)
	r.requireAt(npc, 0, 0)
	require.Equal(t, "asleep", r.doing(npc))
	require.Equal(t, []string{"Event.Brain.Engaged", "Event.Brain.Disengaged", "Event.Brain.Home"}, r.signals())
	require.Equal(t, hero, r.heard(gas.Signal, "Event.Brain.Engaged")[0].Other)
}

const door = `units: {Door: {wall: {box: [1, 4, 40]}, assetId: 9}}`

func TestWallsHideEnemiesUntilTheyFall(t *testing.T) {
	r := open(t, imp, melee, door)
	gate, npc, hero := r.spawn("Door", "", 2, 0), r.imp(0, 0), r.hero(5, 0)
	r.run(1)
	require.Equal(t, "asleep", r.doing(npc))
	require.NoError(t, r.World().Despawn(gate))
	r.run(0.2)
	require.Equal(t, hero, r.enemy(npc))
}

func TestWithoutSightItSensesThroughWallsAndWalksRound(t *testing.T) {
	r := open(t, imp, `{walls: [{box: [1, 4, 8], at: [2, 0, 0]}], brains: {Mind: {notice: {range: 10, sight: false}, rules: [{cast: Claw}]}}}`)
	_, hero := r.imp(1, 0), r.hero(3, 0)
	r.run(0.5)
	require.Zero(t, r.casts("Claw"), "in range, but out of sight")
	r.run(3)
	require.Less(t, r.health(hero), 100.0)
}

func TestItNoticesOnlyThoseOfWhomItsConditionHolds(t *testing.T) {
	r := open(t, imp, `brains: {Mind: {notice: {range: 10, when: target.Health < 50}, rules: [{cast: Claw}]}}`)
	npc, hero := r.imp(0, 0), r.hero(5, 0)
	r.run(1)
	require.Zero(t, r.enemy(npc))
	r.apply("Hurt", 0, hero, 60)
	r.run(0.3)
	require.Equal(t, hero, r.enemy(npc))
}

func TestThreatComesFromDamageAndHealingAndATauntTopsIt(t *testing.T) {
	r := open(t, imp, melee)
	npc, near, archer, healer := r.imp(0, 0), r.hero(2, 0), r.hero(-8, 0), r.hero(0, 30)
	r.run(0.5)
	require.Equal(t, near, r.enemy(npc))

	r.apply("Hurt", archer, npc, 10)
	r.run(0.3)
	require.Equal(t, archer, r.enemy(npc))
	r.apply("Hurt", near, npc, 10.5)
	r.run(0.3)
	require.Equal(t, archer, r.enemy(npc), "not a tenth more")

	r.apply("Hurt", 0, archer, 50)
	r.apply("Heal", healer, archer, 40)
	r.run(0.3)
	require.Equal(t, []server.Threat{{Entity: healer, Amount: number(20)}, {Entity: near, Amount: number(10.5)}, {Entity: archer, Amount: number(10)}},
		r.Room.Brain(npc).Threats())
	require.Equal(t, healer, r.enemy(npc))

	r.apply("Taunted", archer, npc, 0)
	r.run(0.05)
	require.Equal(t, archer, r.enemy(npc), "at once")
	r.run(2.05)
	require.Equal(t, healer, r.enemy(npc))
}

func TestItLosesOneWhoHidesAndFindsThemAgain(t *testing.T) {
	r := open(t, imp, melee)
	npc, hero := r.imp(0, 0), r.hero(1.8, 0)
	r.run(0.7)
	r.apply("Vanish", hero, hero, 0)
	r.run(0.3)
	casts := r.casts("Claw")
	r.run(2)
	require.Zero(t, r.enemy(npc))
	require.Equal(t, casts, r.casts("Claw"))
	r.run(1)
	require.Equal(t, hero, r.enemy(npc))
}

func TestItForgetsOneWhoIsGoneAndOneWhoChangesSides(t *testing.T) {
	r := open(t, imp, `brains: {Mind: {notice: 10, forget: 2s, rules: [{stand: true}]}}`)
	npc, hero := r.imp(0, 0), r.hero(5, 0)
	r.run(5)
	r.put(hero, 30, 0)
	r.run(0.9)
	require.Equal(t, hero, r.enemy(npc))
	r.run(1.5)
	require.Zero(t, r.enemy(npc))

	r.put(hero, 5, 0)
	r.run(0.3)
	require.Equal(t, hero, r.enemy(npc))
	require.NoError(t, r.World().SetTeam(hero, "Evil"))
	r.run(0.3)
	require.Zero(t, r.enemy(npc))
	require.NoError(t, r.World().SetTeam(npc, "Good"))
	r.run(0.3)
	require.Equal(t, hero, r.enemy(npc), "a sleeper wakes for its own change of team")
}

func TestItCallsAlliesWhoDoNotCallInTurn(t *testing.T) {
	r := open(t, imp, `brains: {Mind: {callAllies: 6, rules: [{chase: 30}]}}`)
	victim, near, far, hero := r.imp(0, 0), r.imp(5, 0), r.imp(10, 0), r.hero(-15, 0)
	r.run(0.3)
	r.apply("Hurt", hero, victim, 100)
	r.run(0.5)
	require.Equal(t, "dead", r.doing(victim))
	require.Equal(t, hero, r.enemy(near))
	require.Zero(t, r.enemy(far))
}

func TestALeashTakesItHomeAndTheGameCanHealIt(t *testing.T) {
	r := open(t, `
units: {Imp: {attributes: {Health: 100, Speed: 5}, movement: server, brain: Mind, abilities: [Claw, Recover], assetId: 3}}
abilities: {Recover: {trigger: {event: Event.Brain.Leashed}, effects: [Mended]}}
brains: {Mind: {leash: 10, rules: [{cast: Claw}, {chase: 1.5}]}}`)
	npc, hero := r.imp(0, 0), r.hero(30, 0)
	r.run(0.1)
	r.apply("Hurt", hero, npc, 20)
	r.run(2.6)
	require.Equal(t, "is leashed, and walks back", r.doing(npc))
	require.Equal(t, 100.0, r.health(npc))
	r.apply("Hurt", hero, npc, 1)
	r.run(3)
	r.requireAt(npc, 0, 0)
	require.Empty(t, r.Room.Brain(npc).Threats())
	require.Equal(t, []string{"Event.Brain.Engaged", "Event.Brain.Leashed", "Event.Brain.Disengaged", "Event.Brain.Home"}, r.signals())
}

func TestItTurnsFromOneItCannotReachAndGivesUpIfThereIsNoOther(t *testing.T) {
	const pen = `walls: [{box: [1, 4, 7], at: [7, 0, 0]}, {box: [1, 4, 7], at: [13, 0, 0]}, {box: [7, 4, 1], at: [10, 0, 3]}, {box: [7, 4, 1], at: [10, 0, -3]}]`
	r := open(t, imp, pen, `brains: {Mind: {leash: 30, forget: 1m, rules: [{cast: Claw}, {chase: 1.5}]}}`)
	npc, safe, bare := r.imp(0, 0), r.hero(10, 0), r.hero(0, 8)
	r.run(0.1)
	r.apply("Hurt", safe, npc, 20)
	r.apply("Hurt", bare, npc, 1)
	r.run(5)
	require.Equal(t, bare, r.enemy(npc))
	require.Less(t, r.health(bare), 100.0)
	r.run(10)
	require.Greater(t, r.casts("Claw"), 20, "it does not keep going back")

	r.apply("Hurt", 0, bare, 100)
	r.run(12)
	require.Contains(t, r.signals(), "Event.Brain.Leashed")
	r.requireAt(npc, 0, 0)
}
