package main

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/replay"
)

// run runs a command line, as main does.
func run(ctx context.Context, out io.Writer, args ...string) int {
	return withModes(game, out).Run(ctx, args, out, io.Discard)
}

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
		require.Zero(t, run(ctx, &out, "--mode", "standalone"))
		assert.Equal(t, "Serving Ogre Hunt. Press Ctrl-C to stop.\nRobin: Good hunting!\nRobin: 1\nRobin: 2\nRobin: 3\n", out.String())
	})
}

func TestItsLogsReplayOnlyWithItsExtensions(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		require.Zero(t, run(t.Context(), io.Discard, "--mode", "standalone", "--log-dir", dir))
	})

	var own, stock strings.Builder
	require.Equal(t, 0, run(t.Context(), &own, "replay", "verify", dir), own.String())
	require.Equal(t, 0, run(t.Context(), &own, "replay", "stats", dir), own.String())
	assert.Regexp(t, `(?m)^Robin +[1-9]`, own.String())
	require.Equal(t, 0, run(t.Context(), &own, "replay", "whatif", dir))
	assert.Contains(t, own.String(), "The runs never part")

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
			const anyPort = "127.0.0.1:0"
			out, done := make(lines, 16), make(chan int, 1)
			go func() {
				done <- run(ctx, out, "--mode", mode, "--kcp", anyPort, "--ws", anyPort, "--tcp", anyPort)
				close(out)
			}()
			urls := regexp.MustCompile(`\w+://\S+`).FindAllString(<-out, -1)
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
			assert.Zero(t, <-done)
		})
	}
}

func TestBadFlagsAreErrors(t *testing.T) {
	for args, want := range map[string]string{"--mode host": "--mode: it must be dedicated", "--tcp 127.0.0.1": "--tcp: it must be HOST:PORT"} {
		var said strings.Builder
		assert.Equal(t, 2, withModes(game, nil).Run(t.Context(), strings.Fields(args), &said, &said))
		assert.Contains(t, said.String(), want)
	}
}
