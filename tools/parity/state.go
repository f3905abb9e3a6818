package main

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// state writes every field that a client's world holds, in the order of StateDump.cs.
func (t *trace) state(view *gas.View) {
	w := (*core.Sealed)(view).Open()
	t.put(int64(w.Tick), int64(len(w.Entities)), int64(len(w.Objects)))
	for _, e := range w.Entities {
		t.entity(e)
	}
	for _, o := range w.Objects {
		t.object(o)
	}
}

func (t *trace) entity(e *core.Entity) {
	t.put(int64(e.ID), int64(e.Unit), int64(e.Team))
	t.guid(e.Prefix.GUID(0))
	t.pose(&e.Pose)
	t.vec(gas.Vec(e.Motion.From))
	t.vec(gas.Vec(e.Motion.To))
	t.put(int64(e.Motion.Start), int64(e.Motion.End), bit(e.Motion.Imposed))
	t.put(bit(e.Carried), int64(e.Warps), bit(e.Dead), int64(e.RespawnAt), bit(e.Owned))
	for _, a := range e.Attrs {
		t.put(int64(a.Base), int64(a.Current))
	}
	for id, count := range e.Tags {
		if count != 0 {
			t.put(int64(id), int64(count))
		}
	}
	t.put(-1, int64(len(e.Effects)), int64(len(e.Running)), int64(len(e.Grants)), int64(len(e.Cooldowns)), int64(len(e.Charges)), int64(len(e.Parts)))
	for i := range e.Effects {
		t.effect(&e.Effects[i])
	}
	for i := range e.Parts {
		t.effect(&e.Parts[i])
	}
	for i := range e.Running {
		r := &e.Running[i]
		t.put(int64(r.Ability), int64(r.Seq), int64(r.Level), int64(r.Start), int64(r.End), int64(r.Next), int64(r.Pulses), bit(r.Gone))
		t.target(&r.Target)
		t.values(&r.Values)
	}
	for _, g := range e.Grants {
		t.put(int64(g.Ability), int64(g.Level))
	}
	for _, c := range e.Cooldowns {
		t.put(int64(c.Tag), int64(c.End), int64(c.Length))
	}
	for _, c := range e.Charges {
		t.put(int64(c.Ability), int64(c.Spent), int64(c.Next), int64(c.Length))
	}
	// The rest of Private is the server's, as is an effect's Captured.
	t.put(int64(e.Private.LastSeq), int64(e.Private.LastStamp), int64(e.Private.Delay), int64(e.Private.DelayUntil), int64(len(e.Private.Queue)))
	for i := range e.Private.Queue {
		t.request(&e.Private.Queue[i])
	}
	if t.put(int64(e.Private.BufferedUntil)); e.Private.BufferedUntil != 0 {
		t.request(&e.Private.Buffered)
	}
}

func (t *trace) effect(fx *core.Effect) {
	t.put(int64(fx.Def))
	t.key(&fx.Key)
	t.put(int64(fx.Level), int64(fx.Stacks), int64(fx.Start), int64(fx.End), int64(fx.Length), int64(fx.Next),
		int64(fx.Executions), int64(fx.Origin), bit(fx.Inhibited), bit(fx.Tied), int64(fx.Shield), int64(fx.Team), bit(fx.Gone))
	t.put(int64(fx.Lag), int64(fx.StackShield))
	t.each(fx.Magnitudes[:])
	t.values(&fx.Values)
}

func (t *trace) request(r *core.Request) {
	t.put(int64(r.Entity), int64(r.Seq), int64(r.Ability), bit(r.Stop), int64(r.Tick), int64(r.Early), bit(r.Placed), int64(r.Warps), int64(r.Seen))
	t.put(int64(r.Late), bit(r.Held))
	t.target(&r.Target)
	t.values(&r.Values)
	t.pose(&r.Pose)
}

func (t *trace) object(o *core.Object) {
	t.put(int64(o.ID), int64(o.Def))
	t.key(&o.Key)
	t.put(int64(o.Team), int64(o.Born), int64(o.Level), bit(o.Gone), int64(len(o.Hits)), int64(len(o.Captured)))
	t.pose(&o.Pose)
	t.vec(gas.Vec(o.Origin))
	t.put(bit(o.TargetLost))
	for _, id := range o.Hits {
		t.put(int64(id))
	}
	t.each(o.Captured)
	t.values(&o.Values)
}

func (t *trace) key(k *core.Key) {
	t.put(int64(k.Entity), int64(k.Seq), int64(k.Action), int64(k.Target), int64(k.Occurrence))
}

func (t *trace) pose(p *core.Pose) {
	t.vec(gas.Vec(p.Position))
	t.vec(gas.Vec(p.Facing))
}

func (t *trace) target(at *core.Target) {
	t.put(int64(at.Count))
	for _, id := range at.Entities {
		t.put(int64(id))
	}
	t.vec(gas.Vec(at.Vec))
}

func (t *trace) values(v *core.Values) {
	t.put(int64(v.Set), int64(v.Hidden), int64(v.Personal))
	t.each(v.Of[:])
}

func (t *trace) each(values []core.Value) {
	for _, v := range values {
		t.put(int64(v))
	}
}
