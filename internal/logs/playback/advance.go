package playback

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// advance takes one entry, and reports whether that made a frame.
func (p *Player) advance() (ready bool, err error) {
	at := p.log.World().Tick + 1 // the tick in hand
	defer func() {
		// A game's Go code may panic, and so may the engine on a log that no room would write.
		if value := recover(); value != nil {
			err = fmt.Errorf("tick %d cannot be run again: %v", at, value)
		}
	}()
	e, err := p.log.Next()
	if err != nil {
		return false, err
	}
	at = e.Tick
	p.names.follow(e, p.log.World(), p.rerun.world)
	if e.Kind == record.Gap {
		p.running, p.afterGap = false, true
		p.gaps++
		p.lost += max(e.Until-e.Tick+1, 0)
		return false, nil
	}
	// Up to the first tick wanted, the record is enough.
	if p.other == nil && e.Tick < p.options.From-1 {
		p.afterGap = false
		return false, nil
	}
	p.frame = Frame{Tick: e.Tick, Inputs: e.Inputs, Verdicts: e.Verdicts, Notes: e.Notes, Thoughts: e.Thoughts}
	if ready, err = p.play(e); err != nil {
		return false, fmt.Errorf("tick %d: %w", e.Tick, err)
	}
	f := &p.frame
	f.World = p.rerun.world
	if p.other != nil {
		f.Other = p.other.world
	}
	f.Recomputed = p.missing != "" || p.otherRevision() || f.Difference != nil || p.diverged()
	return ready, nil
}

// diverged reports that the world has left the record and is not put back.
func (p *Player) diverged() bool { return p.other != nil && p.first != nil }

func (p *Player) play(e *record.Entry) (ready bool, err error) {
	f, w := &p.frame, p.rerun.world
	if e.Kind == record.Keyframe {
		p.keyframes++
	}
	switch {
	case e.Kind == record.Keyframe && e.Tick < w.Tick:
		return false, fmt.Errorf("the log goes back in time, from tick %d", w.Tick)
	case !p.running:
		return true, p.load(e)
	case e.Kind == record.Step:
		return true, p.step(e)
	case e.Kind == record.Keyframe && e.Tick > w.Tick:
		return false, fmt.Errorf("the ticks since %d are missing, and the log marks no gap", w.Tick)
	}
	f.Tick, f.Again, f.Unfinished = w.Tick, true, e.Kind == record.Unfinished
	w.Events, f.Thoughts = w.Events[:0], nil
	if p.other != nil {
		p.other.world.Events = p.other.world.Events[:0]
	}
	if e.Kind != record.Keyframe || p.diverged() {
		return e.Kind != record.Keyframe, nil
	}
	d, err := p.rerun.checkKeyframe(e)
	if err == nil && d == nil && p.rerun.eachKeyframe {
		if err = p.renew(); err == nil {
			err = p.rerun.load()
		}
	}
	return d != nil, errors.Join(err, p.differs(d))
}

func (p *Player) load(e *record.Entry) error {
	f := &p.frame
	f.Tick, f.Loaded, f.Gap = p.log.World().Tick, true, p.afterGap
	p.running, p.afterGap = true, false
	if err := p.rerun.load(); err != nil {
		return err
	}
	if p.other != nil {
		p.other.load(p.rerun.world, f.Gap)
	}
	if !p.rerun.strict {
		return nil
	}
	if seed := p.Header().Seed; seed != p.rerun.world.Seed {
		return fmt.Errorf("the keyframe has the seed %d, and the header %d", p.rerun.world.Seed, seed)
	}
	d, err := p.rerun.checkKeyframe(e)
	return errors.Join(err, p.differs(d))
}

func (p *Player) step(e *record.Entry) error {
	w := p.rerun.world
	if e.Tick != w.Tick+1 {
		return fmt.Errorf("it cannot follow tick %d", w.Tick)
	}
	p.rerun.queue(e.Inputs)
	if p.other != nil {
		p.other.step(w)
	}
	step(w)
	if p.diverged() {
		return nil
	}
	d, err := p.rerun.checkStep(e)
	return errors.Join(err, p.differs(d))
}

// differs puts d, if any, in the frame and returns the world to the record.
func (p *Player) differs(d *Difference) error {
	if d == nil {
		return nil
	}
	d.Tick = p.frame.Tick
	if d.Entity != 0 {
		d.Name = p.Name(d.Entity)
	}
	p.frame.Difference = d
	if p.first == nil {
		p.first = d
	}
	if p.diverged() {
		return nil
	}
	return p.rerun.putBack(p.frame.Verdicts)
}
