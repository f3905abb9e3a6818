// Package abilitylog reads the logs that rooms write, for a studio's own analytics. docs/logs.md describes them.
//
// A log holds a room's inputs, verdicts and states. Reading runs the inputs
// again to give every event, in memory that does not grow with the log.
package abilitylog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// Options say how to read a log.
type Options struct {
	// Extensions are the game's Go code, as its server had them.
	Extensions gas.Extensions
	// WithoutExtensions reads on where some are lacking, and marks every frame as Recomputed.
	WithoutExtensions bool
	// From is the first tick wanted. A source that can seek is skipped by its keyframes.
	From gas.Tick
	// A log names its levels, which are files of their own. They are found beside a source that is an *os.File, and in the
	// folder where the log was written. LevelDir is another folder that holds them, and Game the rules of a game that has them.
	LevelDir string
	Game     *gas.Rules
}

func (o *Options) levels() *record.Levels {
	levels := record.LevelsOf((*rules.Sealed)(o.Game))
	levels.Dir = o.LevelDir
	return levels
}

// advise adds what to do to an error about a missing level.
func advise(err error) error {
	if errors.As(err, new(*record.MissingLevelError)) {
		return fmt.Errorf("%w; set Options.LevelDir to a folder that holds it, or Options.Game to the rules that the server had", err)
	}
	return err
}

// Log is an open log. One goroutine uses it at a time.
type Log struct {
	player *playback.Player
	frame  Frame
}

// Open reads a log's header. It fails, naming each one, if the game needs extensions that the options lack.
// It also fails if it does not find a level.
func Open(src io.Reader, options Options) (*Log, error) {
	player, err := playback.Open(src, playback.Options{
		Extensions: options.Extensions, WithoutExtensions: options.WithoutExtensions, From: options.From, Levels: options.levels(),
	})
	if err != nil {
		return nil, advise(err)
	}
	return &Log{player: player}, nil
}

// Header says whose log it is.
type Header struct {
	Game, Room string
	// Start is the time of tick 0.
	Start time.Time
	Rules *gas.Rules
}

// Header returns the log's header.
func (l *Log) Header() Header {
	h := l.player.Header()
	return Header{Game: h.Game, Room: h.Room, Start: h.Start, Rules: (*gas.Rules)(h.Rules)}
}

// Frame is one tick. It is valid, with its view and lists, until the next.
type Frame struct {
	Tick gas.Tick
	// View is the recorded state after the tick.
	View *gas.View
	// Events are the tick's, in order. The log's first frame has none, nor does the first after a gap.
	Events []gas.Event
	// Orders are the tick's inputs to motors, as recorded.
	Orders []Order
	// Gap says that the ticks before this one were lost, as to a full disk.
	Gap bool
	// Recomputed says that events other than verdicts may not be what happened: another
	// engine revision wrote the log, an extension is lacking, or the tick now runs otherwise.
	Recomputed bool
}

// Frames yields the ticks that have yet to be read. An error, such as a damaged record, comes last and with no frame.
func (l *Log) Frames() iter.Seq2[*Frame, error] {
	return func(yield func(*Frame, error) bool) {
		for {
			f, err := l.player.Next()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(nil, err)
				}
				return
			}
			if f.Again {
				continue
			}
			world := (*gas.World)(f.World.Seal())
			l.frame = Frame{
				Tick: f.Tick, View: world.View(), Gap: f.Gap, Recomputed: f.Recomputed,
				Events: world.AppendEvents(l.frame.Events[:0]), Orders: appendOrders(l.frame.Orders[:0], f.Inputs),
			}
			if !yield(&l.frame, nil) {
				return
			}
		}
	}
}

// Torn reports, after the last frame, that the log just stops: its server died, or is still writing it.
func (l *Log) Torn() bool { return l.player.Torn() }

// Players returns the display names of those present in the latest frame.
func (l *Log) Players() map[gas.EntityID]string { return maps.Clone(l.player.Players()) }

// Name returns an entity's name in the latest frame: a player's display name, or else
// its unit and id. It also knows those who left lately. Players may have chosen it, so treat it as text.
func (l *Log) Name(id gas.EntityID) string { return l.player.Name(id) }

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
	return VerifyWith(ctx, src, Options{Extensions: extensions})
}

// VerifyWith is [Verify] with the options' Extensions, LevelDir and Game.
func VerifyWith(ctx context.Context, src io.Reader, options Options) (Result, error) {
	r, err := playback.Verify(ctx, src, playback.VerifyOptions{Extensions: options.Extensions, Levels: options.levels()})
	return Result{Ticks: r.Ticks, Gaps: r.Gaps, Torn: r.Torn, OtherRevision: r.OtherRevision, Difference: (*Difference)(r.Difference)}, advise(err)
}
