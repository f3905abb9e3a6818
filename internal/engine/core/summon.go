package core

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// summonerSubject is the summoner of a scope's source. A client does not know that of one whom it is not sent.
func (w *World) summonerSubject(s *scope, inHand *Entity) (_ *Entity, known bool) {
	if s.source != nil {
		return w.lookUp(s.source.Summoner, inHand)
	}
	if w.mode != Authority {
		return nil, false
	}
	return w.byID[w.summonerOf(s.key.Entity)], true
}

// summonerOf returns the summoner of an entity, or the one that it left with, or 0.
func (w *World) summonerOf(id EntityID) EntityID {
	if e := w.byID[id]; e != nil {
		return e.Summoner
	}
	if l := w.Leaver(id); l != nil {
		return l.Summoner
	}
	return 0
}

// Leader returns who answers for an entity: its summoner, or else itself.
func (w *World) Leader(id EntityID) EntityID { return cmp.Or(w.summonerOf(id), id) }

// isKinOf reports whether e and another are a summoner and its summon, or two summons of one.
func (e *Entity) isKinOf(other EntityID) bool {
	w := e.book.summoning
	return w != nil && w.Leader(other) == cmp.Or(e.Summoner, e.ID)
}

// dismissSummons spares those of the operation in hand, so that one can give itself up for a summon.
func (w *World) dismissSummons(summoner *Entity, why Dismissal) {
	for _, e := range w.sinceFirstSpawned() {
		switch {
		case e.Summoner != summoner.ID:
		case !e.book.spawning:
			w.dismiss(e, why)
		case why == SummonerLeft:
			e.Summoner = 0
		}
	}
}

// takeSummonsAlong follows a change of team. One that was spawned for another team stays on that.
func (w *World) takeSummonsAlong(summoner *Entity, from rules.TeamID) {
	for _, e := range w.sinceFirstSpawned() {
		if e.Summoner == summoner.ID && e.Team == from {
			w.changeTeam(e, summoner.Team)
		}
	}
}

// killerOf returns who is credited with a blow. A summon that kills itself earns its summoner nothing.
func (w *World) killerOf(victim *Entity, striker EntityID) EntityID {
	if striker == victim.ID {
		return striker
	}
	return w.Leader(striker)
}

// creditKill tells the one that struck the blow, and its summoner.
func (w *World) creditKill(victim *Entity, striker EntityID) {
	if striker == victim.ID {
		return
	}
	for _, id := range [...]EntityID{striker, w.summonerOf(striker)} {
		if killer := w.byID[id]; killer != nil && killer != victim {
			w.trigger(killer, rules.Trigger{On: rules.OnSignal, Tag: rules.TagKill}, victim.ID)
		}
	}
}

// kill is creditKill for a death that is in doubt.
func (d doubter) kill(victim *Entity) {
	if d.source == nil {
		return
	}
	for _, killer := range [...]*Entity{d.source, d.w.byID[d.source.Summoner]} {
		if killer != nil && killer != victim {
			d.signal(killer, rules.TagKill, victim.ID)
		}
	}
}

// actOnGroup runs an action for everyone, or for the source's summons, in order of id.
func (w *World) actOnGroup(s *scope, id rules.ActionID) {
	action := &w.Rules.Actions[id]
	members := w.Entities
	if action.To == rules.ToSummons {
		members = w.sinceFirstSpawned()
	}
	if w.mode == Authority {
		w.work += len(members) / bodiesPerWork
	}
	// Its own spawns lengthen the list, so it keeps a stretch of w.found as a search does.
	from := len(w.found)
	for _, e := range members {
		if inGroup(action.To, s.key.Entity, e) && s.relates(e, &action.Filter) {
			w.found = append(w.found, candidate{entity: e})
		}
	}
	for i, to := from, len(w.found); i < to && !w.exhausted(s.source); i++ {
		switch e := w.found[i].entity; {
		case w.doubtsLife(e, firm):
			w.doubter(s.source, firm).actOn(id, e)
		case alive(e, &action.Filter) && !e.book.dismissed:
			w.actOn(s, id, e)
		}
	}
	w.found = w.found[:from]
}

func inGroup(group rules.Recipients, source EntityID, e *Entity) bool {
	return group == rules.ToEveryone || source != 0 && e.Summoner == source
}

// actOnGroup takes an unknown source to be anyone's summoner.
func (d doubter) actOnGroup(id rules.ActionID) {
	if !d.addFor(idOf(d.source), d.anchor(), doubtShape, int32(id)) {
		return
	}
	action := &d.w.Rules.Actions[id]
	d.eachRelated(&action.Filter, func(e *Entity) {
		if inGroup(action.To, cmp.Or(idOf(d.source), e.Summoner), e) {
			d.actOn(id, e)
		}
	})
}
