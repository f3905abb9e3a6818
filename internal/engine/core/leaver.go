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
	// Summoner is credited with what it goes on to kill.
	Summoner EntityID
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
	for i := 0; l != nil && i < len(l.Attrs); i++ {
		if l.Attrs[i].Attr == attr {
			return l.Attrs[i].Value
		}
	}
	return 0
}

// HasTag is false for a nil leaver.
func (l *Leaver) HasTag(tag rules.TagID) bool { return l != nil && slices.Contains(l.Tags, tag) }

func (w *World) rememberLeaver(e *Entity) {
	l := Leaver{ID: e.ID, Summoner: e.Summoner}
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
	needed := map[EntityID]bool{}
	for _, e := range w.Entities {
		for i := range e.Course {
			needed[e.Course[i].Key.Entity] = true
		}
		for _, list := range [...][]Effect{e.Effects, e.Parts} {
			for i := range list {
				needed[list[i].Key.Entity] = true
			}
		}
	}
	for _, o := range w.Objects {
		needed[o.Key.Entity] = true
	}
	w.Leavers = slices.DeleteFunc(w.Leavers, func(l Leaver) bool { return !needed[l.ID] })
}

// sourceHasAny asks about the source's tags, or those that it left with.
func (w *World) sourceHasAny(s *scope, tags []rules.TagID) bool {
	if s.source != nil {
		return s.source.hasAny(tags)
	}
	return slices.ContainsFunc(tags, w.Leaver(s.key.Entity).HasTag)
}

func (w *World) sourceMeets(s *scope, q *rules.Requirement) bool {
	lacks := func(tag rules.TagID) bool { return !w.sourceHasAny(s, []rules.TagID{tag}) }
	return !slices.ContainsFunc(q.All, lacks) && !w.sourceHasAny(s, q.Not)
}
