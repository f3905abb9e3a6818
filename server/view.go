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

	// What the client has.
	moves    uint32
	version  uint64
	baseline transform.Baseline
	// restAt is when to repeat the last unreliable move reliably, or 0.
	restAt gas.Tick

	spawned    bool // the client has been told of it
	closed     bool
	fickle     bool // it can stop being relevant unannounced
	patchWaits bool // in the replicator
	patchIsNew bool // since the last update, so it may hold movement

	// These never wait.
	jumped, handedOver bool

	queued, urgent, lacking bool
	overruled               uint64 // components in which the owner's change was refused
	queuedAt, sentAt        gas.Tick
	relevantAt              gas.Tick
}

// viewsPerBlock are allocated together, so that a player's views lie side by side.
const viewsPerBlock = 5

// open brings an object into the player's view.
func (p *Player) open(o *Object) *view {
	if len(p.spareViews) == 0 {
		block := new([viewsPerBlock]view)
		for i := range block {
			p.spareViews = append(p.spareViews, &block[viewsPerBlock-1-i])
		}
	}
	v := p.spareViews[len(p.spareViews)-1]
	p.spareViews = p.spareViews[:len(p.spareViews)-1]
	*v = view{player: p, object: o}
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
	v.detach()
	p.closedViews = append(p.closedViews, v)
	// The replicator hides the destroyed itself, after their last events.
	if o.entity && p.peer != nil && !destroyed {
		p.peer.Hide(o.id)
	}
	if v.spawned && o.prefab != nil {
		p.leaving = append(p.leaving, departure{id: o.id, destroyed: destroyed})
	}
}

func (v *view) detach() {
	v.dequeue()
	v.closed, v.object.views = true, without(v.object.views, v)
}

// dropViews forgets what the client had and what waited for it, with no word to it.
// The storage goes too: it would keep those whom the player saw in memory, and theirs all who came later.
func (p *Player) dropViews() {
	for _, v := range p.views {
		v.detach()
	}
	clear(p.views)
	p.fickle, p.entering, p.queue, p.leaving, p.calls, p.spareViews, p.closedViews = nil, nil, nil, nil, nil, nil, nil
}

// recycleViews comes after a tick's sending, when no list holds a closed view any more.
func (p *Player) recycleViews() {
	for _, v := range p.closedViews {
		*v = view{closed: true}
	}
	p.spareViews, p.closedViews = append(p.spareViews, p.closedViews...), p.closedViews[:0]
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

// queue notes that the client may lack something.
func (v *view) queue() {
	if p := v.player; !v.queued {
		v.queued, v.queuedAt = true, p.room.world.Tick()
		v.object.queued++
		p.queue = append(p.queue, v)
	}
}

// dequeue leaves it to the caller to take v off the player's queue.
func (v *view) dequeue() {
	if v.queued {
		v.queued = false
		v.object.queued--
	}
}

// hurry is queue for what must go in this tick.
func (v *view) hurry() {
	v.urgent = true
	v.queue()
}

// markViews passes the tick's changes of objects on to their views. Those of an
// object that keeps changing stay queued, and need not be visited.
func (r *Room) markViews() {
	for _, o := range r.dirty {
		if o.jumped || o.queued < len(o.views) {
			o.markViews()
		}
		o.dirty, o.jumped = false, false
	}
	r.dirty = r.dirty[:0]
}

func (o *Object) markViews() {
	for _, v := range o.views {
		if o.jumped && o.hasTransform() && (v.player != o.owner || !o.steering.foreseen) {
			v.jumped = true
			v.hurry()
		} else {
			v.queue()
		}
	}
}

// lacks reports whether an update would have anything to send.
func (v *view) lacks(now gas.Tick) bool {
	o := v.object
	return v.urgent || v.patchIsNew || v.moves != o.moves && !o.replication.NoMovement || v.restAt != 0 && now >= v.restAt ||
		(v.patchWaits || v.version != o.clock.Version) && !o.replication.NoProperties
}
