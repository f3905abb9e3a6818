package wire

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/internal/bin"
	"github.com/gasmirror/gasmirror/gas/internal/codec"
	"github.com/gasmirror/gasmirror/gas/internal/core"
	"github.com/gasmirror/gasmirror/gas/internal/rules"
)

// heartbeats is how often a second a peer hears that nothing has changed, so
// that its confirmed state keeps up and its replays stay short.
const heartbeats = 10

// Peer is the server's end of our messages for one client.
type Peer struct {
	replicator *Replicator
	room       string
	cached     rules.Hash
	welcomed   bool
	clock      clock

	owned   []core.EntityID
	viewers map[core.EntityID]*viewer
	fresh   []*viewer
	lastSeq uint64
	strays  []uint64 // requests for entities that it does not own

	// sentTick is the client's confirmed tick, once started.
	started  bool
	sentTick core.Tick
	// objectsUpTo is the id of the last object that it has been sent.
	objectsUpTo uint32

	wantChanges bool // even if there are none: they complete a snapshot
	wantAudit   bool
	nextAudit   core.Tick

	stream                   codec.Stream
	snapshot, items, patches []byte
}

// Own lets the peer make requests for an entity, and see what only an owner
// sees. Call it before Show; the entity need not have spawned yet.
func (p *Peer) Own(id gas.EntityID) {
	p.replicator.owners[id] = p
	p.owned = append(p.owned, id)
}

// Show sends the peer a snapshot of an entity, and from then on its changes.
// It does nothing for an entity that is shown already or does not exist.
func (p *Peer) Show(id gas.EntityID) {
	r := p.replicator
	e := r.world.Entity(id)
	if e == nil || p.viewers[id] != nil {
		return
	}
	t := r.tracks[id]
	if t == nil {
		t = &track{entity: e}
		r.tracks[id] = t
	}
	v := &viewer{peer: p, track: t, fresh: true}
	if r.owners[id] == p {
		v.audience = owner
	}
	t.viewers = append(t.viewers, v)
	p.viewers[id] = v
	p.fresh = append(p.fresh, v)
	if !p.started {
		p.started, p.sentTick = true, r.world.Tick-1
	}
}

// Hide makes the peer forget an entity. Entities that despawn are hidden by Update.
func (p *Peer) Hide(id gas.EntityID) {
	if v := p.viewers[id]; v != nil {
		if !v.fresh {
			p.writeItem(codec.Item{Kind: codec.ItemEntityRemoved, Event: core.Event{Entity: id}})
		}
		p.forget(id)
	}
}

func (p *Peer) forget(id core.EntityID) {
	v := p.viewers[id]
	delete(p.viewers, id)
	isViewer := func(other *viewer) bool { return other == v }
	p.fresh = slices.DeleteFunc(p.fresh, isViewer)
	t := v.track
	t.viewers = slices.DeleteFunc(t.viewers, isViewer)
	if !slices.ContainsFunc(t.viewers, func(other *viewer) bool { return other.audience == v.audience }) {
		t.baselines[v.audience] = nil
	}
	if len(t.viewers) == 0 {
		delete(p.replicator.tracks, id)
	}
}

// Receive takes a message from the client that this package [Owns], other than
// the hello, and queues any request in the world. After an error, drop the client.
func (p *Peer) Receive(id uint16, body []byte) error {
	switch {
	case id == idAuditRequest: // a client may ask as soon as it has the rules
		p.wantAudit = true
		return nil
	case id == idRequest && !p.started:
		return errors.New("a request came before the first snapshot")
	case id == idRequest:
		return p.takeRequest(body)
	}
	return errUnexpected(id)
}

func (p *Peer) takeRequest(body []byte) error {
	r := p.replicator
	in := core.Input{Kind: core.InputRequest}
	r.codec.Read(body)
	if r.codec.Request(&in.Request); !in.Requested() {
		r.codec.Failf("its counter is not a client's")
	}
	if err := r.codec.Finish(); err != nil {
		return fmt.Errorf("malformed request: %w", err)
	}
	if in.Seq <= p.lastSeq {
		return nil // a repeat does nothing twice
	}
	p.lastSeq, in.Subject = in.Seq, in.Entity
	if r.owners[in.Entity] != p {
		p.strays = append(p.strays, in.Seq)
		return nil
	}
	// An entity that the client cannot see is no target, whatever id it guesses.
	for i, target := range in.Target.Entities[:in.Target.Count] {
		if p.viewers[target] == nil {
			in.Target.Entities[i] = 0
		}
	}
	r.world.Queue(&in)
	return nil
}

func (p *Peer) writeItem(item codec.Item) {
	r := p.replicator
	r.codec.Write(p.items)
	r.codec.Item(&p.stream, &item)
	p.items = r.written()
}

// writeObjects sends the objects that the peer lacks, as they are at the end of the tick.
func (p *Peer) writeObjects() {
	r := p.replicator
	if !p.started {
		return
	}
	from, _ := r.world.ObjectIndex(p.objectsUpTo + 1)
	for _, o := range r.world.Objects[from:] {
		p.writeItem(codec.Item{Kind: codec.ItemObjectAdded})
		p.items = p.appendObject(p.items, o)
	}
	p.objectsUpTo = r.world.LastObject
}

func (p *Peer) appendObject(dst []byte, o *core.Object) []byte {
	r := p.replicator
	r.world.ProjectObject(&r.object, o, r.owners[o.Key.Entity] == p)
	r.codec.Write(dst)
	r.codec.Object(&r.object)
	return r.written()
}

func (p *Peer) writeObjectEvent(ev *core.Event) {
	if p.started && ev.Kind != core.ObjectAdded {
		p.writeItem(codec.ItemOf(ev))
	}
}

// writeSnapshot encodes the entities that have come into view, and gives each a baseline.
func (p *Peer) writeSnapshot() {
	r := p.replicator
	if len(p.fresh) == 0 {
		return
	}
	r.codec.Write(p.snapshot[:0])
	r.codec.Tick(&r.deriver.Tick)
	for _, v := range p.fresh {
		r.project(v.track.entity, v.audience)
		r.codec.WriteEntity(r.truth)
		if v.fresh = false; v.track.baselines[v.audience] == nil {
			v.track.baselines[v.audience] = &baseline{state: r.truth, tick: r.world.Tick}
			r.truth = new(core.Entity)
		}
	}
	p.fresh, p.snapshot = nil, r.written()
}

// FlushSnapshots sends what must come before this tick's Mirror spawns: the
// welcome, the rules, the clock and the snapshot of new entities.
func (p *Peer) FlushSnapshots(s Sender) error {
	r := p.replicator
	if !p.welcomed {
		p.welcomed = true
		if err := p.sendWelcome(s); err != nil {
			return err
		}
	}
	if p.clock != r.clock {
		p.clock = r.clock
		var c bin.Coder
		p.clock.code(&c)
		if err := s.Send(idClock, c.Bytes()); err != nil {
			return err
		}
	}
	if snapshot := p.snapshot; snapshot != nil {
		p.snapshot, p.wantChanges = nil, true
		return sendSplit(s, idSnapshot, snapshot)
	}
	return nil
}

func (p *Peer) sendWelcome(s Sender) error {
	game := p.replicator.world.Sealed
	var c bin.Coder
	w := welcome{rules: game.ClientHash(), room: p.room}
	if w.code(&c); c.Err() != nil {
		return fmt.Errorf("the room's name is over %d bytes", maxName)
	}
	if err := s.Send(idWelcome, c.Bytes()); err != nil || p.cached == w.rules {
		return err
	}
	return sendSplit(s, idRules, game.EncodedClient())
}

// FlushChanges sends the tick's changes, which come after its Mirror spawns and before its destroys.
func (p *Peer) FlushChanges(s Sender) error {
	r := p.replicator
	now := r.world.Tick
	for _, seq := range p.strays {
		p.writeItem(codec.ItemOf(&core.Event{Kind: core.Refused, Reason: core.NotAllowed, Key: core.Key{Activation: core.Activation{Seq: seq}}}))
	}
	p.strays = nil
	gap := now - p.sentTick
	audit := p.wantAudit && now >= p.nextAudit
	quiet := len(p.items) == 0 && len(p.patches) == 0 && !p.wantChanges && !audit
	if !p.started || quiet && gap*heartbeats < core.Tick(r.world.Rules.TickRate) {
		return nil
	}
	if len(p.patches) > 0 {
		p.writeItem(codec.Item{Kind: codec.ItemPatches})
	}
	r.codec.Write(r.buf[:0])
	bin.Range(&r.codec.Coder, &gap, 1, codec.MaxTickGap)
	r.buf = append(append(r.written(), p.items...), p.patches...)
	p.sentTick, p.wantChanges = now, false
	p.items, p.patches = p.items[:0], p.patches[:0]
	p.stream.Restart()
	if err := sendSplit(s, idChanges, r.buf); err != nil || !audit {
		return err
	}
	// An audit costs as much as a join, so each client gets at most one a second.
	p.wantAudit, p.nextAudit = false, now+core.Tick(r.world.Rules.TickRate)
	return sendSplit(s, idAudit, p.auditBody())
}

// auditBody encodes all that the peer sees from the world itself, not from the baselines.
func (p *Peer) auditBody() []byte {
	r := p.replicator
	r.codec.Write(nil)
	r.codec.Tick(&r.deriver.Tick)
	r.codec.Count(len(r.world.Objects), core.MaxObjects)
	body := r.written()
	for _, o := range r.world.Objects {
		body = p.appendObject(body, o)
	}
	r.codec.Write(body)
	for _, id := range slices.Sorted(maps.Keys(p.viewers)) {
		v := p.viewers[id]
		r.project(v.track.entity, v.audience)
		r.codec.WriteEntity(r.truth)
	}
	return r.written()
}
