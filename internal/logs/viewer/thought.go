package viewer

import (
	"reflect"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/explain"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// Thought is what an entity's brain is doing from Tick until the next. The first of a segment may date from before that.
type Thought struct {
	Tick int64 `json:"tick"`
	*explain.Thought
	// Idle says that it is asleep or at rest.
	Idle bool `json:"idle,omitempty"`
}

// addThoughts follows add. It words each thought as it comes, and again each second, so that the values in it stay fresh.
func (b *builder) addThoughts(f *playback.Frame, p *playback.Player) {
	w := f.World
	if len(w.Rules.Brains) == 0 {
		return
	}
	for i := range f.Thoughts {
		if t := b.tracks[f.Thoughts[i].Entity]; t != nil {
			t.rethinkAt = 0
		}
	}
	for _, e := range w.Entities {
		t := b.tracks[e.ID]
		if w.Tick >= t.rethinkAt {
			t.rethinkAt = w.Tick + core.Tick(w.Rules.TickRate)
			t.think(w, p.Thought(e.ID), p.Name)
		}
		if len(t.Thoughts) == 0 && t.thought.Thought != nil {
			t.Thoughts = append(t.Thoughts, t.thought)
		}
	}
}

func (t *track) think(w *core.World, thought record.Thought, name func(core.EntityID) string) {
	words := explain.OfThought(w, &thought, name)
	if !reflect.DeepEqual(words, t.thought.Thought) {
		idle := thought.Activity == record.Asleep || thought.Activity >= record.Resting
		t.thought = Thought{Tick: int64(w.Tick), Thought: words, Idle: idle}
		t.Thoughts = append(t.Thoughts, t.thought)
	}
}
