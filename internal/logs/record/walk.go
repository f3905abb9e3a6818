package record

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// A log holds no step of a motor. The reader starts each tick by taking the step of everyone who walks, among the
// scenes of the tick before, and the tick's changes start from there.

// newMotor returns nil for a game that has none.
func newMotor(w *core.World) *core.Deriver {
	if !w.Rules.HasMotor {
		return nil
	}
	return new(core.NewDeriver(w.Sealed))
}

// walk takes the steps of the tick that the recorded world has just begun.
func (r *Reader) walk() {
	if r.motor == nil {
		return
	}
	w := r.World()
	r.motor.AdoptScenes(w.Scenes)
	for _, e := range w.Entities {
		if r.motor.Retrace(e, w.Tick) {
			w.Relocate(e)
			r.entry.Changed = append(r.entry.Changed, e.ID)
		}
	}
}

// walk takes the reader's steps of w's last tick. It takes and returns the entities whose changes are to be written, by id.
func (s *shadow) walk(w *core.World, changed []core.EntityID) []core.EntityID {
	if s.motor == nil {
		return changed
	}
	// The engine counts a walker as changed whenever its step might not be the derived one, so the rest need no motor.
	for _, e := range w.Walkers {
		i, listed := slices.BinarySearch(changed, e.ID)
		switch old := s.entities[e.ID]; {
		case listed:
		case old != nil && steppedFrom(old, e, w.Tick):
			copyStep(old, e)
		default: // a change that the engine did not note
			changed = slices.Insert(changed, i, e.ID)
		}
	}
	s.motor.AdoptScenes(s.scenes)
	for _, id := range changed {
		if old := s.entities[id]; old != nil {
			s.motor.Retrace(old, w.Tick)
		}
	}
	return changed
}

// steppedFrom reports whether e began a tick where old is, and with its directions.
func steppedFrom(old, e *core.Entity, tick core.Tick) bool {
	sameDirections := old.Walk.Direction == e.Walk.Direction && old.Walk.Look == e.Walk.Look
	return sameDirections && old.Position == e.SteppedFrom(tick)
}

// copyStep copies all that a step can change.
func copyStep(old, e *core.Entity) {
	old.Pose = e.Pose
	old.Private.Trail = append(old.Private.Trail[:0], e.Private.Trail...)
	if !old.Walk.SamePath(&e.Walk) {
		old.Walk.CopyFrom(&e.Walk)
	}
}
