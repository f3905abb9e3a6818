package wire

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// cover is how far an object must be from a hidden source, or an area from its hidden target, to be
// sent, since it would mark the spot.
const cover = 2 * attributes.One

// LookAround has the next Update send the projectiles and areas within radius
// of a point, or anywhere for 0, whose sources the peer does not see. Those of
// the entities that it sees are sent anyway. Once sent, one is followed to its end.
func (p *Peer) LookAround(center gas.Vec, radius attributes.Value) {
	p.looking, p.center, p.radius = true, space.Vec(center), radius
	p.start()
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
	if p.replicator.world.Rules.Objects[o.Def].Area && p.betrays(o, o.Key.Target) {
		return false
	}
	if p.viewers[o.Key.Entity] != nil {
		return true
	}
	near := p.radius == 0 || o.Position.Dist(p.center) <= p.radius
	return near && !p.betrays(o, o.Key.Entity)
}

// betrays reports whether an object marks the spot of an entity that the peer does not see.
func (p *Peer) betrays(o *core.Object, id core.EntityID) bool {
	e := p.hidden(id)
	return e != nil && o.Position.Dist(e.Position) < cover
}

// hidden returns an entity that exists and that the peer does not see, or else nil.
func (p *Peer) hidden(id core.EntityID) *core.Entity {
	if p.viewers[id] != nil {
		return nil
	}
	return p.replicator.world.Entity(id)
}

// sendObject sends an object as it is at the end of the tick, unless the peer has it.
func (p *Peer) sendObject(o *core.Object) {
	r := p.replicator
	if !slices.Contains(r.flights[o.ID], p) {
		r.flights[o.ID] = append(r.flights[o.ID], p)
		// Its age and speed would give away where it was launched.
		if p.hidden(o.Key.Entity) != nil && !r.world.Rules.Objects[o.Def].Area {
			p.sighted[o.ID] = r.world.Tick
		}
		p.writeItem(codec.Item{Kind: codec.ItemObjectAdded})
		p.items = p.appendObject(p.items, o)
	}
}

func (p *Peer) appendObject(dst []byte, o *core.Object) []byte {
	r := p.replicator
	r.world.ProjectObject(&r.object, o, r.owners[o.Key.Entity] == p)
	r.object.Born = max(o.Born, p.sighted[o.ID])
	r.object.Hits = slices.DeleteFunc(r.object.Hits, func(id core.EntityID) bool { return p.viewers[id] == nil })
	r.codec.Write(dst)
	r.codec.Object(&r.object)
	return r.written()
}

// offerObject sends a new object to those who see its source, or if that has left, to all who are near.
func (r *Replicator) offerObject(o *core.Object) {
	if r.world.Entity(o.Key.Entity) == nil {
		for _, p := range r.peers {
			if p.started && p.maySee(o) {
				p.sendObject(o)
			}
		}
	} else if source := r.tracks[o.Key.Entity]; source != nil {
		for _, v := range source.viewers {
			if v.peer.maySee(o) {
				v.peer.sendObject(o)
			}
		}
	}
}

func (r *Replicator) routeObject(ev *core.Event) {
	if ev.Kind == core.ObjectAdded {
		if i, flying := r.world.ObjectIndex(ev.Object); flying {
			r.offerObject(r.world.Objects[i])
		}
		return
	}
	for _, p := range r.flights[ev.Object] {
		if ev.Kind == core.ObjectRemoved || p.viewers[ev.Entity] != nil {
			p.writeItem(codec.ItemOf(ev))
		}
		if ev.Kind == core.ObjectRemoved {
			delete(p.sighted, ev.Object)
		}
	}
	if ev.Kind == core.ObjectRemoved {
		delete(r.flights, ev.Object)
	}
}
