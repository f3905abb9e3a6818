package host

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

// writes passes on each write.
type writes chan string

func (w writes) Write(p []byte) (int, error) {
	w <- string(p)
	return len(p), nil
}

// startServe returns the URLs that serve prints, and a function that interrupts it and gives its exit status.
// --kcp and --tcp are off unless given, so that no test takes a fixed port.
func startServe(t *testing.T, args ...string) (urls []string, stop func() int) {
	t.Helper()
	return startServeOf(t, stock, args...)
}

func startServeOf(t *testing.T, program Program, args ...string) (urls []string, stop func() int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	stdout, status := make(writes, 1), make(chan int, 1)
	go func() {
		status <- program.Run(ctx, append([]string{"serve", "--kcp", off, "--tcp", off}, args...), stdout, io.Discard)
		close(stdout)
	}()
	stop = sync.OnceValue(func() int {
		cancel()
		return <-status
	})
	t.Cleanup(func() { stop() })
	urls = regexp.MustCompile(`\w+://\S+`).FindAllString(<-stdout, -1)
	require.NotEmpty(t, urls)
	return urls, stop
}

func TestServeAndBot(t *testing.T) {
	t.Parallel()
	urls, stop := startServe(t, "--ws", "127.0.0.1:0", "--admin", "127.0.0.1:0")
	require.Len(t, urls, 2)
	for _, path := range []string{"", "healthz"} {
		answer, err := http.Get(urls[1] + path)
		require.NoError(t, err)
		answer.Body.Close()
		assert.Equal(t, http.StatusOK, answer.StatusCode)
	}

	got := gasmirror("bot", "--url", urls[0], "--bots", "12", "--duration", "500ms", "--rate", "max", "--move",
		"--latency", "40ms", "--jitter", "5ms", "--loss", "0.01", "--unit", "Mage", "--seed", "7", "--json")
	require.Equal(t, cli.ExitOK, got.status, got.stderr)
	assert.Empty(t, got.stderr, "progress is for terminals")
	var report map[string]any
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report))
	assert.Subset(t, report, map[string]any{"bots": 12.0, "joined": 12.0, "diverged": 0.0, "disconnects": 0.0})
	assert.IsType(t, map[string]any{}, report["rejected"])
	for _, field := range []string{"requested", "accepted", "corrections"} {
		assert.Contains(t, report, field)
	}

	assert.Equal(t, cli.ExitOK, stop())
}

func TestBotFailsIfSomeCannotJoin(t *testing.T) {
	t.Parallel()
	urls, _ := startServe(t, gameDir(t, "version: 1\nseats: 1\nplayers: [A]\nunits: {A: {assetId: 1}}\n"), "--ws", "127.0.0.1:0")
	got := gasmirror("bot", "--url", urls[0], "--bots", "2", "--room", "solo", "--duration", "1ms")
	assert.Equal(t, cli.ExitFailed, got.status)
	assert.Contains(t, got.stdout, "1 of 2 joined")
	assert.Contains(t, got.stderr, "full")

	got = gasmirror("bot", "--url", urls[0], "--unit", "B", "--json")
	assert.Equal(t, cli.ExitFailed, got.status)
	assert.Contains(t, got.stdout, `"rejected":{}`)
	assert.Contains(t, got.stderr, `cannot be "B"`)
}

func TestLocalhostIsBothLoopbacks(t *testing.T) {
	t.Parallel()
	urls, _ := startServe(t, "--ws", "localhost:0")
	port, ok := strings.CutPrefix(urls[0], "ws://127.0.0.1:")
	require.True(t, ok, urls[0])
	if hasIPv6Loopback() {
		assert.Equal(t, []string{"ws://[::1]:" + port}, urls[1:])
	}
	for _, url := range urls {
		assert.Equal(t, cli.ExitOK, gasmirror("bot", "--url", url, "--bots", "1", "--duration", "1ms", "--no-prediction").status)
	}
}

func TestServeFailsOnATakenPort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	got := gasmirror("serve", "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off, "--admin", taken.Addr().String())
	assert.Equal(t, cli.ExitFailed, got.status)
	assert.Empty(t, got.stdout)
	assert.Contains(t, got.stderr, "cannot listen on --admin")
}
