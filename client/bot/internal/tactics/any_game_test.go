package tactics_test

import (
	"flag"
	"io/fs"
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
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/trial"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/variant"
	"github.com/gasmirror/gasmirror/server"
)

var (
	seeds     = flag.Int("seeds", 8, "how many random games bots play")
	firstSeed = flag.Uint64("seed", 1, "the first of their seeds")
)

func joinBots(s *sim.Sim, bots int) {
	for i := range bots {
		c := s.Join(sim.Link{RoundTrip: 150 * time.Millisecond}, client.Options{Unit: client.AnyUnit, FrameRate: 30})
		c.Bot = bot.New(c.Client, bot.Style{Rate: 4, Move: true, Seed: uint64(i)})
	}
}

func TestBotsPlayRandomGames(t *testing.T) {
	accepted := 0
	for n := range uint64(*seeds) {
		seed := *firstSeed + n
		game, err := trial.New(seed).Game.Load()
		require.NoError(t, err)
		s, err := sim.New(server.Config{Game: game, Extensions: randomgame.Extensions()}, seed)
		require.NoError(t, err)
		s.FlawedGame, s.NoReplay = true, true
		joinBots(s, min(game.Seats, 3))
		// In some games what is spawned spawns more, until a frame takes seconds to check.
		for err == nil && s.Now() < 4*time.Second && len(slices.Collect(s.World().View().Entities())) < 100 {
			err = s.Run(50 * time.Millisecond)
		}
		assert.NoError(t, err)
		for _, c := range s.Clients {
			accepted += c.Tally.Accepted
		}
	}
	assert.Greater(t, accepted, *seeds)
}

func TestBotsSpreadOverTheHeroesAndUseMostOfTheirAbilities(t *testing.T) {
	for name, files := range map[string]fs.FS{"server": moba.Files, "owner": variant.OwnerMoved()} {
		t.Run(name, func(t *testing.T) {
			game, err := ruleset.Load(files)
			require.NoError(t, err)
			used := map[string]int{}
			count := func(_ *server.Room, events []gas.Event) {
				for _, ev := range events {
					if info, _ := game.Rules.Ability(ev.Name); ev.Kind == gas.Accepted && info.Requestable {
						used[ev.Name]++
					}
				}
			}
			s, err := sim.New(server.Config{Game: game, Hooks: server.Hooks{Tick: count}}, 1)
			require.NoError(t, err)
			s.NoReplay = true
			joinBots(s, 8)
			require.NoError(t, s.Run(8*time.Second))

			roles := map[[2]string]bool{}
			for _, c := range s.Clients {
				roles[[2]string{c.Self().Team(), c.Self().Unit()}] = true
			}
			assert.Len(t, roles, 8, "each team has each hero")
			assert.GreaterOrEqual(t, len(used), 11, used)
		})
	}
}
