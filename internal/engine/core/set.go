package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// overwrite runs an InputSetBase.
func (w *World) overwrite(e *Entity, in *Input) {
	attr := rules.AttrID(in.Def)
	staysDead := e.Dead && attr == w.Rules.Life
	if !w.Has(e, attr) || staysDead {
		return
	}
	if c := e.cutOf(attr); c != nil {
		c.amount = 0
	}
	value, _ := in.Values.Get(rules.CallerMagnitude)
	w.setBase(e, attr, value.Value)
}
