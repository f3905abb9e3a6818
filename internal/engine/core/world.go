// Package core is the ability engine. The server, a client's confirmed state
// and a client's prediction all run this code, in different modes.
//
// Nothing here may depend on a clock, a float or the order of a map.
package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

type Mode uint8

const (
	// Authority decides everything.
	Authority Mode = iota
	// Derive runs only what follows from an entity's own state: executions,
	// expiries, refills and motions. The server sends whatever else changed.
	Derive
	// Predict adds the requests, abilities and objects of owned entities, and
	// leaves out whatever depends on something stripped or unseen.
	Predict
)

const (
	MaxPasses   = 16   // over tags and live magnitudes, after one change
	MaxDepth    = 16   // of triggers, and of actions that lead to actions
	MaxDeferred = 1024 // triggers in one operation
	MaxQueued   = 64   // requests of one entity that wait for their ticks
	MaxObjects  = 8192
)

type World struct {
	State
	Rules *rules.Rules
	// Sealed is the world's own fork, which answers for its terrain.
	Sealed *rules.Sealed
	// Scenery follows from Scenes. Terrain adds the walls that change.
	Scenery, Terrain *rules.Terrain
	// Standing lists those: the entities' by id, then the areas'. Barriers indexes them, and is nil for none.
	// All three are replaced, never changed.
	Standing []Barrier
	Barriers *space.Walls
	Tracer   Tracer // optional
	// Budget, if not 0, is how many more actions and events may come before Step panics.
	// It is for logs, whose inputs no server has limited.
	Budget int

	// Stepping is set by the caller of Step, if it runs a game's Go code that could call back.
	Stepping bool

	// These describe the last Step. An entity that only walked, by its motor or its transform, is not among the changed.
	Events    []Event
	Changed   []*Entity
	Moved     []*Entity
	Touches   []Touch
	Departed  []EntityID
	Toggled   []EntityID // their walls have risen or fallen
	Crossings []Crossing // of areas' edges
	// Carryovers has one for each of the departed that was asked for one before.
	Carryovers []*Entity
	// Noted holds, with repeats, entities whose private part may have changed though nothing else did.
	Noted []*Entity

	Match matchEntities

	// Walkers are the entities whose motors may have something to do, by id.
	Walkers []*Entity
	// Navigator belongs to package nav, which runs between steps.
	Navigator any

	// Screened, if set, is told of a client's request that does not reach the world as it was sent.
	Screened func(why Screening, sender EntityID, sent Request)

	sealed, lent Sealed
	mode         Mode
	quiet        bool // records no events
	extensions   Extensions
	calls        []*Call
	callDepth    int

	byID     map[EntityID]*Entity
	schedule schedule
	grid     space.Grid[*Entity]

	longestSweep Value // of the motions in this tick

	censuses  []census
	observers []EntityID // may hold a formula that follows something far

	barriersStale bool
	// areaWallsFrom is, by grade, the tick from which an area's wall may stand that a prediction lacks, or 0.
	areaWallsFrom [firm + 1]Tick

	op         operation
	leaving    []EntityID // queued to despawn
	dismissed  []*Entity  // by the rules, in this tick
	newcomers  []*Entity  // that the rules have spawned in this tick
	spawned    int        // entities that the rules have spawned, and that are still there
	closing    bool       // nobody is spared any more
	spared     []reprieve
	doubted    []*Entity // those with doubts
	effects    int       // on all entities
	work       int       // in this tick
	overworked bool      // its Overrun has been raised

	// Storage that is reused, so that a steady Step allocates nothing.
	due, asking     []*Entity
	timers          []timer
	expired         Effect
	near            []*Entity
	carriers        []EntityID
	found           []candidate
	chained         []EntityID
	handled, guards []*Object
	sums            []attributes.Aggregator
	results         []Value // of the formulas being traced
	spareObjects    []*Object
	spare           []*Entity
	foundStands     []Stand
	partial         partialTerrain
}

// Screening is why a client's request was changed or refused on its way to the world.
type Screening uint8

const (
	NotOwned Screening = iota
	TargetUnseen
)

// Touch says that an activation of one entity changed another.
type Touch struct {
	By, Entity EntityID
}

// bookkeeping is what a world notes on an entity. It follows from the state.
type bookkeeping struct {
	held      bool // the world's own, not a lone copy
	bodiless  bool // as its unit is, or since it was dismissed
	wake      Tick
	asOf      Tick // of its snapshot
	slot      int  // in the schedule, plus one
	changed   bool
	moved     bool
	unsettled bool
	regrant   bool // a deferGrants is queued
	asking    bool
	walking   bool // in Walkers
	// spawning holds until its own effects are on, and leaving from the start of its despawn.
	spawning, leaving bool
	carriesOver       bool
	// dismissed holds from the operation with the cause dismissedIn until its despawn.
	dismissed   bool
	dismissedIn uint64
	// summoning is its world, in a game that may have summons.
	summoning *World
	// These say that requirements, or live magnitudes, may be out of date.
	retest, reask, refresh bool
	awaited                bool // its triggers' conditions are to be tested
	cell                   Vec  // where the grid has it
	// In the tick sweptAt, a motion took it from sweptFrom.
	sweptFrom Vec
	sweptAt   Tick
	// carriers may hold effects that are tied to this entity or follow it live.
	carriers []EntityID
	// hurtBy last lowered its life in this operation.
	hurtBy Key
	// aimers may have a running ability that is aimed at this entity.
	aimers []EntityID
	cuts   []cut
	doubts []doubt
	met    []rules.AbilityID // a view's Private.Met

	index   *effectIndex // only if it has had many effects
	ended   int          // effects that are gone but still in its list
	counted int          // effects that the world has counted
}

// New returns an empty world. Other modes than Authority use the client's rules.
func New(sealed *rules.Sealed, mode Mode, seed uint64, extensions Extensions) *World {
	w := &World{Sealed: sealed.Fork(), Rules: sealed.Full(), mode: mode, extensions: extensions, byID: map[EntityID]*Entity{}}
	if mode != Authority {
		w.Rules = sealed.Client()
	}
	w.Scenery = w.Rules.Terrain(w.Scenes)
	w.Terrain = w.Scenery
	w.Seed, w.sealed.world = seed, w
	w.lent = Sealed{world: w, lent: true}
	w.sums = make([]attributes.Aggregator, len(w.Rules.Attributes))
	return w
}

// Entity returns nil for an unknown id.
func (w *World) Entity(id EntityID) *Entity { return w.byID[id] }

// idOf gives 0 for no entity.
func idOf(e *Entity) EntityID {
	if e == nil {
		return 0
	}
	return e.ID
}

// visit calls do with each of these entities that is neither gone nor unseen.
func (w *World) visit(ids []EntityID, do func(*Entity)) {
	for _, id := range ids {
		if e := w.byID[id]; e != nil {
			do(e)
		}
	}
}

// Insert adopts e, whose derived fields need not be set, in place of any entity with its id.
func (w *World) Insert(e *Entity) {
	w.Rebuild(e)
	w.hold(e)
	w.track(e)
	w.noteStanding(e)
}

func (w *World) hold(e *Entity) {
	w.Remove(e.ID)
	i, _ := slices.BinarySearchFunc(w.Entities, e, byID)
	w.Entities = slices.Insert(w.Entities, i, e)
	w.byID[e.ID] = e
	old := &e.book
	e.book = bookkeeping{
		held: true, bodiless: w.Rules.Units[e.Unit].Bodiless, cell: e.Position, index: old.index,
		carriers: old.carriers[:0], aimers: old.aimers[:0], cuts: old.cuts[:0], doubts: old.doubts[:0], met: old.met[:0],
	}
	w.countEffects(e)
	w.enrol(e, 1)
	w.noteHeld(e)
	if w.mode == Authority {
		w.grid.Insert(e, e.Position)
	}
	w.recount(e)
	w.Reschedule(e)
}

// Remove forgets an entity, with none of the consequences of a despawn.
func (w *World) Remove(id EntityID) {
	e := w.byID[id]
	if e == nil {
		return
	}
	i, _ := slices.BinarySearchFunc(w.Entities, e, byID)
	w.Entities = slices.Delete(w.Entities, i, i+1)
	delete(w.byID, id)
	w.schedule.set(e, 0)
	w.forgetWalker(e)
	w.noteMoved(e)
	if w.mode == Authority {
		w.grid.Remove(e, e.book.cell)
	}
	e.book.held = false
	w.recount(e)
	w.noteHeld(e)
	w.enrol(e, -1)
	w.countEffects(e)
}

// Load replaces the world's state with s, which it takes over.
func (w *World) Load(s State) {
	w.clear()
	w.AdoptScenes(s.Scenes)
	w.State = s
	w.Entities, w.Inputs, w.leaving = nil, nil, nil
	for i := range s.Inputs {
		w.Queue(&s.Inputs[i])
	}
	for _, e := range s.Entities {
		w.Rebuild(e)
		w.hold(e)
	}
	for _, e := range w.Entities {
		w.track(e)
	}
	w.recallMet()
	w.FindBarriers()
}

// CopyFrom makes w a copy of a client's confirmed state, reusing storage.
func (w *World) CopyFrom(src *World) {
	w.spare = append(w.spare, w.Entities...)
	w.spareObjects = append(w.spareObjects, w.Objects...)
	w.clear()
	w.Tick = src.Tick
	w.copyTerrain(src)
	w.Objects = w.Objects[:0]
	for _, from := range src.Entities {
		e := take(&w.spare)
		e.CopyFrom(from)
		w.hold(e)
	}
	for _, e := range w.Entities {
		w.track(e)
	}
	w.recallMet()
	for _, from := range src.Objects {
		o := take(&w.spareObjects)
		o.CopyFrom(from)
		w.Objects = append(w.Objects, o)
	}
}

func (w *World) clear() {
	w.forgetStep()
	w.doubted = w.doubted[:0]
	w.observers = w.observers[:0]
	clear(w.areaWallsFrom[:])
	for len(w.Entities) > 0 {
		w.Remove(w.Entities[len(w.Entities)-1].ID)
	}
}

// Sealed is a World with no exported field, for a public type to be defined on.
type Sealed struct {
	world *World
	lent  bool
}

func (w *World) Seal() *Sealed { return &w.sealed }
func (s *Sealed) Open() *World { return s.world }

// Lend is Seal for code that may use the world, but neither step nor replace it.
func (w *World) Lend() *Sealed { return &w.lent }
func (s *Sealed) Lent() bool   { return s.lent }

// Handle is the same for one entity. It stays safe after the entity is gone.
type Handle struct {
	world *World
	id    EntityID
}

func (w *World) Handle(id EntityID) Handle { return Handle{world: w, id: id} }
func (h Handle) ID() EntityID              { return h.id }

// Open returns a nil entity if it does not exist.
func (h Handle) Open() (*World, *Entity) {
	if h.world == nil {
		return nil, nil
	}
	return h.world, h.world.byID[h.id]
}
