package main

import (
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/memory"
	"github.com/gasmirror/gasmirror/server"
)

// The guide's code compiles because each block of it is an excerpt of this package.
func TestTheGuideQuotesThisProgram(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(text)
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	source := squeeze(read("game.yaml") + read("main.go") + read("purse.go"))
	blocks := regexp.MustCompile("(?s)```(?:go|yaml)\\s(.*?)```").FindAllStringSubmatch(read("../../docs/porting.md"), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.True(t, strings.Contains(source, squeeze(block[1])), "not in examples/ported:\n%s", block[1])
	}
}

func TestAHeroDropsACoinAndPicksItUp(t *testing.T) {
	files, err := ruleset.Load(game)
	require.NoError(t, err)
	var now time.Duration
	clock := func() time.Duration { return now }
	s, err := server.New(server.Config{
		Game: files, Behaviours: Behaviours, Hooks: hooks, Handlers: handlers, Clock: clock, Logger: slog.New(slog.DiscardHandler),
	})
	require.NoError(t, err)
	c := client.New(client.Options{Behaviours: Behaviours, Clock: clock})
	memory.Pipe(s.Accept, c.Accept)
	playASecond := func() {
		for range 30 {
			now += time.Second / 30
			s.Advance()
			_, err := c.Update()
			require.NoError(t, err)
			require.NoError(t, c.Flush())
		}
	}

	playASecond()
	hero := c.Player()
	require.NoError(t, hero.Call(Purse.CmdDrop.With(struct{}{})))
	playASecond()
	require.EqualValues(t, 2, Purse.Coins.Get(hero))

	require.NoError(t, c.Move(gas.Vec{Z: attributes.FromInt(2)}, gas.Vec{}))
	playASecond()
	require.EqualValues(t, 3, Purse.Coins.Get(hero))
}
