package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

//go:generate go run ../../../tools/copygen

// CopyFrom copies all but the private part of src, reusing e's storage.
func (e *Entity) CopyFrom(src *Entity) {
	copyEntity(e, src)
	e.Private = Private{Queue: e.Private.Queue[:0]}
	e.book.index.reset()
}

// CopyWithPrivate is CopyFrom, but copies the private part too.
func (e *Entity) CopyWithPrivate(src *Entity) {
	copyEntity(e, src)
	copyPrivate(&e.Private, &src.Private)
	e.book.index.reset()
}

// CopyFrom copies src, reusing o's storage.
func (o *Object) CopyFrom(src *Object) { copyObject(o, src) }

// Sees reports whether an attribute is kept up to date for an entity's owner, or to the others.
func Sees(r *rules.Rules, attr rules.AttrID, owner bool) bool {
	switch r.Attributes[attr].Visibility {
	case rules.Everyone:
		return true
	case rules.OwnerOnly:
		return owner
	case rules.SkipOwner:
		return !owner
	}
	return false
}

// Frozen reports whether this world has an attribute only as it was in a snapshot.
func (w *World) Frozen(attr rules.AttrID) bool {
	return w.mode != Authority && w.Rules.Attributes[attr].Visibility == rules.InitialOnly
}

// Project makes dst what the owner of src, or anyone else, may know of it.
func (w *World) Project(dst, src *Entity, owner bool) {
	dst.CopyFrom(src)
	dst.Owned = owner
	for id := range dst.Attrs {
		switch a := &dst.Attrs[id]; {
		case w.Rules.Attributes[id].Visibility == rules.InitialOnly:
			a.Base = a.Current
		case !Sees(w.Rules, rules.AttrID(id), owner):
			*a = Attr{}
		}
	}
	for i := range dst.Effects {
		w.projectEffect(&dst.Effects[i], owner)
	}
	for i := range dst.Parts {
		w.projectEffect(&dst.Parts[i], owner)
	}
	w.projectCourse(dst, owner)
	if owner {
		for i := range dst.Running {
			dst.Running[i].Values.conceal(true)
		}
		return
	}
	for _, cd := range dst.Cooldowns {
		w.countQuietly(dst, -1, cd.Tag)
	}
	dst.Grants, dst.Cooldowns, dst.Charges = dst.Grants[:0], dst.Cooldowns[:0], dst.Charges[:0]
	dst.Steered, dst.Places = 0, dst.Places[:0]
	dst.Walk.Conceal()
	for i := range dst.Running {
		run := &dst.Running[i]
		run.Next = 0
		run.Pulses = 0
		run.Values = Values{}
	}
}

func (w *World) projectEffect(fx *Effect, owner bool) {
	def := &w.Rules.Effects[fx.Def]
	fx.Team = 0
	clear(fx.Captured[:])
	fx.Values.conceal(owner && fx.Key.Entity == fx.Key.Target)
	for i, m := range def.Modifiers {
		if !Sees(w.Rules, m.Attr, owner) {
			fx.Magnitudes[i] = 0
		}
	}
	if len(def.Shield.Amount) > 0 && !Sees(w.Rules, def.Shield.Attr, owner) {
		fx.Shield, fx.StackShield = 0, 0
	}
}

// ProjectObject is Project for an object; its owner is that of its source.
func (w *World) ProjectObject(dst, src *Object, owner bool) {
	dst.CopyFrom(src)
	dst.Captured = dst.Captured[:0]
	if !owner {
		dst.Origin = Vec{}
		dst.Level = 0
		dst.Borrowed, dst.Visitors = false, dst.Visitors[:0]
		dst.Values = Values{}
		return
	}
	dst.Values.conceal(true)
	// The client's list lacks what only stripped formulas read.
	for _, attr := range w.Sealed.Client().Objects[src.Def].Captures {
		var v Value
		if src.Shows(w.Rules, attr) {
			v = src.Captured[slices.Index(w.Rules.Objects[src.Def].Captures, attr)]
		}
		dst.Captured = append(dst.Captured, v)
	}
}

// Rebuild sets what follows from the rest of an entity: tag counts and current values.
func (w *World) Rebuild(e *Entity) {
	e.Tags = slices.Grow(e.Tags[:0], len(w.Rules.Tags))[:len(w.Rules.Tags)]
	clear(e.Tags)
	w.countQuietly(e, 1, w.Rules.Units[e.Unit].Tags...)
	if e.Dead {
		w.countQuietly(e, 1, rules.TagDead)
	}
	for i := range e.Effects {
		if fx := &e.Effects[i]; fx.Active() {
			w.countQuietly(e, 1, w.Rules.Effects[fx.Def].Grants...)
		}
	}
	for i := range e.Running {
		w.countQuietly(e, 1, w.Rules.Abilities[e.Running[i].Ability].Owned...)
	}
	for _, cd := range e.Cooldowns {
		w.countQuietly(e, 1, cd.Tag)
	}
	e.book.index.reset()
	sums := w.aggregate(e)
	for _, id := range w.Rules.AttrOrder {
		if w.Has(e, id) {
			e.Attrs[id].Current = w.bounds(e, id).Clamp(sums[id].Result(e.Attrs[id].Base))
		} else if w.Frozen(id) {
			e.Attrs[id].Current = e.Attrs[id].Base
		}
	}
}
