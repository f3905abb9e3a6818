package host

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

func TestTheLogOfAKilledServerVerifies(t *testing.T) {
	const childDir = "GASMIRROR_TEST_LOG_DIR"
	if dir := os.Getenv(childDir); dir != "" {
		os.Exit(stock.Run(t.Context(), []string{"serve", "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off, "--grace", "0", "--log-dir", dir}, os.Stdout, os.Stderr))
	}
	t.Parallel()
	dir := t.TempDir()
	server := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	server.Env = append(os.Environ(), childDir+"="+dir)
	stdout, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	var url string
	for lines := bufio.NewScanner(stdout); url == "" && lines.Scan(); {
		url = regexp.MustCompile(`ws://\S+`).FindString(lines.Text())
	}
	require.NotEmpty(t, url)

	bots := make(chan outcome, 1)
	go func() {
		bots <- gasmirror("bot", "--url", url, "--bots", "6", "--move", "--duration", "30s")
	}()
	var path string
	require.Eventually(t, func() bool {
		paths, _ := filepath.Glob(filepath.Join(dir, "*"+logfile.Ext))
		if len(paths) == 0 {
			return false
		}
		path = paths[0]
		return logged(path) >= 2*time.Second
	}, 20*time.Second, 50*time.Millisecond, "the log grows while the room runs")
	before := logged(path)
	require.NoError(t, server.Process.Kill())
	require.Error(t, server.Wait())
	assert.NotZero(t, (<-bots).status, "the bots were playing")

	// That at most a second is lost is shown in virtual time, in package logfile.
	assert.GreaterOrEqual(t, logged(path), before)
	log, err := os.Open(path)
	require.NoError(t, err)
	defer log.Close()
	result, err := playback.Verify(t.Context(), log, playback.VerifyOptions{})
	require.NoError(t, err)
	assert.True(t, result.Torn)
	assert.Nil(t, result.Difference)
	assert.Zero(t, result.Gaps)
	assert.Positive(t, result.Ticks)
}

// logged is how much of its room's time a log holds so far.
func logged(path string) time.Duration {
	log, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer log.Close()
	r, err := record.NewReader(log, nil)
	if err != nil {
		return 0
	}
	last, _ := r.LastTick()
	return time.Duration(last) * time.Second / time.Duration(r.World().Rules.TickRate)
}
