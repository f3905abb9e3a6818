package core

import (
	"iter"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A round is judged at the end of a tick, so that all that happened in the tick counts as simultaneous. In order: sides
// whose players have all left, objectives, the condition to win, the condition to lose, and the time.
//
// A condition is *armed* once it has been false in the round, and counts only then. So "no boss lives" does not hold
// before the boss has spawned, nor "no enemy lives" for a side that plays alone.

// Condition numbers the things that are asked of a side. The objectives follow, from FirstObjective on.
type Condition int

const (
	WinCondition Condition = iota
	LoseCondition
	FirstObjective
)

// For a tracer.
type (
	// Meeting is a span that holds the formula, if there is one, of a condition that a ruling rests on.
	Meeting struct {
		Side      *Entity
		Condition Condition
	}
	// Forfeited says that all of a side's players have left.
	Forfeited struct{ Side *Entity }
	// Compared says that the best score of these sides decides.
	Compared struct{ Sides []*Entity }
)

func (w *World) judgeMatch() {
	if !w.runsMatch() {
		return
	}
	w.announcePhase()
	if w.InPlay() && w.stirred() && !w.awaitsBody() {
		w.judgeConditions()
	}
	if w.InPlay() && w.reached(Tick(w.Field(w.Match.State, rules.FieldDeadline))) {
		w.rule(w.callTime)
	}
	w.announcePhase()
	w.closeTick() // for what the rulings have set off
}

// awaitsBody reports whether a player is between two entities, as when it changes its unit.
func (w *World) awaitsBody() bool {
	return slices.ContainsFunc(w.Match.Players, func(player *Entity) bool {
		id := w.BodyID(player)
		return id != 0 && w.byID[id] == nil
	})
}

func (w *World) judgeConditions() {
	w.judgeAttendance()
	for advanced := true; advanced; {
		advanced = w.InPlay() && w.judgeObjectives()
	}
	if w.InPlay() {
		w.judgeWins()
	}
	if w.InPlay() {
		w.judgeLosses()
	}
	w.finish()
}

// sidesWhere returns a new list, or nil.
func (w *World) sidesWhere(wanted func(side *Entity) bool) (sides []*Entity) {
	for _, side := range w.Sides() {
		if wanted(side) {
			sides = append(sides, side)
		}
	}
	return sides
}

func (w *World) takesPart(side *Entity) bool { return w.StandingOf(side) != Absent }

func (w *World) contends(side *Entity) bool { return w.StandingOf(side) == Contending }

// playersOf yields those who are on a side, with any who have left.
func (w *World) playersOf(side *Entity) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		if side.Unit == w.Rules.Match.PlayerUnit {
			yield(side)
			return
		}
		for _, player := range w.Match.Players {
			if player.Team == side.Team && !yield(player) {
				return
			}
		}
	}
}

func (w *World) bodiesOf(side *Entity) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for player := range w.playersOf(side) {
			if body := w.byID[w.BodyID(player)]; body != nil && !yield(body) {
				return
			}
		}
	}
}

func (w *World) hasPlayer(side *Entity, presence Presence) bool {
	for player := range w.playersOf(side) {
		if w.PresenceOf(player) == presence {
			return true
		}
	}
	return false
}

// judgeAttendance lets the sides contend that have players, and no others.
func (w *World) judgeAttendance() {
	var deserted []*Entity
	for _, side := range w.Sides() {
		switch standing, attended := w.StandingOf(side), w.hasPlayer(side, Active); {
		case attended && (standing == Absent || standing == Deserted):
			w.setField(side, rules.FieldStanding, int64(Contending))
		case !attended && standing == Contending:
			deserted = append(deserted, side)
		}
	}
	if len(deserted) == 0 && slices.ContainsFunc(w.Sides(), w.takesPart) {
		return
	}
	w.rule(func() {
		for _, side := range deserted {
			note(w, Forfeited{side})
			w.setField(side, rules.FieldStanding, int64(Deserted))
		}
		w.judgeSurvivors(ByForfeit, false)
	})
}

// judgeSurvivors ends the round if at most one side is left. together says that several have just lost at once.
func (w *World) judgeSurvivors(cause Cause, together bool) {
	switch left := w.sidesWhere(w.contends); {
	case len(left) == 1:
		w.endRound(Won, cause, left[0])
	case len(left) > 1:
	case together:
		w.endRound(Drawn, cause, nil)
	default:
		w.endRound(Lost, cause, nil)
	}
}

// judgeObjectives finishes at most one, and reports whether it did. What that sets off may finish the next, or undo it.
func (w *World) judgeObjectives() bool {
	goals := w.Rules.Match.Terms.Goals
	for _, side := range w.Sides() {
		done := int(w.Field(side, rules.FieldObjective))
		if !w.contends(side) || done < 0 || done >= len(goals) {
			continue
		}
		w.followTarget(side, w.Rules.Match.Objectives[done].Target)
		for later := done + 1; later < len(goals); later++ {
			w.counts(side, FirstObjective+Condition(later)) // which arms it
		}
		if condition := FirstObjective + Condition(done); w.counts(side, condition) {
			w.rule(func() {
				w.cite(side, condition)
				w.setField(side, rules.FieldObjective, int64(done+1))
				w.setTarget(side, nil)
				w.broadcast(w.op.actor, goals[done].Event, side)
			})
			return true
		}
	}
	return false
}

func (w *World) judgeWins() {
	winners := w.sidesWhere(func(side *Entity) bool {
		return w.contends(side) && (w.counts(side, WinCondition) || w.finished(side))
	})
	if len(winners) == 0 {
		return
	}
	w.rule(func() {
		cause := ByObjectives
		for _, side := range winners {
			if !w.finished(side) {
				cause = ByWinning
				w.cite(side, WinCondition)
			}
		}
		w.awardBest(winners, cause)
	})
}

func (w *World) finished(side *Entity) bool {
	objectives := len(w.Rules.Match.Objectives)
	return objectives > 0 && w.Field(side, rules.FieldObjective) >= int64(objectives)
}

// judgeLosses asks a team with no players too, since it may have a base to lose.
func (w *World) judgeLosses() {
	losers := w.sidesWhere(func(side *Entity) bool {
		absentTeam := w.StandingOf(side) == Absent && side.Unit == w.Rules.Match.TeamUnit
		return (w.contends(side) || absentTeam) && w.counts(side, LoseCondition)
	})
	if len(losers) == 0 {
		return
	}
	w.rule(func() {
		contenders := 0
		for _, side := range losers {
			w.cite(side, LoseCondition)
			standing := Fallen
			if w.contends(side) {
				standing = Out
				contenders++
			}
			w.setField(side, rules.FieldStanding, int64(standing))
		}
		w.judgeSurvivors(ByLosing, contenders > 1)
	})
}

func (w *World) callTime() {
	m, left := w.Rules.Match, w.sidesWhere(w.contends)
	switch {
	case m.Terms.TimeUp == rules.AllLose || len(left) == 0:
		w.endRound(Lost, ByTime, nil)
	case m.Terms.TimeUp == rules.BestWins && len(left) == 1 && w.ScoreOf(left[0]) <= 0:
		w.endRound(Drawn, ByTime, nil)
	default:
		w.awardBest(left, ByTime)
	}
}

// awardBest gives the round to the side with the highest score, or to none if several have it.
func (w *World) awardBest(sides []*Entity, cause Cause) {
	if len(sides) > 1 {
		note(w, Compared{sides})
	}
	best, tied := sides[0], false
	for _, side := range sides[1:] {
		switch {
		case w.ScoreOf(side) > w.ScoreOf(best):
			best, tied = side, false
		case w.ScoreOf(side) == w.ScoreOf(best):
			tied = true
		}
	}
	if tied {
		w.endRound(Drawn, cause, nil)
	} else {
		w.endRound(Won, cause, best)
	}
}

func (w *World) endRound(outcome Outcome, cause Cause, winner *Entity) {
	m := w.Rules.Match
	decides := outcome == Lost || m.Rounds == 1
	if winner != nil {
		wins := w.Field(winner, rules.FieldWins) + 1
		w.setField(winner, rules.FieldWins, wins)
		rivals := w.sidesWhere(func(side *Entity) bool {
			return side != winner && (w.hasPlayer(side, Active) || w.hasPlayer(side, Benched))
		})
		decides = wins >= int64(m.Rounds) || cause == ByForfeit && len(rivals) == 0
	}
	if decides {
		w.endMatch(outcome, cause, winner)
		return
	}
	w.setResult(outcome, cause, winner)
	w.endPlay(rules.Pause)
}

func (w *World) endMatch(outcome Outcome, cause Cause, winner *Entity) {
	w.setResult(outcome, cause, winner)
	w.endPlay(rules.Over)
}

func (w *World) setResult(outcome Outcome, cause Cause, winner *Entity) {
	state := w.Match.State
	w.setField(state, rules.FieldOutcome, int64(outcome))
	w.setField(state, rules.FieldCause, int64(cause))
	w.setField(state, rules.FieldWinner, int64(idOf(winner)))
}

// endPlay also stops what would go on hurting or scoring with no further action.
func (w *World) endPlay(phase rules.MatchPhase) {
	w.beginMatchPhase(phase, w.Rules.Match.Terms.Pause)
	defer enterSpan(w, Resetting{"end of play"})()
	w.clearObjects()
	for _, e := range w.Entities {
		w.withdraw(e, func(fx *Effect) bool {
			return w.Rules.Effects[fx.Def].Period > 0 && (fx.Key.Entity != e.ID || w.OfMatch(e))
		})
	}
}

// counts reports whether a condition holds for a side and is armed. One that does not hold is armed by that.
// To reach a target needs no arming, since it cannot hold before both are there.
func (w *World) counts(side *Entity, c Condition) bool {
	armed, bit := w.Field(side, rules.FieldArmed), int64(1)<<c
	if w.holds(side, c) {
		return armed&bit != 0 || len(w.formulaOf(c)) == 0
	}
	w.setField(side, rules.FieldArmed, armed|bit)
	return false
}

func (w *World) holds(side *Entity, c Condition) bool {
	p := w.formulaOf(c)
	if len(p) == 0 {
		return c >= FirstObjective && w.reaches(side, int(c-FirstObjective))
	}
	asker := w.askerFor(side)
	v, reason := w.Ask(p, asker, asker)
	return reason == OK && v != 0
}

func (w *World) formulaOf(c Condition) rules.Program {
	switch terms := w.Rules.Match.Terms; c {
	case WinCondition:
		return terms.Win
	case LoseCondition:
		return terms.Lose
	default:
		return terms.Goals[c-FirstObjective].Done
	}
}

// askerFor returns the source of a side's conditions: a team's entity, or a player's body.
func (w *World) askerFor(side *Entity) *Entity {
	if body := w.byID[w.BodyID(side)]; body != nil {
		return body
	}
	return side
}

// cite works a condition out again for a tracer.
func (w *World) cite(side *Entity, c Condition) {
	if w.Tracer == nil {
		return
	}
	defer enterSpan(w, Meeting{side, c})()
	asker, work := w.askerFor(side), w.work
	s := w.outsideScope(Activation{Entity: asker.ID}, asker)
	s.retarget(asker)
	w.eval(w.formulaOf(c), &s, asker, ForCondition)
	w.work = work
}

// stirred reports whether this tick may have changed anything that a condition reads. Asking is cheap, since counts are kept up.
func (w *World) stirred() bool {
	return len(w.Changed) > 0 || len(w.Departed) > 0 || len(w.Moved) > 0 && w.Rules.Match.Spatial()
}
