package wire

import (
	"cmp"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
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
	// Layout is what each peer is sent after its welcome; see [Client.Layout].
	Layout []byte
	// Levels are those of the world's rules, for the clients that lack them.
	Levels Packs
	// Throttle, if set, books bytes of those, and returns how long they must wait.
	Throttle func(bytes int) time.Duration

	world   *core.World
	deriver core.Deriver
	codec   codec.Codec
	clock   clock

	peers   []*Peer
	tracks  map[core.EntityID]*track
	flights map[uint32][]*Peer // who knows each object
	owners  map[core.EntityID]*Peer
	// former owners are still owed the verdicts of this tick.
	former map[core.EntityID]*Peer
	// still entities have their movement switched off.
	still   map[core.EntityID]bool
	toggled []core.EntityID

	queues []*inputQueue // by entity

	// Storage.
	steers []codec.Steer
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

// SetMovement says whether an entity's walk is sent. Its dashes and teleports always are.
func (r *Replicator) SetMovement(id gas.EntityID, on bool) {
	if wasOn := !r.still[id]; on != wasOn {
		if t := r.tracks[id]; t != nil {
			r.unfold(t.current[others]) // its holders have it by the old setting
		}
		r.still[id] = !on
		r.toggled = append(r.toggled, id)
	}
}

// Add admits a client that has said hello to the room of that name.
func (r *Replicator) Add(hello Hello, room string) *Peer {
	p := &Peer{replicator: r, welcome: welcome{room: room}, cached: hello.cached, viewers: map[core.EntityID]*viewer{}, sighted: map[uint32]core.Tick{}}
	p.expectLevels(hello)
	r.peers = append(r.peers, p)
	return p
}

// Remove forgets a peer.
func (r *Replicator) Remove(p *Peer) {
	p.blind()
	p.stopMotors()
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
		r.dropQueue(id)
	}
}

// Update encodes the last Step for the peers.
func (r *Replicator) Update() {
	w := r.world
	r.deriver.Tick = w.Tick
	r.followScenes()
	r.shareMatch()
	for _, p := range r.peers {
		p.begin()
		p.writeScenes()
		p.lookForObjects()
	}
	for _, touch := range w.Touches {
		if p := r.owners[touch.By]; p != nil && p.viewers[touch.Entity] != nil {
			p.viewers[touch.Entity].urgentAt = w.Tick
		}
	}
	for _, id := range w.Toggled {
		r.hurry(id)
	}
	for i := range w.Events {
		if ev := &w.Events[i]; codec.Travels(w.Rules, ev) {
			r.route(ev)
		}
	}
	r.sendCrossings()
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

// hurry has an entity's patch sent to all in this tick.
func (r *Replicator) hurry(id core.EntityID) {
	if t := r.tracks[id]; t != nil {
		for _, v := range t.viewers {
			v.urgentAt = r.world.Tick
		}
	}
}

// route hands an event to the peers that may know of it.
func (r *Replicator) route(ev *core.Event) {
	switch ev.Kind {
	case core.Accepted, core.Refused:
		if p := cmp.Or(r.former[ev.Entity], r.owners[ev.Entity]); p != nil {
			p.judge(verdict{ev.Key.Seq, ev.Reason}, ev.Early)
		}
	case core.ObjectAdded:
		if i, flying := r.world.ObjectIndex(ev.Object); flying {
			r.offerObject(r.world.Objects[i])
		}
	case core.ObjectHit:
		for _, p := range r.flights[ev.Object] {
			if p.viewers[ev.Entity] != nil {
				p.writeItem(codec.ItemOf(ev))
			}
		}
	case core.ObjectRemoved:
		for _, p := range r.flights[ev.Object] {
			p.writeItem(codec.ItemOf(ev))
			delete(p.sighted, ev.Object)
		}
		delete(r.flights, ev.Object)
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

// cover is how far an object must be from a hidden source, or an area from its hidden target, to be
// sent, since it would mark the spot.
const cover = 2 * attributes.One

// LookAround has the next Update send the projectiles and areas within radius
// of a point, or anywhere for 0, whose sources the peer does not see. Those of
// the entities that it sees are sent anyway. Once sent, one is followed to its end.
func (p *Peer) LookAround(center gas.Vec, radius attributes.Value) {
	p.hasEye, p.looking = true, true
	p.center, p.radius = space.Vec(center), radius
	p.Start()
}

// LookAway undoes LookAround, for a client that no longer has a place to look from.
func (p *Peer) LookAway() { p.hasEye, p.looking = false, false }

func (p *Peer) lookForObjects() {
	r := p.replicator
	if !p.started || !p.looking && len(p.fresh) == 0 {
		return
	}
	p.looking = false
	for _, o := range r.world.Objects {
		p.sendFreshVisitors(o)
		p.sendObject(o)
	}
}

func (p *Peer) maySee(o *core.Object) bool {
	def := &p.replicator.world.Rules.Objects[o.Def]
	if def.Barrier != nil && p.isNear(o, def.Barrier.Extent) {
		return true // whatever it gives away, or the client would walk into it
	}
	if def.Area && p.betrays(o, o.Key.Target) {
		return false
	}
	if p.viewers[o.Key.Entity] != nil {
		return true
	}
	return p.isNear(o, 0) && !p.betrays(o, o.Key.Entity)
}

// isNear reports whether the peer looks as far as an object that reaches so far.
func (p *Peer) isNear(o *core.Object, extent attributes.Value) bool {
	return p.hasEye && (p.radius == 0 || o.Position.Dist(p.center) <= p.radius+extent)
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

// sendObject sends an object as it is at the end of the tick, if the peer may see it and does not have it.
func (p *Peer) sendObject(o *core.Object) {
	r := p.replicator
	if p.maySee(o) && !slices.Contains(r.flights[o.ID], p) {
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
	r.object.Visitors = slices.DeleteFunc(r.object.Visitors, func(v core.Visitor) bool { return p.viewers[v.Entity] == nil })
	r.codec.Write(dst)
	r.codec.Object(&r.object)
	return r.written()
}

// offerObject sends a new object to those who see its source, or if that has left or it is a wall, to all who are near.
func (r *Replicator) offerObject(o *core.Object) {
	if r.world.Entity(o.Key.Entity) == nil || r.world.Rules.Objects[o.Def].Barrier != nil {
		for _, p := range r.peers {
			if p.started {
				p.sendObject(o)
			}
		}
	} else if source := r.tracks[o.Key.Entity]; source != nil {
		for _, v := range source.viewers {
			v.peer.sendObject(o)
		}
	}
}
