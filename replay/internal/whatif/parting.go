// Package whatif compares a log's run with the run of the same inputs under other rules.
package whatif

import (
	"encoding/json"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/replay/internal/timeline"
)

// Parting is the first tick whose events differ, with the first event that only each run has, if any.
type Parting struct {
	Tick     core.Tick      `json:"tick"`
	Seconds  json.Number    `json:"seconds"`
	Original *timeline.Line `json:"original"`
	Changed  *timeline.Line `json:"changed"`
}

// happening is an event without the indexes, which differ between two games.
type happening struct {
	kind          core.EventKind
	entity, other core.EntityID
	name          string
	reason        core.Reason
	value         core.Value
	position      core.Vec
}

func happeningOf(w *core.World, ev *core.Event) happening {
	return happening{ev.Kind, ev.Entity, ev.Other, ev.Name(w.Rules), ev.Reason, ev.Value, ev.Position}
}

// firstOnlyIn returns nil if the other world had all the events of the last tick too, in whatever order.
func firstOnlyIn(w, other *core.World, names timeline.Names) *timeline.Line {
	others := map[happening]int{}
	for i := range other.Events {
		others[happeningOf(other, &other.Events[i])]++
	}
	for i := range w.Events {
		h := happeningOf(w, &w.Events[i])
		others[h]--
		if others[h] < 0 {
			return new(timeline.Describe(w.Rules, names, &w.Events[i], nil))
		}
	}
	return nil
}
