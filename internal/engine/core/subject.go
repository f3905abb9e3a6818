package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// subject returns who a subject is in a scope whose recipient is target, or nil for nobody.
// It is not known if that is someone whom this client is not sent.
func (w *World) subject(who rules.Subject, s *scope, target *Entity) (_ *Entity, known bool) {
	switch who {
	case rules.Source:
		return s.source, s.source != nil || w.mode == Authority
	case rules.Target:
		return target, true
	case rules.Summoner:
		return w.summonerSubject(s, target)
	case rules.TheMatch, rules.TheSide:
		return w.matchSubject(who, s)
	case rules.Aim:
		return w.lookUp(s.aimedAt(target), target)
	}
	return nil, true
}

// lookUp finds a subject by its id. Deriving knows only the entity in hand, since the server derives each alone.
func (w *World) lookUp(id EntityID, inHand *Entity) (_ *Entity, known bool) {
	switch {
	case id == idOf(inHand):
		return inHand, true
	case id == 0:
		return nil, true
	case w.mode == Derive:
		return nil, false
	}
	e := w.byID[id]
	return e, e != nil || w.mode == Authority
}

// aimedAt returns the entity that was aimed at. Of several, each is that for what goes to it.
func (s *scope) aimedAt(recipient *Entity) EntityID {
	if s.target.Count > 1 && slices.Contains(s.target.IDs(), idOf(recipient)) {
		return recipient.ID
	}
	return s.party
}

// strike notes that e was reached. It counts as aimed at if nobody but the source was.
func (s *scope) strike(e *Entity) {
	s.party = s.aimedAt(e)
	if s.party == 0 || s.party == s.key.Entity {
		s.party = e.ID
	}
}

// actOnSubject runs an action for the subject that it goes to, if there is one.
func (w *World) actOnSubject(s *scope, id rules.ActionID) {
	switch e, known := w.subject(w.Rules.Actions[id].Subject, s, w.firstTarget(s)); {
	case !known:
		w.doubter(s.source, firm).actOnSubject(id)
	case e != nil:
		w.actOn(s, id, e)
	}
}

// actOnSubject is an action that goes to a subject. The doubter does not follow who was aimed at, so that may be anyone.
func (d doubter) actOnSubject(id rules.ActionID) {
	who := d.w.Rules.Actions[id].Subject
	e, known := d.w.subject(who, &scope{source: d.source}, nil)
	if !known || who == rules.Aim {
		d.actOnAnyone(id)
	} else if e != nil {
		d.actOn(id, e)
	}
}

func (d doubter) actOnAnyone(id rules.ActionID) {
	if d.addFor(idOf(d.source), d.anchor(), doubtShape, int32(id)) {
		d.eachRelated(&d.w.Rules.Actions[id].Filter, func(e *Entity) { d.actOn(id, e) })
	}
}
