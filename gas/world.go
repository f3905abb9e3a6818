package gas

import (
	"errors"

	"github.com/cespare/xxhash/v2"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/nav"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// World is the authoritative state of one room. One goroutine uses it at a time.
//
// The methods that change it only queue an input, which the next Step runs in
// order. They fail at once for an unknown name or entity, and during a Step.
type World core.Sealed

func (w *World) engine() *core.World { return (*core.Sealed)(w).Open() }

// NewWorld returns an empty world at tick 0. The seed decides every roll, so
// keep it from players. It fails if the rules name Go code that extensions lacks.
func NewWorld(r *Rules, seed uint64, extensions Extensions) (*World, error) {
	if r == nil || r.tables() == nil {
		return nil, errors.New("a world needs rules: load them with package ruleset")
	}
	bound, err := extensions.bind(r.tables())
	if err != nil {
		return nil, err
	}
	return (*World)(core.New((*rules.Sealed)(r), core.Authority, seed, bound).Seal()), nil
}

// Step runs the next tick. A panic in an extension passes through it and leaves the world unusable.
// It panics if the world is a room's, which the room steps, or if an extension calls it.
func (w *World) Step() {
	if err := w.checkBetweenSteps(); err != nil {
		panic(err)
	}
	if w.ofRoom() {
		panic(errRoomStep)
	}
	engine := w.engine()
	engine.Stepping = true
	engine.Step()
	engine.Stepping = false
	if engine.Rules.HasMotor {
		nav.Of(engine).Run()
	}
}

// View returns the world's read-only side.
func (w *World) View() *View { return (*View)(w) }

// Tick returns the tick that ran last.
func (w *World) Tick() Tick { return w.engine().Tick }

// Entity returns the entity with that id, which need not exist.
func (w *World) Entity(id EntityID) AbilitySystemComponent { return w.View().Entity(id) }

// AppendEvents appends what happened in the last Step, in order.
func (w *World) AppendEvents(dst []Event) []Event {
	engine := w.engine()
	for i := range engine.Events {
		dst = append(dst, eventOf(engine.Rules, &engine.Events[i]))
	}
	return dst
}

// AppendMoved appends the entities whose position or facing the last Step may have changed.
func (w *World) AppendMoved(dst []EntityID) []EntityID {
	for _, e := range w.engine().Moved {
		dst = append(dst, e.ID)
	}
	return dst
}

// Save returns all of the world's state, with the requests and inputs that wait.
func (w *World) Save() ([]byte, error) {
	if err := w.checkBetweenSteps(); err != nil {
		return nil, err
	}
	defer nav.Of(w.engine()).ShowHeldOrders()()
	return codec.Save(nil, w.engine())
}

// Restore replaces the state with one saved under the same rules. On an error nothing changes.
// It fails for the world of a room, whose clients and log could not follow.
func (w *World) Restore(saved []byte) error {
	if w.ofRoom() {
		return errRoomRestore
	}
	if err := w.checkBetweenSteps(); err != nil {
		return err
	}
	err := codec.Restore(w.engine(), saved)
	if err == nil {
		nav.Forget(w.engine())
	}
	return err
}

// Checksum hashes what Save returns.
func (w *World) Checksum() (uint64, error) {
	saved, err := w.Save()
	return xxhash.Sum64(saved), err
}

var (
	errRoomRestore = errors.New("a room's world cannot be restored, since its clients and its log would not follow: " +
		"reset it with inputs such as Despawn, Spawn and Apply, open a new room, or restore into a world from NewWorld")
	errRoomStep = errors.New("a room steps its own world, and its clients and its log would miss this tick: " +
		"queue inputs, which the room's next tick runs")
	errInStep = errors.New("the world is in the middle of a Step: " +
		"an extension must use only the Context or Activation that it is handed")
)

// ofRoom reports whether w is what a room lends to game code.
func (w *World) ofRoom() bool { return (*core.Sealed)(w).Lent() }

// checkBetweenSteps refuses an extension that has kept the world. Its input
// would be lost or run off the record, and what it saved would be half a tick.
func (w *World) checkBetweenSteps() error {
	if w.engine().Stepping {
		return errInStep
	}
	return nil
}
