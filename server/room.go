package server

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const maxRoomName = 64 // bytes

var (
	errEnded  = errors.New("the room has ended")
	errFailed = errors.New("the room ended because of an error on the server")
)

// Room is one match. Any goroutine may call Name, Game, Do, End and Done. The rest
// belongs to the room's own goroutine: use it in hooks, or through Do.
type Room struct {
	// Data is for the game's own state.
	Data any

	server   *Server
	catalog  *catalog
	counters *counters
	name     string
	log      *slog.Logger
	roomPolicy

	// Guarded by the server's lock.
	seats  []*seat
	roster *roster

	world      *gas.World
	replicator *wire.Replicator
	// Tick t is due at tick t+offset of the batch clock. All rooms tick
	// together, so that the process wakes once for all of them.
	offset gas.Tick
	begun  bool
	ended  bool
	done   chan struct{}
	// When its last tick ended, and when it last had a player.
	tickedAt atomic.Int64
	usedAt   time.Duration

	players  []*Player
	spawning map[gas.EntityID]*Player // whose entities are queued
	joins    map[string]int           // by team
	events   []gas.Event

	objects      map[gas.EntityID]*Object
	plainObjects gas.EntityID
	placed       map[gas.EntityID]*ruleset.SceneObject // whose entities are queued
	match        *Object
	thinkers     []*Object
	index        relevanceIndex

	// What waits for its place in the tick.
	joining   []*Player
	leavers   []leaver
	dirty     []*Object
	handovers []handover
	calls     []call

	hub
	recorder *record.Recorder // nil with no log and no watcher
	watchers []*logfile.Writer
	reportAt gas.Tick

	sent    int // bytes, not yet in the counters
	warned  map[string]bool
	ids     []gas.EntityID
	scratch mirrorproto.Writer

	mu       sync.Mutex
	arrivals []*connection
	tasks    []func(*Room)
	stopping error
	wake     chan struct{}
}

// roomPolicy says who may join a room and when it ends.
type roomPolicy struct {
	lasting bool          // it outlives its last player
	idle    time.Duration // but only by this much, unless 0
	private bool          // clients must ask for it by name
	opener  netip.Prefix  // the address whose wish opened it, if one did
}

func newRoom(s *Server, name string, policy roomPolicy) (*Room, error) {
	if len(name) > maxRoomName || strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name) {
		return nil, fmt.Errorf("a room's name is at most %d bytes of UTF-8, with no control characters", maxRoomName)
	}
	if name == "." || name == ".." || name == "/" { // escaping does not get these through a URL's path
		return nil, fmt.Errorf("a room cannot be named %q", name)
	}
	var seed [8]byte
	if _, err := io.ReadFull(s.config.Random, seed[:]); err != nil {
		return nil, fmt.Errorf("no seed for the room: %w", err)
	}
	catalog := s.catalog.Load()
	world, err := gas.NewWorld(catalog.game.Rules, binary.LittleEndian.Uint64(seed[:]), s.config.Extensions)
	if err != nil {
		return nil, err
	}
	r := &Room{
		server: s, catalog: catalog, counters: s.counters.next(), name: name, roomPolicy: policy, log: s.config.Logger.With("room", name),
		world: world, replicator: wire.NewReplicator(world),
		spawning: map[gas.EntityID]*Player{}, joins: map[string]int{}, wake: make(chan struct{}, 1),
	}
	r.objects, r.placed = map[gas.EntityID]*Object{}, map[gas.EntityID]*ruleset.SceneObject{}
	r.roster = newRoster(name)
	r.warned = map[string]bool{}
	r.replicator.SetLayout(catalog.layout)
	r.usedAt, r.done = s.now(), make(chan struct{})
	r.tickedAt.Store(int64(r.usedAt))
	r.anchor(r.usedAt)
	r.openHub()
	return r, nil
}

// Name returns the room's name.
func (r *Room) Name() string { return r.name }

// World returns the room's world, to read and to queue inputs on. Its Restore fails and its Step panics: the room runs it.
func (r *Room) World() *gas.World { return (*gas.World)(r.engine().Lend()) }

// Logger returns the server's logger with the room's name attached.
func (r *Room) Logger() *slog.Logger { return r.log }

// Players yields the players who have joined, in the order that they came.
func (r *Room) Players() iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for _, p := range r.players {
			if p.joined && !yield(p) {
				return
			}
		}
	}
}

// Do runs task on the room's goroutine before its next tick, unless the room ends first.
func (r *Room) Do(task func(*Room)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopping == nil {
		r.tasks = append(r.tasks, task)
	}
}

// End closes the room after the tick in progress, and disconnects its clients.
func (r *Room) End() { r.stop(errEnded) }

// Done returns a channel that is closed once the room has ended and its last hook has run.
func (r *Room) Done() <-chan struct{} { return r.done }

func (r *Room) stop(why error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopping == nil {
		r.stopping = why
		r.wake <- struct{}{}
	}
}

func (r *Room) stopped() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stopping
}

func (r *Room) admit(c *connection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.arrivals = append(r.arrivals, c)
}

// collect takes what other goroutines have left for the room.
func (r *Room) collect() (arrivals []*connection, tasks []func(*Room)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	arrivals, tasks, r.arrivals, r.tasks = r.arrivals, r.tasks, nil, nil
	return arrivals, tasks
}

func (r *Room) game() *ruleset.Game { return r.catalog.game }
func (r *Room) rules() *gas.Rules   { return r.game().Rules }

func (r *Room) finish() {
	r.ended = true
	r.server.mu.Lock()
	r.server.unlist(r)
	for len(r.seats) > 0 {
		r.server.vacate(r.seats[0])
	}
	r.server.mu.Unlock()

	why, hooks := r.stopped(), &r.server.config.Hooks
	arrivals, _ := r.collect()
	for _, c := range arrivals {
		c.dismiss(why)
	}
	for _, p := range r.players {
		p.connection.dismiss(why)
		if p.joined && hooks.Leave != nil && !errors.Is(why, errFailed) {
			r.guard(func() { hooks.Leave(r, p) })
		}
		p.joined = false
		p.unlist()
	}
	if r.begun && hooks.End != nil {
		r.guard(func() { hooks.End(r) })
	}
	r.turnAwayWatchers()
	r.guard(func() { r.endLogs(why.Error()) })
	r.log.Info("room closed", "ticks", int64(r.world.Tick()))
	r.counters.countEnd(why)
	close(r.done)
}
