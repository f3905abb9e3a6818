package host

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

func TestServeLeavesALogThatVerifies(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "new", "logs")
	urls, stop := startServe(t, "--ws", "127.0.0.1:0", "--log-dir", dir, "--log-max-size", "1.5MB", "--log-max-age", "2d")
	require.Equal(t, cli.ExitOK, gasmirror("bot", "--url", urls[0], "--bots", "2", "--duration", "200ms", "--rate", "max").status)
	require.Equal(t, cli.ExitOK, stop())
	logs, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, logs, 1)
	log := filepath.Join(dir, logs[0].Name())
	got := gasmirror("replay", "verify", log)
	assert.Equal(t, cli.ExitOK, got.status, got.stderr)

	got = gasmirror("serve", "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off, "--log-dir", log)
	assert.Equal(t, cli.ExitFailed, got.status)
	assert.Contains(t, got.stderr, "cannot write logs in")
	got = gasmirror("serve", "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off, "--log-max-age", "1h")
	assert.Contains(t, got.stderr, "only to --log-dir")
}

func TestSizesAndAges(t *testing.T) {
	for text, want := range map[string]int64{"500MB": 500e6, "1.5 gb": 1.5e9, "2GiB": 2 << 30, "500": 0, "5B": 0, "-1GB": 0, "1e30TB": 0, "NaN MB": 0, "1,5GB": 0} {
		got, err := parseSize(text)
		assert.Equal(t, want, got, text)
		assert.Equal(t, want == 0, err != nil, text)
	}
	for text, want := range map[string]time.Duration{"90m": 90 * time.Minute, "1.5d": 36 * time.Hour, "0d": 0, "7": 0, "1h2d": 0, "999999d": 0} {
		got, err := parseAge(text)
		assert.Equal(t, want, got, text)
		assert.Equal(t, want == 0, err != nil, text)
	}
}

func FuzzLimits(f *testing.F) {
	f.Add("500MB")
	f.Add("30d")
	f.Fuzz(func(t *testing.T, text string) {
		size, err := parseSize(text)
		require.Equal(t, err == nil, size >= minLogSize)
		age, err := parseAge(text)
		require.Equal(t, err == nil, age > 0)
	})
}
