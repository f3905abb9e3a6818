package main

import (
	"iter"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// api writes what game code can read of a view, in the order of ApiDump.cs. Each item of a list follows a 1, and a 0 ends it.
func (t *trace) api(view *gas.View) {
	t.put(int64(view.Tick()))
	var previous gas.AbilitySystemComponent
	for e := range view.Entities() {
		t.put(1, int64(e.ID()), int64(e.RelationTo(previous.ID())), bit(view.Rules().LineOfSight(previous.Position(), e.Position())))
		t.put(bit(e.IsWall()), bit(previous.HasLineOfSight(e.ID())))
		t.component(e, view.Rules())
		previous = e
	}
	t.put(0)
	for _, id := range view.AppendWithin(nil, previous.Position(), 15*attributes.One) {
		t.put(int64(id))
	}
	t.put(0)
	writeEach(t, view.Objects())
}

func (t *trace) component(e gas.AbilitySystemComponent, rules *gas.Rules) {
	t.text(e.Unit())
	t.text(e.Team())
	t.vec(e.Position())
	t.vec(e.Facing())
	t.fields(new(e.Motion()))
	t.put(int64(e.Speed()), bit(e.Dead()), int64(e.RespawnTick()), bit(e.HasMotor()), bit(e.Walking()))
	for _, a := range rules.Attributes() {
		t.put(bit(e.HasAttribute(a.Name)), int64(e.Base(a.Name)), int64(e.Current(a.Name)))
	}
	for tag := range e.Tags() {
		t.put(1, int64(e.TagCount(tag)))
		t.text(tag)
	}
	t.put(0)
	writeEach(t, e.Effects())
	for a := range e.Abilities() {
		info, _ := rules.Ability(a.Name)
		t.put(1)
		t.fields(&a)
		t.fields(&info)
	}
	t.put(0)
	writeEach(t, e.Running())
}

func writeEach[T any](t *trace, list iter.Seq[T]) {
	for item := range list {
		t.put(1)
		t.fields(&item)
	}
	t.put(0)
}

// event starts with the kind, which is never 0, and the name, so that a missing event can be named.
func (t *trace) event(ev *gas.Event) {
	t.put(int64(ev.Kind))
	t.text(ev.Name)
	t.fields(ev)
}
