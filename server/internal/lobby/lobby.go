// Package lobby keeps the list of rooms, and decides who sits where.
//
// It gives a session a [Seat] in a [Room], with a team and a unit, and hands both to the room's [Runner].
// A seat outlasts a connection. It is in one of these states:
//
//   - Open: a later session of the same player, by its login or its resume token, takes it over.
//   - Closed: its room has seen the player go, or the player has moved to another room. Nobody can take it over.
//   - Free: the player's entity has left the world. The room's roster remembers the player for its return.
//
// One lock guards everything, and any goroutine may call the exported methods.
package lobby

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/server/internal/session"
)

const maxRoomName = 64 // bytes

// The server exports these, and documents them.
var (
	ErrFull     = limit.Rooms.Errorf("the server is full")
	ErrRoomOpen = errors.New("already open")
	ErrDraining = errors.New("the server is shutting down")
)

// Config sets up a lobby.
type Config struct {
	Limits session.Limits
	// Resumable says that seats have resume tokens.
	Resumable bool
	// Random is read only with the lobby's lock held, as is Prepare called.
	Random io.Reader
	Now    func() time.Duration
	// Game returns the game that a new room would get.
	Game func() *ruleset.Game
	// Prepare makes a room's runner.
	Prepare func(*Room) (Runner, error)
}

// Lobby holds the open rooms.
type Lobby struct {
	config   Config
	draining atomic.Bool
	drained  chan struct{}

	mu       sync.Mutex
	rooms    []*Room // oldest first
	lastRoom int
	rosters  *rosters
	tokens   session.Tokens[*Seat]
	byPlayer map[string]*Seat // the open seats of those who logged in
	// What each address holds: seats, with those in grace, and rooms that its wishes opened.
	seatsHeld, roomsHeld limit.Held
}

// New returns a lobby with no rooms.
func New(config Config) *Lobby {
	return &Lobby{config: config, drained: make(chan struct{}), rosters: newRosters(), byPlayer: map[string]*Seat{}}
}

// Open opens a room. It makes up a name if there is none.
func (l *Lobby) Open(name string, policy Policy) (*Room, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.find(name) != nil {
		return nil, fmt.Errorf("room %q is %w", name, ErrRoomOpen)
	}
	r, err := l.prepare(name, policy)
	if err == nil {
		l.list(r)
	}
	return r, err
}

// Rooms returns the open rooms, oldest first.
func (l *Lobby) Rooms() []*Room {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.rooms)
}

// Find returns the open room with that name, or nil.
func (l *Lobby) Find(name string) *Room {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.find(name)
}

// Drain refuses new players and rooms from now on. The channel is closed once no room is left.
func (l *Lobby) Drain() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	began := !l.draining.Swap(true)
	if began && len(l.rooms) == 0 {
		close(l.drained)
	}
	return l.drained
}

// Draining reports whether Drain has been called.
func (l *Lobby) Draining() bool { return l.draining.Load() }

// The package's unexported methods need the lock.

// find passes over a room that is about to end, so that its name can be used again at once.
func (l *Lobby) find(name string) *Room {
	for _, r := range l.rooms {
		if r.name == name && !r.Stopped() {
			return r
		}
	}
	return nil
}

// prepare makes a room, which costs nothing if it is never listed.
func (l *Lobby) prepare(name string, policy Policy) (r *Room, err error) {
	switch {
	case l.Draining():
		return nil, ErrDraining
	case len(l.rooms) >= l.config.Limits.Rooms:
		return nil, ErrFull
	case name == "":
		name = l.makeUpName(policy.Private)
	case len(name) > maxRoomName || strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name):
		return nil, fmt.Errorf("a room's name is at most %d bytes of UTF-8, with no control characters", maxRoomName)
	case name == "." || name == ".." || name == "/": // escaping does not get these through a URL's path
		return nil, fmt.Errorf("a room cannot be named %q", name)
	}
	r = &Room{lobby: l, name: name, policy: policy, roster: newRoster(name)}
	r.Runner, err = l.config.Prepare(r)
	return r, err
}

// makeUpName gives a private room one that cannot be guessed: its name is all that keeps strangers out.
func (l *Lobby) makeUpName(private bool) string {
	if private {
		return "room-" + strings.ToLower(rand.Text())
	}
	for {
		l.lastRoom++
		name := "room-" + strconv.Itoa(l.lastRoom)
		if l.find(name) == nil && l.rosters.closed[name] == nil {
			return name
		}
	}
}

func (l *Lobby) list(r *Room) {
	l.rooms = append(l.rooms, r)
	l.rosters.open(r)
	l.roomsHeld.Add(r.policy.opener, 1)
	r.Start()
}

// unlist does nothing the second time.
func (l *Lobby) unlist(r *Room) {
	i := slices.Index(l.rooms, r)
	if i < 0 {
		return
	}
	l.rooms = slices.Delete(l.rooms, i, i+1)
	l.rosters.close(r, r.Stopped(), l.config.Now())
	l.roomsHeld.Add(r.policy.opener, -1)
	if l.Draining() && len(l.rooms) == 0 {
		close(l.drained)
	}
}
