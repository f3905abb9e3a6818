package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// doomed reports whether e has no life left. A client waits for the server to say that it died.
func (w *World) doomed(e *Entity) bool {
	life := w.Rules.Life
	return life != rules.None && w.Has(e, life) && e.Attrs[life].Current <= 0
}

// reap lets those die whose life is gone once an operation has done its part.
func (w *World) reap() {
	// A death can take effects from others and so lengthen the list.
	for i := 0; i < len(w.op.mortal); i++ {
		switch e := w.op.mortal[i]; {
		case e.Dead || !e.book.held || e.book.spawning:
		case !w.doomed(e):
			w.noteWound(e)
		case w.mode == Predict:
			w.doubter(w.byID[w.op.instigator], firm).death(e)
		case w.mayRecover(e):
			w.spared = append(w.spared, reprieve{e, w.op.instigator})
		default:
			w.die(e)
			w.settle()
		}
		w.op.mortal[i].book.hurtBy = Key{}
	}
	w.op.mortal = w.op.mortal[:0]
}

// noteWound remembers who took all of e's own life, in case the bonus that it lives on ends.
func (w *World) noteWound(e *Entity) {
	switch life := w.Rules.Life; {
	case w.mode != Authority || life == rules.None:
	case e.Attrs[life].Base > 0:
		e.Private.Wounded = Activation{}
	case e.book.hurtBy.Seq != 0:
		e.Private.Wounded = e.book.hurtBy.Activation
	}
}

// reprieve is a death that waits for the end of the tick.
type reprieve struct {
	entity     *Entity
	instigator EntityID
}

// mayRecover reports whether e lost its life only with a maximum or a bonus, which may be back within the tick.
func (w *World) mayRecover(e *Entity) bool {
	if e.book.hurtBy.Seq != 0 || w.closing {
		return false
	}
	c := e.cutOf(w.Rules.Life)
	return c != nil && c.amount != 0 || e.Private.Wounded.Seq != 0
}

func (w *World) reapSpared() {
	w.closing = true
	for _, r := range w.spared {
		w.begin(Mix(causeClosing, uint64(r.entity.ID), uint64(w.Tick)), Activation{})
		w.assure()
		w.op.instigator = r.instigator
		w.op.mortal = append(w.op.mortal, r.entity)
		w.finish()
	}
	w.spared, w.closing = w.spared[:0], false
}

func (w *World) die(e *Entity) {
	blow := e.book.hurtBy
	if blow.Seq == 0 {
		blow.Activation = e.Private.Wounded
	}
	if blow.Seq == 0 {
		blow.Entity = w.op.instigator
	}
	e.Dead = true
	e.Motion = Motion{}
	e.dropCourse()
	w.dismount(e)
	e.Private.Wounded = Activation{}
	for _, o := range w.Objects {
		w.noticeDeath(o, e) // at once, since a respawn can come before they next fly
	}
	if delay := w.respawnDelay(e); delay > 0 {
		e.RespawnAt = w.Tick + delay
	}
	killer := w.killerOf(e, blow.Entity)
	w.Emit(Event{Kind: Died, Entity: e.ID, Other: killer, Def: int32(e.Unit), Key: blow, Position: e.Position})
	w.count(e, 1, rules.TagDead)
	w.trigger(e, rules.Trigger{On: rules.OnSignal, Tag: rules.TagDeath}, killer)
	w.creditKill(e, blow.Entity)
	w.leaveCorpse(e)
	w.cancel(e, func(def *rules.Ability) bool { return !def.WhileDead })
	w.dropAuras(e)
	w.withdraw(e, func(fx *Effect) bool { return !w.outlasts(e, fx) })
	if w.Rules.HasWatches {
		w.later(deferred{kind: deferStays, entity: e})
	}
	if len(e.book.aimers) > 0 {
		w.later(deferred{kind: deferAimers, entity: e})
	}
}

// outlasts reports whether an effect stays when e dies: those that say so,
// those of its unit, and those tied to one of its abilities that runs on.
func (w *World) outlasts(e *Entity, fx *Effect) bool {
	if w.Rules.Effects[fx.Def].KeepOnDeath {
		return true
	}
	return fx.Key.Entity == e.ID && (fx.Tied || fx.Key.Seq == innateSeq)
}

func (w *World) respawn(e *Entity) {
	w.teleport(e, e.Private.Home)
	w.revive(e)
	w.settle() // so that the maximums are those of the living
	for _, attr := range w.Rules.AttrOrder {
		for _, start := range w.Rules.Units[e.Unit].Attributes {
			if start.Attr != attr || !w.restores(attr) {
				continue
			}
			if slices.Contains(e.Private.StartedFull, attr) {
				start.Value = w.bounds(e, attr).Max
			}
			w.setBase(e, attr, start.Value)
		}
	}
	e.forgetCuts()
}

// restores reports whether a respawn sets an attribute.
func (w *World) restores(attr rules.AttrID) bool {
	return attr == w.Rules.Life || slices.Contains(w.Rules.Restore, attr)
}

// noteFull notes the attributes of a spawning entity that are at their maximum.
func (w *World) noteFull(e *Entity) {
	p := &e.Private
	for _, start := range w.Rules.Units[e.Unit].Attributes {
		base := e.Attrs[start.Attr].Base
		full := base > 0 && base == w.bounds(e, start.Attr).Max
		if full && w.restores(start.Attr) && !slices.Contains(p.StartedFull, start.Attr) {
			p.StartedFull = append(p.StartedFull, start.Attr)
		}
	}
}

func (w *World) revive(e *Entity) {
	e.Dead, e.RespawnAt = false, 0
	e.Private.Stay.CorpseUntil = 0
	w.Emit(Event{Kind: Respawned, Entity: e.ID, Def: int32(e.Unit), Position: e.Position})
	w.count(e, -1, rules.TagDead)
	w.trigger(e, rules.Trigger{On: rules.OnSignal, Tag: rules.TagRespawn}, e.ID)
	w.await(e)
	w.later(deferred{kind: deferAuras, entity: e})
	e.forgetCuts()
	w.op.mortal = append(w.op.mortal, e)
}
