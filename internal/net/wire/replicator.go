package wire

import (
	"cmp"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// Replicator keeps the peers of one world up to date, from the goroutine that
// owns the world. After each Step, tell peers what to show and hide, call
// Update, and then flush each peer.
//
// It keeps the state of each entity as its clients hold it: a baseline. When
// the entity changes, it advances the baseline just as the clients do and sends
// what still differs. So whatever they can derive costs nothing, and whatever
// they derive wrongly is mended. Clients at one baseline share one encoding.
type Replicator struct {
	world   *core.World
	deriver core.Deriver
	codec   codec.Codec
	clock   clock
	layout  []byte

	peers   []*Peer
	tracks  map[core.EntityID]*track
	flights map[uint32][]*Peer // who knows each object
	owners  map[core.EntityID]*Peer
	// former owners are still owed the verdicts of this tick.
	former map[core.EntityID]*Peer
	// still entities have their movement switched off.
	still   map[core.EntityID]bool
	toggled []core.EntityID

	// Storage.
	truth  core.Entity
	object core.Object
	buf    []byte
}

// NewReplicator returns a replicator with no peers.
func NewReplicator(world *gas.World) *Replicator {
	w := (*core.Sealed)(world).Open()
	r := &Replicator{
		world: w, deriver: core.NewDeriver(w.Sealed),
		tracks: map[core.EntityID]*track{}, flights: map[uint32][]*Peer{},
		owners: map[core.EntityID]*Peer{}, former: map[core.EntityID]*Peer{}, still: map[core.EntityID]bool{},
	}
	// Everything is coded against the client's rules.
	r.codec.World = r.deriver.World
	return r
}

// SetClock says when a tick runs on the batch clock. Call it at the start and after any slip.
func (r *Replicator) SetClock(tick gas.Tick, at time.Duration) { r.clock = clock{tick: tick, at: at} }

// SetLayout gives the bytes that each later peer is sent after its welcome; see [Client.Layout].
func (r *Replicator) SetLayout(layout []byte) { r.layout = layout }

// SetMovement says whether an entity's walk is sent. Its dashes and teleports always are.
func (r *Replicator) SetMovement(id gas.EntityID, on bool) {
	if wasOn := !r.still[id]; on == wasOn {
		return
	}
	r.toggled = append(r.toggled, id)
	if on {
		delete(r.still, id)
	} else {
		r.still[id] = true
	}
}

// Add admits a client that has said hello to the room of that name.
func (r *Replicator) Add(hello Hello, room string) *Peer {
	p := &Peer{replicator: r, room: room, cached: hello.cached, viewers: map[core.EntityID]*viewer{}, sighted: map[uint32]core.Tick{}}
	r.peers = append(r.peers, p)
	return p
}

// Remove forgets a peer.
func (r *Replicator) Remove(p *Peer) {
	p.blind()
	for _, id := range p.owned {
		delete(r.owners, id)
	}
	r.peers = without(r.peers, p)
}

// Disown takes an entity from its owner, if it has one. Call it before a Step,
// in which the owner's waiting requests are refused.
func (r *Replicator) Disown(id gas.EntityID) {
	p := r.owners[id]
	if p == nil {
		return
	}
	if r.former[id] == nil {
		r.former[id] = p
	}
	r.dropOwner(id)
	r.world.Queue(&core.Input{Kind: core.InputHandOver, Subject: id})
	p.regroup(id)
}

func (r *Replicator) dropOwner(id core.EntityID) {
	if p := r.owners[id]; p != nil {
		delete(r.owners, id)
		p.owned = without(p.owned, id)
	}
}

// Update encodes the last Step for the peers.
func (r *Replicator) Update() {
	w := r.world
	r.deriver.Tick = w.Tick
	for _, p := range r.peers {
		p.lookForObjects()
	}
	for _, touch := range w.Touches {
		if p := r.owners[touch.By]; p != nil && p.viewers[touch.Entity] != nil {
			p.viewers[touch.Entity].urgentAt = w.Tick
		}
	}
	for i := range w.Events {
		if ev := &w.Events[i]; codec.Travels(w.Rules, ev) {
			r.route(ev)
		}
	}
	clear(r.former)
	for _, id := range w.Departed {
		r.depart(id)
	}
	for _, e := range w.Changed {
		if t := r.tracks[e.ID]; t != nil {
			r.change(t)
		}
	}
	for _, id := range r.toggled {
		if t := r.tracks[id]; t != nil && !slices.Contains(w.Changed, t.entity) {
			r.change(t)
		}
	}
	r.toggled = r.toggled[:0]
	for _, p := range r.peers {
		p.writeSnapshot()
	}
}

// route hands an event to the peers that may know of it.
func (r *Replicator) route(ev *core.Event) {
	switch ev.Kind {
	case core.Accepted, core.Refused:
		if p := cmp.Or(r.former[ev.Entity], r.owners[ev.Entity]); p != nil {
			p.judge(verdict{ev.Key.Seq, ev.Reason}, ev.Early)
		}
	case core.ObjectAdded, core.ObjectHit, core.ObjectRemoved:
		r.routeObject(ev)
	default:
		if t := r.tracks[ev.Entity]; t != nil {
			r.routeToViewers(t, ev)
		}
	}
}

func (r *Replicator) routeToViewers(t *track, ev *core.Event) {
	implies := ev.Kind == core.EffectApplied || ev.Kind == core.EffectExecuted
	// What an event announces of an entity's state has to come with it.
	announces := ev.Kind == core.Died || ev.Kind == core.Respawned || ev.Kind == core.AbilityEnded ||
		ev.Kind == core.AbilityActivated && r.world.Rules.Abilities[ev.Def].Lasting
	for _, b := range t.baselines {
		if implies {
			r.codec.Imply(r.catchUp(b), ev) // which passes over an amount that b's audience is not sent
			b.implied = true
		}
	}
	for _, v := range t.viewers {
		item := codec.ItemOf(ev)
		item.Implied = implies && v.base != nil
		v.conceal(&item.Event)
		v.peer.writeItem(item)
		if announces {
			v.urgentAt = r.world.Tick
		}
	}
}

func (r *Replicator) depart(id core.EntityID) {
	if t := r.tracks[id]; t != nil {
		for len(t.viewers) > 0 {
			t.viewers[0].peer.Hide(id)
		}
	}
	r.dropOwner(id)
	delete(r.still, id)
}

// written returns the encoder's bytes. State that does not encode is a broken invariant.
func (r *Replicator) written() []byte {
	if err := r.codec.Err(); err != nil {
		panic("wire: the world's state cannot be encoded: " + err.Error())
	}
	return r.codec.Bytes()
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
