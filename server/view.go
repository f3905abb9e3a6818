package server

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// view is an object as one client has it. What the client lacks is worked out
// when an update is sent, so updates that were put off merge into one.
type view struct {
	player *Player
	object *Object

	spawned    bool // the client has been told of it
	closed     bool
	fickle     bool // it can stop being relevant unannounced
	relevantAt gas.Tick

	version  uint64 // of the properties that the client has
	baseline transform.Baseline
	moved    bool
	// restAt is when to repeat the last unreliable move reliably, or 0.
	restAt gas.Tick

	// These never wait.
	jumped, handedOver bool
	overruled          uint64 // components in which the owner's change was refused

	queued, urgent   bool
	queuedAt, sentAt gas.Tick
}

// open brings an object into the player's view.
func (p *Player) open(o *Object) *view {
	v := &view{player: p, object: o}
	p.views[o.id], o.views, p.entering = v, append(o.views, v), append(p.entering, v)
	if o.entity && p.peer != nil {
		p.peer.Show(o.id)
	}
	return v
}

// close takes the object out of view, because it was destroyed or else is hidden.
func (v *view) close(destroyed bool) {
	p, o := v.player, v.object
	v.watch(false)
	delete(p.views, o.id)
	v.closed, o.views = true, without(o.views, v)
	// The replicator hides the destroyed itself, after their last events.
	if o.entity && p.peer != nil && !destroyed {
		p.peer.Hide(o.id)
	}
	if v.spawned && o.prefab != nil {
		p.leaving = append(p.leaving, departure{id: o.id, destroyed: destroyed})
	}
}

type departure struct {
	id        gas.EntityID
	destroyed bool
}

// watch says whether scans must judge the view again.
func (v *view) watch(on bool) {
	if p := v.player; on && !v.fickle {
		p.fickle = append(p.fickle, v)
	} else if !on && v.fickle {
		p.fickle = without(p.fickle, v)
	}
	v.fickle = on
}

// queue notes that the client lacks something.
func (v *view) queue() {
	if p := v.player; !v.queued {
		v.queued, v.queuedAt = true, p.room.world.Tick()
		p.queue = append(p.queue, v)
	}
}

// hurry is queue for what must go in this tick.
func (v *view) hurry() {
	v.urgent = true
	v.queue()
}

// markViews passes the tick's changes of objects on to their views.
func (r *Room) markViews() {
	for _, o := range r.dirty {
		moved := o.moved && o.hasTransform()
		for _, v := range o.views {
			v.moved = v.moved || moved
			if o.jumped && o.hasTransform() && (v.player != o.owner || !o.steering.foreseen) {
				v.jumped = true
				v.hurry()
			} else {
				v.queue()
			}
		}
		o.dirty, o.moved, o.jumped = false, false, false
	}
	r.dirty = r.dirty[:0]
}
