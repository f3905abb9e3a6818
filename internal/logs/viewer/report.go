package viewer

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

const segmentSeconds = 10

// ReportOptions say how to run the log, and which part of it.
type ReportOptions struct {
	Playback playback.Options
	To       core.Tick // the last tick; 0 is the log's
	// Observe, if set, sees each frame that goes into the page.
	Observe func(*playback.Player, *playback.Frame)
}

// Report writes a log as one HTML file, a segment at a time. It writes nothing if there is no tick to show. If the log
// is damaged further on, it finishes the page up to there and then returns the error.
func Report(ctx context.Context, w io.Writer, log io.Reader, options ReportOptions) error {
	f, err := openFeed(log, options.Playback)
	if err != nil {
		return err
	}
	f.last, f.observe = options.To, options.Observe
	r := &report{out: bufio.NewWriter(w), zip: gzip.NewWriter(nil), players: map[uint32]Identity{}, loaded: map[rules.SceneID]bool{}}
	for err == nil {
		var segment *Segment
		var finished Batch
		segment, finished, err = f.next(int64(segmentSeconds * f.player.Rules().TickRate))
		if segment == nil {
			break
		}
		if r.summary.Segments == nil {
			fmt.Fprint(r.out, reportPage().head)
		}
		r.segment(segment)
		r.explanations(finished)
		if stop := cmp.Or(r.err, ctx.Err()); stop != nil {
			return stop
		}
	}
	r.summary.End, err = f.endOf(err)
	if r.summary.Segments == nil {
		return cmp.Or(err, errors.New("the log has no tick in that span of time"))
	}
	running := Batch{}
	running.add(f.collector.Running())
	r.explanations(running)
	r.levels(f.player.Header().Rules)
	r.plain("room", roomOf(f.player)) // only now is its notice known
	r.summary.Players = each(slices.Sorted(maps.Keys(r.players)), func(id *uint32) Identity { return r.players[*id] })
	r.plain("summary", &r.summary)
	fmt.Fprint(r.out, reportPage().tail)
	return errors.Join(err, cmp.Or(r.err, r.out.Flush()))
}

// report writes the page's elements. All text from a log goes in as base64, or as JSON with <, > and & escaped.
type report struct {
	out *bufio.Writer // which repeats a failure at each later write
	zip *gzip.Writer
	err error

	summary Summary
	players map[uint32]Identity
	loaded  map[rules.SceneID]bool // at some tick
}

func (r *report) plain(id string, value any) {
	fmt.Fprintf(r.out, `<script type="application/json" id="%s">`, id)
	r.err = cmp.Or(r.err, json.NewEncoder(r.out).Encode(value))
	fmt.Fprintln(r.out, "</script>")
}

func (r *report) packed(class string, from, to int64, value any) {
	fmt.Fprintf(r.out, `<script type="text/plain" class="%s" data-from="%d" data-to="%d">`, class, from, to)
	text := base64.NewEncoder(base64.StdEncoding, r.out)
	r.zip.Reset(text)
	r.err = cmp.Or(r.err, json.NewEncoder(r.zip).Encode(value), r.zip.Close(), text.Close())
	fmt.Fprintln(r.out, "</script>")
}

func (r *report) segment(s *Segment) {
	r.packed("segment", s.From, s.To, s)
	r.summary.Segments = append(r.summary.Segments, s.Extent)
	for _, load := range s.Loads {
		for _, id := range load.Scenes {
			r.loaded[id] = true
		}
	}
	for _, e := range s.Entities {
		if e.Player {
			r.players[e.ID] = e.Identity
		}
	}
}

// levels writes those of the scenes that were loaded, each once.
func (r *report) levels(game *rules.Sealed) {
	shown := map[level.Hash]bool{}
	for id := range r.loaded {
		shown[game.Full().Scenes[id].LevelHash] = true
	}
	for _, l := range game.Levels() {
		if !shown[l.Hash()] {
			continue
		}
		fmt.Fprintf(r.out, `<script type="text/plain" id="level_%s">`, l.Hash())
		text := base64.NewEncoder(base64.StdEncoding, r.out)
		r.err = cmp.Or(r.err, WriteLevel(text, l), text.Close())
		fmt.Fprintln(r.out, "</script>")
	}
}

func (r *report) explanations(batch Batch) {
	if len(batch) == 0 {
		return
	}
	var from, to int64 = math.MaxInt64, 0
	for _, e := range batch {
		from, to = min(from, e.Tick), max(to, e.Tick+1)
	}
	r.packed("explanations", from, to, batch)
}
