package playback

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logfile"
	"github.com/gasmirror/gasmirror/internal/record"
)

// Player reads a log as frames, in memory that does not grow with it.
type Player struct {
	options Options
	log     *record.Reader
	rerun   rerun
	other   *whatif // optional
	names   names

	frame    Frame
	at       core.Tick // of the entry in hand
	running  bool      // the world has been loaded, and nothing lost since
	afterGap bool
	missing  *MissingError
	first    *Difference
	torn     bool
	err      error

	keyframes, gaps int
	lost            core.Tick
}

// Open reads a log's header. It fails with a *MissingError if the game needs Go code that the options lack.
func Open(src io.Reader, options Options) (*Player, error) {
	log, err := record.NewReader(src)
	if err != nil {
		return nil, err
	}
	p := &Player{options: options, log: log}
	games := []*rules.Rules{p.Rules()}
	other := (*rules.Sealed)(options.Rules)
	if other != nil {
		games = append(games, other.Full())
	}
	if p.missing = lacking(options.Extensions, games...); p.missing != nil {
		if !options.WithoutExtensions || other != nil {
			return nil, p.missing
		}
		p.options.Extensions = p.missing.filled(options.Extensions)
	}
	if err := p.renew(); err != nil {
		return nil, err
	}
	if other != nil {
		// Its run depends on every tick, so there is no skipping.
		p.other, err = newWhatif(p.Rules(), other, options.Extensions)
	} else if options.From > 0 {
		err = log.SkipTo(options.From - 1)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// renew replaces the world with an empty one.
func (p *Player) renew() error {
	w, err := newWorld(p.Header().Rules, p.options.Extensions)
	if err != nil {
		return err
	}
	p.rerun.world, p.rerun.recorded, w.Tracer = w, p.log.World(), p.options.Tracer
	return nil
}

func (p *Player) Header() *record.Header { return p.log.Header() }

// Rules returns the tables of the recorded game.
func (p *Player) Rules() *rules.Rules { return p.Header().Rules.Full() }

// Players returns the names of those present. The map changes with each frame.
func (p *Player) Players() map[core.EntityID]string { return p.log.Players() }

func (p *Player) BytesRead() int64 { return p.log.Offset() }

// Torn reports, after io.EOF, that the log just stops: its server died, or is still writing it.
func (p *Player) Torn() bool { return p.torn }

// EndsInGap reports, after io.EOF, that the log's last ticks were lost.
func (p *Player) EndsInGap() bool { return p.afterGap }

func (p *Player) otherRevision() bool { return p.Header().Revision != record.Revision }

// Caveat says in a sentence why some frames so far are only recomputed, or is empty.
func (p *Player) Caveat() string {
	const consequence = "inputs, verdicts and state are as recorded, but other events are recomputed"
	switch {
	case p.missing != nil:
		return fmt.Sprintf("This program lacks the game's %s: %s without that code. The game's own binary has it.", p.missing.list(), consequence)
	case p.otherRevision():
		return fmt.Sprintf("Engine revision %d wrote this log, and this is revision %d: %s.", p.Header().Revision, record.Revision, consequence)
	case p.first != nil:
		return fmt.Sprintf("The log does not run as recorded (first at %v): %s.", p.first, consequence)
	}
	return ""
}

// Whatif describes the run under Options.Rules so far.
func (p *Player) Whatif() WhatifReport {
	if p.other == nil {
		return WhatifReport{}
	}
	report := p.other.report()
	if p.first != nil {
		report.Caveats = append(report.Caveats,
			fmt.Sprintf("The log does not run as recorded (first at %v), so both sides are recomputed from its inputs.", p.first))
	}
	return report
}

// Next returns io.EOF at the log's end, torn or not. It blocks as the source does. Every error is final.
func (p *Player) Next() (*Frame, error) {
	for p.err == nil {
		var ready bool
		if ready, p.err = p.advance(); p.err == nil && ready && p.frame.Tick >= p.options.From {
			return &p.frame, nil
		}
	}
	return nil, p.err
}

// advance takes one entry, and reports whether that made a frame.
func (p *Player) advance() (ready bool, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = newPanicError(p.at, value)
		}
	}()
	p.at = p.log.World().Tick + 1
	e, err := p.log.Next()
	if err != nil {
		if p.torn = errors.Is(err, logfile.ErrTorn); p.torn {
			err = io.EOF
		}
		return false, err
	}
	p.at = e.Tick
	p.names.follow(e, p.rerun.world)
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
	p.frame = Frame{Tick: e.Tick, Inputs: e.Inputs, Verdicts: e.Verdicts, Notes: e.Notes}
	if ready, err = p.play(e); err != nil {
		return false, fmt.Errorf("tick %d: %w", e.Tick, err)
	}
	f := &p.frame
	if f.World = p.rerun.world; p.other != nil {
		f.Other = p.other.world
	}
	f.Recomputed = p.missing != nil || p.otherRevision() || f.Difference != nil || p.adrift()
	return ready, nil
}

// adrift reports that the world has left the record and is not put back.
func (p *Player) adrift() bool { return p.other != nil && p.first != nil }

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
	if forget(w); p.other != nil {
		forget(p.other.world)
	}
	if e.Kind != record.Keyframe || p.adrift() {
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
		if err := cmp.Or(checkSize(w), checkSize(p.other.world)); err != nil {
			return err
		}
		p.other.step(w)
	}
	if step(w); p.adrift() {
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
	if d.Tick = p.frame.Tick; d.Entity != 0 {
		d.Name = p.Name(d.Entity)
	}
	if p.frame.Difference = d; p.first == nil {
		p.first = d
	}
	if p.adrift() {
		return nil
	}
	return p.rerun.putBack(p.frame.Verdicts)
}
