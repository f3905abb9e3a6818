package record

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// format1Checksum is the checksum in logs of format 1. Those are kept for good, so it never changes, nor gains a field.
func format1Checksum(w *core.World) uint32 {
	var total hash
	for _, e := range w.Entities {
		total += entityHash(e)
	}
	h := total.add(int64(w.LastObject))
	for _, o := range w.Objects {
		h = h.add(int64(o.ID), int64(o.Def), int64(o.Key.Hash()), int64(o.Team), int64(o.Born), int64(o.Level))
		h = h.pose(&o.Pose).values(&o.Values)
		for _, id := range o.Hits {
			h = h.add(int64(id))
		}
		h = h.amounts(o.Captured)
	}
	return uint32(h)
}

type hash uint64

func (h hash) add(words ...int64) hash {
	for _, word := range words {
		h = (h ^ hash(word) + 1) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return h
}

func (h hash) vec(v core.Vec) hash    { return h.add(int64(v.X), int64(v.Y), int64(v.Z)) }
func (h hash) pose(p *core.Pose) hash { return h.vec(p.Position).vec(p.Facing) }

// amounts passes over zeros, so that the hash does not depend on the engine's limits.
func (h hash) amounts(values []core.Value) hash {
	for i, v := range values {
		if v != 0 {
			h = h.add(int64(i), int64(v))
		}
	}
	return h
}

func (h hash) values(v *core.Values) hash {
	for entry := range v.All {
		h = h.add(int64(entry.Name), int64(entry.Value))
	}
	return h
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

func entityHash(e *core.Entity) hash {
	h := hash(0).add(int64(e.ID), int64(e.Unit), int64(e.Team), int64(binary.LittleEndian.Uint64(e.Prefix[:]))).pose(&e.Pose)
	h = h.add(int64(e.Warps), bit(e.Dead), int64(e.RespawnAt), int64(e.Motion.End))
	if m := &e.Motion; m.End != 0 {
		h = h.add(int64(m.Start)).vec(m.From).vec(m.To)
	}
	for _, a := range e.Attrs {
		h = h.add(int64(a.Base), int64(a.Current))
	}
	for i := range e.Effects {
		h = h.effect(&e.Effects[i])
	}
	for i := range e.Running {
		run := &e.Running[i]
		h = h.add(int64(run.Ability), int64(run.Seq), int64(run.Level), int64(run.Start), int64(run.End), int64(run.Next)).values(&run.Values)
	}
	for _, g := range e.Grants {
		h = h.add(int64(g.Ability), int64(g.Level))
	}
	for _, cd := range e.Cooldowns {
		h = h.add(int64(cd.Tag), int64(cd.End), int64(cd.Length))
	}
	for _, c := range e.Charges {
		h = h.add(int64(c.Ability), int64(c.Spent), int64(c.Next), int64(c.Length))
	}
	return h.private(&e.Private)
}

func (h hash) effect(fx *core.Effect) hash {
	h = h.add(int64(fx.Def), int64(fx.Key.Entity), int64(fx.Key.Seq), int64(fx.Key.Action), int64(fx.Key.Occurrence),
		int64(fx.Level), int64(fx.Stacks), int64(fx.Start), int64(fx.End), int64(fx.Length), int64(fx.Next),
		int64(fx.Executions), int64(fx.Origin), bit(fx.Inhibited), bit(fx.Tied), int64(fx.Shield), int64(fx.Team))
	return h.amounts(fx.Magnitudes[:]).values(&fx.Values).amounts(fx.Captured[:])
}

func (h hash) private(p *core.Private) hash {
	h = h.pose(&p.Home).add(int64(p.LastSeq), int64(p.LastStamp), int64(p.BufferedUntil), int64(p.Buffered.Seq),
		int64(p.Allowance), int64(p.MovedAt), int64(p.GraceSpeed), int64(p.GraceUntil))
	for i := range p.Queue {
		h = h.add(int64(p.Queue[i].Seq), int64(p.Queue[i].Tick))
	}
	for _, step := range p.Trail {
		h = h.add(int64(step.Until)).vec(step.Position)
	}
	for _, memo := range p.Memory {
		h = h.add(int64(xxhash.Sum64String(memo.Name)), int64(memo.Value))
	}
	return h
}
