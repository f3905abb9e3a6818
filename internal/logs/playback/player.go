package playback

import (
	"fmt"
	"io"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/record"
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
	p.missing = lacking(options.Extensions, games...)
	if p.missing != nil {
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
		ready, p.err = p.advance()
		if p.err == nil && ready && p.frame.Tick >= p.options.From {
			return &p.frame, nil
		}
	}
	return nil, p.err
}
