package dungeon_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/server/host"
)

func TestTheGamesOwnTests(t *testing.T) {
	require.Zero(t, host.Program{}.Run(t.Context(), []string{"test", ".", "--latency", "0,150ms"}, t.Output(), t.Output()))
}
