// Package server is a Mirror server with an authoritative ability system.
//
// A [Server] holds many rooms, each with a [gas.World] and a goroutine of its
// own. It opens no socket: pass [Server.Accept] to a transport's Listen.
package server

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
	"github.com/gasmirror/gasmirror/server/internal/poll"
	"github.com/gasmirror/gasmirror/server/internal/session"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// Server places connections in rooms. Any goroutine may call its methods.
type Server struct {
	config  Config
	catalog atomic.Pointer[catalog] // for new rooms
	now     func() time.Duration    // the batch clock
	gate    *session.Gate
	lobby   *lobby.Lobby
	polled  *poll.Group     // empty with Config.Clock
	logs    *logfile.Folder // or nil
	uplink  limit.Throttle  // of levels
	faults  limit.Log       // of the game's files, which a client can cause with each cast
	tap

	done      sync.WaitGroup
	closing   sync.Once
	advancing sync.Mutex
}

// tap is embedded under this name, so that it is not part of Server's API.
type tap = tally.Tap

var (
	// ErrFull says that as many rooms are open as Config.Limits allows.
	ErrFull = lobby.ErrFull
	// ErrRoomOpen is wrapped by the error for opening a room whose name is in use.
	ErrRoomOpen = lobby.ErrRoomOpen
	// ErrDraining is why a server that drains, or is closed, takes no new player and opens no room.
	ErrDraining = lobby.ErrDraining
)

// New checks the configuration and returns a server with no rooms.
func New(config Config) (*Server, error) {
	if err := config.complete(); err != nil {
		return nil, err
	}
	catalog, err := newCatalog(&config)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, now: config.Clock, polled: poll.NewGroup()}
	if s.logs, err = config.Log.open(config.Logger); err != nil {
		return nil, err
	}
	s.tap = tally.NewTap(&tally.Counters{Logs: s.logs})
	s.catalog.Store(catalog)
	s.uplink.PerSecond = config.Limits.LevelBytesPerSecond
	if s.now == nil {
		start := time.Now()
		s.now = func() time.Duration { return time.Since(start) }
	}
	limits := session.Limits(config.Limits)
	s.lobby = lobby.New(lobby.Config{
		Limits: limits, Resumable: config.Grace > 0, Random: config.Random, Now: s.now, Game: s.Game, Prepare: s.prepareRoom,
	})
	s.gate = session.NewGate(session.Config{
		Limits: limits, Login: config.Login, LoginTimeout: config.LoginTimeout, Mirror: config.Mirror,
		Logger: config.Logger, Counters: tally.Of(s), Now: s.now, Virtual: config.Clock != nil,
	}, entrance{s})
	return s, nil
}

// Accept takes a new connection. It is a [mirrorproto.Accept].
func (s *Server) Accept(conn mirrorproto.Conn) mirrorproto.Handler {
	if s.config.Clock == nil {
		s.polled.Add(conn)
	}
	return s.gate.Accept(conn)
}

// Refused logs and counts a peer that a transport has turned away before
// Accept, as the server does its own. It is for simpleweb.Options.Refused.
func (s *Server) Refused(address string, why error) {
	s.gate.Report(address, session.Because(tally.Refused, why))
}

// Logger returns Config.Logger, or its default.
func (s *Server) Logger() *slog.Logger { return s.config.Logger }

// Game returns the game that new rooms get. Do not change it.
func (s *Server) Game() *ruleset.Game { return s.catalog.Load().game }

// Reload gives game to the rooms that open from now on. An open room keeps its own, and takes only the clients that
// ask for it by name. If [New] would refuse the game, or it has another online scene, nothing changes.
func (s *Server) Reload(game *ruleset.Game) error {
	if game == nil {
		return errors.New("there is no game to reload")
	}
	if old := s.Game().OnlineScene; game.OnlineScene != old {
		return fmt.Errorf("the online scene cannot change from %q to %q without a restart: clients load it before they have a room",
			old, game.OnlineScene)
	}
	config := s.config
	config.Game = game
	catalog, err := newCatalog(&config)
	if err == nil {
		s.catalog.Store(catalog)
	}
	return err
}

// OpenRoom opens a room for anybody, which stays open while empty, until its End. Rooms
// that open because a client needs one end when their last client leaves.
func (s *Server) OpenRoom(name string) (*Room, error) {
	return s.open(name, lobby.Policy{Lasting: true})
}

// ReserveRoom opens a room that takes only the clients that ask for it by name. It ends once it has been empty for idle, before
// its first player or after its last; with 0 it stays until its End. An empty name has one made up, which cannot be guessed.
func (s *Server) ReserveRoom(name string, idle time.Duration) (*Room, error) {
	if idle < 0 {
		return nil, errors.New("a room's idle time cannot be negative")
	}
	return s.open(name, lobby.Policy{Lasting: true, Private: true, Idle: idle})
}

func (s *Server) open(name string, policy lobby.Policy) (*Room, error) {
	listing, err := s.lobby.Open(name, policy)
	if err != nil {
		return nil, err
	}
	return roomOf(listing), nil
}

// Rooms returns the open rooms, oldest first.
func (s *Server) Rooms() (rooms []*Room) {
	for _, listing := range s.lobby.Rooms() {
		rooms = append(rooms, roomOf(listing))
	}
	return rooms
}

// Advance runs the ticks that are due, on the caller's goroutine. It is only
// for a server with Config.Clock. Do not call it from a hook.
func (s *Server) Advance() {
	if s.config.Clock == nil {
		panic("server: Advance needs Config.Clock")
	}
	s.advancing.Lock() // Drain closes from another goroutine
	defer s.advancing.Unlock()
	s.gate.Advance()
	for _, r := range s.Rooms() {
		r.catchUp()
	}
}
