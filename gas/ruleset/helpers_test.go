package ruleset

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func everything(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/everything.yaml")
	require.NoError(t, err)
	return string(data)
}

func mustParse(t testing.TB, text string) *Game {
	t.Helper()
	game, err := Parse(text)
	require.NoError(t, err)
	return game
}

func sealed(game *Game) *rules.Sealed { return (*rules.Sealed)(game.Rules) }

func faultsOf(t *testing.T, err error) Faults {
	t.Helper()
	var faults Faults
	require.ErrorAs(t, err, &faults)
	return faults
}

func num(text string) rules.Value {
	v, err := attributes.Parse(text)
	if err != nil {
		panic(err)
	}
	return v
}

func constant(text string) rules.Program { return rules.Constant(num(text)) }
