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

func step(w *core.World) { w.Step() }

// forget empties what describes w's last Step, for a frame that has none.
func forget(w *core.World) { w.Events = w.Events[:0] }
