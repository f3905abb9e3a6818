package bot_test

import (
	"log/slog"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

const tourGame = `
version: 1
tickRate: 60
seats: 6
players: [Tourist, Guide]
speedAttribute: Speed
attributes: {Speed: {}, Score: {min: 0}}
units:
  Tourist: {attributes: {Speed: 5, Score: 0}, abilities: [Score]}
  Guide: {assetId: 3, attributes: {Score: 0}, abilities: [Score]}
abilities: {Score: {cooldown: 50ms, effects: [Point]}}
effects: {Point: {modifiers: [{attribute: Score, add: 1}]}}
prefabs:
  Tourist: {assetId: 1, components: [Mirror.NetworkTransformReliable]}
  Cursor: {assetId: 2, components: [Mirror.NetworkTransformReliable]}
firstScene: Town
scenes: {Town: {path: Town.unity}, Cave: {path: Cave.unity}}
`

// openTour returns a server on a real socket.
func openTour(t *testing.T, scheme string, hooks server.Hooks) *venue {
	t.Parallel()
	game, err := ruleset.Parse(tourGame)
	require.NoError(t, err)
	s, err := server.New(server.Config{Game: game, Logger: slog.New(slog.DiscardHandler), Hooks: hooks})
	require.NoError(t, err)
	var listener interface {
		Addr() net.Addr
		Close() error
	}
	if scheme == "kcp" {
		listener, err = kcp2k.Listen("127.0.0.1:0", s.Accept, kcp2k.Options{})
	} else {
		listener, err = simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	}
	require.NoError(t, err)
	t.Cleanup(func() {
		s.Close()
		listener.Close()
	})
	return &venue{Server: s, url: scheme + "://" + listener.Addr().String()}
}

// Under the race detector, this also shows that two rooms never hold one session.
func TestBotsPlayOnThroughScenesAndRooms(t *testing.T) {
	for _, scheme := range []string{"ws", "kcp"} {
		t.Run(scheme, func(t *testing.T) {
			var moves atomic.Int32
			v := openTour(t, scheme, server.Hooks{Tick: func(room *server.Room, _ []gas.Event) {
				now := room.World().Tick()
				for p := range room.Players() {
					switch (now + gas.Tick(p.Entity())) % 20 {
					case 0:
						assert.NoError(t, p.SetUnit([]string{"Tourist", "Guide"}[p.Entity()%2]))
					case 10:
						if p.MoveTo([]string{"east", "west"}[now%2]) == nil {
							moves.Add(1)
						}
					}
				}
				if now%25 == 0 {
					assert.NoError(t, room.ChangeScene([]string{"Town", "Cave"}[now%2]))
				}
			}})
			r := v.play(t, bot.Config{Bots: 5, Style: bot.Style{Random: true, Move: true}}, func(r bot.Report) bool { return moves.Load() > 20 && r.Accepted > 20 })
			require.True(t, r.OK(), r.FirstError)
		})
	}
}

func TestABotThatGetsNoPlayerSaysSo(t *testing.T) {
	v := openTour(t, "ws", server.Hooks{AddPlayer: func(*server.Room, *server.Player) {}})
	r, err := bot.Run(t.Context(), bot.Config{URL: v.url, Bots: 1, Timeout: 2 * time.Second})
	require.ErrorIs(t, err, client.ErrNoPlayer)
	require.NotContains(t, r.FirstError, "no answer")
}

func TestABotLeavesAPlayerThatIsNoEntityWhereItIs(t *testing.T) {
	place := gas.Vec{X: attributes.FromInt(7)}
	var ticks atomic.Int32
	v := openTour(t, "ws", server.Hooks{
		AddPlayer: func(room *server.Room, p *server.Player) {
			cursor, _ := room.Spawn("Cursor", place, gas.Vec{})
			assert.NoError(t, p.SetObject(cursor))
		},
		Tick:  func(*server.Room, []gas.Event) { ticks.Add(1) },
		Leave: func(_ *server.Room, p *server.Player) { assert.Equal(t, place, p.Object().Position()) },
	})
	r := v.play(t, bot.Config{Bots: 1, Style: bot.Style{Random: true, Move: true}}, func(bot.Report) bool { return ticks.Load() > 40 })
	require.True(t, r.OK(), r.FirstError)
}
