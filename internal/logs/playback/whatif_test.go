package playback

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// under runs a log to its end under the duel with replacements.
func under(t *testing.T, log []byte, replacements ...string) (*Frame, WhatifReport) {
	p := play(t, log, Options{Extensions: usual, Rules: parse(duel, replacements...).Rules}, func(*Player, *Frame) {})
	return &p.frame, p.Whatif()
}

func TestUnchangedRulesGiveTheOriginal(t *testing.T) {
	game := must(ruleset.Load(moba.Files))
	same := func(f *Frame) { require.Equal(t, outcomeOf(f.World), outcomeOf(f.Other), f.Tick) }
	p := play(t, newMatch(t).story(), Options{Rules: game.Rules}, func(_ *Player, f *Frame) { same(f) })
	require.Empty(t, p.Whatif().Skipped)
	require.Len(t, p.Whatif().Caveats, 1)
	require.Contains(t, p.Whatif().Caveats[0], "gap")

	// So does starting from any state.
	m := newMatch(t)
	x := must(newWhatif(m.engine.Rules, sealed(game), gas.Extensions{}))
	m.observe = func() {
		x.load(m.engine, false)
		require.Nil(t, compareWorlds(m.engine, x.world), m.Tick())
	}
	m.play(600)
}

func TestChangedNumbersKeepTheRolls(t *testing.T) {
	log := duelLog(t, 20, "Gamble", "Ignite", "Throw")
	f, report := under(t, log, "add: -2}", "add: -5}", "Mana: 5}", "Mana: 6}")
	// Each Burn executes twice, but the last two are cut short: by one execution and by both.
	require.Equal(t, health(f.World, right)-3*(20*2-3), health(f.Other, right))
	require.Equal(t, WhatifReport{Skipped: map[string]int{}, Caveats: []string{}}, report)
}

var shuffle = []string{
	"[Blue, Red]", "[Green, Red, Blue]",
	"{Health: {min: 0}, Mana: {min: 0}}", "{Luck: {}, Mana: {min: 0}, Health: {min: 0}}",
	"units:\n", "units:\n  Ox: {attributes: {Health: 1}}\n",
	"abilities:\n", "abilities:\n  Nap: {cooldown: 1s, effects: [Rest]}\n",
	"\neffects:\n", "\neffects:\n  Rest: {duration: 1s, grants: [Resting]}\n",
}

func TestEntriesAreMatchedByName(t *testing.T) {
	r := newDuel(t, parse(duel), usual, record.Revision).rounds(5, "Zap", "Ignite")
	require.NoError(t, r.Apply(gas.Application{Effect: "Shock", Target: left}))
	require.NoError(t, r.RemoveEffect(right, "Burn"))
	require.NoError(t, r.Revoke(left, "Zap"))
	r.rounds(1, "Zap", "Ignite")
	r.diskFull = true
	r.rounds(2, "Ignite", "Ignite", "Ignite")
	r.diskFull = false
	log := r.rounds(12, "Ignite").end()

	told := func(w *core.World) (events []gas.Event) {
		for _, ev := range outcomeOf(w).events {
			ev.ID = 0 // a hash of indexes
			events = append(events, ev)
		}
		return events
	}
	p := play(t, log, Options{Extensions: usual, Rules: parse(duel, shuffle...).Rules}, func(_ *Player, f *Frame) {
		require.ElementsMatch(t, told(f.World), told(f.Other), f.Tick)
		if f.Gap {
			require.NotEmpty(t, f.Other.Entity(right).Effects)
		}
	})
	require.Equal(t, 1, p.gaps)
	require.Equal(t, "Red", p.frame.Other.Rules.Teams[p.frame.Other.Entity(right).Team])
	require.Empty(t, p.Whatif().Skipped)
	require.Contains(t, p.Whatif().Caveats[0], "rolls differ")
}

func TestAStateKeepsItsFactsUnderReorderedRules(t *testing.T) {
	r := newDuel(t, parse(duel), usual, record.Revision)
	x := must(newWhatif(r.engine.Rules, sealed(parse(duel, shuffle...)), usual))
	seen := map[string]bool{}
	r.observe = func() {
		x.load(r.engine, false)
		for _, e := range r.engine.Entities {
			was := valuesOf(slices.Concat(entityFacts(r.engine.Rules, e), objectFacts(r.engine, e.ID)))
			now := valuesOf(slices.Concat(entityFacts(x.world.Rules, x.world.Entity(e.ID)), objectFacts(x.world, e.ID)))
			delete(was, "tags") // counts by index
			require.Subset(t, now, was, r.Tick())
			for field := range was {
				seen[field] = true
			}
		}
	}
	r.ask(left, "Zap", core.Aim{Entity: right}, 3)
	r.rounds(2, "Ignite", "Throw")
	for _, field := range []string{"effect Burn", "projectile Bolt", "waiting request for Zap", "ability Throw"} {
		require.Contains(t, seen, field)
	}
}

func TestWhatNoLongerExistsIsSkippedAndCounted(t *testing.T) {
	r := newDuel(t, parse(duel), usual, record.Revision)
	imp := must(r.Spawn(gas.Spawn{Unit: "Imp"}))
	require.NoError(t, r.Move(imp, gas.Vec{X: attributes.One}, gas.Vec{}))
	log := r.rounds(3, "Zap", "Ignite").end()
	f, report := under(t, log, "Zap, Ignite", "Zap", "  Ignite: {target: entity, effects: [Burn]}\n", "", "  Imp:", "  Elf:")
	require.Equal(t, map[string]int{"ability Ignite": 3, "unit Imp": 2}, report.Skipped)
	require.Nil(t, f.Other.Entity(imp))
	require.EqualValues(t, 9940, health(f.Other, right))
}

func TestALateStartTakesNewStartingValuesAndConstants(t *testing.T) {
	r := newRoom(t, parse(duel), usual)
	must(r.Spawn(gas.Spawn{Unit: "Mage"}))
	must(r.Spawn(gas.Spawn{Unit: "Mage"}))
	must(r.Activate(left, "Zap", gas.Target{Entity: right}))
	must(r.Activate(left, "Ignite", gas.Target{Entity: right}))
	r.Step()
	r.record("Duel", record.Revision).run(90)
	f, report := under(t, r.end(), "Health: 10000", "Health: 20000", "add: -2}", "add: -5}")
	require.EqualValues(t, 20000, health(f.Other, left))
	require.EqualValues(t, 9970, health(f.Other, right), "what had changed stays as recorded")
	require.Equal(t, []string{"The log starts at tick 1, from a state that the original rules made."}, report.Caveats)
}

func TestRequestsKeepTheirPlacesAfterANewKnockback(t *testing.T) {
	r := newDuel(t, parse(duel, "death:", "speedAttribute: Mana\ndeath:"), usual, record.Revision).rounds(1, "Gamble")
	r.ask(right, "Throw", core.Aim{Direction: core.Vec{X: attributes.One}}, 0)
	r.run(1)
	f, _ := under(t, r.end(), "death:", "speedAttribute: Mana\ndeath:", "effects: [Dice]}", "effects: [{knockback: {distance: 1, duration: 100ms}}]}")
	require.EqualValues(t, 1, f.Other.Entity(right).Warps.Imposed())
	require.Equal(t, f.World.Entity(right).Position, f.Other.Entity(right).Position)
}

func TestWhatCannotBeCompared(t *testing.T) {
	log := duelLog(t, 3, "Zap")
	_, err := Open(bytes.NewReader(log), Options{Extensions: usual, Rules: parse(duel + "tickRate: 60").Rules})
	require.ErrorContains(t, err, "30 ticks a second and the changed game at 60")

	_, err = Open(bytes.NewReader(log), Options{Extensions: usual, WithoutExtensions: true, Rules: parse(duel, "Power", "Might").Rules})
	require.ErrorContains(t, err, `"Might"`)

	p := play(t, log, Options{Extensions: code(power(25), gas.CustomAbility{}), Rules: parse(duel).Rules}, func(_ *Player, f *Frame) {
		require.Equal(t, outcomeOf(f.World), outcomeOf(f.Other))
		require.Equal(t, f.Tick >= 2, f.Recomputed)
	})
	require.Contains(t, p.Whatif().Caveats[0], "both sides are recomputed")
}
