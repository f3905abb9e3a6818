package scenario

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var (
	update   = flag.Bool("update", false, "rewrite the outputs in the scenario files")
	thorough = flag.Bool("thorough", false, "try every timing at every round trip")
)

const dir = "../../testdata/scenarios"

// timings move the frames against the ticks. The smallest batch splits rules, snapshots and changes.
var timings = []struct {
	frameRate, maxBatch int
	phase               time.Duration
}{
	{frameRate: 30, phase: time.Millisecond},
	{frameRate: 60, phase: 15 * time.Millisecond, maxBatch: 80},
	{frameRate: 30, phase: 31 * time.Millisecond},
	{frameRate: 50, phase: 9 * time.Millisecond},
	{frameRate: 144, phase: 22 * time.Millisecond},
}

func scenarioFiles(t testing.TB) map[string]string {
	paths, err := filepath.Glob(filepath.Join(dir, "*.txt"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	files := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		files[filepath.Base(path)] = string(text)
	}
	return files
}

func load(t *testing.T, name, text string) (*Script, *Game) {
	t.Helper()
	script, err := Parse(name, text)
	require.NoError(t, err)
	game, err := script.Load(os.DirFS(dir))
	require.NoError(t, err)
	return script, game
}

func TestScenarios(t *testing.T) {
	for name, text := range scenarioFiles(t) {
		t.Run(strings.TrimSuffix(name, ".txt"), func(t *testing.T) {
			t.Parallel()
			script, game := load(t, name, text)
			transcript, err := script.Run(game, Standard)
			if err != nil {
				t.Fatalf("%v\n%s", err, transcript)
			}
			if *update {
				require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(transcript), 0o644))
			} else {
				require.Equal(t, text, transcript, "if the change is right, run: go test ./internal/scenario -update")
			}
			for _, setting := range variations(script, len(name)) {
				if transcript, err := script.Run(game, setting); err != nil {
					t.Fatalf("with %+v: %v\n%s", setting, err, transcript)
				}
			}
		})
	}
}

// variations gives each round trip one timing, starting from first, or with -thorough all of them.
func variations(script *Script, first int) (settings []Setting) {
	for i, roundTrip := range script.RoundTrips {
		for j, timing := range timings {
			if *thorough || j == (first+i)%len(timings) {
				s := Setting{FrameRate: timing.frameRate, Phase: timing.phase, Seed: uint64(2 + i*len(timings) + j)}
				s.Link.RoundTrip, s.Link.MaxBatch = roundTrip, timing.maxBatch
				settings = append(settings, s)
			}
		}
	}
	return settings
}
