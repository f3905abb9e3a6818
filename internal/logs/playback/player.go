// Package playback runs a log again, tick by tick: to show it, to verify it, or to try other rules on it.
package playback

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

type Options struct {
	Extensions gas.Extensions
	// WithoutExtensions goes on where Open would return a MissingError, and marks the frames as recomputed.
	WithoutExtensions bool
	// Levels, if set, has more places in which to find the log's.
	Levels *record.Levels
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
	// Thoughts are those that changed after the tick, or if Loaded all that stand.
	Thoughts []record.Thought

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

// Player reads a log as frames, in memory that does not grow with it.
type Player struct {
	options Options
	log     *record.Reader
	rerun   rerun
	other   *whatif // optional
	names   names

	frame    Frame
	running  bool // the world has been loaded, and nothing lost since
	afterGap bool
	missing  MissingError
	first    *Difference
	err      error

	keyframes, gaps int
	lost            core.Tick
}

// Open reads a log's header. It fails with a MissingError if the game needs Go code that the options lack.
func Open(src io.Reader, options Options) (*Player, error) {
	log, err := record.NewReader(src, options.Levels)
	if err != nil {
		return nil, err
	}
	p := &Player{options: options, log: log}
	games := []*rules.Rules{p.Rules()}
	other := (*rules.Sealed)(options.Rules)
	if other != nil {
		games = append(games, other.Full())
	}
	p.options.Extensions, p.missing = complete(options.Extensions, games...)
	if p.missing != "" && (!options.WithoutExtensions || other != nil) {
		return nil, p.missing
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

// Thought returns the latest of an entity that has a brain.
func (p *Player) Thought(id core.EntityID) record.Thought { return p.log.Thought(id) }

// Torn reports, after io.EOF, that the log just stops: its server died, or is still writing it.
func (p *Player) Torn() bool { return errors.Is(p.err, logfile.ErrTorn) }

// EndsInGap reports, after io.EOF, that the log's last ticks were lost.
func (p *Player) EndsInGap() bool { return p.afterGap }

func (p *Player) otherRevision() bool { return p.Header().Revision != record.Revision }

// Caveat says in a sentence why some frames so far are only recomputed, or is empty.
func (p *Player) Caveat() string {
	const consequence = "inputs, verdicts and state are as recorded, but other events are recomputed"
	switch {
	case p.missing != "":
		return fmt.Sprintf("This program lacks the game's %s: %s without that code. The game's own binary has it.", string(p.missing), consequence)
	case p.otherRevision():
		return fmt.Sprintf("Engine revision %d wrote this log, and this is revision %d: %s.", p.Header().Revision, record.Revision, consequence)
	case p.first != nil:
		return fmt.Sprintf("The log does not run as recorded (first at %v): %s.", p.first, consequence)
	}
	return ""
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
	if p.Torn() {
		return nil, io.EOF
	}
	return nil, p.err
}

// keptNames is how many of those who left are still known, at least. Their projectiles and effects outlast them.
const keptNames = 1024

// names remembers the latest to leave.
type names struct {
	newer, older map[core.EntityID]string
}

func (n *names) of(id core.EntityID) string { return cmp.Or(n.newer[id], n.older[id]) }

func (n *names) keep(id core.EntityID, name string) {
	if n.newer == nil || len(n.newer) == keptNames {
		n.newer, n.older = map[core.EntityID]string{}, n.newer
	}
	n.newer[id] = name
}

// follow takes an entry that the recorded world has had, and that w has yet to run.
func (n *names) follow(e *record.Entry, recorded, w *core.World) {
	for _, id := range e.Changed {
		if recorded.Entity(id) == nil && n.of(id) == "" && w.Entity(id) != nil {
			n.keep(id, unitName(w, id))
		}
	}
	for i := range e.Notes {
		if note := &e.Notes[i]; note.Kind == record.Left {
			n.keep(note.Entity, note.Text)
		}
	}
}

func unitName(w *core.World, id core.EntityID) string {
	if e := w.Entity(id); e != nil {
		return fmt.Sprintf("%s %d", w.Rules.Units[e.Unit].Name, id)
	}
	return fmt.Sprintf("entity %d", id)
}

// Name returns a player's display name, or else something like "Turret 3".
func (p *Player) Name(id core.EntityID) string {
	if name := cmp.Or(p.Players()[id], p.matchName(id), p.names.of(id)); name != "" {
		return name
	}
	return unitName(p.log.World(), id)
}
