package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// MatchOrder is what a room tells its world about the match. Its subject is the match's state, unless it enrols a player.
type MatchOrder struct {
	Kind     OrderKind
	Entity   EntityID `fact:"body or winner"`
	Ticks    Tick     `fact:"length of the phase,%d ticks"`
	Presence Presence
	Ready    bool
	Outcome  Outcome
}

type OrderKind uint8

// The comments say which fields an order uses.
const (
	// OrderEnrol says how a player stands: Entity, Presence, Ready. Nothing is judged while its body does not exist.
	OrderEnrol     OrderKind = iota
	OrderWait                // Ticks, or 0 for no limit
	OrderCountdown           // Ticks
	OrderPlay                // resets the world, and starts a round
	OrderRestart             // resets the world, and waits for the next match
	// OrderRearm comes with a change of scene, which takes away much of what the conditions count.
	OrderRearm
	OrderEnd // Outcome, Entity
)

// For a tracer.
type (
	// Ruling is a span that holds one decision about the match.
	Ruling struct{ Activation }
	// PhaseBegun comes once the new phase's numbers are set.
	PhaseBegun struct{ Phase rules.MatchPhase }
	// Resetting is a span that holds the removal of all that a round has left.
	Resetting struct{ Why string }
)

// runsMatch reports whether this world decides a match.
func (w *World) runsMatch() bool {
	return w.Match.State != nil && w.mode == Authority && w.Rules.Match.Terms != nil
}

func (w *World) obey(e *Entity, order *MatchOrder) {
	if !w.runsMatch() {
		return
	}
	switch phase := w.MatchPhase(); order.Kind {
	case OrderEnrol:
		w.enrolPlayer(e, order)
	case OrderWait:
		if w.Match.State.HasTag(w.Rules.Match.PhaseTags[rules.Waiting]) {
			w.setDeadline(order.Ticks)
		} else {
			w.rule(func() { w.beginMatchPhase(rules.Waiting, order.Ticks) })
		}
	case OrderCountdown:
		w.rule(func() { w.beginMatchPhase(rules.Countdown, order.Ticks) })
	case OrderPlay:
		w.reset(rules.Playing, phase == rules.Pause || phase == rules.Playing)
	case OrderRestart:
		w.reset(rules.Waiting, false)
	case OrderRearm:
		for _, side := range w.Sides() {
			w.setField(side, rules.FieldArmed, 0)
		}
	case OrderEnd:
		if phase != rules.Over {
			w.rule(func() { w.endMatch(order.Outcome, ByServer, w.byID[order.Entity]) })
		}
	}
}

func (w *World) enrolPlayer(player *Entity, order *MatchOrder) {
	if player.Unit != w.Rules.Match.PlayerUnit {
		return
	}
	w.setField(player, rules.FieldBody, int64(order.Entity))
	w.setField(player, rules.FieldPresence, int64(order.Presence))
	w.setFieldValue(player, rules.FieldReady, rules.Truth(order.Ready))
	if body := w.byID[order.Entity]; body != nil {
		w.setField(player, rules.FieldUnit, int64(body.Unit)+1)
	}
}

// rule runs a decision as an operation of its own. It gets a verdict as an ability does, so that logs list and explain it.
func (w *World) rule(decide func()) {
	ability := w.Rules.Match.Terms.Ruling
	w.finish()
	w.begin(Mix(causeMatch, uint64(w.Tick), uint64(len(w.Events))), Activation{})
	w.assure()
	w.op.actor = w.caused(w.Match.State, int32(ability))
	w.op.instigator = w.Match.State.ID
	defer enterSpan(w, Ruling{w.op.actor})()
	w.verdict(&Request{Activation: w.op.actor, Ability: ability}, OK)
	decide()
	w.finish()
}

// beginFor starts an operation in which a ruling reaches one entity, so that a crowd does not pass the limits of one.
func (w *World) beginFor(e *Entity, ruling Activation) {
	w.finish()
	w.begin(Mix(causeMatch, ruling.Seq, uint64(e.ID), uint64(len(w.Events))), ruling)
	w.assure()
}

// beginMatchPhase is for a ruling. The phase's event waits for the end of the tick, when a round's NPCs have spawned.
func (w *World) beginMatchPhase(phase rules.MatchPhase, length Tick) {
	state := w.Match.State
	w.setDeadline(length)
	note(w, PhaseBegun{phase})
	defer enterSpan(w, Resetting{"next phase"})()
	w.removeAll(state, w.marksPhase)
	effect := w.Rules.Match.Terms.PhaseEffects[phase]
	s := w.outsideScope(w.op.actor, state)
	s.key.Action, s.key.Target = rules.ActionID(effect), state.ID
	w.apply(&s, effect, false, state)
	w.Match.unannounced = true
}

func (w *World) setDeadline(length Tick) {
	var deadline Tick
	if length > 0 {
		deadline = w.Tick + length
	}
	w.setField(w.Match.State, rules.FieldDeadline, int64(deadline))
}

// announcePhase sends the event of a phase that has just begun, and at the end of a match those of its result.
func (w *World) announcePhase() {
	if !w.Match.unannounced {
		return
	}
	w.Match.unannounced = false
	terms, phase, ruling := w.Rules.Match.Terms, w.MatchPhase(), w.PhaseActivation()
	defer enterSpan(w, Ruling{ruling})()
	w.broadcast(ruling, terms.PhaseEvents[phase], w.Match.State)
	if phase != rules.Over || Outcome(w.Field(w.Match.State, rules.FieldOutcome)) == Drawn {
		return
	}
	winner := EntityID(w.Field(w.Match.State, rules.FieldWinner))
	for _, side := range slices.Clone(w.Sides()) {
		if side.ID == winner {
			w.tellSide(ruling, terms.WonTag, side)
		} else if w.StandingOf(side) != Absent {
			w.tellSide(ruling, terms.LostTag, side)
		}
	}
}

// broadcast sends an event to every entity. Clients hear of it only on players and on the match's own entities.
func (w *World) broadcast(ruling Activation, event rules.TagID, from *Entity) {
	for _, e := range slices.Clone(w.Entities) {
		switch {
		case !e.book.held:
		case w.OfMatch(e) || w.PlayerOf(e.ID) != nil:
			w.tell(ruling, event, from, e)
		default:
			w.beginFor(e, ruling)
			w.trigger(e, rules.Trigger{On: rules.OnSignal, Tag: event}, from.ID)
		}
	}
	w.finish()
}

func (w *World) tellSide(ruling Activation, event rules.TagID, side *Entity) {
	w.tell(ruling, event, w.Match.State, side)
	for body := range w.bodiesOf(side) {
		w.tell(ruling, event, w.Match.State, body)
	}
	w.finish()
}

func (w *World) tell(ruling Activation, event rules.TagID, from, e *Entity) {
	w.beginFor(e, ruling)
	key := Key{Activation: ruling, Target: e.ID}
	w.signal(e, &Event{Kind: Signal, Entity: e.ID, Other: from.ID, Def: int32(event), Key: key, Position: e.Position})
}

// respawnDelay returns 0 for one who stays dead.
func (w *World) respawnDelay(e *Entity) Tick {
	own := w.Rules.Units[e.Unit].Respawn
	if !w.runsMatch() || w.PlayerOf(e.ID) == nil {
		return own
	}
	terms := w.Rules.Match.Terms
	switch {
	case terms.StaysDead:
		return 0
	case len(terms.Respawn) == 0:
		return own
	}
	ticks, reason := w.Ask(terms.Respawn, e, e)
	w.reportFailure(reason, &scope{key: Key{Activation: Activation{Entity: e.ID}}}, e)
	return min(max(Tick(ticks.Ceil().Int()), 1), rules.MaxTicks)
}
