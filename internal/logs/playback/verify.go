package playback

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

type VerifyOptions struct {
	Extensions gas.Extensions
	Levels     *record.Levels // optional
	// EachKeyframe starts a new world at every keyframe, to show that each is a whole state.
	EachKeyframe bool
}

// Result describes a log as far as it was verified.
type Result struct {
	First, Last core.Tick
	// Ticks is how many ran as recorded.
	Ticks           int
	Keyframes, Gaps int
	LostTicks       core.Tick
	Torn            bool
	// OtherRevision says that another revision of the engine wrote the log.
	OtherRevision bool
	// Panic is a sentence, if the room ended in one, that says whether it happens again.
	Panic      string
	Difference *Difference
}

// Verify runs a log again until its end or the first difference, which is not an error.
func Verify(ctx context.Context, src io.Reader, options VerifyOptions) (Result, error) {
	p, err := Open(src, Options{Extensions: options.Extensions, Levels: options.Levels})
	if err != nil {
		return Result{}, err
	}
	p.rerun.strict, p.rerun.eachKeyframe = true, options.EachKeyframe
	r := Result{OtherRevision: p.otherRevision()}
	for n := 0; err == nil && r.Difference == nil && r.Panic == ""; n++ {
		var f *Frame
		if f, err = p.Next(); err != nil {
			break
		}
		if n == 0 {
			r.First = f.Tick
		}
		r.Last, r.Difference = f.Tick, f.Difference
		switch {
		case f.Unfinished:
			r.Panic = p.reproduce(f)
		case !f.Loaded && !f.Again && f.Difference == nil:
			r.Ticks++
		}
		err = ctx.Err()
	}
	r.Keyframes, r.Gaps, r.LostTicks, r.Torn = p.keyframes, p.gaps, p.lost, p.Torn()
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return r, err
}

// reproduce runs the tick in which the room panicked, which spoils the world.
func (p *Player) reproduce(f *Frame) (outcome string) {
	defer func() {
		if value := recover(); value != nil {
			outcome = fmt.Sprintf("The room panicked in tick %d, and does so again: %v", f.Tick+1, value)
		}
	}()
	p.rerun.queue(f.Inputs)
	step(p.rerun.world)
	return fmt.Sprintf("The room panicked in tick %d, which now runs without a panic.", f.Tick+1)
}
