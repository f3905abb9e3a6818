package playback

import (
	"fmt"
	"runtime/debug"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// PanicError is a panic in a game's Go code, or in the engine on a log that no room would write.
type PanicError struct {
	Tick  core.Tick
	Value any
	Stack []byte
}

func newPanicError(tick core.Tick, value any) *PanicError {
	return &PanicError{Tick: tick, Value: value, Stack: debug.Stack()}
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("tick %d cannot be run again: %v", e.Tick, e.Value)
}

// Rules can make one tick's work grow exponentially. These bounds are far beyond a room that keeps time.
const (
	workPerTick  = 1 << 18 // actions and events
	workPerThing = 64      // more for each input, entity and object
	maxEffects   = 1 << 20 // in a world
)

func step(w *core.World) {
	w.Budget = workPerTick + workPerThing*(len(w.Inputs)+len(w.Entities)+len(w.Objects))
	w.Step()
	w.Budget = 0
}

// checkSize is for a world that is not held to a record, and so could grow without end.
func checkSize(w *core.World) error {
	effects := 0
	for _, e := range w.Entities {
		effects += len(e.Effects)
	}
	if effects > maxEffects {
		return fmt.Errorf("more than %d effects are active", maxEffects)
	}
	return nil
}

// forget empties what describes w's last Step, for a frame that has none.
func forget(w *core.World) { w.Events = w.Events[:0] }
