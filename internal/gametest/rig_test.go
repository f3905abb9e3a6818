package gametest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

const dir = "../../testdata/scenarios"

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
