package host

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

func TestServeNamesTheSourceOfABadSetting(t *testing.T) {
	config := filepath.Join(t.TempDir(), "server.yaml")
	require.NoError(t, os.WriteFile(config, []byte("ws: 27777\ndrain-timout: 1m\nconsole-level: loud\n"), 0o600))
	t.Setenv("GASMIRROR_CONFIG", config)
	t.Setenv("GASMIRROR_GRACE", "-1s")
	t.Setenv("GASMIRROR_LOGDIR", "logs")
	got := gasmirror("serve")
	assert.Equal(t, cli.ExitUsage, got.status)
	for _, want := range []string{
		config + `:1: ws: invalid value "27777": it must be HOST:PORT`, config + `:2: unknown key "drain-timout"; did you mean "drain-timeout"?`,
		config + ":3: console-level", `GASMIRROR_GRACE: invalid value "-1s"`, `GASMIRROR_LOGDIR; did you mean \"GASMIRROR_LOG_DIR\"?`,
	} {
		assert.Contains(t, got.stderr, want)
	}

	got = gasmirror("serve", "--console-format", "json", "--console-level", "error")
	assert.Equal(t, cli.ExitUsage, got.status)
	var entry struct{ Level, Error string }
	require.NoError(t, json.Unmarshal([]byte(got.stderr), &entry), "the warning is below the level")
	assert.Equal(t, "ERROR", entry.Level)
	assert.Contains(t, entry.Error, "GASMIRROR_GRACE")
}

func TestTheOperandBeatsTheVariableForTheGame(t *testing.T) {
	t.Setenv("GASMIRROR_GAME", "from-variable")
	assert.Contains(t, gasmirror("serve").stderr, "from-variable: there is no such folder")
	assert.Contains(t, gasmirror("serve", "from-operand").stderr, "from-operand: there is no such folder")
}

func TestVersion(t *testing.T) {
	var b build
	require.NoError(t, json.Unmarshal([]byte(gasmirror("version", "--json").stdout), &b))
	assert.Equal(t, runtime.Version(), b.Go)
	assert.Equal(t, []string{"v96.11.0", "v96.9.21", "v96.9.13", "v96.7.1", "v96.3.1", "v96.2.0", "v94.12.1"}, b.Mirror)
	assert.NotContains(t, []int{b.Protocol, b.GameFormat, b.LogFormat}, 0)
	assert.True(t, strings.HasPrefix(gasmirror("--version").stdout, "gasmirror "+b.Version+"\n"))
}
