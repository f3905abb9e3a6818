package dungeon_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/dungeon"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

var (
	seeds     = flag.Int("seeds", 1, "how many matches bots play")
	firstSeed = flag.Uint64("seed", 1, "the first of their seeds")
	latency   = flag.Duration("latency", -1, "the round trip of a link with no loss, in place of the one that each seed picks")
)

const party = 4

// linksOf gives a seed a round trip of 0 to 400 ms, and each of its bots some jitter. Half of them lose datagrams.
func linksOf(seed uint64) []sim.Link {
	random := rand.New(rand.NewPCG(seed, 4))
	links := steadyLinks(time.Duration(random.IntN(41)) * 10 * time.Millisecond)
	for i := range links {
		links[i].Jitter = time.Duration(random.IntN(41)) * time.Millisecond
		links[i].Loss = [...]float64{0, 0, 0.01, 0.05}[random.IntN(4)]
	}
	return links
}

func steadyLinks(roundTrip time.Duration) []sim.Link {
	return slices.Repeat([]sim.Link{{RoundTrip: roundTrip}}, party)
}

// outcome is that of a match which has passed the simulator's checks, and whose log has verified.
type outcome struct {
	gas.Result
	length time.Duration
}

func playMatch(game *ruleset.Game, seed uint64, links []sim.Link) (outcome, error) {
	s, err := sim.New(server.Config{Game: game}, seed)
	if err != nil {
		return outcome{}, err
	}
	defer s.Server.Close()
	match, err := s.BotMatch(links, 6*time.Minute)
	if err == nil && match.Result.Cause == gas.ByTime {
		err = fmt.Errorf("seed %d: the bots neither won nor fell before the time was up", seed)
	}
	return outcome{match.Result, s.Now()}, err
}

func loadForBots(t *testing.T) *ruleset.Game {
	game, err := ruleset.Load(dungeon.Files)
	require.NoError(t, err)
	return game
}

func TestBotsPlayEachSeedToItsEnd(t *testing.T) {
	game := loadForBots(t)
	var (
		next    atomic.Int64
		mu      sync.Mutex
		workers sync.WaitGroup
		counts  = map[gas.Outcome]int{}
		lengths []time.Duration
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := next.Add(1) - 1; n < int64(*seeds); n = next.Add(1) - 1 {
				seed := *firstSeed + uint64(n)
				links := linksOf(seed)
				if *latency >= 0 {
					links = steadyLinks(*latency)
				}
				got, err := playMatch(game, seed, links)
				if !assert.NoError(t, err, "repeat it with -seeds 1 -seed %d", seed) {
					continue
				}
				t.Logf("seed %d at %v: %v after %v", seed, links[0].RoundTrip, got.Outcome, got.length.Round(time.Second))
				mu.Lock()
				counts[got.Outcome]++
				lengths = append(lengths, got.length.Round(time.Second))
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	require.NotEmpty(t, lengths)
	slices.Sort(lengths)
	t.Logf("%d seeds: %d won, %d lost, %d failed; the median took %v and the longest %v",
		*seeds, counts[gas.Won], counts[gas.Lost], *seeds-len(lengths), lengths[len(lengths)/2], slices.Max(lengths))
}

// Any change to the game, the bots or the engine may turn a pinned seed, so the next few may stand in for it.
func TestFourBotsCanWinAndCanLose(t *testing.T) {
	const standIns = 16
	game := loadForBots(t)
	for want, pinned := range map[gas.Outcome]uint64{gas.Won: 1, gas.Lost: 7} {
		t.Run(want.String(), func(t *testing.T) {
			t.Parallel()
			for seed := pinned; seed < pinned+standIns; seed++ {
				got, err := playMatch(game, seed, steadyLinks(150*time.Millisecond))
				require.NoError(t, err)
				if got.Outcome == want {
					t.Logf("seed %d", seed)
					return
				}
			}
			t.Errorf("none of %d matches was %v", standIns, want)
		})
	}
}
