package starter_test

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
	"github.com/gasmirror/gasmirror/internal/starter"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

func TestFilesNameTheSchemaBesideThem(t *testing.T) {
	paths, err := starter.Write(filepath.Join(t.TempDir(), "new", "game"))
	require.NoError(t, err)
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

func TestWriteNeverOverwrites(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "game.yaml")
	require.NoError(t, os.WriteFile(mine, []byte("mine"), 0o600))

	_, err := starter.Write(dir)
	require.ErrorContains(t, err, mine)
	data, err := os.ReadFile(mine)
	require.NoError(t, err)
	assert.Equal(t, "mine", string(data))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestBotsLandEveryAbility(t *testing.T) {
	dir := t.TempDir()
	_, err := starter.Write(dir)
	require.NoError(t, err)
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
