package trial_test

import (
	"flag"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/trial"
)

var (
	seeds     = flag.Int("seeds", 160, "how many random games to play")
	firstSeed = flag.Uint64("seed", 1, "the first of their seeds")
	kind      = flag.String("kind", "", "play only the seeds of this kind: lone, race, brawl, spy or storm")
	barriers  = flag.Bool("barriers", false, "play only the seeds with walls that change")
	matches   = flag.Bool("matches", false, "play only the seeds with a match")
	show      = flag.Bool("show", false, "print each game with its script")
	events    = flag.Bool("events", false, "print what each client hears; with -shrink, in the smallest game")
	shrink    = flag.Bool("shrink", false, "print the smallest game and script that fail in the same way")
)

// summary adds up the results of many seeds.
type summary struct {
	sync.Mutex
	played, cutShort int
	judged, failed   map[trial.Check]int
}

func (s *summary) add(result trial.Result) {
	s.Lock()
	defer s.Unlock()
	s.played++
	if result.CutShort {
		s.cutShort++
	}
	for check, count := range result.Judged {
		s.judged[check] += count
	}
	for _, failure := range result.Failures {
		s.failed[failure.Check]++
	}
}

func TestRandomGames(t *testing.T) {
	total := summary{judged: map[trial.Check]int{}, failed: map[trial.Check]int{}}
	failFast := flag.Lookup("test.failfast").Value.String() == "true"
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := next.Add(1) - 1; n < int64(*seeds); n = next.Add(1) - 1 {
				if failFast && t.Failed() {
					return
				}
				if seed := *firstSeed + uint64(n); isWanted(seed) {
					total.add(play(t, trial.New(seed)))
				}
			}
		})
	}
	workers.Wait()
	t.Logf("%d seeds, of which %d were cut short for their many events", total.played, total.cutShort)
	for _, check := range slices.Sorted(maps.Keys(total.judged)) {
		t.Logf("%s: judged %d times, failed in %d seeds", check, total.judged[check], total.failed[check])
	}
	if total.played >= 50 && *kind == "" {
		assert.Len(t, total.judged, 9, "every check has had something to judge")
		assert.Less(t, total.cutShort*10, total.played, "most games are played to the end")
	}
}

func isWanted(seed uint64) bool {
	ofKind := *kind == "" || trial.KindOf(seed) == trial.Kind(*kind)
	return ofKind && (!*barriers || trial.HasBarriers(seed)) && (!*matches || trial.HasMatch(seed))
}

func play(t *testing.T, tr trial.Trial) trial.Result {
	if *show {
		t.Logf("\n%v", tr)
	}
	result, err := tr.Play(logEvents(t, *events && !*shrink))
	assert.NoError(t, err, "seed %d", tr.Seed)
	for _, failure := range result.Failures {
		t.Errorf("-seeds 1 -seed %d (%s): %v", tr.Seed, tr.Kind, failure)
		if *shrink {
			small := tr.Shrink(failure)
			again, _ := small.Play(logEvents(t, *events))
			t.Logf("\n%v# %v", small, again.Failures)
		}
	}
	return result
}

func logEvents(t *testing.T, wanted bool) func(*sim.Sim) {
	if !wanted {
		return nil
	}
	return func(s *sim.Sim) {
		s.At(0, func() {
			for i, c := range s.Clients {
				check := c.OnEvent
				c.OnEvent = func(ev gas.Event) {
					if check != nil {
						check(ev)
					}
					t.Logf("client %d at %d, with %d confirmed: @%d %v %s on=%d of=%x value=%v %s predicted=%v",
						i+1, c.View().Tick(), c.Confirmed().Tick(), ev.Tick, ev.Kind, ev.Name, ev.Entity, ev.GUID[14:], ev.Value, ev.Reason.String(), ev.Predicted)
				}
			}
		})
	}
}
