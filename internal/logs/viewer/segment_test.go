package viewer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/simlog"
)

func TestEachSegmentAloneShowsEveryTickOfIt(t *testing.T) {
	log := simlog.Moba(t, 4, 25*time.Second)
	d, err := reportOf(t, log, ReportOptions{})
	require.NoError(t, err)
	require.Len(t, d.segments, 3)
	p, err := playback.Open(bytes.NewReader(log), playback.Options{})
	require.NoError(t, err)
	seen, stops := map[string]int{}, map[core.Activation]bool{}
	for i := range d.segments {
		s := &d.segments[i]
		assert.Equal(t, s.Extent, d.summary.Segments[i])
		for tick := s.From; tick < s.To; tick++ {
			frame, err := p.Next()
			require.NoError(t, err)
			require.EqualValues(t, tick, frame.Tick)
			requireEntities(t, s, frame.World, seen)
			requireObjects(t, s, frame.World, seen)
			for _, in := range frame.Inputs {
				stops[in.Activation] = in.Stop
			}
			requireCasts(t, d, s, frame, stops, seen)
		}
	}
	last, err := p.Next()
	require.True(t, errors.Is(err, io.EOF) || last.Again, "no tick is left out")
	assert.Regexp(t, `"kind":"shape"[^{]*"numbers":{`, d.unpacked.String(), "the map needs these")
	for _, kind := range []string{"running", "effect", "cooldown", "charges", "dead", "object", "refused", "accepted", "stop", "auto"} {
		assert.Positive(t, seen[kind], kind)
	}
}

func requirePose(t *testing.T, want core.Pose, path Path, tick int64) {
	place := path.at(tick)
	require.InDelta(t, want.Position.X.Float64(), place[0], 0.0051)
	require.InDelta(t, want.Position.Z.Float64(), place[1], 0.0051)
	sin, cos := math.Sincos(place[2] * math.Pi / 180)
	require.InDelta(t, want.Facing.Flat().Len().Float64(), sin*want.Facing.X.Float64()+cos*want.Facing.Z.Float64(), 0.001)
}

func requireEntities(t *testing.T, s *Segment, w *core.World, seen map[string]int) {
	tick := int64(w.Tick)
	present := slices.DeleteFunc(slices.Clone(s.Entities), func(e *Entity) bool { return tick < e.From || tick >= e.To })
	require.Len(t, present, len(w.Entities))
	for i, e := range w.Entities {
		shown := present[i]
		require.EqualValues(t, e.ID, shown.ID)
		requirePose(t, e.Pose, shown.Path, tick)
		for attr, pairs := range shown.Values {
			if w.Rules.Match.Keeps(rules.AttrID(attr)) {
				require.Nil(t, pairs, "the match shows these in its own way")
				continue
			}
			require.Equal(t, w.Rules.Units[e.Unit].Has[attr], pairs != nil)
			require.Equal(t, e.Attrs[attr].Current.Float64(), valueAt(pairs, tick-s.From))
		}
		var bars []string
		for _, span := range shown.Spans {
			if span.From <= tick && tick < span.To {
				bars = append(bars, fmt.Sprint(span.Kind, span.Def, span.Count))
				seen[span.Kind]++
			}
		}
		require.ElementsMatch(t, barsOf(e), bars, "entity %d at tick %d", e.ID, tick)
	}
}

func barsOf(e *core.Entity) (bars []string) {
	for _, run := range e.Running {
		bars = append(bars, fmt.Sprint("running", run.Ability, 0))
	}
	for _, fx := range e.Effects {
		bars = append(bars, fmt.Sprint("effect", fx.Def, fx.Stacks))
	}
	for _, cd := range e.Cooldowns {
		bars = append(bars, fmt.Sprint("cooldown", cd.Tag, 0))
	}
	for _, c := range e.Charges {
		bars = append(bars, fmt.Sprint("charges", c.Ability, c.Spent))
	}
	if e.Dead {
		bars = append(bars, fmt.Sprint("dead", 0, 0))
	}
	return bars
}

func requireObjects(t *testing.T, s *Segment, w *core.World, seen map[string]int) {
	tick := int64(w.Tick)
	present := slices.DeleteFunc(slices.Clone(s.Objects), func(o *Object) bool { return tick < o.From || tick >= o.To })
	require.Len(t, present, len(w.Objects))
	for i, o := range w.Objects {
		require.Equal(t, o.ID, present[i].ID)
		requirePose(t, o.Pose, present[i].Path, tick)
		seen["object"]++
	}
}

func requireCasts(t *testing.T, d *document, s *Segment, frame *playback.Frame, stops map[core.Activation]bool, seen map[string]int) {
	casts := slices.DeleteFunc(slices.Clone(s.Casts), func(c Cast) bool { return c.Tick != int64(frame.Tick) })
	require.Len(t, casts, len(frame.Verdicts))
	for i, verdict := range frame.Verdicts {
		cast, explanation := casts[i], d.explanations[verdict.GUID]
		require.Equal(t, verdict.GUID.String(), cast.GUID)
		require.Equal(t, verdict.Kind == core.Refused, cast.Refused != "")
		require.Equal(t, stops[verdict.Key.Activation] && cast.Refused == "", cast.Stop)
		if cast.Stop {
			seen["stop"]++
		}
		require.NotNil(t, explanation, "%+v", cast)
		require.Equal(t, cast.Tick, explanation.Tick)
		require.Equal(t, d.room.Abilities[cast.Ability], explanation.Ability)
		if seen[explanation.Verdict]++; cast.Auto {
			require.Contains(t, []string{"trigger", "passive", "match"}, explanation.Origin)
			seen["auto"]++
		}
	}
}
