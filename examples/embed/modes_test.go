package main

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/replay"
)

var anyPort = addresses{kcp: "127.0.0.1:0", ws: "127.0.0.1:0", tcp: "127.0.0.1:0"}

// lines hands over each line that is printed.
type lines chan string

func (l lines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestStandalonePlaysAWholeHunt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
		defer cancel()
		var out strings.Builder
		require.NoError(t, run(ctx, "standalone", addresses{}, "", &out))
		assert.Equal(t, "Robin: Good hunting!\nRobin: 1\nRobin: 2\nRobin: 3\n", out.String())
	})
}

func TestItsLogsReplayOnlyWithItsExtensions(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) { require.NoError(t, run(t.Context(), "standalone", addresses{}, dir, io.Discard)) })

	var own, stock strings.Builder
	require.Equal(t, 0, replay.Run(t.Context(), []string{"verify", dir}, &own, &own, replayOptions), own.String())
	require.Equal(t, 0, replay.Run(t.Context(), []string{"stats", dir}, &own, &own, replayOptions), own.String())
	assert.Regexp(t, `(?m)^Robin +[1-9]`, own.String())

	assert.Equal(t, 1, replay.Run(t.Context(), []string{"stats", dir}, &stock, &stock, replay.Options{}))
	assert.Contains(t, stock.String(), `lacks the game's Go calculation "LongShot", Go ability "ThirdShot"`)
	assert.Equal(t, 0, replay.Run(t.Context(), []string{"timeline", dir, "--without-extensions"}, &stock, &stock, replay.Options{}))
	assert.Regexp(t, `\d  Robin casts Shoot`, stock.String())
	assert.Regexp(t, `\d ~.* loses `, stock.String())
}

func TestAllTransportsShareTheRoom(t *testing.T) {
	for mode, players := range map[string]int{"dedicated": 3, "listen": 4} {
		t.Run(mode, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			out, done := make(lines, 16), make(chan error, 1)
			go func() { done <- run(ctx, mode, anyPort, "", out); close(out) }()
			urls := strings.Fields(strings.TrimPrefix(<-out, "Listening on"))
			if mode == "listen" {
				require.Equal(t, "Robin: Good hunting!\n", <-out)
			}

			var board string
			for _, url := range urls {
				c, err := client.Dial(ctx, url, client.Options{Behaviours: behaviours})
				require.NoError(t, err)
				defer c.Close()
				board = scoreboard(c)
			}
			assert.Len(t, strings.Split(board, ", "), players)
			cancel()
			assert.ErrorIs(t, <-done, context.Canceled)
		})
	}
}

func TestBadFlagsAreErrors(t *testing.T) {
	assert.ErrorContains(t, run(t.Context(), "host", anyPort, "", nil), "--mode must be")
	at := anyPort
	at.tcp = "127.0.0.1"
	assert.ErrorContains(t, run(t.Context(), "dedicated", at, "", nil), "missing port")
}
