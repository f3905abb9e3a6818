// Package cause remembers what an event leaves unsaid: the ability behind its activation, and the request that it answers.
package cause

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// SweepEvery is the number of ticks between two looks for what can be forgotten.
const SweepEvery = 256

// Tracker follows one world. The zero value is ready.
type Tracker struct {
	abilities map[core.Activation]rules.AbilityID // for as long as anything of each is in the world
	requests  []core.Request                      // that the last tick could answer
	waiting   []core.Request                      // at its end
}

// Ability returns rules.None for what no ability caused, or one that began in ticks that were not seen.
func (t *Tracker) Ability(a core.Activation) rules.AbilityID {
	if id, ok := t.abilities[a]; ok {
		return id
	}
	return rules.None
}

// Request returns nil for an activation that nobody asked for, such as a triggered one. The first of a repeated request counts.
func (t *Tracker) Request(a core.Activation) *core.Request {
	return core.Find(t.requests, func(r *core.Request) bool { return r.Activation == a })
}

// Learn must see every tick, with the world after it, before anything is asked about it.
func (t *Tracker) Learn(w *core.World, inputs []core.Input) {
	if t.abilities == nil || w.Tick%SweepEvery == 0 {
		t.sweep(w)
	}
	t.requests, t.waiting = t.waiting, t.requests[:0]
	for i := range inputs {
		if inputs[i].Kind == core.InputRequest {
			t.requests = append(t.requests, inputs[i].Request)
		}
	}
	for _, e := range w.Entities {
		for i := range e.Running {
			t.abilities[core.Activation{Entity: e.ID, Seq: e.Running[i].Seq}] = e.Running[i].Ability
		}
		t.waiting = append(t.waiting, e.Private.Queue...)
		if e.Private.BufferedUntil != 0 {
			t.waiting = append(t.waiting, e.Private.Buffered)
		}
	}
	for i := range w.Events {
		if ev := &w.Events[i]; ev.Kind >= core.Accepted && ev.Kind <= core.AbilityEnded {
			t.abilities[ev.Key.Activation] = rules.AbilityID(ev.Def)
		}
	}
}

func (t *Tracker) sweep(w *core.World) {
	kept := map[core.Activation]rules.AbilityID{}
	keep := func(key *core.Key) {
		if id, ok := t.abilities[key.Activation]; ok {
			kept[key.Activation] = id
		}
	}
	for _, e := range w.Entities {
		for i := range e.Effects {
			keep(&e.Effects[i].Key)
		}
		for i := range e.Course {
			keep(&e.Course[i].Key)
		}
	}
	for _, o := range w.Objects {
		keep(&o.Key)
	}
	for i := range w.Events {
		keep(&w.Events[i].Key)
	}
	t.abilities = kept
}
