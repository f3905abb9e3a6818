package host

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/cli"
)

func TestEveryTransportSaysThatTheServerIsFull(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	urls, _ := startServe(t, "--ws", "127.0.0.1:0", "--kcp", "127.0.0.1:0", "--tcp", "127.0.0.1:0",
		"--admin", "127.0.0.1:0", "--max-connections", "1")
	require.Len(t, urls, 4)
	first, err := client.Dial(ctx, urls[0], client.Options{})
	require.NoError(t, err)
	defer first.Close()
	for _, url := range urls[:3] {
		_, err := client.Dial(ctx, url, client.Options{})
		require.ErrorContains(t, err, "the server is full", url)
	}
	_, err = first.Update()
	require.NoError(t, err)

	assert.Eventually(t, func() bool { // a client hears of its refusal before that is counted
		answer, err := http.Get(urls[3] + "metrics")
		if err != nil {
			return false
		}
		defer answer.Body.Close()
		metrics, _ := io.ReadAll(answer.Body)
		return strings.Contains(string(metrics), `gasmirror_limits_exceeded_total{limit="connections"} 3`)
	}, time.Minute, 10*time.Millisecond)
}

func TestALimitIsAPositiveNumber(t *testing.T) {
	for _, bad := range []string{"0", "-1", "many"} {
		got := gasmirror("serve", "--max-per-address", bad)
		assert.Equal(t, cli.ExitUsage, got.status)
		assert.Contains(t, got.stderr, "a whole number from 1")
	}
}
