package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// foresees reports whether a prediction can give a request its verdict. If not, it doubts what the request may do.
func (w *World) foresees(e *Entity, r *Request, reason Reason) bool {
	w.forgetFollowUps()
	reason = w.weighRequest(e, r, reason)
	// What fails a later check is not refused yet if it waits for a cooldown.
	mayBeBuffered := !r.Stop && r.Requested()
	if reason > NoCharges && mayBeBuffered && w.MayBeCooling(e, r.Ability) {
		reason = unsure
	}
	if reason > Blocked && mayBeBuffered && w.doubtsRecovery(e) {
		reason = unsure
	}
	switch d := w.doubter(e, firm); {
	case reason != unsure && !w.Rules.Abilities[r.Ability].Unpredicted:
		return true
	case reason != unsure && reason != OK:
	case !r.Stop:
		d.cast(r.Ability, w.castScope(e, r, 1).target)
		if p := &e.Private; p.BufferedUntil != 0 && r.Requested() && reason == unsure {
			d.add(e, doubtRun, int32(p.Buffered.Ability)) // r may take its place in the buffer
		}
	default:
		if i := e.RunningIndex(r.Ability); i >= 0 {
			d.ending(&e.Running[i])
		}
		if w.forHold(e, r) {
			d.hold(r)
		}
	}
	return false
}

// weighRequest returns the reason that a request's checks gave, or unsure if a doubt could overturn it.
func (w *World) weighRequest(e *Entity, r *Request, reason Reason) Reason {
	if w.mode != Predict || r.Stop && reason == OK {
		return reason
	}
	s := w.castScope(e, r, 1)
	return w.weigh(&s, r.Ability, w.Rules.Abilities[r.Ability].Cost, NotGranted, reason)
}

// weighRun does so for the checks, from first on, of an ability that is running.
func (w *World) weighRun(s *scope, ability rules.AbilityID, cost []rules.Cost, first, reason Reason) Reason {
	if w.mode != Predict {
		return reason
	}
	if w.doubts(s.source, doubtRun, int32(ability), firm) {
		return unsure
	}
	return w.weigh(s, ability, cost, first, reason)
}

func (w *World) weigh(s *scope, ability rules.AbilityID, cost []rules.Cost, first, reason Reason) Reason {
	if reason != OK {
		if w.sways(s, ability, cost, reason, false, slight) {
			return unsure
		}
		return reason
	}
	assumed := w.Rules.Abilities[ability].Scripted || w.unpriced(s, cost)
	for check := first; check <= TargetTags; check++ {
		if w.sways(s, ability, cost, check, true, firm) {
			return unsure
		}
		assumed = assumed || w.sways(s, ability, cost, check, true, slight)
	}
	if assumed {
		w.doubter(s.source, slight).refusal(ability, s.target)
	}
	return OK
}

// unpriced reports whether only the server can tell that a cost can be paid.
func (w *World) unpriced(s *scope, cost []rules.Cost) bool {
	b, _ := w.price(s, cost)
	return slices.Contains(b.unknown[:], true)
}

// sways reports whether a doubt could fail a check that passed, or pass one that failed.
func (w *World) sways(s *scope, ability rules.AbilityID, cost []rules.Cost, check Reason, passed bool, least grade) bool {
	e, def := s.source, &w.Rules.Abilities[ability]
	if w.swaysConditions(s, def, check, least) {
		return true
	}
	switch check {
	case NotGranted:
		return w.doubts(e, doubtGrant, int32(ability), least)
	case AlreadyActive, NotActive:
		return w.doubts(e, doubtRun, int32(ability), least)
	case Blocked:
		return w.doubtsAny(e, doubtRun, least, func(id int32) bool { return w.Rules.AnyIs(def.Tags, w.Rules.Abilities[id].Blocks) })
	case SourceTags:
		lifeMatters := passed || e.Dead
		if def.WhileDead {
			lifeMatters = !passed && !e.Dead // death may take the tag that is in the way
		}
		life := lifeMatters && w.doubtsLife(e, least)
		return life || w.doubtsTags(e, def.InterruptedBy, least) || w.doubtsRequirement(e, &def.Require, least)
	case OnCooldown, NoCharges:
		kind := doubtReduction
		if passed {
			kind = doubtCooldown
		}
		return w.doubtsStock(e, ability) || w.doubtsAny(e, kind, least, func(tag int32) bool { return w.coolsBy(def, rules.TagID(tag)) })
	case Cost:
		return slices.ContainsFunc(cost, func(line rules.Cost) bool {
			dearer := passed && (w.doubts(e, doubtSpending, int32(line.Attr), least) || w.doubtsFormula(line.Amount, s, w.firstTarget(s), faint))
			return dearer || w.doubts(e, doubtValue, int32(line.Attr), least)
		})
	case BadTarget, OutOfRange, NoLineOfSight, TargetTags:
		return w.swaysAim(s, &def.Target, check, passed, least)
	}
	return false
}

func (w *World) swaysAim(s *scope, want *rules.Targeting, check Reason, passed bool, least grade) bool {
	reach := check == OutOfRange && want.Range > 0 || check == NoLineOfSight && want.LineOfSight
	if reach && w.doubtsPlace(s.source, least) {
		return true
	}
	// The range to an entity may be that to its wall, but no wall bears on the range to a point.
	wallsCount := check == NoLineOfSight || want.Kind != rules.TargetPoint
	if reach && wallsCount && w.doubtsWalls(s.origin, max(want.Range, w.furthestAim(s)), least) {
		return true
	}
	return want.Kind != rules.TargetSelf && slices.ContainsFunc(s.target.IDs(), func(id EntityID) bool {
		switch e := w.byID[id]; {
		case e == nil:
			return false
		case check == BadTarget:
			life := (passed || e.Dead) && w.doubtsLife(e, least)
			return life || want.Chosen && w.doubtsChoice(s.source, e, least)
		case check == TargetTags:
			return w.doubtsRequirement(e, &want.Filter.Require, least) || want.Usable && w.doubtsUse(s, e, least)
		default:
			return reach && w.doubtsPlace(e, least)
		}
	})
}

func (w *World) furthestAim(s *scope) Value {
	furthest := s.origin.Dist(s.aim)
	w.visit(s.target.IDs(), func(e *Entity) { furthest = max(furthest, s.origin.Dist(e.Position)) })
	return furthest
}

// coolsBy reports whether a tag names one of an ability's cooldowns, or its refill.
func (w *World) coolsBy(def *rules.Ability, query rules.TagID) bool {
	return def.Charges > 0 && w.Rules.Is(def.ChargeTag, query) ||
		slices.ContainsFunc(def.Cooldowns, func(cd rules.Cooldown) bool { return w.Rules.Is(cd.Tag, query) })
}

// doubtsWait reports whether an ability may be ready sooner than the view says, so that a request would not wait for it.
func (w *World) doubtsWait(e *Entity, ability rules.AbilityID) bool {
	def := &w.Rules.Abilities[ability]
	return w.doubtsRecovery(e) || w.doubtsAny(e, doubtReduction, faint, func(tag int32) bool { return w.coolsBy(def, rules.TagID(tag)) })
}

// doubtReplacement takes in that r may fail a check that comes before its cooldown, and so leave an older request in the buffer.
func (w *World) doubtReplacement(e *Entity, r, older *Request) {
	if w.mode != Predict || r.Stop {
		return
	}
	s := w.castScope(e, r, 1)
	for check := NotGranted; check < OnCooldown; check++ {
		if w.sways(&s, r.Ability, nil, check, true, firm) {
			w.doubter(e, firm).cast(older.Ability, w.castScope(e, older, 1).target)
			return
		}
	}
}

// MayBeCooling reports whether one of an ability's cooldowns may have started, although the view does not show it.
func (w *World) MayBeCooling(e *Entity, ability rules.AbilityID) bool {
	return slices.ContainsFunc(w.Rules.Abilities[ability].Cooldowns, func(cd rules.Cooldown) bool {
		return w.doubts(e, doubtCooldown, int32(cd.Tag), firm)
	})
}

// mayHave reports whether e may have an ability that the view does not give it. Only its owner is sent its grants.
func (w *World) mayHave(e *Entity, ability rules.AbilityID) bool {
	innate := slices.ContainsFunc(w.Rules.Units[e.Unit].Abilities, func(g rules.Grant) bool { return g.Ability == ability })
	lent := slices.ContainsFunc(e.book.doubts, func(d doubt) bool { return d.kind == doubtGrant && d.id == int32(ability) })
	return innate && !e.Owned || lent
}
