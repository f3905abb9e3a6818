package wire

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/internal/codec"
	"github.com/gasmirror/gasmirror/gas/internal/core"
	"github.com/gasmirror/gasmirror/gas/internal/space"
)

// cover is how far an object must be from a hidden source to be sent, since it would mark the spot.
const cover = 2 * attributes.One

// LookAround has the next Update send the projectiles and areas within radius
// of a point, or anywhere for 0, whose sources the peer does not see. Those of
// the entities that it sees are sent anyway. Once sent, one is followed to its end.
func (p *Peer) LookAround(center gas.Vec, radius attributes.Value) {
	p.looking, p.center, p.radius = true, space.Vec(center), radius
}

func (p *Peer) lookForObjects() {
	r := p.replicator
	if !p.started || !p.looking && len(p.fresh) == 0 {
		return
	}
	p.looking = false
	for _, o := range r.world.Objects {
		if p.maySee(o) {
			p.sendObject(o)
		}
	}
}

func (p *Peer) maySee(o *core.Object) bool {
	if p.viewers[o.Key.Entity] != nil {
		return true
	}
	source := p.replicator.world.Entity(o.Key.Entity)
	return (p.radius == 0 || o.Position.Dist(p.center) <= p.radius) && (source == nil || o.Position.Dist(source.Position) >= cover)
}

// sendObject sends an object as it is at the end of the tick, unless the peer has it.
func (p *Peer) sendObject(o *core.Object) {
	r := p.replicator
	if !slices.Contains(r.flights[o.ID], p) {
		r.flights[o.ID] = append(r.flights[o.ID], p)
		p.writeItem(codec.Item{Kind: codec.ItemObjectAdded})
		p.items = p.appendObject(p.items, o)
	}
}

func (p *Peer) appendObject(dst []byte, o *core.Object) []byte {
	r := p.replicator
	r.world.ProjectObject(&r.object, o, r.owners[o.Key.Entity] == p)
	r.object.Hits = slices.DeleteFunc(r.object.Hits, func(id core.EntityID) bool { return p.viewers[id] == nil })
	r.codec.Write(dst)
	r.codec.Object(&r.object)
	return r.written()
}

func (r *Replicator) routeObject(ev *core.Event) {
	if ev.Kind == core.ObjectAdded {
		i, flying := r.world.ObjectIndex(ev.Object)
		if source := r.tracks[ev.Entity]; source != nil && flying {
			for _, v := range source.viewers {
				v.peer.sendObject(r.world.Objects[i])
			}
		}
		return
	}
	for _, p := range r.flights[ev.Object] {
		if ev.Kind == core.ObjectRemoved || p.viewers[ev.Entity] != nil {
			p.writeItem(codec.ItemOf(ev))
		}
	}
	if ev.Kind == core.ObjectRemoved {
		delete(r.flights, ev.Object)
	}
}
