package wire

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// The owner of an area's source predicts who crosses its edge, so it is sent the area again when those whom it sees have.

func (r *Replicator) sendCrossings() {
	var sent uint32
	for _, c := range r.world.Crossings {
		o := c.Object
		if p := r.owners[o.Key.Entity]; p != nil && o.ID != sent && p.viewers[c.Visitor.Entity] != nil {
			p.resendObject(o)
			sent = o.ID
		}
	}
}

// sendFreshVisitors does so for an area that someone who has just come into view has visited.
func (p *Peer) sendFreshVisitors(o *core.Object) {
	isFresh := func(v core.Visitor) bool { return slices.Contains(p.fresh, p.viewers[v.Entity]) }
	if len(o.Visitors) > 0 && p.replicator.owners[o.Key.Entity] == p && slices.ContainsFunc(o.Visitors, isFresh) {
		p.resendObject(o)
	}
}

func (p *Peer) resendObject(o *core.Object) {
	if !o.Gone && slices.Contains(p.replicator.flights[o.ID], p) {
		p.writeItem(codec.Item{Kind: codec.ItemObjectAdded})
		p.items = p.appendObject(p.items, o)
	}
}
