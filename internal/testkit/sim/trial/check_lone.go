package trial

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// loneCheck holds a client to its predictions where it had all that it needed to get them right.
//
// A prediction spans the ticks from the client's confirmed one to the one that
// it is about. It is judged only if none of those was disturbed: by an input or
// correction of the server's, by another entity's ability, or by a request that came late.
// All else follows from what the client had or did, so it must either know the
// outcome or know that it does not. The client sees everything and never walks.
type loneCheck struct {
	*player
	disturbed map[gas.Tick]bool
	// gambled holds the ticks that excuse what was shown, but not what was withheld.
	gambled map[gas.Tick]bool
	// deaths holds, by their ticks, the confirmed tick from which the client foresaw them. What it showed before that is excused.
	deaths   map[gas.Tick]gas.Tick
	findings []finding

	unsent   []request // withheld, for ticks that the server has yet to run
	foreseen []finding // of predicted effects, each at fault unless it happened
	happened map[application]bool
	doomedAt map[gas.EntityID]gas.Tick // the confirmed tick at which the view showed its last Health go
	shownAt  map[uuid.UUID]gas.Tick    // the confirmed tick at which a cast was first shown
}

// finding is an outcome of a check that counts if the ticks after from, up to to, prove calm.
type finding struct {
	check    Check
	from, to gas.Tick
	fault    string      // empty if it passed
	unless   application // or if this happened
}

type request struct {
	ability string
	target  gas.Target
	stop    bool
	kind    core.StopKind

	reason          gas.Reason // for which it was withheld
	confirmed, tick gas.Tick
	places          map[gas.EntityID]gas.Vec // in the view
}

// application is an effect that landed.
type application struct {
	guid   uuid.UUID
	entity gas.EntityID
	effect string
	value  attributes.Value
}

func newLoneCheck(p *player) *loneCheck {
	return &loneCheck{
		player: p, disturbed: map[gas.Tick]bool{}, gambled: map[gas.Tick]bool{}, deaths: map[gas.Tick]gas.Tick{},
		happened: map[application]bool{}, doomedAt: map[gas.EntityID]gas.Tick{}, shownAt: map[uuid.UUID]gas.Tick{},
	}
}

// serverActed takes in a step of the server's, which runs in its next tick.
func (l *loneCheck) serverActed(s Step) {
	first := l.run.world().Tick() + 1
	last := first
	if s.Verb == Activate {
		last += l.run.engine().Rules.InputBuffer
	}
	for tick := first; tick <= last; tick++ {
		l.disturbed[tick] = true
	}
}

func (l *loneCheck) withheld(r request) {
	r.confirmed, r.tick = l.Confirmed().Tick(), l.View().Tick()
	r.places = map[gas.EntityID]gas.Vec{}
	for e := range l.View().Entities() {
		r.places[e.ID()] = e.Position()
	}
	if r.tick > l.run.world().Tick() && r.reason != gas.QueueFull { // which is the client's own limit
		l.unsent = append(l.unsent, r)
	}
}

// sent forgets what was withheld earlier in the same tick, since the state that it would have met does not last.
func (l *loneCheck) sent() {
	l.unsent = slices.DeleteFunc(l.unsent, func(r request) bool { return r.tick == l.View().Tick() })
}

func (l *loneCheck) afterTick(events []gas.Event) {
	now := l.run.world().Tick()
	if l.othersAct(events) {
		l.disturbed[now] = true
	}
	if l.pulsesBlindly() {
		l.gambled[now] = true
	}
	for _, e := range l.run.engine().Entities { // no client is told when these end
		l.disturbed[e.Private.Stay.Until], l.disturbed[e.Private.Stay.CorpseUntil] = true, true
	}
	for _, ev := range l.run.engine().Events {
		for tick := now + ev.Early; ev.Early < 0 && tick <= now; tick++ {
			l.disturbed[tick] = true
		}
	}
	for i := range events {
		ev := &events[i]
		if ev.Reason == gas.MissingValue || ev.Reason == gas.DividedByZero {
			l.disturbed[now] = true // a flaw of the game's, in a formula that the client may not be sent
		}
		// A client rightly bets against these outcomes, since waiting for them would leave little to predict.
		if ev.Reason == gas.Declined || ev.Reason == gas.Cost && l.run.sim.HasHiddenCost(ev.Name) {
			l.gambled[now] = true
		}
		if ev.Kind == gas.Died {
			foreseenAt := cmp.Or(l.doomedAt[ev.Entity], now)
			l.deaths[now] = max(l.deaths[now], foreseenAt)
			delete(l.doomedAt, ev.Entity)
		}
		if ev.Kind == gas.EffectApplied {
			l.happened[application{ev.GUID, ev.Entity, ev.Name, ev.Value}] = true
			l.happened[application{ev.GUID, ev.Entity, ev.Name, 0}] = true // as a client shows a change that it may not see
		}
	}
	for ; len(l.unsent) > 0 && l.unsent[0].tick == now; l.unsent = l.unsent[1:] {
		l.judgeWithheld(&l.unsent[0])
	}
}

func (l *loneCheck) othersAct(events []gas.Event) bool {
	for e := range l.run.world().View().Entities() {
		if e.ID() != l.id && len(slices.Collect(e.Running())) > 0 {
			return true
		}
	}
	return slices.ContainsFunc(events, func(ev gas.Event) bool {
		switch ev.Kind {
		case gas.AbilityActivated, gas.AbilityEnded, gas.ObjectAdded, gas.ObjectRemoved:
			return ev.Entity != l.id
		case gas.EffectApplied, gas.ObjectHit:
			return ev.Other != l.id
		case gas.EntityAdded: // a spawn is not predicted, nor what the new one is hit by
			return true
		case gas.Teleported: // a correction, such as the end of a stay in the air
			return ev.Reason != gas.OK
		case gas.EffectRemoved: // its onExpire runs for its source
			return ev.Other != l.id && l.actsOnExpiry(ev.Name)
		}
		return false
	})
}

func (l *loneCheck) actsOnExpiry(effect string) bool {
	tables := l.run.engine().Rules
	return len(tables.Effects[tables.EffectByName[effect]].OnExpire) > 0
}

// judgeWithheld asks the server's world. Requests come last in a tick, so it stands as this one would have found it.
func (l *loneCheck) judgeWithheld(r *request) {
	w, t := l.run.engine(), &r.target
	asked, err := w.NewRequest(r.ability, &core.Aim{Entity: t.Entity, Entities: t.Entities, Point: space.Vec(t.Point), Direction: space.Vec(t.Direction), Inputs: t.Inputs, Stop: r.stop, StopKind: r.kind})
	forItsPlace := r.reason == gas.OutOfRange || r.reason == gas.NoLineOfSight
	if err != nil || forItsPlace && l.onlyRounded(r.places) {
		return
	}
	// The world passes a request that would wait for a cooldown or a recovery, before it looks at the rest.
	ability, _ := l.run.world().Entity(l.id).Ability(r.ability)
	info, _ := l.run.game.Rules.Ability(r.ability)
	cooling := ability.CooldownEnd > r.tick || info.MaxCharges > 0 && ability.Charges == 0
	recovering := slices.ContainsFunc(slices.Collect(l.run.world().Entity(l.id).Running()), func(run gas.Running) bool { return run.Recovering })
	if cooling && r.reason > gas.NoCharges || recovering && r.reason > gas.Blocked {
		return
	}
	asked.Activation = core.Activation{Entity: l.id, Seq: w.Entity(l.id).Private.LastSeq + 1}
	asked.Tick = r.tick
	f := finding{check: Withheld, from: r.confirmed, to: r.tick}
	if reason, _ := w.Judge(&asked); reason == core.OK {
		f.fault = fmt.Sprintf("%s (stop: %v) was withheld for %s at tick %d, with tick %d confirmed", r.ability, r.stop, r.reason.String(), r.tick, r.confirmed)
	}
	l.findings = append(l.findings, f)
}

// onlyRounded reports whether a view's places differ from the server's by rounding, and by no more.
func (l *loneCheck) onlyRounded(places map[gas.EntityID]gas.Vec) bool {
	var furthest float64
	for id, at := range places {
		furthest = max(furthest, at.Sub(l.run.world().Entity(id).Position()).Len().Float64())
	}
	return furthest > 0 && furthest <= rounding
}

func (l *loneCheck) hear(ev gas.Event) {
	confirmed := l.Confirmed().Tick()
	from, shown := l.shownAt[ev.GUID]
	switch {
	case ev.Kind == gas.AbilityActivated && ev.Predicted && !shown:
		l.shownAt[ev.GUID] = confirmed
	case ev.Kind == gas.AttributeChanged && ev.Name == "Health":
		l.noteHealth(&ev)
	case ev.Kind == gas.EffectApplied && ev.Predicted:
		fault := fmt.Sprintf("%s was shown on entity %d with the value %v at tick %d, with tick %d confirmed", ev.Name, ev.Entity, ev.Value, ev.Tick, confirmed)
		landed := application{ev.GUID, ev.Entity, ev.Name, ev.Value}
		l.foreseen = append(l.foreseen, finding{check: Shown, from: confirmed, to: ev.Tick, fault: fault, unless: landed})
	case ev.Kind == gas.Correction && shown:
		fault := fmt.Sprintf("%s of entity %d was corrected from %v to %v at tick %d", ev.Name, ev.Entity, ev.Old, ev.Value, ev.Tick)
		l.findings = append(l.findings, finding{check: Shown, from: from, to: l.View().Tick(), fault: fault})
	case ev.Kind == gas.Refused && shown && (ev.Reason == gas.Cooldown || ev.Reason == gas.NoCharges):
		fault := fmt.Sprintf("%s was shown with tick %d confirmed, and refused at tick %d for %s", ev.Name, from, ev.Tick, ev.Reason.String())
		l.findings = append(l.findings, finding{check: Shown, from: from, to: ev.Tick, fault: fault})
	}
}

func (l *loneCheck) noteHealth(change *gas.Event) {
	switch {
	case change.Value > 0 || l.run.world().Entity(change.Entity).Dead(): // a past death says nothing of the next
		delete(l.doomedAt, change.Entity)
	case change.Old > 0:
		l.doomedAt[change.Entity] = l.Confirmed().Tick()
	}
}

func (l *loneCheck) finish() {
	for _, f := range slices.Concat(l.findings, l.foreseen) {
		if !l.calm(f) {
			continue
		}
		l.run.Judged[f.check]++
		if f.fault != "" && !l.happened[f.unless] {
			l.run.failf(f.check, "%s", f.fault)
		}
	}
}

func (l *loneCheck) calm(f finding) bool {
	for tick := f.from + 1; tick <= f.to; tick++ {
		lostGamble := l.gambled[tick] || f.from < l.deaths[tick]
		if l.disturbed[tick] || f.check == Shown && lostGamble {
			return false
		}
	}
	return f.to <= l.run.world().Tick()
}
