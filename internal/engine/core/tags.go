package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (e *Entity) HasTag(tag rules.TagID) bool { return e.Tags[tag] > 0 }

func (e *Entity) hasAny(tags []rules.TagID) bool { return slices.ContainsFunc(tags, e.HasTag) }

func (e *Entity) meets(q *rules.Requirement) bool {
	lacks := func(tag rules.TagID) bool { return !e.HasTag(tag) }
	return !slices.ContainsFunc(q.All, lacks) && !e.hasAny(q.Not)
}

// removes reports whether e's tags call for the removal of an effect that asks no formula.
func (e *Entity) removes(def *rules.Effect) bool {
	return !def.Removal.Empty() && len(def.Removal.When) == 0 && e.meets(&def.Removal)
}

// count adds 1 or -1 to each tag and its ancestors.
func (w *World) count(e *Entity, delta int32, tags ...rules.TagID) {
	for _, tag := range tags {
		for ; tag != rules.None; tag = w.Rules.Tags[tag].Parent {
			had := e.HasTag(tag)
			e.Tags[tag] += delta
			if e.HasTag(tag) == had {
				continue
			}
			kind, trigger := TagGained, rules.OnTagGained
			if had {
				kind, trigger = TagLost, rules.OnTagLost
			}
			w.Emit(Event{Kind: kind, Entity: e.ID, Def: int32(tag), Key: Key{Activation: w.op.actor}})
			w.trigger(e, rules.Trigger{On: trigger, Tag: tag}, w.op.instigator)
			w.touch(e)
			e.book.retest = true
			w.tagChanged(e, tag)
			w.wakeFollowers(e)
		}
	}
}

func (w *World) countQuietly(e *Entity, delta int32, tags ...rules.TagID) {
	for _, tag := range tags {
		for ; tag != rules.None; tag = w.Rules.Tags[tag].Parent {
			e.Tags[tag] += delta
		}
	}
}

// retest applies the removal, ongoing and interruption rules to e's tags as they are now.
func (w *World) retest(e *Entity) {
	if !e.book.retest {
		return
	}
	e.book.retest = false
	for _, i := range w.effectsIn(e, conditional) {
		if fx := &e.Effects[i]; !fx.Gone && !w.Rules.Effects[fx.Def].Conditioned {
			w.retestEffect(e, fx)
		}
	}
	if w.drives(e) {
		w.cancel(e, func(def *rules.Ability) bool { return e.hasAny(def.InterruptedBy) })
	}
}
