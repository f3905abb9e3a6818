package demo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

// ending opens a venue for a tick, and returns what it suggests.
func ending(t *testing.T, logDir string) string {
	game, err := ruleset.Load(arena.Files)
	require.NoError(t, err)
	v, err := openVenue(game, logDir)
	require.NoError(t, err)
	ticked := make(chan struct{})
	v.room.Do(func(*server.Room) { close(ticked) })
	<-ticked
	v.Close()
	var out strings.Builder
	v.suggest(&out, "gasmirror", uuid.Max)
	return out.String()
}

func TestEachRunNamesItsOwnLogInTheCache(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	first, second := ending(t, ""), ending(t, "")
	assert.Contains(t, first, home)
	assert.Contains(t, second, uuid.Max.String())
	assert.NotEqual(t, first, second)
}

func TestItRunsWithoutAFolder(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	assert.Regexp(t, `(?s)left no log.*cannot write logs`, ending(t, filepath.Join(file, "logs")))
}
