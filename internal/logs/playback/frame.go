// Package playback runs a log again, tick by tick: to show it, to verify it, or to try other rules on it.
package playback

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

type Options struct {
	Extensions gas.Extensions
	// WithoutExtensions goes on where Open would return a *MissingError, and marks the frames as recomputed.
	WithoutExtensions bool
	// From is the first tick wanted. A source that can seek is skipped by its keyframes.
	From core.Tick
	// Rules, if set, run beside the recorded ones as Frame.Other.
	Rules *gas.Rules
	// Tracer hears the world of the recorded rules.
	Tracer core.Tracer
}

// Frame is one tick of a log. It is valid until the next call of Next.
type Frame struct {
	Tick core.Tick
	// World is the state after the tick. Its events are worked out again, since a log holds only the verdicts.
	World *core.World
	// Other is the same under Options.Rules. It has its own tables, and the same entity ids.
	Other *core.World

	// These are as recorded.
	Inputs   []core.Input
	Verdicts []core.Event
	Notes    []record.Note

	// Loaded says that the state comes from a keyframe, and so has no events: at the start of a log and after a gap.
	Loaded bool
	// Gap says that ticks were lost before this one.
	Gap bool
	// Again says that no time has passed since the last frame. This one has no
	// events, and brings the room's last notes or a keyframe's Difference.
	Again bool
	// Unfinished, with Again, says that the room panicked in the next tick, whose Inputs these are.
	Unfinished bool

	// Recomputed says that the events may not be what happened. Player.Caveat says why.
	Recomputed bool
	// Difference is set if the tick came out otherwise than recorded. World is
	// then put back to the recorded state, unless there is an Other to compare it with.
	Difference *Difference
}
