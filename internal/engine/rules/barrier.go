package rules

import "github.com/gasmirror/gasmirror/internal/engine/space"

// Barrier is the wall of a unit or an area, which stands while that lives.
type Barrier struct {
	// Wall is relative to the pose of what carries it.
	Wall space.Wall
	// Require is what an entity must also meet. As in a filter, only one that asks for the dead lets them pass.
	Require Requirement

	Extent Value // how far it reaches from what carries it; set by Link
}

func (c *codec) barrier(b **Barrier, has bool) {
	if !has {
		return
	}
	if c.Reading() {
		*b = new(Barrier)
	}
	c.wall(&(*b).Wall)
	c.requirement(&(*b).Require)
}

// linkBarriers needs each unit's Has.
func (r *Rules) linkBarriers() {
	link := func(b *Barrier) {
		if b != nil {
			b.Extent, r.HasBarriers = b.Wall.Extent(), true
		}
	}
	each(r.Objects, func(o *Object) { link(o.Barrier) })
	each(r.Units, func(u *Unit) {
		link(u.Barrier)
		walks := r.Speed != None && u.Has[r.Speed]
		u.Fixed = u.Barrier != nil && !walks
	})
}
