package session

import (
	"container/list"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// Lobby is what a session needs of the game. Any goroutine may call it.
type Lobby interface {
	// HomeScene returns the path of the scene that a new client is in, unless it waits to be told of one.
	HomeScene() (path string, waits bool)
	// LikelyScene returns the main scene of the room that a session would get if it had no wishes.
	LikelyScene(s *Session) Scene
	// Handles reports whether the game has a use for a custom message.
	Handles(id uint16) bool
	// Seat hands the session to someone who will read it, or says why not. The wishes are empty if there was no hello.
	Seat(s *Session, wishes wire.Hello) error
}

// Config sets up a gate. Its fields are those of the server's, with their defaults.
type Config struct {
	Limits       Limits
	Login        auth.Authenticator
	LoginTimeout time.Duration
	Mirror       mirrorproto.Version
	Logger       *slog.Logger
	Counters     *tally.Counters
	Now          func() time.Duration
	// Virtual says that Now is not real time. Then [Gate.Advance] stands in for timers.
	Virtual bool
}

// Limits are server.Limits, which documents them.
type Limits struct {
	Connections, ConnectionsPerAddress, GuessesPerMinute, Rooms     int
	MessageBytes, MessagesPerSecond, BytesPerSecond, CastsPerSecond int
	LevelBytesPerSecond                                             int
}

// Gate admits connections, within the limits. Any goroutine may call its methods.
type Gate struct {
	config  Config
	epoch   time.Time // when Now was 0, unless that is virtual
	lobby   Lobby
	guesses limit.Guesses
	logs    [tally.Causes]limit.Log // apart, so that a flood of one kind hides no other

	mu        sync.Mutex
	open      int
	addresses limit.Addresses
	deadlines list.List // of the sessions that have one, oldest first
}

// NewGate returns a gate whose sessions get their seats from lobby.
func NewGate(config Config, lobby Lobby) *Gate {
	g := &Gate{config: config, epoch: time.Now().Add(-config.Now()), lobby: lobby}
	g.addresses.Most = config.Limits.ConnectionsPerAddress
	g.guesses.PerMinute = config.Limits.GuessesPerMinute
	return g
}

// Accept is a [mirrorproto.Accept].
func (g *Gate) Accept(conn mirrorproto.Conn) mirrorproto.Handler {
	s := &Session{gate: g, conn: conn, source: limit.Source(conn.RemoteAddr())}
	r := &s.reader
	r.session = s
	if !g.config.Virtual {
		r.stamped, _ = conn.(stamped)
		s.paced, _ = conn.(mirrorproto.Paced)
	}
	g.config.Counters.Opened.Add(1)
	if err := g.reserve(s); err != nil {
		// Waiting for a hello would cost what the limit is there to save. A
		// client that does not know this message disconnects, as it must anyway.
		s.refuse(err)
		s.Drop(err)
		return r
	}
	r.reserved = true
	s.probe.needed = isStream(conn)
	s.scenes.main, s.reloads = g.lobby.HomeScene()
	s.scenes.untold = s.reloads
	if g.config.Login == nil {
		g.setDeadline(s)
		s.sendScene()
		return r
	}
	login := newLogin(s)
	s.login.Store(login)
	g.setDeadline(s)
	go login.run()
	login.poll()
	return r
}

func (g *Gate) reserve(s *Session) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.open >= g.config.Limits.Connections {
		return limit.Connections.Errorf("the server is full")
	}
	if err := g.addresses.Take(s.source, g.config.Now()); err != nil {
		return err
	}
	g.open++
	return nil
}

func (g *Gate) release(s *Session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.open--
	g.addresses.Release(s.source)
}

// Advance does what timers would have done by now.
func (g *Gate) Advance() {
	now := g.config.Now()
	waiting := g.waiting()
	for _, s := range waiting {
		if s.deadline.at <= now {
			s.timeOut()
		}
	}
	for _, s := range waiting {
		if l := s.login.Load(); l != nil && l.delayed.Load() && !s.Gone() {
			l.poll()
		}
	}
}

// TurnAway dismisses all that have yet to get ready.
func (g *Gate) TurnAway(why error) {
	for _, s := range g.waiting() {
		s.Dismiss(why)
	}
}

type causedError struct {
	error
	cause tally.Cause
}

func (e causedError) Unwrap() error { return e.error }

// Because gives err a cause for the metrics, unless it is nil or has one. Its text stays the same.
func Because(cause tally.Cause, err error) error {
	if _, ok := errors.AsType[causedError](err); ok || err == nil {
		return err
	}
	return causedError{err, cause}
}

// Report counts a client that was dropped, and logs as many as cannot fill a disk.
func (g *Gate) Report(address string, why error) {
	caused, _ := errors.AsType[causedError](why)
	cause, passed := caused.cause, limit.KindOf(why)
	if cause == tally.Lost && errors.Is(why, mirrorproto.ErrTooLarge) {
		passed = limit.MessageSize // its transport refused it
	}
	switch passed {
	case limit.None:
	case limit.Outbox, limit.NotReading:
		cause = tally.Slow
	default:
		cause = tally.Limit
	}
	g.config.Counters.Limits[passed].Add(1)
	g.config.Counters.Drops[cause].Add(1)
	g.logs[cause].Warn(g.config.Logger, g.config.Now(), "client dropped", "address", address, "reason", fmt.Sprintf("%.500s", why))
}
