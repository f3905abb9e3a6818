package wire

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/internal/codec"
	"github.com/gasmirror/gasmirror/gas/internal/core"
)

// Replicator keeps the peers of one world up to date, from the goroutine that
// owns the world. After each Step, tell peers what to show and hide, call
// Update, and then flush each peer.
//
// For each entity and audience (its owner, the others) it keeps a baseline:
// the state that those clients hold. When the entity changes, it advances the
// baseline just as the clients do and sends what still differs. So whatever
// they can derive costs nothing, and whatever they derive wrongly is mended.
type Replicator struct {
	world   *core.World
	deriver core.Deriver
	codec   codec.Codec
	clock   clock

	peers  []*Peer
	tracks map[core.EntityID]*track
	owners map[core.EntityID]*Peer

	truth  *core.Entity // storage for a projection
	object core.Object
	buf    []byte
}

// track is an entity that some peer sees.
type track struct {
	entity  *core.Entity
	viewers []*viewer
	// baselines are indexed by audience, and nil while nobody is in it.
	baselines [2]*baseline
}

const (
	others = iota
	owner
)

type baseline struct {
	state *core.Entity
	tick  core.Tick
}

type viewer struct {
	peer     *Peer
	track    *track
	audience int
	// fresh says that the peer is to get a snapshot, and so no patch.
	fresh bool
}

// NewReplicator returns a replicator with no peers.
func NewReplicator(world *gas.World) *Replicator {
	w := (*core.Sealed)(world).Open()
	r := &Replicator{
		world: w, deriver: core.NewDeriver(w.Sealed), truth: new(core.Entity),
		tracks: map[core.EntityID]*track{}, owners: map[core.EntityID]*Peer{},
	}
	// Everything is coded against the client's rules.
	r.codec.World = r.deriver.World
	return r
}

// SetClock says when a tick runs on the batch clock. Call it at the start and after any slip.
func (r *Replicator) SetClock(tick gas.Tick, at time.Duration) { r.clock = clock{tick: tick, at: at} }

// Add admits a client that has said hello to the room of that name.
func (r *Replicator) Add(hello Hello, room string) *Peer {
	p := &Peer{replicator: r, room: room, cached: hello.cached, viewers: map[core.EntityID]*viewer{}}
	r.peers = append(r.peers, p)
	return p
}

// Remove forgets a peer.
func (r *Replicator) Remove(p *Peer) {
	for id := range p.viewers {
		p.forget(id)
	}
	for _, id := range p.owned {
		delete(r.owners, id)
	}
	r.peers = slices.DeleteFunc(r.peers, func(other *Peer) bool { return other == p })
}

// Update encodes the last Step for the peers.
func (r *Replicator) Update() {
	w := r.world
	r.deriver.Tick = w.Tick
	for _, p := range r.peers {
		p.writeObjects()
	}
	for i := range w.Events {
		if ev := &w.Events[i]; codec.Travels(w.Rules, ev) {
			r.route(ev)
		}
	}
	for _, id := range w.Departed {
		r.depart(id)
	}
	for _, e := range w.Changed {
		if t := r.tracks[e.ID]; t != nil {
			r.patch(t, others)
			r.patch(t, owner)
		}
	}
	for _, p := range r.peers {
		p.writeSnapshot()
	}
}

// route hands an event to the peers that may know of it.
func (r *Replicator) route(ev *core.Event) {
	switch ev.Kind {
	case core.Accepted, core.Refused:
		if p := r.owners[ev.Entity]; p != nil {
			p.writeItem(codec.ItemOf(ev))
		}
	case core.ObjectAdded, core.ObjectHit, core.ObjectRemoved:
		for _, p := range r.peers {
			p.writeObjectEvent(ev)
		}
	default:
		if t := r.tracks[ev.Entity]; t != nil {
			r.routeToViewers(t, ev)
		}
	}
}

func (r *Replicator) routeToViewers(t *track, ev *core.Event) {
	implies := ev.Kind == core.EffectApplied || ev.Kind == core.EffectExecuted
	var items [2]codec.Item
	for audience := range items {
		items[audience] = codec.ItemOf(ev)
		if ev.Measured && !core.Sees(r.world.Rules, ev.Attr, audience == owner && ev.Entity == ev.Key.Target) {
			items[audience].Value = 0
		}
		if b := t.baselines[audience]; b != nil && implies {
			r.codec.Imply(r.catchUp(b), &items[audience].Event)
		}
	}
	for _, v := range t.viewers {
		item := items[v.audience]
		item.Implied = implies && !v.fresh
		if ev.Kind == core.AbilityActivated && v.peer.viewers[ev.Other] == nil {
			item.Other = 0
		}
		v.peer.writeItem(item)
	}
}

// catchUp derives a baseline up to this tick.
func (r *Replicator) catchUp(b *baseline) *core.Entity {
	if now := r.world.Tick; b.tick < now {
		r.deriver.Advance(b.state, b.tick, now)
		b.tick = now
	}
	return b.state
}

// patch encodes an entity's change once, for all of one audience.
func (r *Replicator) patch(t *track, audience int) {
	b := t.baselines[audience]
	if b == nil {
		return
	}
	held := r.catchUp(b)
	r.project(t.entity, audience)
	r.codec.Write(r.buf[:0])
	r.codec.ID(&t.entity.ID)
	differs := r.codec.WritePatch(held, r.truth)
	r.buf = r.written()
	b.state, r.truth = r.truth, held
	if !differs {
		return
	}
	for _, v := range t.viewers {
		if v.audience == audience && !v.fresh {
			v.peer.patches = append(v.peer.patches, r.buf...)
		}
	}
}

func (r *Replicator) depart(id core.EntityID) {
	if t := r.tracks[id]; t != nil {
		for len(t.viewers) > 0 {
			t.viewers[0].peer.Hide(id)
		}
	}
	if p := r.owners[id]; p != nil {
		delete(r.owners, id)
		p.owned = slices.DeleteFunc(p.owned, func(owned core.EntityID) bool { return owned == id })
	}
}

// written returns the encoder's bytes. State that does not encode is a broken invariant.
func (r *Replicator) written() []byte {
	if err := r.codec.Err(); err != nil {
		panic("wire: the world's state cannot be encoded: " + err.Error())
	}
	return r.codec.Bytes()
}
