package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// reset removes every projectile, area and NPC, makes the players' bodies and the match's own entities as they were when
// they spawned, and begins a phase. They keep their ids. The room then spawns its scenes' NPCs again.
func (w *World) reset(phase rules.MatchPhase, nextRound bool) {
	w.rule(func() {
		ruling := w.op.actor
		staying := w.sweepAway(ruling)
		var kept []keepsake
		for _, e := range staying {
			kept = append(kept, w.keepsakeOf(e, nextRound))
			w.beginFor(e, ruling)
			w.strip(e)
		}

		w.beginFor(w.Match.State, ruling)
		w.clearObjects()
		w.resetNumbers(phase, nextRound)
		var length Tick
		if phase == rules.Playing {
			length = w.Rules.Match.Terms.Time
		}
		w.beginMatchPhase(phase, length)

		// All are in place before any aura or passive starts.
		for i, e := range staying {
			w.beginFor(e, ruling)
			w.restore(e, &kept[i])
		}
		w.finish()
		for _, e := range staying {
			e.book.leaving = false
		}
		for i, e := range staying {
			w.beginFor(e, ruling)
			w.renewEntity(e, &kept[i])
		}
	})
}

// sweepAway removes all that is not a player's body or of the match, and returns the rest. No trigger hears of it.
func (w *World) sweepAway(ruling Activation) (staying []*Entity) {
	defer enterSpan(w, Resetting{"reset"})()
	for _, e := range w.Entities {
		e.book.leaving = true
	}
	w.clearObjects()
	w.finish()
	for _, e := range slices.Backward(slices.Clone(w.Entities)) {
		switch {
		case w.OfMatch(e) || w.PlayerOf(e.ID) != nil:
			staying = append(staying, e)
		case e.book.held:
			w.beginFor(e, ruling)
			w.despawn(e)
		}
	}
	slices.Reverse(staying)
	return staying
}

// keepsake is what an entity takes through a reset.
type keepsake struct {
	attrs  []rules.Start
	grants []rules.Grant
}

func (w *World) keepsakeOf(e *Entity, nextRound bool) (k keepsake) {
	if !nextRound {
		return k
	}
	terms := w.Rules.Match.Terms
	for _, attr := range terms.KeptAttrs {
		if w.Has(e, attr) {
			k.attrs = append(k.attrs, rules.Start{Attr: attr, Value: e.Attrs[attr].Base})
		}
	}
	for _, g := range e.Grants {
		if slices.Contains(terms.KeptAbilities, g.Ability) {
			k.grants = append(k.grants, g)
		}
	}
	return k
}

// strip ends all that e has or does.
func (w *World) strip(e *Entity) {
	defer enterSpan(w, Resetting{"reset"})()
	w.refuseWaiting(e)
	for i := range e.Running {
		w.end(e, i, Cancelled)
	}
	for len(e.Grants) > 0 {
		w.revoke(e, e.Grants[0].Ability)
	}
	w.removeAll(e, func(effect rules.EffectID) bool { return !w.marksPhase(effect) })
	for _, cd := range e.Cooldowns {
		w.count(e, -1, cd.Tag)
	}
	e.Cooldowns, e.Charges = e.Cooldowns[:0], e.Charges[:0]
	e.Places = e.Places[:0]
	w.touch(e)
}

// restore gives e its starting values, and puts a body at its start.
func (w *World) restore(e *Entity, kept *keepsake) {
	defer enterSpan(w, Resetting{"reset"})()
	e.book.spawning = true // so that no bound cuts a value, and nobody dies, until its effects are on
	e.forgetCuts()
	for _, start := range slices.Concat(w.Rules.Units[e.Unit].Attributes, kept.attrs) {
		if !w.Rules.Match.Keeps(start.Attr) {
			e.Attrs[start.Attr].Base = start.Value
		}
	}
	w.touch(e)
	e.forgetRound()
	if w.OfMatch(e) {
		return
	}
	w.teleport(e, e.Private.Home)
	if e.Dead {
		w.revive(e)
	}
}

// forgetRound names what stays, so that a new field is reset with no change here: who e is, what strip and restore see to,
// and what concerns its owner's connection.
func (e *Entity) forgetRound() {
	p := &e.Private
	*e = Entity{
		ID: e.ID, Unit: e.Unit, Team: e.Team, Prefix: e.Prefix, Carried: e.Carried,
		Attrs: e.Attrs, Dead: e.Dead, Effects: e.Effects, Running: e.Running, Tags: e.Tags, book: e.book,
		Pose: e.Pose, Walk: e.Walk, Motion: e.Motion, Warps: e.Warps, Steered: e.Steered,
		Private: Private{
			Home: p.Home, LastSeq: p.LastSeq, LastStamp: p.LastStamp, Delay: p.Delay, DelayUntil: p.DelayUntil,
			Allowance: p.Allowance, MovedAt: p.MovedAt, Trail: p.Trail, Air: p.Air,
		},
	}
}

func (w *World) renewEntity(e *Entity, kept *keepsake) {
	// Its unit's effects get other keys than in earlier rounds, or clients would take them for those.
	w.outfit(e, uint32(w.op.cause), false)
	for _, g := range kept.grants {
		w.grant(e, g)
	}
	w.finish() // which starts its passives
	w.completeSpawn(e)
}

func (w *World) resetNumbers(phase rules.MatchPhase, nextRound bool) {
	state := w.Match.State
	var round int64
	if nextRound {
		round = w.Field(state, rules.FieldRound)
	}
	if phase == rules.Playing {
		round++
	}
	w.setField(state, rules.FieldRound, round)
	w.setResult(Undecided, NoCause, nil)
	for _, side := range w.Sides() {
		standing := Absent
		if tookPart := w.StandingOf(side) != Absent && w.StandingOf(side) != Fallen; nextRound && tookPart {
			standing = Contending
		}
		if !nextRound {
			w.setField(side, rules.FieldWins, 0)
		}
		w.setField(side, rules.FieldStanding, int64(standing))
		w.setField(side, rules.FieldObjective, 0)
		w.setField(side, rules.FieldArmed, 0)
		w.setTarget(side, nil)
	}
}
