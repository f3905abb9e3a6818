package trial

import (
	"math"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// maxWork leaves room for what each request is assured, and for the events of effects that end.
const maxWork = core.MaxTickWork + 16*core.AssuredWork + 4*core.MaxEffects

// checkBudget counts a tick's actions and events by World.Budget, which the engine's own bounds do not use.
func (r *run) checkBudget() {
	w := r.engine()
	work := math.MaxInt - w.Budget
	w.Budget = math.MaxInt
	r.Judged[Budget]++
	if work > maxWork {
		r.failf(Budget, "tick %d has %d actions and events", w.Tick, work)
	}
	if len(w.Objects) > core.MaxObjects {
		r.failf(Budget, "tick %d has %d projectiles and areas", w.Tick, len(w.Objects))
	}
	for _, e := range w.Entities {
		if len(e.Effects) > core.MaxEffects {
			r.failf(Budget, "at tick %d entity %d has %d effects", w.Tick, e.ID, len(e.Effects))
		}
	}
}

// maxRunEvents lets one tick that is used up reach the clients. A game that goes on like that would take minutes to check.
const maxRunEvents = 1 << 16

func (r *run) haltIfFlooded(events []gas.Event) {
	r.events += len(events)
	if _, overspent := r.Failures[Budget]; overspent || r.events > maxRunEvents {
		r.CutShort = true
		r.sim.Halt()
	}
}
