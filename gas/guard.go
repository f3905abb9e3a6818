package gas

import (
	"errors"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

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
