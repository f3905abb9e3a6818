package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// This file reads a match, on the server and on clients. rules/match.go says what one is made of.
//
// The room decides when play starts, and tells the world by a MatchOrder (match_order.go). The world decides when and
// how it ends (match_judge.go), so that a log explains the result, and a what-if run can come to another.

// matchEntities are those of a world's entities that its match is made of. The lists are by id.
type matchEntities struct {
	State          *Entity // nil if there is no match
	Teams, Players []*Entity

	unannounced bool // a phase has begun in this Step, and its event is still to be sent
}

// Outcome is how a round or a match ended.
type Outcome uint8

const (
	Undecided Outcome = iota
	Won
	Drawn
	Lost // by all who took part
)

// Cause is why it ended.
type Cause uint8

const (
	NoCause Cause = iota
	ByWinning
	ByObjectives
	ByLosing
	ByTime
	ByForfeit
	ByServer
)

// Standing is how a side stands in a round.
type Standing uint8

const (
	Absent Standing = iota // it has had no player in this match
	Contending
	Out      // it has lost the round
	Fallen   // it has too, although it was absent
	Deserted // all its players have left
)

// Presence is how a player stands in a match.
type Presence uint8

const (
	Seated  Presence = iota // it has yet to have a body in this match
	Active                  // it has had one
	Benched                 // it came late, and waits for the next round
	Spectating
	Gone
)

// noteHeld keeps the lists of the match's entities as e comes into the world, or goes.
func (w *World) noteHeld(e *Entity) {
	m := w.Rules.Match
	switch {
	case m == nil:
	case e.Unit == m.TeamUnit:
		w.Match.Teams = listed(w.Match.Teams, e)
	case e.Unit == m.PlayerUnit:
		w.Match.Players = listed(w.Match.Players, e)
	case e.Unit != m.StateUnit:
	case e.book.held:
		w.Match.State = e
	case e == w.Match.State:
		w.Match.State = nil
	}
}

func listed(list []*Entity, e *Entity) []*Entity {
	i, _ := slices.BinarySearchFunc(list, e, byID)
	if e.book.held {
		return slices.Insert(list, i, e)
	}
	return slices.Delete(list, i, i+1)
}

// OfMatch reports whether e is one of the entities that the match is made of.
func (w *World) OfMatch(e *Entity) bool { return w.Rules.Match.Owns(e.Unit) }

// InPlay is false only between the rounds of a match, and before and after them.
func (w *World) InPlay() bool {
	state := w.Match.State
	return state == nil || state.HasTag(w.Rules.Match.PhaseTags[rules.Playing])
}

// MatchPhase is for a world with a match.
func (w *World) MatchPhase() rules.MatchPhase {
	return rules.MatchPhase(max(slices.IndexFunc(w.Rules.Match.PhaseTags[:], w.Match.State.HasTag), 0))
}

// PhaseActivation returns the ruling that began the phase.
func (w *World) PhaseActivation() Activation {
	if fx := Find(w.Match.State.Effects, func(fx *Effect) bool { return !fx.Gone && w.marksPhase(fx.Def) }); fx != nil {
		return fx.Key.Activation
	}
	return Activation{}
}

func (w *World) marksPhase(effect rules.EffectID) bool {
	return w.Rules.AnyIs(w.Rules.Effects[effect].Grants, w.Rules.Match.PhaseTags[:])
}

// Sides returns the teams' entities, or the players' in a game with no teams.
func (w *World) Sides() []*Entity {
	if len(w.Rules.Match.Teams) == 0 {
		return w.Match.Players
	}
	return w.Match.Teams
}

// Field reads one of the whole numbers that the engine keeps on an entity of the match.
func (w *World) Field(e *Entity, field rules.MatchField) int64 { return w.fieldValue(e, field).Int() }

func (w *World) fieldValue(e *Entity, field rules.MatchField) Value {
	return e.Attrs[w.Rules.Match.Fields[field]].Base
}

func (w *World) StandingOf(side *Entity) Standing {
	return Standing(w.Field(side, rules.FieldStanding))
}

func (w *World) PresenceOf(player *Entity) Presence {
	return Presence(w.Field(player, rules.FieldPresence))
}

// BodyID returns 0 for a player that has none.
func (w *World) BodyID(player *Entity) EntityID { return EntityID(w.Field(player, rules.FieldBody)) }

// ScoreOf is 0 in a match with no score.
func (w *World) ScoreOf(side *Entity) Value {
	if score := w.Rules.Match.Score; score != rules.None {
		return side.Attrs[score].Current
	}
	return 0
}

// TargetPlace returns about where the target of a side's objective is.
func (w *World) TargetPlace(side *Entity) Vec {
	return Vec{X: w.fieldValue(side, rules.FieldX), Y: w.fieldValue(side, rules.FieldY), Z: w.fieldValue(side, rules.FieldZ)}
}

// PlayerOf returns the entity of the player whose body that is, or nil.
func (w *World) PlayerOf(body EntityID) *Entity {
	for _, player := range w.Match.Players {
		if body != 0 && w.BodyID(player) == body {
			return player
		}
	}
	return nil
}

// SideOf returns the side that a player is on, or nil.
func (w *World) SideOf(player *Entity) *Entity {
	if len(w.Rules.Match.Teams) == 0 {
		return player
	}
	return w.teamEntity(player.Team)
}

func (w *World) teamEntity(team rules.TeamID) *Entity {
	for _, e := range w.Match.Teams {
		if e.Team == team {
			return e
		}
	}
	return nil
}

// matchSubject is World.subject for the match, and for the side of a scope's source. A summon's is its summoner's.
func (w *World) matchSubject(who rules.Subject, s *scope) (_ *Entity, known bool) {
	switch {
	case w.mode == Derive:
		return nil, false // the server derives each entity alone
	case w.Match.State == nil:
		return nil, true
	case who == rules.TheMatch:
		return w.Match.State, true
	case s.source == nil && w.mode != Authority:
		return nil, false
	case len(w.Rules.Match.Teams) > 0:
		return w.teamEntity(s.team), true
	case s.source == nil:
		return w.PlayerOf(s.key.Entity), true
	case s.source.Unit == w.Rules.Match.PlayerUnit:
		return s.source, true
	}
	return cmp.Or(w.PlayerOf(s.source.ID), w.PlayerOf(s.source.Summoner)), true
}

// Truced is a fact for a tracer: an action was left out, since the match is not in play.
type Truced struct {
	Action rules.ActionID
	Entity *Entity
}

// truce reports whether an action is left out because the match is not in play. Then it reaches only its own source.
// Go and the match's own entities may do anything.
func (w *World) truce(s *scope, id rules.ActionID, e *Entity) bool {
	if w.InPlay() || e == nil || s.key.Entity == 0 || s.source != nil && w.OfMatch(s.source) {
		return false
	}
	action := &w.Rules.Actions[id]
	if e.ID == s.key.Entity || action.Kind == rules.CreateObject {
		return false
	}
	note(w, Truced{id, e})
	return true
}

// idles reports whether e's pulses are passed over because the match is not in play. Only players' bodies pulse then.
func (w *World) idles(e *Entity) bool {
	return w.mode == Authority && !w.InPlay() && w.PlayerOf(e.ID) == nil
}

// MatchStamp changes whenever anything that clients are told of the match does. It is 0 if there is none.
func (w *World) MatchStamp() uint64 {
	state := w.Match.State
	if state == nil {
		return 0
	}
	stamp := Mix(uint64(w.MatchPhase()))
	for _, list := range [...][]*Entity{{state}, w.Match.Teams, w.Match.Players} {
		for _, e := range list {
			stamp = Mix(stamp, uint64(e.ID), uint64(e.Team))
			for _, start := range w.Rules.Units[e.Unit].Attributes {
				if Sees(w.Rules, start.Attr, false) {
					stamp = Mix(stamp, uint64(e.Attrs[start.Attr].Current))
				}
			}
		}
	}
	return stamp
}

func (w *World) setField(e *Entity, field rules.MatchField, n int64) {
	w.setFieldValue(e, field, attributes.FromInt(n))
}

func (w *World) setFieldValue(e *Entity, field rules.MatchField, v Value) {
	if w.fieldValue(e, field) != v {
		e.Attrs[w.Rules.Match.Fields[field]].Base = v
		w.touch(e)
	}
}
