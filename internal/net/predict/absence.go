package predict

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// An entity can leave the confirmed state and return before game code hears of either: over a lost
// connection, or out of view and back within a stall. It may have died or respawned in between.

// remove takes an entity out of the confirmed state.
func (p *Predictor) remove(id core.EntityID) {
	e := p.confirmed.Entity(id)
	_, noted := p.wasDead[id] // if a connection ended between its snapshot and its changes
	if e != nil && !noted && len(p.wasDead) < MaxInView {
		p.wasDead[id] = e.Dead
	}
	p.confirmed.Remove(id)
	delete(p.places, id)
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
