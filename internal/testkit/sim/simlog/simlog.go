// Package simlog gives tests the ability logs of seeded runs.
package simlog

import (
	"io/fs"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

// Arena returns the whole log of sim.RandomPlay in that game, which then takes a few seconds more to settle.
func Arena(t testing.TB, seed uint64, length time.Duration) []byte {
	t.Helper()
	return play(t, arena.Files, seed, length)
}

// Moba is Arena for the other game.
func Moba(t testing.TB, seed uint64, length time.Duration) []byte {
	t.Helper()
	return play(t, moba.Files, seed, length)
}

func play(t testing.TB, files fs.FS, seed uint64, length time.Duration) []byte {
	t.Helper()
	game, err := ruleset.Load(files)
	require.NoError(t, err)
	s, err := sim.RandomPlay(server.Config{Game: game}, seed, length)
	require.NoError(t, err)
	return s.Log()
}
