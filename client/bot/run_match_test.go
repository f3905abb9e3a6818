package bot_test

import (
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/variant"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

// race takes the keys for what follows the match.
const race = `
version: 1
teams: [Red, Blue]
players: [Runner]
units: {Runner: {assetId: 1, abilities: [Score]}}
abilities: {Score: {cooldown: 100ms, effects: [{effect: Point, to: team}]}}
effects: {Point: {modifiers: [{attribute: Points, add: 1}]}}
match: {ready: true, countdown: 0s, team: {attributes: {Points: 0}}, score: Points, win: team.Points >= 1, %s}
`

func runRace(t *testing.T, ending string, config bot.Config) bot.Report {
	t.Parallel()
	game, err := ruleset.Parse(fmt.Sprintf(race, ending))
	require.NoError(t, err)
	s, err := server.New(server.Config{Game: game, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	listener, err := simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	require.NoError(t, err)
	defer listener.Close()
	defer s.Close()

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	config.URL, config.Bots, config.Teams, config.Style.Rate = "ws://"+listener.Addr().String(), 2, []string{"Blue"}, bot.MaxRate
	report, err := bot.Run(ctx, config)
	require.NoError(t, err)
	require.NoError(t, ctx.Err())
	assert.True(t, report.OK(), report.FirstError)
	return report
}

func TestAMatchThatClosesItsRoomIsReportedOnce(t *testing.T) {
	r := runRace(t, "after: close, pause: 2s", bot.Config{})
	assert.Equal(t, 2, r.Ended)
	require.Len(t, r.Matches, 1)
	m := r.Matches[0]
	assert.Equal(t, []string{"Over", "Won", "ByWinning", "Blue"}, []string{m.Phase, m.Outcome, m.Cause, m.Winner})
}

func TestBotsStopAfterSoManyMatches(t *testing.T) {
	r := runRace(t, "pause: 200ms", bot.Config{Matches: 2})
	assert.Zero(t, r.Ended)
	assert.Len(t, r.Matches, 2)
}

func TestBotsDoNotWaitForAMatchInAGameWithNone(t *testing.T) {
	_, err := bot.Run(t.Context(), bot.Config{URL: openVenue(t).url, Bots: 1, Matches: 1})
	assert.ErrorContains(t, err, "no `match`")
}

func TestTheLastAuditAllowsForUpdatesThatWerePutOff(t *testing.T) {
	game, err := ruleset.Load(variant.OwnerMoved())
	require.NoError(t, err)
	config := server.Config{Game: game}
	variant.Budget(&config)
	s, err := sim.New(config, 1)
	require.NoError(t, err)
	s.NoAudits = true
	for seed := range uint64(4) {
		c := s.Join(sim.Link{}, client.Options{FrameRate: 20})
		c.Bot = bot.New(c.Client, bot.Style{Random: true, Rate: bot.MaxRate, Move: true, Seed: seed})
	}
	watcher := client.New(client.Options{Room: s.Room.Name(), Clock: s.Now, AuditAtEnd: true})
	s.Connect(sim.Link{}, s.Server.Accept, watcher.Accept)
	for err == nil {
		if s.Now() == 3*time.Second {
			for _, c := range s.Clients {
				c.Leave()
			}
			s.Room.End()
		}
		require.NoError(t, s.Run(20*time.Millisecond))
		if _, err = watcher.Update(); err == nil {
			err = watcher.Flush()
		}
	}
	require.ErrorIs(t, err, client.ErrRoomEnded)
	difference, done := watcher.Audit()
	assert.True(t, done)
	assert.Empty(t, difference)
}
