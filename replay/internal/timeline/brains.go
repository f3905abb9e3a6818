package timeline

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/explain"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// thought gives a line for each change of what a brain does, and none for a change of its reasons alone. It must see every frame.
func (r *Reader) thought(f *playback.Frame) (lines []Line) {
	if wanted := (r.Brains || r.All) && len(r.Abilities)+len(r.Verdicts) == 0; !wanted {
		return nil
	}
	if f.Loaded || r.doing == nil {
		r.doing = map[core.EntityID]record.Thought{}
	}
	for _, id := range f.World.Departed {
		delete(r.doing, id)
	}
	for i := range f.Thoughts {
		t := &f.Thoughts[i]
		before := r.doing[t.Entity]
		r.doing[t.Entity] = *t
		if t.SameDoing(&before) || f.Tick < r.From || !r.involves(t.Entity) {
			continue
		}
		if words := explain.OfThought(f.World, t, r.names); words != nil {
			l := Line{Kind: "Brain", Entity: t.Entity, Player: r.names(t.Entity), Name: words.Brain, Thought: words}
			l.Other, l.OtherName = t.Target, r.names.orNone(t.Target)
			l.Text = fmt.Sprintf("%s's brain: %s", l.Player, words.Doing)
			lines = append(lines, l)
		}
	}
	return lines
}

// reasons returns the lines that go under what a brain does. t may be nil.
func reasons(t *explain.Thought) (lines []string) {
	if t == nil {
		return nil
	}
	if t.Enemy != "" {
		lines = append(lines, text.Safe("its enemy is "+t.Enemy))
	}
	for _, outcome := range t.Rules {
		lines = append(lines, text.Safe(outcome.String()))
	}
	return lines
}

// AddThoughts says of each entity with a brain what that is doing.
func (s *State) AddThoughts(w *core.World, p *playback.Player) {
	for i := range s.Entities {
		e := &s.Entities[i]
		e.Brain = explain.OfThought(w, new(p.Thought(e.ID)), p.Name)
	}
}
