package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Leaver holds the last numbers of an entity that has left, for the effects and objects that it set going.
type Leaver struct {
	ID    EntityID      `state:"key"`
	Attrs []rules.Start `fact:"attribute"` // current values, other than 0
	Tags  []rules.TagID // with their ancestors
}

func (w *World) leaverIndex(id EntityID) (int, bool) {
	return slices.BinarySearchFunc(w.Leavers, id, func(l Leaver, id EntityID) int { return cmp.Compare(l.ID, id) })
}

// Leaver returns nil for an entity that has not left, or left nothing behind.
func (w *World) Leaver(id EntityID) *Leaver {
	if i, ok := w.leaverIndex(id); ok {
		return &w.Leavers[i]
	}
	return nil
}

// Current gives 0 for a nil leaver, and for an attribute that it lacked.
func (l *Leaver) Current(attr rules.AttrID) Value {
	if l == nil {
		return 0
	}
	for _, a := range l.Attrs {
		if a.Attr == attr {
			return a.Value
		}
	}
	return 0
}

// HasTag is false for a nil leaver.
func (l *Leaver) HasTag(tag rules.TagID) bool { return l != nil && slices.Contains(l.Tags, tag) }

func (w *World) rememberLeaver(e *Entity) {
	l := Leaver{ID: e.ID}
	for id, a := range e.Attrs {
		if a.Current != 0 {
			l.Attrs = append(l.Attrs, rules.Start{Attr: rules.AttrID(id), Value: a.Current})
		}
	}
	for id, count := range e.Tags {
		if count > 0 {
			l.Tags = append(l.Tags, rules.TagID(id))
		}
	}
	i, _ := w.leaverIndex(e.ID)
	w.Leavers = slices.Insert(w.Leavers, i, l)
}

// forgetLeavers drops those of whom nothing is left. It reads every effect, so it runs only in a tick with a departure.
func (w *World) forgetLeavers() {
	needed := make([]bool, len(w.Leavers))
	need := func(source EntityID) {
		if i, ok := w.leaverIndex(source); ok {
			needed[i] = true
		}
	}
	for _, e := range w.Entities {
		for i := range e.Effects {
			need(e.Effects[i].Key.Entity)
		}
		for i := range e.Parts {
			need(e.Parts[i].Key.Entity)
		}
	}
	for _, o := range w.Objects {
		need(o.Key.Entity)
	}
	kept := w.Leavers[:0]
	for i, l := range w.Leavers {
		if needed[i] {
			kept = append(kept, l)
		}
	}
	w.Leavers = kept
}

// sourceHasAny asks about the source's tags, or those that it left with.
func (w *World) sourceHasAny(s *scope, tags []rules.TagID) bool {
	if s.source != nil {
		return s.source.hasAny(tags)
	}
	return slices.ContainsFunc(tags, w.Leaver(s.key.Entity).HasTag)
}

func (w *World) sourceMeets(s *scope, q *rules.Requirement) bool {
	for i := range q.All {
		if !w.sourceHasAny(s, q.All[i:i+1]) {
			return false
		}
	}
	return !w.sourceHasAny(s, q.Not)
}
