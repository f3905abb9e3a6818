// Package cause remembers the ability behind each activation, for as long as anything of it is in the world.
package cause

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// SweepEvery is the number of ticks between two looks for what can be forgotten.
const SweepEvery = 256

// Abilities follows one world.
type Abilities struct {
	known map[core.Activation]rules.AbilityID
}

func New() *Abilities { return &Abilities{known: map[core.Activation]rules.AbilityID{}} }

// Of returns rules.None for what no ability caused, or one that began in ticks that were not seen.
func (a *Abilities) Of(activation core.Activation) rules.AbilityID {
	if id, ok := a.known[activation]; ok {
		return id
	}
	return rules.None
}

// Learn must see every tick, before Of is asked about it.
func (a *Abilities) Learn(w *core.World) {
	if w.Tick%SweepEvery == 0 {
		a.sweep(w)
	}
	for _, e := range w.Entities {
		for i := range e.Running {
			a.known[core.Activation{Entity: e.ID, Seq: e.Running[i].Seq}] = e.Running[i].Ability
		}
	}
	for i := range w.Events {
		if ev := &w.Events[i]; ev.Kind >= core.Accepted && ev.Kind <= core.AbilityEnded {
			a.known[ev.Key.Activation] = rules.AbilityID(ev.Def)
		}
	}
}

func (a *Abilities) sweep(w *core.World) {
	kept := map[core.Activation]rules.AbilityID{}
	keep := func(key *core.Key) {
		if id, ok := a.known[key.Activation]; ok {
			kept[key.Activation] = id
		}
	}
	for _, e := range w.Entities {
		for i := range e.Effects {
			keep(&e.Effects[i].Key)
		}
	}
	for _, o := range w.Objects {
		keep(&o.Key)
	}
	for i := range w.Events {
		keep(&w.Events[i].Key)
	}
	a.known = kept
}
