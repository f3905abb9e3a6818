package abilitylog

import (
	"context"
	"io"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

// Result describes a log as far as it was verified.
type Result struct {
	// Ticks is how many ran as recorded.
	Ticks int
	Gaps  int
	Torn  bool
	// OtherRevision says that another engine revision wrote the log, which may explain a difference.
	OtherRevision bool
	// Difference is nil if there is none.
	Difference *Difference
}

// Difference is the first thing in which a log, run again, differs from its record.
type Difference struct {
	Tick gas.Tick
	// Entity is 0, and Name empty, for what belongs to the room.
	Entity gas.EntityID
	Name   string
	// Field, such as "effect Burn: end", and its two values are for people. Their wording may change.
	Field, Recorded, Replayed string
}

// String returns all of it as one line.
func (d *Difference) String() string { return (*playback.Difference)(d).String() }

// Verify runs a log again until its end or the first difference. Damage, a
// lacking extension and a panic are errors; a difference and a torn end are not.
func Verify(ctx context.Context, src io.Reader, extensions gas.Extensions) (Result, error) {
	r, err := playback.Verify(ctx, src, playback.VerifyOptions{Extensions: extensions})
	return Result{Ticks: r.Ticks, Gaps: r.Gaps, Torn: r.Torn, OtherRevision: r.OtherRevision, Difference: (*Difference)(r.Difference)}, err
}
