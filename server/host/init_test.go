package host

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

func TestStarterFilesNameTheSchemaBesideThem(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "game")
	require.Equal(t, cli.ExitOK, gasmirror("init", dir).status)
	paths, _ := filepath.Glob(filepath.Join(dir, "*.*"))
	require.Len(t, paths, 4)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		if filepath.Base(path) == "game.schema.json" {
			assert.Equal(t, ruleset.Schema(), data)
		} else {
			assert.True(t, strings.HasPrefix(string(data), "# yaml-language-server: $schema=game.schema.json\n"), path)
		}
	}
}

func TestInitNeverOverwrites(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "game.yaml")
	require.NoError(t, os.WriteFile(mine, []byte("mine"), 0o600))

	require.Contains(t, gasmirror("init", dir).stderr, "would overwrite "+mine)
	data, err := os.ReadFile(mine)
	require.NoError(t, err)
	assert.Equal(t, "mine", string(data))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestBotsLandEveryAbilityOfTheStarter(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.Equal(t, cli.ExitOK, gasmirror("init", dir).status)
	game, err := ruleset.LoadDir(dir)
	require.NoError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var mu sync.Mutex
	unseen := map[string]bool{"Shock": true, "Scorch": true, "Mend": true}
	watch := func(_ *server.Room, events []gas.Event) {
		mu.Lock()
		defer mu.Unlock()
		for _, ev := range events {
			if ev.Kind == gas.EffectApplied {
				delete(unseen, ev.Name)
			}
		}
		if len(unseen) == 0 {
			cancel()
		}
	}
	s, err := server.New(server.Config{Game: game, Logger: slog.New(slog.DiscardHandler), Hooks: server.Hooks{Tick: watch}})
	require.NoError(t, err)
	listener, err := simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	require.NoError(t, err)
	defer listener.Close()

	report, err := bot.Run(ctx, bot.Config{
		URL: "ws://" + listener.Addr().String(), Bots: 4, Units: game.Players, Style: bot.Style{Rate: bot.MaxRate},
	})
	s.Close()
	require.NoError(t, err)
	assert.True(t, report.OK(), report.FirstError)
	assert.Empty(t, unseen)
}

// That the program builds and runs is shown in internal/testkit/release.
func TestInitGoKeepsAGameAndEmbedsAllOfIt(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "My Game!")
	for _, name := range []string{"game.yaml", "my heroes/a.yml", "my heroes/b.yml", ".git/c.yaml"} {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, nil, 0o600))
	}
	got := gasmirror("init", dir, "--go")
	require.Equal(t, cli.ExitOK, got.status, got.stderr)
	assert.Contains(t, got.stdout, "cd "+cli.Quote(dir)+"\n")
	assert.Contains(t, got.stdout, "my-game serve .\n")
	assert.NoFileExists(t, filepath.Join(dir, "abilities.yaml"))
	program, err := os.ReadFile(filepath.Join(dir, "main.go"))
	require.NoError(t, err)
	assert.Contains(t, string(program), `//go:embed "*.yaml" "my heroes/*.yml"`+"\n")

	assert.Contains(t, gasmirror("init", dir, "--go").stderr, "would overwrite")
}
