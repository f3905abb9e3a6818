package sim_test

import (
	"flag"
	"io/fs"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/examples/classic"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/variant"
	"github.com/gasmirror/gasmirror/server"
)

var (
	seeds     = flag.Int("seeds", 12, "how many seeds of random play to run of moba; the other games get a share")
	firstSeed = flag.Uint64("seed", 1, "the first of those seeds")
)

func load(t testing.TB, files fs.FS) server.Config {
	t.Helper()
	game, err := ruleset.Load(files)
	require.NoError(t, err)
	return server.Config{Game: game}
}

func TestRandomPlay(t *testing.T) {
	for _, game := range []struct {
		name  string
		files fs.FS
		seeds int
		vary  func(*server.Config)
	}{
		{"arena", arena.Files, (*seeds + 3) / 4, nil},
		{"classic", classic.Files, (*seeds + 11) / 12, nil}, // slow: nothing limits its projectiles
		{"moba", moba.Files, *seeds, nil},
		{"owners", variant.OwnerMoved(), (*seeds + 1) / 2, nil},
		{"fog", moba.Files, (*seeds + 1) / 2, variant.Fog},
		{"budget", variant.OwnerMoved(), (*seeds + 3) / 4, variant.Budget}, // motors would hardly use it up
		{"shifting", moba.Files, (*seeds + 3) / 4, variant.Shifting},
	} {
		t.Run(game.name, func(t *testing.T) {
			config := load(t, game.files)
			if game.vary != nil {
				game.vary(&config)
			}
			config.Grace = 10 * time.Second
			total, reconnects := playSeeds(t, config, game.seeds)
			t.Logf("%d reconnects, with %d requests lost", reconnects, total.Refused[gas.Disconnected])
			if game.seeds >= 3 {
				assert.Positive(t, reconnects)
			}
			t.Logf("%d seeds: %d requests, %d accepted, %d shown at once, %d left to the server, %d corrections, %d audits",
				game.seeds, total.Requested, total.Accepted, total.Shown, total.Unshown, total.Corrections, total.Audits)
			assert.Greater(t, total.Accepted, 10*game.seeds)
			assert.Greater(t, total.Audits, 3*game.seeds)
			assert.LessOrEqual(t, total.Unshown*20, total.Shown, "few casts hang on what the server has yet to decide")
		})
	}
}

func playSeeds(t *testing.T, config server.Config, seeds int) (total sim.Tally, reconnects int) {
	total.Refused = map[gas.Reason]int{}
	var (
		next, failures atomic.Int64
		mu             sync.Mutex
		workers        sync.WaitGroup
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := next.Add(1) - 1; n < int64(seeds) && failures.Load() < 5; n = next.Add(1) - 1 {
				s, err := sim.RandomPlay(config, *firstSeed+uint64(n), 12*time.Second)
				if !assert.NoError(t, err, "repeat it with -seeds 1 -seed %d", *firstSeed+uint64(n)) {
					failures.Add(1)
					continue
				}
				mu.Lock()
				for _, c := range s.Clients {
					total.Requested += c.Tally.Requested
					total.Accepted += c.Tally.Accepted
					total.Shown += c.Tally.Shown
					total.Unshown += c.Tally.Unshown
					total.Corrections += c.Tally.Corrections
					total.Audits += c.Tally.Audits
					total.Refused[gas.Disconnected] += c.Tally.Refused[gas.Disconnected]
					reconnects += c.Stats().Reconnects
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	return total, reconnects
}
