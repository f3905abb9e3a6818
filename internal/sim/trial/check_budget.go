package trial

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// maxTickEvents leaves room for the work that each request is assured, and for effects that end.
const maxTickEvents = core.MaxTickWork + 16*core.AssuredWork + 4*core.MaxEffects

// maxRunEvents ends a game that is within its budget, but would take minutes to check.
const maxRunEvents = 30_000

func (r *run) checkBudget(events []gas.Event) {
	w := r.engine()
	r.Judged[Budget]++
	if len(events) > maxTickEvents {
		r.failf(Budget, "tick %d has %d events", w.Tick, len(events))
	}
	if len(w.Objects) > core.MaxObjects {
		r.failf(Budget, "tick %d has %d projectiles and areas", w.Tick, len(w.Objects))
	}
	for _, e := range w.Entities {
		if len(e.Effects) > core.MaxEffects {
			r.failf(Budget, "at tick %d entity %d has %d effects", w.Tick, e.ID, len(e.Effects))
		}
	}
	r.events += len(events)
	if _, passed := r.Failure(Budget); passed || r.events > maxRunEvents {
		r.CutShort = true
		r.sim.Halt()
	}
}
