package predict

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// Suspend takes in that the connection is lost. The view runs on, as in a stall, and requests
// fail, until the next connection's first snapshot and changes have replaced the confirmed state.
// Nothing is sent again: the server answers for every pending request, whether it got it or not.
func (p *Predictor) Suspend() {
	p.releaseAll()
	p.away = p.started
	p.dropOutbox()
}

func (p *Predictor) dropOutbox() {
	for i := range p.outbox {
		p.unsent = append(p.unsent, p.outbox[i].Seq)
	}
	p.outbox = p.outbox[:0]
}

// Away reports whether the predictor has been suspended and has yet to catch up.
func (p *Predictor) Away() bool { return p.away }

// AppendPending appends the counters of the requests that have had no verdict, lowest first.
func (p *Predictor) AppendPending(dst []uint64) []uint64 {
	for i := range p.pending {
		dst = append(dst, p.pending[i].Seq)
	}
	return dst
}

// Abandon takes in that no connection will follow, and refuses what is pending: as Disconnected if it
// never left, and else as Unanswered, since the server may have run it. Only AppendEvents is of use after it.
func (p *Predictor) Abandon() {
	p.dropOutbox()
	for i := range p.arrived { // a snapshot may have held them up
		if ev := &p.arrived[i]; ev.IsVerdict() {
			p.confirm(ev)
		}
	}
	for i := range p.pending {
		r, reason := &p.pending[i], core.Unanswered
		if slices.Contains(p.unsent, r.Seq) {
			reason = core.Disconnected
		}
		p.confirm(&core.Event{
			Kind: core.Refused, Reason: reason, Entity: r.Entity, Def: int32(r.Ability), Key: core.Key{Activation: r.Activation}, GUID: r.guid,
		})
	}
	p.arrived, p.pending = nil, nil
}

// startOver empties the confirmed state for a snapshot of the given tick. What
// game code has been told stays, so that it next hears only of the difference.
func (p *Predictor) startOver(tick core.Tick) {
	w := p.confirmed
	for len(w.Entities) > 0 {
		p.remove(w.Entities[len(w.Entities)-1].ID)
	}
	w.Tick, w.Objects = tick-1, nil
	p.stream, p.claims = codec.Stream{}, nil
}

// An entity can leave the confirmed state and return before game code hears of either: over a lost
// connection, or out of view and back within a stall. It may have died or respawned in between.

func (p *Predictor) remove(id core.EntityID) {
	e := p.confirmed.Entity(id)
	_, noted := p.wasDead[id] // if a connection ended between its snapshot and its changes
	if e != nil && !noted && len(p.wasDead) < MaxInView {
		p.wasDead[id] = e.Dead
	}
	p.confirmed.Remove(id)
	delete(p.places, id)
	delete(p.bases, id)
	delete(p.tracks, id)
}

// addMissedDeaths puts the deaths and respawns that returned entities had meanwhile ahead of the events from first on.
func (p *Predictor) addMissedDeaths(first int) {
	var missed []core.Event
	for _, e := range p.confirmed.Entities {
		was, returned := p.wasDead[e.ID]
		delete(p.wasDead, e.ID)
		if !returned || was == deadBefore(e, p.arrived[first:]) {
			continue
		}
		ev := core.Event{Kind: core.Died, Tick: p.confirmed.Tick, Entity: e.ID, Def: int32(e.Unit), Resumed: true}
		if was {
			ev.Kind = core.Respawned
		}
		missed = append(missed, ev)
	}
	p.arrived = slices.Insert(p.arrived, first, missed...)
}

// deadBefore reports whether e was dead before a tick with these events.
func deadBefore(e *core.Entity, events []core.Event) bool {
	for i := range events {
		if ev := &events[i]; ev.Entity == e.ID && (ev.Kind == core.Died || ev.Kind == core.Respawned) {
			return ev.Kind == core.Respawned
		}
	}
	return e.Dead
}
