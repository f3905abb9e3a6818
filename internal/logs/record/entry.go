package record

import "github.com/gasmirror/gasmirror/internal/engine/core"

// Kind is what an entry stands for.
type Kind uint8

const (
	// Step is one tick. Every tick has one.
	Step Kind = iota
	// Keyframe is the whole state after a tick. One comes first, after each Gap, and now and then after a Step.
	Keyframe
	// Unfinished is a tick in which the world panicked. It has inputs and notes only.
	Unfinished
	// End is the last entry of a room that ended. It has notes only.
	End
	// Gap stands for the ticks from Tick to Until, which were lost.
	Gap
)

// Entry is one piece of a log.
type Entry struct {
	Kind        Kind
	Tick, Until core.Tick

	// Inputs were queued, and these ids handed out, before the tick.
	Inputs     []core.Input
	LastEntity core.EntityID
	LastSeq    uint64

	Verdicts []core.Event
	Notes    []Note
	// Changed names the entities that the tick added, changed or removed.
	Changed []core.EntityID
	// Checksum is of the state after the entry, if Summed. Every keyframe has one, and some steps.
	Checksum uint32
	Summed   bool
	// Saved is a keyframe's state, for codec.Restore.
	Saved []byte
}
