// Package server is a Mirror server with an authoritative ability system.
//
// A [Server] holds many rooms, each with a [gas.World] and a goroutine of its
// own. It opens no socket: pass [Server.Accept] to a transport's Listen.
package server

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// Config sets up a server. Only Game is required.
type Config struct {
	Game       *ruleset.Game
	Extensions gas.Extensions
	Hooks      Hooks
	// Behaviours are the game's own components. Handlers take their commands,
	// messages and owners' changes, on the room's goroutine like hooks.
	Behaviours []*behaviour.Type
	Handlers   []behaviour.Handler[Caller]
	// Logger defaults to slog.Default.
	Logger *slog.Logger
	// Log has each room write an ability log, for `gasmirror replay`. Close writes the last of them.
	Log LogConfig
	// Login decides who may play. With none, anybody may.
	Login auth.Authenticator
	// LoginTimeout is how long a connection may take to log in, load its scene and ask for its player. The default is a minute.
	LoginTimeout time.Duration
	// Grace is how long a player whose connection was lost stays in its room, for its client to return. The default is not at all.
	Grace time.Duration
	// Limits bound what clients may use.
	Limits Limits
	// Mirror is the release of clients that send no hello. The default is v96.11.0.
	Mirror mirrorproto.Version

	// Clock, if set, puts the server on the caller's time, which must never go
	// back: it then starts no goroutine but for Log and Login, and ticks run only in Advance.
	Clock func() time.Duration
	// Random supplies the rooms' seeds and the players' login ids and resume tokens. The default
	// is crypto/rand. Set it only to repeat a run: whoever knows a seed knows every roll.
	Random io.Reader
}

// Server places connections in rooms. Any goroutine may call its methods.
type Server struct {
	config  Config
	catalog atomic.Pointer[catalog] // for new rooms
	router  *netbehaviour.Router[Caller]
	now     func() time.Duration // the batch clock
	done    sync.WaitGroup
	logs    *logfile.Folder // or nil

	logins   logins
	resumes  resumes
	limiter  limiter
	counters counterShards
	tap

	draining  atomic.Bool
	drained   chan struct{} // closed once it drains and has no room
	closing   sync.Once
	advancing sync.Mutex

	mu       sync.Mutex
	rooms    []*Room // oldest first
	lastRoom int
	rosters  rosters
	shares   addressShares
}

var (
	// ErrFull says that as many rooms are open as Config.Limits allows.
	ErrFull = errors.New("the server is full")
	// ErrRoomOpen is wrapped by the error for opening a room whose name is in use.
	ErrRoomOpen = errors.New("already open")
)

// New checks the configuration and returns a server with no rooms.
func New(config Config) (*Server, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.Random = cmp.Or(config.Random, rand.Reader)
	catalog, err := newCatalog(&config)
	if err != nil {
		return nil, err
	}
	catalog.logInert(config.Logger, config.Game.Prefabs)
	s := &Server{config: config, router: catalog.router, now: config.Clock, drained: make(chan struct{})}
	s.tap = tally.NewTap(s.sumCounters)
	s.catalog.Store(catalog)
	s.rosters.init()
	if s.now == nil {
		start := time.Now()
		s.now = func() time.Duration { return time.Since(start) }
	}
	if err := errors.Join(s.setUpLogins(), s.setUpResumes(), s.setUpLimits()); err != nil {
		return nil, err
	}
	if err := s.openLogs(); err != nil {
		return nil, err
	}
	return s, nil
}

func (c *Config) check() error {
	switch {
	case c.Game == nil:
		return errors.New("Config.Game is not set")
	case len(c.Game.Players) == 0:
		return errors.New(`the game has no "players": list the units that a player may be`)
	}
	for _, unit := range c.Game.Players {
		if c.Game.UnitPrefabs[unit] == "" {
			return fmt.Errorf(`unit %s has no "assetId" or "prefab": Mirror needs one to spawn a player`, unit)
		}
	}
	world, err := gas.NewWorld(c.Game.Rules, 0, c.Extensions)
	if err != nil {
		return err
	}
	for name := range c.Hooks.Relevant {
		if _, ok := c.Game.Replication[name]; !ok {
			return fmt.Errorf("Config.Hooks.Relevant: the game has no unit, prefab or scene object %q", name)
		}
	}
	for unit := range c.Hooks.Think {
		if _, err := world.Spawn(gas.Spawn{Unit: unit}); err != nil {
			return fmt.Errorf("Config.Hooks.Think: %w", err)
		}
	}
	return nil
}

// Logger returns Config.Logger, or its default.
func (s *Server) Logger() *slog.Logger { return s.config.Logger }

// OpenRoom opens a room for anybody, which stays open while empty, until its End. Rooms
// that open because a client needs one end when their last client leaves.
func (s *Server) OpenRoom(name string) (*Room, error) {
	return s.openNew(name, roomPolicy{lasting: true})
}

// ReserveRoom opens a room that takes only the clients that ask for it by name. It ends once it has been empty for idle, before
// its first player or after its last; with 0 it stays until its End. An empty name has one made up, which cannot be guessed.
func (s *Server) ReserveRoom(name string, idle time.Duration) (*Room, error) {
	if idle < 0 {
		return nil, errors.New("a room's idle time cannot be negative")
	}
	return s.openNew(name, roomPolicy{lasting: true, private: true, idle: idle})
}

func (s *Server) openNew(name string, policy roomPolicy) (*Room, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.find(name) != nil {
		return nil, fmt.Errorf("room %q is %w", name, ErrRoomOpen)
	}
	r, err := s.prepare(name, policy)
	if err == nil {
		s.list(r)
	}
	return r, err
}

// Rooms returns the open rooms, oldest first.
func (s *Server) Rooms() []*Room {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.rooms)
}

// Advance runs the ticks that are due, on the caller's goroutine. It is only
// for a server with Config.Clock. Do not call it from a hook.
func (s *Server) Advance() {
	if s.config.Clock == nil {
		panic("server: Advance needs Config.Clock")
	}
	s.advancing.Lock() // Drain closes from another goroutine
	defer s.advancing.Unlock()
	s.logins.expire(s.now())
	for _, r := range s.Rooms() {
		r.catchUp()
	}
}

// catalogFor returns the game that a client would get by asking for that room now.
func (s *Server) catalogFor(room string) *catalog {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.find(room); r != nil {
		return r.catalog
	}
	return s.catalog.Load()
}

// find passes over a room that is about to end, so that its name can be used again at once.
func (s *Server) find(name string) *Room {
	if i := slices.IndexFunc(s.rooms, func(r *Room) bool { return r.name == name && r.stopped() == nil }); i >= 0 {
		return s.rooms[i]
	}
	return nil
}

// prepare needs s.mu. It makes a room, which costs nothing if it is never listed. It makes up a name if there is none.
func (s *Server) prepare(name string, policy roomPolicy) (*Room, error) {
	switch {
	case s.draining.Load():
		return nil, ErrDraining
	case len(s.rooms) >= s.config.Limits.Rooms:
		return nil, ErrFull
	}
	if name == "" {
		name = s.makeUpName(policy.private)
	}
	return newRoom(s, name, policy)
}

// makeUpName needs s.mu. The name of a private room is all that keeps strangers out, so it cannot be guessed.
func (s *Server) makeUpName(private bool) string {
	if private {
		return "room-" + strings.ToLower(rand.Text())
	}
	for {
		s.lastRoom++
		name := "room-" + strconv.Itoa(s.lastRoom)
		if s.find(name) == nil && s.rosters.closed[name] == nil {
			return name
		}
	}
}

// list needs s.mu. It opens a room that was prepared.
func (s *Server) list(r *Room) {
	s.rooms = append(s.rooms, r)
	s.rosters.open(r)
	s.shares.rooms.Add(r.opener, 1)
	if s.config.Clock == nil {
		s.done.Go(r.run)
	}
}

// unlist needs s.mu. It does nothing the second time.
func (s *Server) unlist(r *Room) {
	i := slices.Index(s.rooms, r)
	if i < 0 {
		return
	}
	s.rooms = slices.Delete(s.rooms, i, i+1)
	s.rosters.close(r, s.now())
	s.shares.rooms.Add(r.opener, -1)
	s.checkDrained()
}
