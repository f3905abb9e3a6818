package bot_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"log/slog"
	"math"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

const marker = 123456789

const crowdGame = `
version: 1
seats: 3
players: [Red, Blue]
attributes: {Score: {min: 0}, Marker: {min: 0}}
units:
  Red: {assetId: 1, attributes: {Score: 0, Marker: 0}, abilities: [Score], effects: [Mark]}
  Blue: {assetId: 2, attributes: {Score: 0, Marker: 0}, abilities: [Cheat]}
abilities:
  Score: {cooldown: 100ms, effects: [Point]}
  Cheat: {cooldown: 100ms, effects: [Point], custom: Referee}
effects:
  Point: {modifiers: [{attribute: Score, add: 1}]}
  Mark: {modifiers: [{attribute: Marker, add: 123456789}]}
`

// venue is a real server whose outgoing batches a test can spoil.
type venue struct {
	*server.Server
	url   string
	spoil atomic.Pointer[func([]byte) []byte] // a nil result drops the batch

	mu    sync.Mutex
	units []string
}

type spoiledConn struct {
	mirrorproto.Conn
	venue *venue
}

func (c spoiledConn) Send(ch mirrorproto.Channel, batch []byte) error {
	if spoil := c.venue.spoil.Load(); spoil != nil {
		if batch = (*spoil)(batch); batch == nil {
			return nil
		}
	}
	return c.Conn.Send(ch, batch)
}

// awardBonuses follows each accepted cast with a point that its client cannot predict.
func awardBonuses(r *server.Room, events []gas.Event) {
	for _, ev := range events {
		if ev.Kind == gas.Accepted {
			_ = r.World().Apply(gas.Application{Effect: "Point", Target: ev.Entity}) // it fails only if the player has left
		}
	}
}

func openVenue(t *testing.T) *venue {
	t.Helper()
	t.Parallel()
	game, err := ruleset.Parse(crowdGame)
	require.NoError(t, err)
	v := new(venue)
	v.Server, err = server.New(server.Config{
		Game: game, Logger: slog.New(slog.DiscardHandler),
		Extensions: gas.Extensions{Abilities: map[string]gas.CustomAbility{"Referee": {Check: func(*gas.Context) bool { return false }}}},
		Hooks: server.Hooks{Tick: awardBonuses, Join: func(r *server.Room, p *server.Player) {
			v.mu.Lock()
			defer v.mu.Unlock()
			v.units = append(v.units, r.World().Entity(p.Entity()).Unit())
		}},
	})
	require.NoError(t, err)
	accept := func(c mirrorproto.Conn) mirrorproto.Handler { return v.Accept(spoiledConn{Conn: c, venue: v}) }
	listener, err := simpleweb.Listen("127.0.0.1:0", accept, simpleweb.Options{})
	require.NoError(t, err)
	t.Cleanup(func() {
		v.Close()
		listener.Close()
	})
	v.url = "ws://" + listener.Addr().String()
	return v
}

// play runs a crowd until enough says so, however slow the machine.
func (v *venue) play(t *testing.T, config bot.Config, enough func(bot.Report) bool) bot.Report {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	config.URL, config.Style.Rate = v.url, bot.MaxRate
	config.Progress = func(p bot.Progress) {
		if p.Phase == bot.Playing && ctx.Err() == nil && enough(p.Report) {
			cancel()
		}
	}
	report, err := bot.Run(ctx, config)
	require.NoError(t, err)
	require.NotErrorIs(t, ctx.Err(), context.DeadlineExceeded)
	return report
}

func someAccepted(r bot.Report) bool { return r.Accepted > 0 }

func TestRunCountsEveryVerdict(t *testing.T) {
	v := openVenue(t)
	config := bot.Config{Bots: 5, Units: []string{"Red", "Blue"}, Link: client.Link{Latency: 200 * time.Millisecond}}
	r := v.play(t, config, func(r bot.Report) bool { return r.Corrections > 0 && r.Accepted > 3 && r.Rejected["Declined"] > 3 })

	assert.True(t, r.OK(), r.FirstError)
	assert.Equal(t, 5, r.Joined)
	answered := r.Accepted
	for _, n := range r.Rejected {
		answered += n
	}
	assert.Equal(t, r.Requested, answered)
	assert.Positive(t, r.Corrections, "no client foresees a bonus")
	assert.Positive(t, r.VerdictMillis.Median)
	assert.Positive(t, r.BytesPerSecond.AbilitySent)
	assert.Positive(t, r.BytesPerSecond.AbilityReceived)
	assert.Greater(t, r.BytesPerSecond.Received, r.BytesPerSecond.AbilityReceived)
	v.mu.Lock()
	defer v.mu.Unlock()
	assert.ElementsMatch(t, []string{"Red", "Blue", "Red", "Blue", "Red"}, v.units)
}

func TestRunWithoutPredictionCorrectsNothing(t *testing.T) {
	config := bot.Config{Bots: 1, Units: []string{"Blue"}, NoPrediction: true}
	r := openVenue(t).play(t, config, func(r bot.Report) bool { return r.Rejected["Declined"] > 0 })
	assert.True(t, r.OK(), r.FirstError)
	assert.Zero(t, r.Corrections)
}

func TestRunReportsBotsThatCannotJoin(t *testing.T) {
	r := openVenue(t).play(t, bot.Config{Bots: 5, Room: "small"}, someAccepted)
	assert.False(t, r.OK())
	assert.Equal(t, 3, r.Joined)
	assert.Equal(t, 2, r.JoinFailures)
	assert.Contains(t, r.FirstError, "full")
}

func TestRunFailsIfTheFirstBotCannotJoin(t *testing.T) {
	r, err := bot.Run(t.Context(), bot.Config{URL: openVenue(t).url, Bots: 3, Units: []string{"Green"}})
	require.ErrorContains(t, err, "Red, Blue")
	assert.False(t, r.OK())
}

func TestRunEndsWhenEveryBotIsDisconnected(t *testing.T) {
	v := openVenue(t)
	r := v.play(t, bot.Config{Bots: 2}, func(bot.Report) bool {
		v.Close()
		return false
	})
	assert.False(t, r.OK())
	assert.Equal(t, 2, r.Disconnects)
	assert.Contains(t, r.FirstError, "shutting down")
}

// alterMarker spoils only the last snapshot once play has begun, as Marker is set on spawning.
func alterMarker(batch []byte) []byte {
	// A whole number travels as a varint above two flag bits.
	return bytes.ReplaceAll(batch, binary.AppendUvarint(nil, marker<<2), binary.AppendUvarint(nil, (marker+1)<<2))
}

func TestRunFindsADifference(t *testing.T) {
	v := openVenue(t)
	alter := alterMarker
	r := v.play(t, bot.Config{Bots: 1}, func(bot.Report) bool {
		v.spoil.Store(&alter)
		return true
	})
	assert.False(t, r.OK())
	assert.Equal(t, 1, r.Diverged)
	assert.Contains(t, r.FirstError, "differs from the server")
}

func TestRunGivesUpOnASilentServer(t *testing.T) {
	v := openVenue(t)
	drop := func([]byte) []byte { return nil }
	r := v.play(t, bot.Config{Bots: 1, NoPrediction: true, Timeout: 2 * time.Second}, func(r bot.Report) bool {
		return v.spoil.Swap(&drop) != nil && r.Requested > r.Accepted
	})
	assert.False(t, r.OK())
	assert.Equal(t, 1, r.Unchecked)
	assert.Positive(t, r.Unanswered)
}

func TestRunChecksItsConfig(t *testing.T) {
	for field, config := range map[string]bot.Config{
		"Bots":     {},
		"Duration": {Bots: 1, Duration: -1},
		"Timeout":  {Bots: 1, Timeout: -1},
		"Rate":     {Bots: 1, Style: bot.Style{Rate: math.NaN()}},
	} {
		_, err := bot.Run(t.Context(), config)
		assert.ErrorContains(t, err, field)
	}
}
