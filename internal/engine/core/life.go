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
		e := w.op.mortal[i]
		if !e.Dead && e.book.held && w.doomed(e) {
			w.die(e)
			w.settle()
		}
		e.book.hurtBy = Key{}
	}
	w.op.mortal = w.op.mortal[:0]
}

func (w *World) die(e *Entity) {
	blow := e.book.hurtBy
	if blow.Seq == 0 {
		blow.Entity = w.op.instigator
	}
	e.Dead, e.Motion = true, Motion{}
	w.shakeOff(e)
	if delay := w.Rules.Units[e.Unit].Respawn; delay > 0 {
		e.RespawnAt = w.Tick + delay
	}
	w.Emit(Event{Kind: Died, Entity: e.ID, Other: blow.Entity, Def: int32(e.Unit), Key: blow, Position: e.Position})
	w.count(e, rules.TagDead, 1)
	w.trigger(e, rules.Trigger{On: rules.OnSignal, Tag: rules.TagDeath}, blow.Entity, 0)
	if killer := w.byID[blow.Entity]; killer != nil && killer != e {
		w.trigger(killer, rules.Trigger{On: rules.OnSignal, Tag: rules.TagKill}, e.ID, 0)
	}
	for i := range e.Running {
		def := &w.Rules.Abilities[e.Running[i].Ability]
		if !e.Running[i].Gone && def.Kind != rules.KindPassive && !def.WhileDead {
			w.end(e, i, Cancelled)
		}
	}
	for i := range e.Effects {
		if fx := &e.Effects[i]; !fx.Gone && !w.outlasts(e, fx) {
			w.removeEffect(e, fx)
		}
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
	for _, attr := range w.Rules.AttrOrder {
		for _, start := range w.Rules.Units[e.Unit].Attributes {
			if start.Attr == attr && (attr == w.Rules.Life || slices.Contains(w.Rules.Restore, attr)) {
				w.setBase(e, attr, start.Value)
			}
		}
	}
	w.teleport(e, e.Private.Home)
	w.revive(e)
}

func (w *World) revive(e *Entity) {
	e.Dead, e.RespawnAt = false, 0
	w.Emit(Event{Kind: Respawned, Entity: e.ID, Def: int32(e.Unit), Position: e.Position})
	w.count(e, rules.TagDead, -1)
	w.trigger(e, rules.Trigger{On: rules.OnSignal, Tag: rules.TagRespawn}, e.ID, 0)
	w.op.mortal = append(w.op.mortal, e)
}
