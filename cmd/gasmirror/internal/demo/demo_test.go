package demo

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// The command's tests run the whole demo. These check that it can fail.

func TestFailsIfTheCastIsNotPredicted(t *testing.T) {
	files := fstest.MapFS{}
	for _, name := range []string{"game.yaml", "abilities.yaml", "manifest.yaml"} {
		data, err := arena.Files.ReadFile(name)
		require.NoError(t, err)
		files[name] = &fstest.MapFile{Data: []byte(strings.Replace(string(data), "  Firebolt:\n", "  Firebolt:\n    predict: false\n", 1))}
	}
	game, err := ruleset.Load(files)
	require.NoError(t, err)
	assert.ErrorContains(t, run(t.Context(), io.Discard, game, options{logDir: t.TempDir()}), "scene 1 was not shown: the cast was not predicted")
}

func TestFailsIfInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	command := Command()
	command.SetArgs([]string{"--duration", "1h", "--log-dir", t.TempDir()})
	command.SetOut(io.Discard)
	assert.ErrorContains(t, command.ExecuteContext(ctx), "interrupted")
}

func TestRetakes(t *testing.T) {
	fault := errors.New("a fault")
	for name, c := range map[string]struct {
		spoiled, takes int
		last, want     error
	}{
		"until it comes out": {spoiled: 2, takes: 3},
		"not for ever":       {spoiled: 100, takes: maxTakes, want: errRetake},
		"not after a fault":  {takes: 1, last: fault, want: fault},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			takes := 0
			err := (&stage{out: &out}).perform(scene{play: func(s *stage) {
				if takes++; takes <= c.spoiled {
					s.say(s.began, "spoiled")
					s.hope(false, "bad luck")
				}
				s.fail(c.last)
			}})
			require.ErrorIs(t, err, c.want)
			assert.Equal(t, c.takes, takes)
			assert.NotContains(t, out.String(), "spoiled")
		})
	}
}

func TestInvocation(t *testing.T) {
	assert.Equal(t, "./gasmirror", invocation("./gasmirror"))
	assert.Equal(t, "go run ./cmd/gasmirror", invocation("/tmp/go-build1/b001/exe/gasmirror"))
	assert.Regexp(t, `^['"]my tools/gasmirror['"]$`, invocation("my tools/gasmirror"))
}
