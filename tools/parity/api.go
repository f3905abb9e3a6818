package main

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// api writes what game code can read of a view, in the order of ApiDump.cs. Each item of a list follows a 1, and a 0 ends it.
func (t *trace) api(view *gas.View) {
	t.put(int64(view.Tick()))
	infos := view.Rules().Attributes()
	var previous gas.AbilitySystemComponent
	for e := range view.Entities() {
		t.put(1, int64(e.ID()), int64(e.RelationTo(previous.ID())), bit(view.Rules().LineOfSight(previous.Position(), e.Position())))
		t.component(e)
		for _, a := range infos {
			t.put(bit(e.HasAttribute(a.Name)), int64(e.Base(a.Name)), int64(e.Current(a.Name)))
		}
		t.holdings(e)
		t.abilities(e, view.Rules())
		previous = e
	}
	t.put(0)
	for _, id := range view.AppendWithin(nil, previous.Position(), 15*attributes.One) {
		t.put(int64(id))
	}
	t.put(0)
	for o := range view.Objects() {
		t.put(1, int64(o.ID), bit(o.Area), int64(o.Source), int64(o.Target), int64(o.Start), int64(o.End))
		t.text(o.Name)
		t.guid(o.GUID)
		t.vec(o.Position)
		t.vec(o.Facing)
	}
	t.put(0)
}

func (t *trace) component(e gas.AbilitySystemComponent) {
	t.text(e.Unit())
	t.text(e.Team())
	t.vec(e.Position())
	t.vec(e.Facing())
	motion := e.Motion()
	t.vec(motion.From)
	t.vec(motion.To)
	t.put(int64(motion.Start), int64(motion.End), int64(e.Speed()), bit(e.Dead()), int64(e.RespawnTick()))
}

func (t *trace) holdings(e gas.AbilitySystemComponent) {
	for tag := range e.Tags() {
		t.put(1, int64(e.TagCount(tag)))
		t.text(tag)
	}
	t.put(0)
	for fx := range e.Effects() {
		t.put(1, int64(fx.ID), int64(fx.Source), int64(fx.Level), int64(fx.Stacks), int64(fx.Start), int64(fx.End),
			int64(fx.NextExecution), bit(fx.Inhibited), int64(fx.Magnitude), int64(fx.Shield))
		t.text(fx.Name)
		t.guid(fx.GUID)
	}
	t.put(0)
}

func (t *trace) abilities(e gas.AbilitySystemComponent, rules *gas.Rules) {
	for a := range e.Abilities() {
		t.put(1, int64(a.Level), bit(a.Running), int64(a.CooldownEnd), int64(a.CooldownLength), int64(a.Charges), int64(a.NextCharge))
		t.text(a.Name)
		info, _ := rules.Ability(a.Name)
		t.put(int64(info.Kind), bit(info.Requestable), bit(info.Predicted), int64(info.Target), int64(info.Relations),
			int64(info.MaxTargets), int64(info.Range), bit(info.LineOfSight), int64(info.MaxCharges))
	}
	t.put(0)
	for run := range e.Running() {
		t.put(1, int64(run.Start), int64(run.End), int64(run.Target))
		t.text(run.Name)
		t.guid(run.GUID)
		t.vec(run.Aim)
	}
	t.put(0)
}

// event starts with the kind, which is never 0.
func (t *trace) event(ev *gas.Event) {
	t.put(int64(ev.Kind))
	t.text(ev.Name)
	t.put(int64(ev.Tick), int64(ev.Entity), int64(ev.Other), int64(ev.ID), int64(ev.Reason), int64(ev.Value), int64(ev.Old),
		bit(ev.Critical), bit(ev.Predicted), bit(ev.Resumed))
	t.guid(ev.GUID)
	t.vec(ev.Position)
}
