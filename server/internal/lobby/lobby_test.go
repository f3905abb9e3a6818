package lobby_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
	"github.com/gasmirror/gasmirror/server/internal/session"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// rig is a gate and a lobby with no server. It is also the runner of every room.
type rig struct {
	lobby    *lobby.Lobby
	game     *ruleset.Game
	arrivals []lobby.Arrival
}

func (r *rig) Game() *ruleset.Game                        { return r.game }
func (r *rig) Start()                                     {}
func (r *rig) Stopped() bool                              { return false }
func (r *rig) Admit(a lobby.Arrival)                      { r.arrivals = append(r.arrivals, a) }
func (r *rig) HomeScene() (string, bool)                  { return "", false }
func (r *rig) LikelyScene(*session.Session) session.Scene { return session.Scene{} }
func (r *rig) Handles(uint16) bool                        { return false }

func (r *rig) Seat(s *session.Session, wishes wire.Hello) error { return r.lobby.Seat(s, &wishes) }

// deaf reads a session, and ignores its messages.
type deaf struct{}

func (deaf) Handle(link.Message) error { return nil }
func (deaf) Defers() bool              { return false }

func TestASessionOutlivesItsRoom(t *testing.T) {
	game, err := ruleset.Parse("version: 1\nplayers: [Hero]\nunits: {Hero: {assetId: 1}}")
	require.NoError(t, err)
	net, r := sim.NewNet(1), &rig{game: game}
	limits := session.Limits{
		Connections: 1, ConnectionsPerAddress: 1, GuessesPerMinute: 1, Rooms: 2, MessageBytes: 1000, MessagesPerSecond: 100, BytesPerSecond: 10000,
	}
	r.lobby = lobby.New(lobby.Config{Limits: limits, Now: net.Now, Game: r.Game, Prepare: func(*lobby.Room) (lobby.Runner, error) { return r, nil }})
	login := auth.Func(func(context.Context, auth.Client) (auth.Identity, error) { return auth.Identity{Player: "ada"}, nil })
	gate := session.NewGate(session.Config{
		Limits: limits, Login: login, LoginTimeout: time.Minute, Logger: slog.New(slog.DiscardHandler), Counters: new(tally.Counters), Now: net.Now, Virtual: true,
	}, r)

	c := client.New(client.Options{Room: "inn", Clock: net.Now})
	net.Connect(sim.Link{RoundTrip: 20 * time.Millisecond}, gate.Accept, c.Accept)
	require.NoError(t, c.Flush())
	net.RunUntil(time.Second, nil)
	require.Len(t, r.arrivals, 1)
	s, inn := r.arrivals[0].Session, r.arrivals[0].Seat
	require.True(t, s.Read(net.Now(), deaf{}))
	s.Flush(false)

	require.NoError(t, r.lobby.Seat(s, &wire.Hello{Room: "cave"}))
	assert.True(t, inn.Free(), "the inn closes behind it")
	require.Len(t, r.arrivals, 2)
	assert.Same(t, s, r.arrivals[1].Session)
	assert.Equal(t, "cave", r.lobby.Rooms()[0].Name())

	require.NoError(t, c.Flush())
	net.RunUntil(2*time.Second, nil)
	require.True(t, s.Read(net.Now(), deaf{}))
	assert.Positive(t, s.Flush(false), "its next holder answers its ping")
	assert.False(t, s.Gone())
}
