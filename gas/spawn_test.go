package gas_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

const spawnGame = `
units:
  Wolf:
    attributes: {Health: 30, HealthMax: 30, Stat: 0}
    abilities: [Bite, Poison, Gift, Tally, Howl]
  Imp: {attributes: {Health: 10, HealthMax: 10}, corpse: 1s, abilities: [Loot]}
  Coin: {attributes: {Stat: 1}}
  Den: {body: false, abilities: [Breed]}
  Bear: {attributes: {Health: 10, HealthMax: 10}, abilities: [Hardy]}
  Egg: {abilities: [Hatch]}
  Mine: {attributes: {Health: 50, HealthMax: 50}, abilities: [Blow]}
effects:
  Venom: {duration: 2s, period: 1s, modifiers: [{attribute: Health, add: -1000}]}
  Tough: {duration: infinite, modifiers: [{attribute: HealthMax, add: 50}]}
  Raise: {require: {all: State.Dead}, modifiers: [{attribute: Health, add: 5}]}
  Tap: {modifiers: [{attribute: Health, add: -1}], events: [Event.Tap]}
abilities:
  Call: {effects: [spawn: Wolf]}
  Pack:
    target: point
    effects:
      - spawn: {unit: Wolf, count: 2, spread: 1, lifetime: 2s, cap: 3, attributes: {Health: source.Power * 2}}
      - {effect: Count, to: summons}
  Two: {effects: [spawn: {unit: Wolf, count: 3, cap: 2, atCap: refuse}]}
  Place: {target: point, effects: [spawn: {unit: Coin, summoner: none, team: none}]}
  Turncoat: {effects: [spawn: {unit: Wolf, team: blue}]}
  Big: {effects: [spawn: {unit: Bear, attributes: {Health: 100}}]}
  Broken: {effects: [spawn: {unit: Wolf, count: 1 / (source.Power - 10)}]}
  Banish: {target: entity, effects: [despawn: true]}
  Purge: {effects: [{despawn: true, to: everyone}]}
  Rally: {effects: [{effect: Count, to: everyone, require: {all: State.Wet}}]}
  Blast: {effects: [{effect: Count, shape: {sphere: 20}}]}
  Bite: {target: {kind: entity, team: enemy}, effects: [Kill]}
  Poison: {target: entity, effects: [Venom]}
  Gift: {effects: [{effect: SetStat, to: summoner, magnitude: summoner.Power + source.Health}]}
  Howl: {effects: [spawn: Wolf]}
  Tally: {trigger: {event: Event.Kill}, effects: [Count]}
  Loot: {trigger: {event: Event.Death}, whileDead: true, effects: [spawn: {unit: Coin, attributes: {Stat: 7}}]}
  Breed: {kind: passive, pulse: {period: 1s, effects: [spawn: {unit: Imp, cap: 2}]}}
  Hardy: {kind: passive, effects: [Tough]}
  Hatch: {effects: [spawn: Wolf, despawn: true]}
  Blow: {trigger: {event: Event.Tap}, effects: [{effect: Hit, shape: {sphere: 20}}, despawn: true]}
`

// all lists the entities of a unit, oldest first.
func (h *harness) all(unit string) (ids []gas.EntityID) {
	for e := range h.View().Entities() {
		if e.Unit() == unit {
			ids = append(ids, e.ID())
		}
	}
	return ids
}

func (h *harness) only(unit string) gas.EntityID {
	h.t.Helper()
	ids := h.all(unit)
	require.Len(h.t, ids, 1, unit)
	return ids[0]
}

// order has an entity use an ability on another, or on itself.
func (h *harness) order(id gas.EntityID, ability string, target gas.EntityID, want gas.Reason) {
	h.t.Helper()
	guid := h.activate(id, ability, gas.Target{Entity: target})
	h.step()
	if h.Entity(id).Exists() {
		h.expect(want, guid)
	}
}

func TestASummonHasItsPlaceTeamValuesAndTime(t *testing.T) {
	h := play(t, spawnGame)
	h.cast("Pack")
	wolves := h.all("Wolf")
	require.Len(t, wolves, 2)
	h.standsAt(wolves[0], 0, 6)
	h.standsAt(wolves[1], 0, 4)
	for _, id := range wolves {
		assert.Equal(t, alice, h.Entity(id).Summoner())
		assert.Equal(t, "red", h.Entity(id).Team())
		h.is(id, "Health", 20)
		h.is(id, "Stat", 1) // the next action found it
	}
	assert.Equal(t, alice, h.events(gas.EntityAdded, "Wolf")[0].Other)
	h.through(70)
	h.happened(gas.EntityRemoved, "Wolf", 60, 60)
	h.happened(gas.Died, "")
}

func TestStartingValuesAreBoundedOnceThePassivesAreOn(t *testing.T) {
	h := play(t, spawnGame)
	h.cast("Big")
	h.is(h.only("Bear"), "Health", 60)
}

func TestACapReplacesTheOldestOrRefuses(t *testing.T) {
	h := play(t, spawnGame)
	h.cast("Pack")
	first := h.all("Wolf")
	h.cast("Pack")
	assert.Equal(t, first[:1], h.whom(gas.EntityRemoved, "Wolf"))
	assert.Len(t, h.all("Wolf"), 3)

	h = play(t, spawnGame)
	h.cast("Two")
	h.cast("Two")
	h.happened(gas.EntityAdded, "Wolf", 0, 0)
	h.apply(h.all("Wolf")[0], "Kill")
	h.cast("Two")
	h.happened(gas.EntityAdded, "Wolf", 0, 0, 3) // the dead do not count
	h.do(h.Grant(bob, "Two", 1))
	h.order(bob, "Two", bob, gas.OK)
	assert.Len(t, h.events(gas.EntityAdded, "Wolf"), 5, "each source has its own cap")
}

func TestASpawnWithNoValueIsReported(t *testing.T) {
	h := play(t, spawnGame)
	h.cast("Broken")
	h.happened(gas.FormulaFailed, "", 0)
	assert.Empty(t, h.all("Wolf"))
}

func TestASpawnStaysOnItsSideOfAWallAndOnTheGround(t *testing.T) {
	h := play(t, spawnGame+"ground: 0\nwalls: [{box: [20, 4, 0.1], at: [0, 0, 3]}]")
	h.cast("Pack")
	h.try("Pack", gas.Target{Point: vec(0, 2.9)}, gas.OK)
	for _, ev := range h.events(gas.EntityAdded, "Wolf") {
		assert.LessOrEqual(t, ev.Position.Z, num(2.451))
	}
	h.try("Place", gas.Target{Point: gas.Vec{X: num(4), Y: num(9)}}, gas.OK)
	coin := h.Entity(h.only("Coin"))
	assert.Equal(t, vec(4, 0), coin.Position())
	assert.Empty(t, coin.Team())
	assert.Zero(t, coin.Summoner())
}

func TestASummonsKillIsItsSummoners(t *testing.T) {
	h := play(t, spawnGame)
	h.cast("Call")
	wolf := h.only("Wolf")
	h.order(wolf, "Bite", bob, gas.OK)
	assert.Equal(t, alice, h.events(gas.Died, "Hero")[0].Other)
	h.is(alice, "Stat", 101)
	h.is(wolf, "Stat", 1)

	imp := h.spawn("Imp", "blue", 3, 3)
	h.order(wolf, "Poison", imp, gas.OK)
	h.try("Banish", gas.Target{Entity: wolf}, gas.OK)
	h.through(40)
	assert.Equal(t, alice, h.events(gas.Died, "Imp")[0].Other, "by the poison of one that has gone")
	h.is(alice, "Stat", 102)
}

func TestASummonReachesAndReadsItsSummoner(t *testing.T) {
	h := play(t, spawnGame)
	h.cast("Call")
	wolf := h.only("Wolf")
	h.order(wolf, "Gift", wolf, gas.OK)
	h.is(alice, "Stat", 40)
	h.order(wolf, "Howl", wolf, gas.OK)
	assert.Equal(t, alice, h.Entity(h.all("Wolf")[1]).Summoner(), "a summon's summon")
}

func TestSummonsGoWhenTheirSummonerDiesOrLeaves(t *testing.T) {
	for name, end := range map[string]func(*harness){
		"dies":   func(h *harness) { h.apply(alice, "Kill") },
		"leaves": func(h *harness) { h.do(h.Despawn(alice)) },
	} {
		h := play(t, spawnGame)
		h.cast("Pack")
		h.cast("Place")
		end(h)
		assert.Empty(t, h.all("Wolf"), name)
		assert.Contains(t, h.all("Coin"), h.whom(gas.EntityAdded, "Coin")[0], name)
	}
}

func TestSummonsChangeTeamWithTheirSummoner(t *testing.T) {
	h := play(t, spawnGame)
	h.cast("Call")
	h.cast("Turncoat")
	h.do(h.SetTeam(alice, ""))
	wolves := h.all("Wolf")
	assert.Empty(t, h.Entity(wolves[0]).Team())
	assert.Equal(t, "blue", h.Entity(wolves[1]).Team())
}

func TestWithNoTeamsASummonerAndItsSummonsAreAllies(t *testing.T) {
	h := play(t, spawnGame)
	h.ok(h.SetTeam(alice, ""))
	h.do(h.SetTeam(bob, ""))
	h.cast("Two")
	wolves := h.all("Wolf")
	h.order(wolves[0], "Bite", alice, gas.BadTarget)
	h.order(wolves[0], "Bite", wolves[1], gas.BadTarget)
	h.cast("Blast")
	assert.Equal(t, []gas.EntityID{bob}, h.whom(gas.EffectApplied, "Count"))
	h.order(wolves[0], "Bite", bob, gas.OK)
}

func TestWhatASpawnerAndLootMakeOutlastsThem(t *testing.T) {
	h := play(t, spawnGame)
	den := h.spawn("Den", "blue", 2, 2)
	h.through(100)
	h.happened(gas.EntityAdded, "Imp", 30, 60)
	h.try("Banish", gas.Target{Entity: den}, gas.BadTarget) // it has no body
	imps := h.all("Imp")
	h.at(105).apply(imps[0], "Kill")
	h.through(125)
	h.do(h.Despawn(den))
	h.through(140)
	h.happened(gas.EntityAdded, "Imp", 30, 60, 120)
	h.happened(gas.EntityRemoved, "Imp", 135)
	h.is(h.only("Coin"), "Stat", 7)
	h.standsAt(h.only("Coin"), 2, 2)
}

func TestWhatAChestHoldsIsNoSummon(t *testing.T) {
	h := play(t, `
units: {Chest: {use: {effects: [spawn: Coin, despawn: true]}}, Coin: }
abilities: {Open: {target: {kind: entity, usable: true}}}`)
	chest := h.spawn("Chest", "", 1, 1)
	h.try("Open", gas.Target{Entity: chest}, gas.OK)
	assert.Empty(t, h.all("Chest"))
	assert.Zero(t, h.Entity(h.only("Coin")).Summoner())
	h.standsAt(h.only("Coin"), 1, 1)
}

func TestWhatHatchesOutlastsItsEgg(t *testing.T) {
	h := play(t, spawnGame)
	egg := h.spawn("Egg", "red", 1, 1)
	h.order(egg, "Hatch", egg, gas.OK)
	assert.Empty(t, h.all("Egg"))
	assert.Zero(t, h.Entity(h.only("Wolf")).Summoner())
}

func TestCorpsesGoUnlessRevived(t *testing.T) {
	h := play(t, spawnGame)
	raised := h.spawn("Imp", "blue", 3, 3)
	h.cast("Call")
	h.apply(raised, "Kill")
	h.apply(h.only("Wolf"), "Kill")
	h.apply(bob, "Kill")
	h.apply(raised, "Raise")
	h.through(200)
	h.happened(gas.EntityRemoved, "", 152) // the wolf, after the default time; bob was placed, and lies for good
}

func TestWhatIsDespawnedActsAndIsFoundNoMoreInItsTick(t *testing.T) {
	h := play(t, spawnGame)
	mine := h.spawn("Mine", "blue", 1, 1)
	h.step()
	for range 2 {
		h.ok(h.Apply(gas.Application{Effect: "Tap", Target: mine}))
	}
	h.try("Banish", gas.Target{Entity: mine}, gas.BadTarget)
	h.is(alice, "Health", 90)
	assert.Empty(t, h.all("Mine"))
}

func TestDespawnSparesPlayers(t *testing.T) {
	h := play(t, spawnGame)
	player, err := h.Spawn(gas.Spawn{Unit: "Imp", Login: [16]byte{1}})
	h.do(err)
	h.cast("Purge")
	assert.Equal(t, []gas.EntityID{alice, bob}, h.whom(gas.EntityRemoved, ""))
	h.apply(player, "Kill")
	h.through(60)
	assert.True(t, h.Entity(player).Exists())
}

func TestEveryoneIsReachedAnywhere(t *testing.T) {
	h := play(t, spawnGame)
	far := h.spawn("Hero", "blue", 4000, 0)
	h.apply(far, "Wet")
	h.cast("Rally")
	assert.Equal(t, []gas.EntityID{far}, h.whom(gas.EffectApplied, "Count"))
}

func TestTheRulesAndTheServerNeverTakeOneId(t *testing.T) {
	h := play(t, spawnGame)
	e := engine(h.World)
	e.LastEntity, e.LastSpawned = 999_998, 1_999_998
	for range 3 {
		h.activate(alice, "Call", gas.Target{})
		h.spawn("Coin", "", 0, 0) // reserved before the call runs
		h.step()
	}
	assert.Equal(t, []gas.EntityID{999_999, 2_000_001, 2_000_002}, h.all("Coin"))
	assert.Equal(t, []gas.EntityID{1_999_999, 3_000_001, 3_000_002}, h.all("Wolf"))
}

func TestClearingAlsoTakesWhatTheTickHasSpawned(t *testing.T) {
	h := play(t, spawnGame)
	h.cast("Place")
	h.activate(alice, "Call", gas.Target{})
	h.do(h.ClearObjects())
	assert.Empty(t, h.all("Wolf"))
	assert.Len(t, h.all("Coin"), 1)
}

func TestALoopOfSpawnsMeetsTheLimits(t *testing.T) {
	w := newWorld(t, parse(t, common+`
units: {Cell: {abilities: [Divide]}}
abilities: {Divide: {kind: passive, pulse: {period: 1 tick, effects: [spawn: {unit: Cell, count: 8, spread: 0}]}}}`), 1, gas.Extensions{})
	_, err := w.Spawn(gas.Spawn{Unit: "Cell"})
	require.NoError(t, err)
	count := func() int { return len(engine(w).Entities) }
	for range 13 {
		before := count()
		w.Step()
		require.LessOrEqual(t, count()-before, core.MaxSpawnsPerTick)
	}
	assert.Equal(t, core.MaxSpawned+1, count())
	assert.Contains(t, kindsOf(w.AppendEvents(nil)), gas.Overrun)
}

func kindsOf(events []gas.Event) map[gas.EventKind]bool {
	kinds := map[gas.EventKind]bool{}
	for _, ev := range events {
		kinds[ev.Kind] = true
	}
	return kinds
}
