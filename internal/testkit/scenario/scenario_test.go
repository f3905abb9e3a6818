package scenario

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/gametest"
)

var (
	update   = flag.Bool("update", false, "rewrite the outputs in the scenario files")
	thorough = flag.Bool("thorough", false, "try every timing at every round trip")
)

const dir = "../../../testdata/scenarios"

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

func load(t *testing.T, name, text string) (*gametest.Script, *gametest.Game) {
	t.Helper()
	script, err := gametest.Parse(name, text)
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
			transcript, err := script.Run(game, Checked(gametest.Standard, nil))
			if err != nil {
				t.Fatalf("%v\n%s", err, transcript)
			}
			if *update {
				require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(transcript), 0o644))
			} else {
				require.Equal(t, text, transcript, "if the change is right, run: go test ./internal/testkit/scenario -update")
			}
			for _, setting := range script.Variations(*thorough) {
				if transcript, err := script.Run(game, Checked(setting, nil)); err != nil {
					t.Fatalf("with %+v: %v\n%s", setting, err, transcript)
				}
			}
		})
	}
}
