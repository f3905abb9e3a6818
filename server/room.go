package server

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/server/internal/brain"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
	"github.com/gasmirror/gasmirror/server/internal/poll"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// Room is one match. Any goroutine may call Name, Game, Current, Taken, Do, End and Done. The rest
// belongs to the room's own goroutine: use it in hooks, or through Do.
type Room struct {
	// Data is for the game's own state.
	Data any

	server  *Server
	hooks   *Hooks
	catalog *catalog
	game    *ruleset.Game // the catalog's, with the world's rules
	listing *lobby.Room
	log     *slog.Logger
	warned  map[string]bool

	world    *gas.World
	events   []gas.Event
	replicas *replica.Set
	players  players
	objects  objects
	scenes   scenes
	match    matchHost
	brains   *brain.Set // nil in a game with none
	journal  *watch.Journal
	watchable

	turn *poll.Turn // nil with Config.Clock
	// Tick t is due shift after tick t+offset of the batch clock.
	offset gas.Tick
	shift  time.Duration
	begun  bool
	ended  bool
	done   chan struct{}
	// When its last tick ended, and when it last had a player.
	tickedAt atomic.Int64
	usedAt   time.Duration

	mu       sync.Mutex
	arrivals []lobby.Arrival
	tasks    []func(*Room)
	stopping error
	wake     chan struct{}
}

// watchable is embedded under this name, so that it is not part of Room's API.
type watchable = watch.Tap

func newRoom(s *Server, listing *lobby.Room) (*Room, error) {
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
		server: s, hooks: &s.config.Hooks, catalog: catalog, listing: listing, world: world,
		log: s.config.Logger.With("room", listing.Name()), warned: map[string]bool{},
		usedAt: s.now(), done: make(chan struct{}), wake: make(chan struct{}, 1),
	}
	r.game = withRules(catalog.game, world.View().Rules())
	r.replicas = replica.NewSet(world, r.game, r.warnOnce)
	r.replicas.Replicator.Layout = catalog.layout
	r.replicas.Replicator.Levels, r.replicas.Replicator.Throttle = catalog.levels, s.throttleLevels
	r.players = newPlayers(r)
	r.objects = newObjects(r)
	r.scenes.init(r)
	r.match.room = r
	r.journal = watch.NewJournal(world, catalog.game.Name, listing.Name(), s.config.Extensions, r.log)
	r.watchable = watch.NewTap(r.journal)
	r.startBrains()
	r.tickedAt.Store(int64(r.usedAt))
	r.anchor(r.usedAt)
	return r, nil
}

func withRules(game *ruleset.Game, rules *gas.Rules) *ruleset.Game {
	if game.Rules == rules {
		return game
	}
	own := *game
	own.Rules = rules
	return &own
}

// Name returns the room's name.
func (r *Room) Name() string { return r.listing.Name() }

// Game returns the room's game, which a reload leaves as it is. Do not change it.
// Its rules have the walls of the scenes that the room has loaded, so ask about those only in hooks.
func (r *Room) Game() *ruleset.Game { return r.game }

// Current reports whether that is the game that a new room would get, and not one from before a reload.
func (r *Room) Current() bool { return r.catalog == r.server.catalog.Load() }

// World returns the room's world, to read and to queue inputs on. Its Restore fails and its Step panics: the room runs it.
func (r *Room) World() *gas.World { return (*gas.World)(r.engine().Lend()) }

// Logger returns the server's logger with the room's name attached.
func (r *Room) Logger() *slog.Logger { return r.log }

// Taken returns how many of the room's seats are: one for each client, with those who may still return.
func (r *Room) Taken() int { return r.listing.Taken() }

// Clients yields all who are in the room, in the order that they came.
func (r *Room) Clients() iter.Seq[*Player] { return slices.Values(slices.Clone(r.players.all)) }

// Players yields those of them that have a player.
func (r *Room) Players() iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for _, p := range r.players.all {
			if (p.stage == joined || p.stage == leaving) && !yield(p) {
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

func (r *Room) rules() *gas.Rules   { return r.Game().Rules }
func (r *Room) engine() *core.World { return (*core.Sealed)(r.world).Open() }

// warnOnce logs what clients could otherwise make the server repeat many times a second.
func (r *Room) warnOnce(key, message string, args ...any) {
	if !r.warned[key] {
		r.warned[key] = true
		r.log.Warn(message, args...)
	}
}

// collect takes what other goroutines have left for the room.
func (r *Room) collect() (arrivals []lobby.Arrival, tasks []func(*Room)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	arrivals, tasks = r.arrivals, r.tasks
	r.arrivals, r.tasks = nil, nil
	return arrivals, tasks
}
