package server_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/server"
)

func TestTeamDeathmatch(t *testing.T) {
	c, red, blue := duel(t, mode(t, "deathmatch"))
	require.InDelta(t, 600, red.match().TimeLeft.Seconds(), 1)
	for range 3 {
		c.run(time.Second)
		require.Equal(t, undecided, red.outcome())
		red.use("Smite", blue.id())
	}
	require.Equal(t, "Over Won ByWinning Red", blue.outcome())
	require.Equal(t, []int64{3, 0}, blue.scores())
	require.Equal(t, []bool{true, false}, []bool{red.match().Won(), blue.match().Won()})

	c.run(time.Second)
	blue.use("Smite", red.id())
	require.False(t, red.Self().Dead(), "play is over")
	require.Zero(t, blue.count(gas.Correction), "and the client knew")

	red.await(gas.MatchPlaying)
	require.Equal(t, []int64{0, 0}, blue.scores())
	require.Equal(t, 1, red.match().Round)
	red.requireAudit()
	require.Positive(t, red.count(gas.MatchChanged))
}

func TestFreeForAll(t *testing.T) {
	c := newContest(t, contestText(mode(t, "deathmatch"), "unitChange: always"), loginByTicket)
	ada, bob, cy := c.join(client.Options{Ticket: "ada"}), c.join(client.Options{Ticket: "bob"}), c.join(client.Options{Ticket: "cy"})
	ada.await(gas.MatchPlaying)
	bob.use("Smite", ada.id())
	require.NoError(t, bob.choose("Cleric"))
	bob.use("Smite", cy.id())
	bob.Close()
	c.run(time.Second)
	require.Equal(t, []int64{0, 2, 0}, ada.scores())
	require.Len(t, ada.match().Players, 2)

	bob = c.join(client.Options{Ticket: "bob"})
	bob.use("Smite", ada.id())
	require.Equal(t, "Over Won ByWinning", ada.outcome())
	require.True(t, bob.match().Won(), "a score outlasts a change of unit, and leaving")
	require.Equal(t, bob.id(), ada.match().Scores[1].Player)
	require.False(t, cy.match().Won())
}

func TestLastTeamStandingOverRounds(t *testing.T) {
	c, red, blue := duel(t, mode(t, "last team standing"))
	red.use("Earn", 0)
	red.use("Doom", 0)
	require.Equal(t, "Pause Drawn ByLosing", red.outcome(), "both fell in one tick")

	for round := 2; round <= 3; round++ {
		red.await(gas.MatchPlaying)
		require.Equal(t, round, red.match().Round)
		require.Equal(t, []int64{10, 0}, []int64{red.Self().Current("Gold").Int(), red.Self().Current("Luck").Int()}, "only Gold is kept")
		blue.use("Smite", red.id())
		c.run(2 * time.Second)
		require.True(t, red.Self().Dead())
		require.Equal(t, round-1, red.match().Scores[1].Wins)
	}
	require.Equal(t, "Over Won ByLosing Blue", red.outcome())
	red.await(gas.MatchPlaying)
	require.Zero(t, red.Self().Current("Gold"))
	require.Zero(t, red.match().Scores[1].Wins)
}

func TestKingOfTheHill(t *testing.T) {
	c, red, blue := duel(t, mode(t, "king of the hill"), "npcs: [{unit: Altar}]")
	c.put(red, -1)
	c.run(2 * time.Second)
	c.put(blue, 1)
	held := red.scores()
	require.Equal(t, []int64{2, 0}, held)
	c.run(3 * time.Second)
	require.Equal(t, held, red.scores(), "the hill is contested")
	c.put(red, -10)
	red.await(gas.MatchOver)
	require.Equal(t, "Over Won ByWinning Blue", red.outcome())
	c.run(2 * time.Second)
	require.Equal(t, []int64{2, 5}, red.scores())
}

const cores = "npcs: [{unit: Core, team: Red, at: [-20, 0, 0]}, {unit: Core, team: Blue, at: [20, 0, 0]}]"

func TestDestroyTheCore(t *testing.T) {
	c, red, blue := duel(t, mode(t, "destroy the core"), cores, "replication: {default: {distance: 25}}")
	objective, _ := red.match().Objective()
	require.Equal(t, gas.Objective{
		Name: "Core", Text: "Destroy their core", Target: "Unit.Core", Current: true, Entity: c.npc("Core", "Blue"), Place: whole(20, 0),
	}, objective)
	require.False(t, red.View().Entity(objective.Entity).Exists())
	require.Equal(t, whole(-20, 0), blue.match().Objectives[0].Place)
	c.put(red, 10)
	red.use("Smite", objective.Entity)
	require.Equal(t, "Over Won ByObjectives Red", blue.outcome())
}

func TestCaptureTheFlag(t *testing.T) {
	stands := "npcs: [{unit: Stand, team: Red, at: [-20, 0, 0]}, {unit: Stand, team: Blue, at: [20, 0, 0]}]"
	c, red, blue := duel(t, mode(t, "capture the flag"), stands)
	carryTo := func(x int64) (pointsTo gas.Vec) {
		c.put(red, x)
		c.run(500 * time.Millisecond)
		return red.match().Objectives[0].Place
	}
	require.Equal(t, whole(-20, 0), carryTo(20))
	require.Equal(t, whole(20, 0), carryTo(-20), "their flag is back")
	require.Equal(t, []int64{1, 0}, red.scores())

	carryTo(20)
	carryTo(0)
	blue.use("Smite", red.id())
	c.run(2 * time.Second)
	require.Equal(t, whole(20, 0), carryTo(-20))
	require.Equal(t, []int64{1, 0}, red.scores(), "it was dropped")

	for range 2 {
		carryTo(20)
		carryTo(-20)
	}
	require.Equal(t, "Over Won ByObjectives Red", blue.outcome())
}

func TestAnEmptyTeamHasACoreToLoseButCannotWin(t *testing.T) {
	for fallen, outcome := range map[string]string{"Blue": "Over Won ByLosing Red", "Red": "Over Lost ByLosing"} {
		c := newContest(t, contestText(`match: {lose: 'allies("Unit.Core") == 0'}`, twoTeams, cores))
		red := c.join(client.Options{Team: "Red"})
		red.await(gas.MatchPlaying)
		red.use("Smite", c.npc("Core", fallen))
		require.Equal(t, outcome, red.outcome())
	}
}

func dungeon(t *testing.T) (c *contest, ada, bob *player) {
	c = newContest(t, contestText(mode(t, "dungeon"), twoTeams, "npcs: [{unit: Guard, at: [5, 0, 0]}, {unit: Altar, at: [20, 0, 0]}]"), loginByTicket)
	ada, bob = c.join(client.Options{Ticket: "ada"}), c.join(client.Options{Ticket: "bob", NoPlayer: true})
	ada.sayReady(true)
	require.Equal(t, gas.MatchWaiting, bob.match().Phase, "one has yet to choose")
	require.NoError(t, bob.choose("Hero"))
	require.NoError(t, bob.choose("Cleric"))
	require.Equal(t, "Cleric", ada.match().Players[1].Unit)
	require.Equal(t, []bool{true, false}, []bool{bob.match().Players[0].Ready, bob.match().Self.Ready})
	bob.sayReady(true)
	ada.await(gas.MatchPlaying)
	require.ErrorContains(t, bob.choose("Hero"), "does not let a player change")
	return c, ada, bob
}

func TestADungeonIsWonAndItsRoomCloses(t *testing.T) {
	c, ada, bob := dungeon(t)
	current := func() string { objective, _ := ada.match().Objective(); return objective.Name }
	c.put(bob, 19)
	require.Equal(t, "Guards", current(), "they come in order")
	c.put(bob, 0)
	ada.use("Smite", bob.id())
	c.run(2 * time.Second)
	require.True(t, bob.Self().Dead())
	ada.use("Raise", bob.id())
	bob.use("Smite", c.npc("Guard", ""))
	require.Equal(t, "Altar", current(), "and no boss has yet to be killed")
	c.put(bob, 19)
	require.Equal(t, "Boss", current())
	bob.use("Doom", 0)
	require.Equal(t, "Over Won ByObjectives Red", ada.outcome(), "although all fell with it")

	stranger := c.join(client.Options{Ticket: "cy"})
	require.NotEqual(t, ada.Room(), stranger.Room())
	ada.requireAudit()
	c.run(5 * time.Second)
	require.ErrorIs(t, ada.err, client.ErrRoomEnded)
	require.True(t, ada.match().Won())
}

func TestADungeonIsLost(t *testing.T) {
	_, ada, bob := dungeon(t)
	ada.use("Smite", bob.id())
	require.Equal(t, undecided, ada.outcome())
	ada.use("Smite", ada.id())
	require.Equal(t, "Over Lost ByLosing", bob.outcome())

	_, ada, _ = dungeon(t)
	ada.await(gas.MatchOver)
	require.Equal(t, "Over Lost ByTime", ada.outcome())
}

func TestTimeUp(t *testing.T) {
	const timed = "match: {players: 2, time: 2s, team: {attributes: {Kills: 0}}, score: Kills}\neffects: {Goal: {modifiers: [{attribute: Kills, add: 1}]}}"
	c, red, _ := duel(t, timed)
	red.await(gas.MatchOver)
	require.Equal(t, "Over Drawn ByTime", red.outcome())
	red.await(gas.MatchPlaying)
	c.do(c.room(), func() error {
		return c.world().Apply(gas.Application{Effect: "Goal", Target: red.match().Scores[1].Entity})
	})
	red.await(gas.MatchOver)
	require.Equal(t, "Over Won ByTime Blue", red.outcome())
}

func TestTheCountdownWaitsForThoseWhoChangeTheirMinds(t *testing.T) {
	c := newContest(t, contestText("match: {players: 2, ready: true, readyTime: 10s, time: 1m}", twoTeams))
	red := c.join(client.Options{Team: "Red"})
	ally := c.join(client.Options{Team: "Red"})
	red.sayReady(true)
	ally.sayReady(true)
	require.Equal(t, gas.MatchWaiting, red.match().Phase, "nobody opposes them")

	blue := c.join(client.Options{Team: "Blue"})
	blue.sayReady(true)
	require.Equal(t, gas.MatchCountdown, red.match().Phase)
	blue.sayReady(false)
	require.Equal(t, gas.MatchWaiting, red.match().Phase)
	blue.sayReady(true)
	red.await(gas.MatchCountdown)
	blue.Close()
	c.run(15 * time.Second)
	require.Equal(t, gas.MatchWaiting, red.match().Phase)
	require.Zero(t, red.match().Deadline)

	idler := c.join(client.Options{Team: "Blue"})
	require.InDelta(t, 10, red.match().TimeLeft.Seconds(), 0.5)
	c.run(9 * time.Second)
	require.Equal(t, gas.MatchWaiting, red.match().Phase)
	idler.await(gas.MatchPlaying)
	require.False(t, red.match().Self.Ready, "that was for this match")
}

func TestAPlainClientCountsAsReady(t *testing.T) {
	c := newContest(t, contestText("match: {players: 2, ready: true, time: 1m}"))
	plain := &stock.Client{Scenes: []string{""}}
	c.attach(plain)
	ada := c.join(client.Options{})
	ada.sayReady(true)
	require.Equal(t, gas.MatchCountdown, ada.match().Phase)
	ada.await(gas.MatchPlaying)
	requirePlainHas(t, c.room(), clientOf(c.room(), 0), plain)
}

func TestAResetLeavesNothingBurning(t *testing.T) {
	var resets int
	c := newContest(t, contestText(mode(t, "last team standing"), twoTeams, `
npcs: [{unit: Guard, at: [5, 0, 0]}]
sceneObjects: {Gate: {sceneId: 7, unit: Core, at: [0, 0, 5]}}`), func(config *server.Config) {
		config.Hooks.Reset = func(*server.Room) { resets++ }
	})
	red, blue := c.join(client.Options{Team: "Red"}), c.join(client.Options{Team: "Blue"})
	plain := &stock.Client{Scenes: []string{""}, SceneObjects: map[string][]uint64{"": {7}}}
	c.attach(plain)
	red.await(gas.MatchPlaying)
	fresh, id := c.units(), red.id()
	abilities := slices.Collect(red.Self().Abilities())

	red.use("Smite", c.npc("Guard", ""))
	red.use("Smite", c.npc("Core", ""))
	blue.use("Curse", red.id())
	red.use("Curse", blue.id())
	c.do(c.room(), func() error { return c.world().Grant(red.id(), "Smite", 3) })
	red.use("Smite", blue.id())
	require.Equal(t, gas.MatchPause, red.match().Phase)
	require.Empty(t, slices.Collect(red.Self().Effects()), "the poison ends with play")
	for _, ability := range []string{"Cloud", "Pet", "Pray"} {
		red.use(ability, 0)
	}
	c.put(red, 3)
	require.Len(t, c.units(), len(fresh)+1)

	red.await(gas.MatchPlaying)
	require.Equal(t, fresh, c.units())
	require.Empty(t, slices.Collect(c.world().View().Objects()))
	for e := range c.world().View().Entities() {
		if !e.OfMatch() {
			require.Empty(t, slices.Collect(e.Effects()))
			require.Empty(t, slices.Collect(e.Running()))
			require.Equal(t, attributes.FromInt(100), e.Current("Health"))
			require.False(t, e.Dead())
		}
	}
	require.Equal(t, []any{id, whole(-10, 0), whole(10, 0)}, []any{red.id(), red.Self().Position(), blue.Self().Position()})
	require.Equal(t, abilities, slices.Collect(red.Self().Abilities()))
	require.Equal(t, 2, resets)
	red.requireAudit()
	blue.requireAudit()
	requirePlainHas(t, c.room(), clientOf(c.room(), 2), plain)
}

func TestLeavingDodgesNothing(t *testing.T) {
	c, red, blue := duel(t, mode(t, "last team standing"))
	late := c.join(client.Options{Team: "Blue", Ticket: "late"})
	require.True(t, late.Joined())
	require.True(t, late.match().Self.Benched)
	require.Nil(t, late.Player())
	require.NoError(t, late.choose("Cleric"))
	require.Nil(t, late.Player())
	red.use("Smite", blue.id())
	require.Equal(t, "Pause Won ByLosing Red", late.outcome())

	red.await(gas.MatchPlaying)
	require.Equal(t, "Cleric", late.Self().Unit())
	red.use("Smite", late.id())
	late.Close()
	c.settle()
	late = c.join(client.Options{Ticket: "late"})
	require.True(t, late.Self().Dead(), "it left and came back")
	late = c.join(client.Options{Ticket: "late"})
	require.True(t, late.Self().Dead(), "it logged in a second time")
	require.Equal(t, late.id(), late.match().Self.Entity)
	late.requireAudit()
}

func TestAForfeitEndsTheMatch(t *testing.T) {
	c := newContest(t, contestText(mode(t, "last team standing"), twoTeams), func(config *server.Config) { config.Grace = 3 * time.Second })
	red, blue := c.join(client.Options{Team: "Red"}), c.join(client.Options{Team: "Blue"})
	red.await(gas.MatchPlaying)
	blue.lose()
	blue.redial()
	require.Equal(t, undecided, blue.outcome())
	require.Equal(t, blue.id(), blue.match().Self.Entity)
	blue.lose()
	c.run(2 * time.Second)
	require.Equal(t, undecided, red.outcome())
	c.run(2 * time.Second)
	require.Equal(t, "Over Won ByForfeit Red", red.outcome())
}

func TestALastingRoomThatAllLeaveWaitsAgain(t *testing.T) {
	c := newContest(t, contestText(mode(t, "last team standing"), twoTeams))
	_, err := c.server.ReserveRoom("hall", 0)
	require.NoError(t, err)
	red, blue := c.join(client.Options{Room: "hall"}), c.join(client.Options{Room: "hall"})
	red.await(gas.MatchPlaying)
	red.Close()
	blue.Close()
	c.run(6 * time.Second)
	next := c.join(client.Options{Room: "hall"})
	require.Equal(t, "Waiting Undecided NoCause", next.outcome())
	require.NotNil(t, next.Player())
}

func TestLateJoinRefuse(t *testing.T) {
	c, red, blue := duel(t, "match: {players: 2, time: 1m, lateJoin: refuse}")
	ally := c.join(client.Options{Ticket: "late", Room: red.Room()})
	require.ErrorContains(t, ally.err, "has begun")
	require.NotEqual(t, red.Room(), c.join(client.Options{Ticket: "late"}).Room())
	require.Equal(t, blue.Room(), c.join(client.Options{Ticket: "blue"}).Room())
}

func TestNobodyLosesByChangingUnitOrScene(t *testing.T) {
	c, red, blue := duel(t, mode(t, "last team standing"), "unitChange: always\nscenes: {Town: {path: Assets/Town.unity}}")
	require.NoError(t, red.choose("Cleric"))
	require.Equal(t, undecided, red.outcome())
	c.do(c.room(), func() error { return c.room().ChangeScene("Town") })
	c.settle()
	require.Equal(t, undecided, red.outcome())
	red.use("Smite", blue.id())
	require.Equal(t, "Pause Won ByLosing Red", blue.outcome())
	blue.requireAudit()
}

func TestAChangeOfUnitAroundAResetCarriesNothingOver(t *testing.T) {
	for early := range gas.Tick(4) {
		c := newContest(t, contestText("match: {time: 1m}"))
		ada := c.join(client.Options{})
		ada.use("Cloud", 0)
		for c.world().Tick() < ada.match().Deadline-early-1 {
			c.run(tick / 2)
		}
		require.NoError(t, clientOf(c.room(), 0).SetUnit("Cleric"))
		c.settle()
		cloud, _ := ada.Self().Ability("Cloud")
		require.Equal(t, []any{undecided, "Cleric", 2}, []any{ada.outcome(), ada.Self().Unit(), cloud.Charges}, early)
	}
}

func TestGoReadsAndEndsTheMatch(t *testing.T) {
	var phases []gas.MatchPhase
	c := newContest(t, contestText(mode(t, "last team standing"), twoTeams, "matchPrefab: Board\nprefabs: {Board: {assetId: 9}}"), func(config *server.Config) {
		config.Hooks.Tick = func(room *server.Room, events []gas.Event) {
			if slices.ContainsFunc(events, func(ev gas.Event) bool { return ev.Kind == gas.MatchChanged }) {
				m, _ := room.World().Match()
				phases = slices.Compact(append(phases, m.Phase))
			}
		}
	})
	red, blue := c.join(client.Options{}), c.join(client.Options{})
	board := c.room().Match()
	red.await(gas.MatchPlaying)
	world := c.world()
	require.ErrorContains(t, world.EndMatch(gas.Result{Outcome: gas.Won, Team: "Green"}), "Green is none")
	require.ErrorContains(t, world.EndMatch(gas.Result{}), "not as Undecided")
	require.ErrorContains(t, errors.Join(world.Despawn(red.match().Entity)), "part of the match")
	c.do(c.room(), func() error { return world.EndMatch(gas.Result{Outcome: gas.Won, Winner: blue.id()}) })
	require.Equal(t, "Over Won ByServer Blue", red.outcome())
	require.Equal(t, []gas.MatchPhase{gas.MatchWaiting, gas.MatchCountdown, gas.MatchPlaying, gas.MatchOver}, phases)
	require.NotNil(t, red.Object(board.ID()))
}

func TestADrainLetsAMatchEndAndStartsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, red, blue := duel(t, `match: {players: 2, lose: 'allies("Unit.Hero") == 0'}`)
		waiter := c.join(client.Options{Room: "lobby", Ticket: "waiter"})
		c.startDrain(t.Context())
		c.run(time.Second)
		require.ErrorContains(t, waiter.err, server.ErrDraining.Error())
		red.use("Smite", blue.id())
		c.run(6 * time.Second)
		require.ErrorIs(t, red.err, client.ErrRoomEnded)
		require.Equal(t, "Over Won ByLosing Red", red.outcome())
	})
}

func TestTheLogOfAMatchSaysWhyItWasWon(t *testing.T) {
	c, red, blue := duel(t, mode(t, "deathmatch"))
	for range 3 {
		c.run(time.Second)
		red.use("Smite", blue.id())
	}
	c.run(time.Second)
	blue.use("Smite", red.id())
	red.await(gas.MatchPlaying)
	c.server.Close()

	why := replayed(t, "explain", c.logs, "match")
	require.Contains(t, why, "team Red won the match by the condition to win")
	require.Contains(t, why, "3 <= team.Kills = 3 <= 3")
	timeline := replayed(t, "timeline", c.logs)
	require.Contains(t, timeline, "round 1 began")
	require.Contains(t, timeline, "team Red won the match")
	replayed(t, "report", c.logs, "--output", filepath.Join(t.TempDir(), "report.html"))

	shorter := t.TempDir()
	text := strings.Replace(contestText(mode(t, "deathmatch"), twoTeams), ">= 3", ">= 1", 1)
	require.NoError(t, os.WriteFile(filepath.Join(shorter, "game.yaml"), []byte(text), 0o600))
	require.Contains(t, replayed(t, "whatif", c.logs, shorter), "changed   team Red won the match")
	require.NotContains(t, replayed(t, "stats", c.logs), "Match.")
	require.NotContains(t, why, "Match.Deadline")
}

func TestTeamsThatShareStartsEnterAtDifferentOnes(t *testing.T) {
	r := newRig(t, gameFromText(t, `
version: 1
players: [Hero]
units: {Hero: {assetId: 1}}
teams: [Red, Blue]
starts: [{at: [-10, 0, 0]}, {at: [10, 0, 0]}]
`))
	red, blue := r.join(client.Options{Team: "Red"}), r.join(client.Options{Team: "Blue"})
	r.run(time.Second)
	require.NotEqual(t, red.Self().Position(), blue.Self().Position())
}
