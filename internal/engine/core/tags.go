package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

func (e *Entity) HasTag(tag rules.TagID) bool { return e.Tags[tag] > 0 }

func (e *Entity) hasAny(tags []rules.TagID) bool {
	for _, tag := range tags {
		if e.HasTag(tag) {
			return true
		}
	}
	return false
}

func (e *Entity) meets(q *rules.Requirement) bool {
	for _, tag := range q.All {
		if !e.HasTag(tag) {
			return false
		}
	}
	return !e.hasAny(q.Not)
}

// removes reports whether e's tags call for the removal of an effect.
func (e *Entity) removes(def *rules.Effect) bool {
	return !def.Removal.Empty() && e.meets(&def.Removal)
}

// count adds 1 or -1 to a tag and its ancestors.
func (w *World) count(e *Entity, tag rules.TagID, delta int32) {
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
		w.wakeFollowers(e)
	}
}

func (w *World) countAll(e *Entity, tags []rules.TagID, delta int32) {
	for _, tag := range tags {
		w.count(e, tag, delta)
	}
}

func (w *World) countQuietly(e *Entity, tag rules.TagID, delta int32) {
	for ; tag != rules.None; tag = w.Rules.Tags[tag].Parent {
		e.Tags[tag] += delta
	}
}

func (w *World) countAllQuietly(e *Entity, tags []rules.TagID, delta int32) {
	for _, tag := range tags {
		w.countQuietly(e, tag, delta)
	}
}

// retest applies the removal, ongoing and interruption rules to e's tags as they are now.
func (w *World) retest(e *Entity) {
	if !e.book.retest {
		return
	}
	e.book.retest = false
	for _, i := range w.effectsIn(e, conditional) {
		fx := &e.Effects[i]
		def := &w.Rules.Effects[fx.Def]
		switch {
		case fx.Gone:
		case e.removes(def):
			w.removeEffect(e, fx)
		case fx.Inhibited == e.meets(&def.Ongoing):
			w.inhibit(e, fx, !fx.Inhibited)
		}
	}
	if !w.drives(e) {
		return
	}
	for i := range e.Running {
		run := &e.Running[i]
		def := &w.Rules.Abilities[run.Ability]
		if !run.Gone && !def.Persistent && e.hasAny(def.InterruptedBy) {
			w.end(e, i, Cancelled)
		}
	}
}
