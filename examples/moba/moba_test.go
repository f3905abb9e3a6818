package moba_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

func load(t *testing.T) *ruleset.Game {
	game, err := ruleset.Load(moba.Files)
	require.NoError(t, err)
	return game
}

// names lists what the files define under a top-level key.
func names(t *testing.T, key string) (all []string) {
	for _, document := range documents(t) {
		defined, _ := document[key].(map[string]any)
		all = slices.AppendSeq(all, maps.Keys(defined))
	}
	require.NotEmpty(t, all, key)
	return all
}

func TestFourHeroesHaveFourAbilitiesEach(t *testing.T) {
	heroes, players := 0, load(t).Players
	for _, document := range documents(t) {
		units, _ := document["units"].(map[string]any)
		for _, hero := range players {
			if unit, ok := units[hero].(map[string]any); ok {
				assert.Len(t, unit["abilities"], 4, hero)
				heroes++
			}
		}
	}
	assert.Equal(t, 4, heroes)
}

func TestTheGameHasEveryKindOfAbility(t *testing.T) {
	rules := load(t).Rules
	var kinds []gas.AbilityKind
	for _, name := range names(t, "abilities") {
		info, _ := rules.Ability(name)
		kinds = append(kinds, info.Kind)
	}
	assert.Subset(t, kinds, []gas.AbilityKind{gas.Instant, gas.Cast, gas.Channel, gas.Passive, gas.Toggle, gas.Triggered})
}

// checklist names everything that is to happen in play, in the form "EventKind Name".
func checklist(t *testing.T, game *ruleset.Game) map[string]bool {
	list := map[string]bool{}
	expect := func(kind gas.EventKind, names ...string) {
		for _, name := range names {
			list[kind.String()+" "+name] = true
		}
	}
	for _, name := range names(t, "abilities") {
		if info, _ := game.Rules.Ability(name); info.Kind == gas.Passive {
			expect(gas.AbilityActivated, name) // nobody requests a passive
		} else {
			expect(gas.Accepted, name)
		}
	}
	expect(gas.EffectApplied, names(t, "effects")...)
	expect(gas.ObjectHit, names(t, "projectiles")...)
	expect(gas.ObjectHit, names(t, "areas")...)
	expect(gas.Died, game.Players...)
	expect(gas.Respawned, game.Players...)
	return list
}

func TestBotsUseEverythingAndDieAndRespawn(t *testing.T) {
	game := load(t)
	missing := checklist(t, game)
	tickOff := func(room *server.Room, events []gas.Event) {
		for _, event := range events {
			if event.Kind == gas.Died || event.Kind == gas.Respawned {
				event.Name = room.World().Entity(event.Entity).Unit()
			}
			delete(missing, event.Kind.String()+" "+event.Name)
		}
	}
	s, err := sim.New(server.Config{Game: game, Hooks: server.Hooks{Tick: tickOff}}, 1)
	require.NoError(t, err)
	for _, team := range game.Teams {
		for _, hero := range game.Players {
			c := s.Join(sim.Link{RoundTrip: 60 * time.Millisecond}, client.Options{Unit: hero, Team: team, FrameRate: 10})
			c.Bot = bot.New(c.Client, bot.Style{Random: true, Rate: 3, Move: true, Seed: uint64(len(s.Clients))})
		}
	}
	for len(missing) > 0 && s.Now() < 3*time.Minute {
		require.NoError(t, s.Run(time.Second))
	}
	assert.Empty(t, missing)
	t.Log("played for", s.Now())
	require.NoError(t, s.Settle())
}

func TestALoneWardenIsNeverCorrected(t *testing.T) {
	game := load(t)
	game.NPCs = nil // quite alone
	for _, roundTrip := range []time.Duration{0, 100 * time.Millisecond, 300 * time.Millisecond} {
		t.Run(roundTrip.String(), func(t *testing.T) {
			s, err := sim.New(server.Config{Game: game}, 1)
			require.NoError(t, err)
			c := s.Join(sim.Link{RoundTrip: roundTrip}, client.Options{Unit: "Warden"})
			require.NoError(t, s.Run(3*time.Second))
			c.Bot = bot.New(c.Client, bot.Style{Random: true, Rate: bot.MaxRate, Move: true})
			require.NoError(t, s.Run(20*time.Second))
			require.NoError(t, s.Settle())

			assert.Greater(t, c.Tally.Accepted, 15)
			assert.Empty(t, c.Tally.Refused)
			assert.Zero(t, c.Tally.Corrections)
		})
	}
}
