package viewer

import (
	"cmp"
	"errors"
	"io"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/explain"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// Batch holds explanations. One in a later batch replaces one in an earlier.
type Batch map[uuid.UUID]*explain.Explanation

// add drops what repeats the text for programs, which would be a third of the size.
func (b Batch) add(explanations []*explain.Explanation) {
	for _, e := range explanations {
		e.Totals = nil
		b[e.GUID] = e
		keepText(e.Steps)
	}
}

func keepText(steps []*explain.Step) {
	for _, s := range steps {
		// The map draws these three.
		if s.Kind != explain.Shape && s.Kind != explain.Hit && s.Kind != explain.Miss {
			s.Entity, s.Name, s.Numbers = 0, "", nil
		}
		keepText(s.Steps)
	}
}

// feed runs a log again, and gives it out a segment at a time.
type feed struct {
	player    *playback.Player
	collector *explain.Collector
	builder   builder
	// held is a frame that belongs to the next segment.
	held *playback.Frame
	// The ticks to give out. A last of 0 is the log's.
	first, last core.Tick
	observe     func(*playback.Player, *playback.Frame) // optional
	why         string                                  // the room ended
}

// leadIn is the ticks that run unseen before the first, so that what is under way there is explained from its start.
const leadIn = 600

// errCut ends a feed at its last tick.
var errCut = errors.New("the span of time is over")

func openFeed(log io.Reader, options playback.Options) (*feed, error) {
	f := &feed{collector: explain.NewCollector(), first: options.From}
	f.builder = builder{tracks: map[core.EntityID]*track{}, objects: map[uint32]*Object{}}
	options.From = max(options.From-leadIn, 0)
	var err error
	f.player, err = f.collector.Open(log, options)
	return f, err
}

// next returns a segment of at most so many ticks, and the explanations that were finished in it.
// A segment, which may be nil, comes with the error that ends the feed.
func (f *feed) next(ticks int64) (segment *Segment, finished Batch, err error) {
	finished = Batch{}
	for b := &f.builder; b.segment == nil || b.segment.To-b.segment.From < ticks; {
		frame := f.held
		f.held = nil
		if frame == nil {
			if frame, err = f.player.Next(); err != nil {
				break
			}
		}
		if f.last != 0 && frame.Tick > f.last {
			err = errCut
			break
		}
		if frame.Gap && b.segment != nil {
			f.held = frame
			break
		}
		explanations := f.collector.Frame(frame)
		if frame.Tick >= f.first {
			f.add(frame)
			finished.add(explanations)
		}
	}
	if f.builder.segment != nil {
		segment = f.builder.cut()
	}
	return segment, finished, err
}

func (f *feed) add(frame *playback.Frame) {
	if f.observe != nil {
		f.observe(f.player, frame)
	}
	b, w := &f.builder, frame.World
	if frame.Again {
		if i := len(frame.Notes) - 1; i >= 0 && frame.Notes[i].Kind == record.Ended {
			f.why = frame.Notes[i].Text
		}
		return
	}
	if frame.Gap {
		clear(b.tracks) // nothing is known to have gone on through it
	}
	b.add(w)
	b.segment.Gap = b.segment.Gap || frame.Gap
	b.segment.Recomputed = b.segment.Recomputed || frame.Recomputed
	b.addVerdicts(w.Rules, frame.Verdicts)
	b.addEvents(w)
	b.addThoughts(frame, f.player)
	for _, e := range w.Entities {
		if t := b.tracks[e.ID]; t.From == int64(w.Tick) || len(frame.Notes) > 0 {
			_, plays := f.player.Players()[e.ID]
			t.Name = f.player.Name(e.ID)
			t.Player = t.Player || plays
		}
	}
}

// endOf describes the error that ended the feed, and returns it if it is a failure.
func (f *feed) endOf(err error) (End, error) {
	switch {
	case errors.Is(err, errCut):
		return End{Kind: "cut", Text: "The log goes on after the span of this report."}, nil
	case !errors.Is(err, io.EOF):
		return End{Kind: "damaged", Text: "The rest cannot be read: " + err.Error()}, err
	case f.player.Torn():
		return End{Kind: "torn", Text: "The log stops here: the room was still running, or its server was killed."}, nil
	case f.player.EndsInGap():
		return End{Kind: "torn", Text: "The room went on, but its last ticks were lost."}, nil
	}
	return End{Kind: "ended", Text: "The end: " + cmp.Or(f.why, "the room has ended") + "."}, nil
}

// segmentsPerSecond keeps a live page close behind its room.
const segmentsPerSecond = 5

// Send passes one named event to a live page.
type Send func(event string, data any) error

// Stream runs a room's stream again as it comes, and sends "room", then "segment" and "explanations" events and
// lastly "end". After each segment it calls between. It returns once the stream ends or a call fails.
func Stream(log io.Reader, options playback.Options, send Send, between func(tickRate int) error) error {
	f, err := openFeed(log, options)
	if err != nil {
		return send("end", End{Kind: "failed", Text: "The room cannot be watched: " + err.Error()})
	}
	room := roomOf(f.player)
	if err := send("room", room); err != nil {
		return err
	}
	for count := 0; ; count++ {
		segment, batch, over := f.next(int64(max(room.TickRate/segmentsPerSecond, 1)))
		// One that is still running is sent whole each time, so less often.
		if count%segmentsPerSecond == 0 || over != nil {
			batch.add(f.collector.Running())
		}
		if len(batch) > 0 {
			err = send("explanations", batch)
		}
		if err == nil && segment != nil {
			err = send("segment", segment)
		}
		if err != nil {
			return err
		}
		if over != nil {
			end, _ := f.endOf(over) // the page is told of a failure
			return send("end", end)
		}
		if err := between(room.TickRate); err != nil {
			return err
		}
	}
}
