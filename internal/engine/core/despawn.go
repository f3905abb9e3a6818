package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// The rules remove an entity in two steps, since the tick's loops may be in the middle of it. Once dismissed, nothing
// finds it, and it starts nothing in a later operation. It is despawned when the tick ends.

// corpseSeconds is how long the dead of a spawn lie, unless their unit says. They would otherwise fill the world.
const corpseSeconds = 5

// Dismissal says why the rules remove an entity.
type Dismissal uint8

const (
	ByAction Dismissal = iota
	OverCap
	LifetimeOver
	CorpseOver
	SummonerDied
	SummonerLeft
	Cleared
)

// Dismissed is a fact for a tracer.
type Dismissed struct {
	Entity *Entity
	Why    Dismissal
}

// dismiss passes over the entities of players and of the match, which only the server may remove.
func (w *World) dismiss(e *Entity, why Dismissal) {
	if e.book.dismissed || e.book.leaving || w.HasLogin(e) || w.OfMatch(e) {
		return
	}
	note(w, Dismissed{e, why})
	e.book.dismissed, e.book.dismissedIn, e.book.bodiless = true, w.op.cause, true
	w.dismissed = append(w.dismissed, e)
	w.dismissSummons(e, SummonerLeft)
}

// retired reports whether an earlier operation has dismissed e.
func (w *World) retired(e *Entity) bool { return e.book.dismissed && e.book.dismissedIn != w.op.cause }

// closeTick runs the despawns and deaths that have waited for it. Each can lead to the other.
func (w *World) closeTick() {
	w.despawnDismissed()
	w.reapSpared()
	for len(w.dismissed) > 0 {
		w.despawnDismissed()
		w.reapSpared()
	}
}

func (w *World) despawnDismissed() {
	// What a despawn sets off can lengthen the list.
	for i := 0; i < len(w.dismissed); i++ {
		if e := w.dismissed[i]; e.book.held {
			w.begin(Mix(causeClosing, uint64(e.ID), uint64(w.Tick), uint64(i)), Activation{})
			w.assure()
			w.despawn(e)
			w.finish()
		}
	}
	clear(w.dismissed)
	w.dismissed = w.dismissed[:0]
}

// dismissNewcomers is for a server that clears the world, and cannot know what the rules have spawned in this tick.
func (w *World) dismissNewcomers() {
	for _, e := range w.newcomers {
		w.dismiss(e, Cleared)
	}
}

// leaveCorpse follows e's death.
func (w *World) leaveCorpse(e *Entity) {
	w.dismissSummons(e, SummonerDied)
	unit := &w.Rules.Units[e.Unit]
	length := unit.Corpse
	if length == 0 && unit.Respawn == 0 && w.Rules.HasSpawns && e.ID.Spawned() {
		length = Tick(corpseSeconds * w.Rules.TickRate)
	}
	if length > 0 && !w.HasLogin(e) {
		e.Private.Stay.CorpseUntil = w.Tick + length
	}
}

// runStay dismisses e if its time is up.
func (w *World) runStay(e *Entity) {
	switch stay := &e.Private.Stay; {
	case w.reached(stay.Until):
		w.dismiss(e, LifetimeOver)
	case w.reached(stay.CorpseUntil):
		w.dismiss(e, CorpseOver)
	}
}

// changeRoster runs a spawn or a despawn. A prediction only notes what they may change.
func (w *World) changeRoster(s *scope, id rules.ActionID, e *Entity) {
	switch action := &w.Rules.Actions[id]; {
	case w.mode != Authority:
		w.doubter(s.source, firm).actOn(id, e)
	case action.Kind == rules.SpawnUnits:
		w.spawnUnits(s, action.Spawn, e)
	default:
		w.dismiss(e, ByAction)
	}
}

// spawn is all that a new entity does by itself at once, and the going of those whom it may replace.
func (d doubter) spawn(def *rules.Spawn) {
	unit := &d.w.Rules.Units[def.Unit]
	if unit.Barrier != nil {
		d.areaWall()
	}
	for _, id := range unit.Effects {
		d.by(nil).actions(d.w.Rules.Effects[id].OnApply, Target{})
	}
	for _, g := range unit.Abilities {
		if ability := &d.w.Rules.Abilities[g.Ability]; ability.StartedBy == rules.ByGrant {
			d.by(nil).actions(ability.OnCommit, Target{})
			d.by(nil).pulses(ability)
		}
	}
	if len(def.Cap) == 0 || def.AtCap == rules.Refuse {
		return
	}
	for _, e := range d.w.Entities {
		mayBeItsOwn := d.source == nil || e.Summoner == 0 || e.Summoner == d.w.Leader(d.source.ID)
		if e.Unit == def.Unit && e.ID.Spawned() && mayBeItsOwn {
			d.despawn(e)
		}
	}
}

// pulses are those of a passive whose owner is not there yet.
func (d doubter) pulses(def *rules.Ability) {
	if def.Period > 0 && !def.PulseOnStart {
		d = d.after(def.Period.NextAge(0))
	}
	d.actions(def.OnPulse, Target{})
}

// despawn is the going of e, with what is tied to it and its summons.
func (d doubter) despawn(e *Entity) {
	if !d.add(e, doubtAll, 0) {
		return
	}
	for i := range e.Running {
		if run := &e.Running[i]; !run.Gone {
			d.by(e).tiesOnOthers(run.Seq)
		}
	}
	d.w.eachAim(e, func(aimer *Entity, index int) { d.by(aimer).ending(&aimer.Running[index]) })
	d.summonsGo(e)
}

func (d doubter) summonsGo(summoner *Entity) {
	for _, e := range d.w.sinceFirstSpawned() {
		if e.Summoner == summoner.ID {
			d.despawn(e)
		}
	}
}
