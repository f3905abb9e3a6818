package wire

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Peer is the server's end of our messages for one client.
type Peer struct {
	// Allow, if set, is asked before each request, and false refuses it as QueueFull.
	Allow func() bool

	replicator *Replicator
	welcome    welcome
	cached     rules.Hash
	welcomed   bool
	clock      clock
	upload     *upload // nil unless it lacks levels

	away     bool
	silent   bool
	verdicts []verdict // the latest

	owned   []core.EntityID
	viewers map[core.EntityID]*viewer
	fresh   []*viewer
	lastSeq uint64
	strays  []verdict // of requests that are kept from the world

	// sentTick is the client's confirmed tick, once started.
	started  bool
	sentTick core.Tick
	// scenes are those of the client's confirmed state, once started.
	scenes rules.SceneSet

	waiting []core.EntityID

	// With hasEye, it is sent the objects of unseen sources within radius of center.
	hasEye  bool
	looking bool // in the next Update
	center  core.Vec
	radius  core.Value
	// sighted holds the tick that the peer was given as the birth of each projectile of an unseen source.
	sighted map[uint32]core.Tick

	wantStart    bool
	wantSnapshot bool // even of nothing
	wantChanges  bool // even if there are none: they complete a snapshot
	wantAudit    bool
	nextAudit    core.Tick
	// wantLastAudit is for the end of the room.
	wantLastAudit bool

	stream                   codec.Stream
	snapshot, items, patches []byte
}

// Own lets the peer make requests for an entity, and see what only an owner
// sees. The entity need not have spawned yet. Call it before a Step.
func (p *Peer) Own(id gas.EntityID) {
	p.replicator.Disown(id)
	p.replicator.owners[id] = p
	p.owned = append(p.owned, id)
	p.regroup(id)
}

// regroup starts a shown entity over, in the audience that the peer now belongs to.
func (p *Peer) regroup(id core.EntityID) {
	if v := p.viewers[id]; v != nil {
		v.leaveAudience()
		v.joinAudience()
	}
}

// Show sends the peer a snapshot of an entity, and from then on its changes.
// It does nothing for an entity that is shown already or does not exist. Do not
// hide an entity and show it again in one tick.
func (p *Peer) Show(id gas.EntityID) {
	r := p.replicator
	e := r.world.Entity(id)
	if e == nil || p.viewers[id] != nil || p.LacksLevels() {
		return
	}
	t := r.tracks[id]
	if t == nil {
		t = &track{entity: e}
		r.tracks[id] = t
	}
	v := &viewer{peer: p, track: t}
	v.joinAudience()
	t.viewers = append(t.viewers, v)
	p.viewers[id] = v
	p.Start()
}

// Start makes the next Update write the peer's first snapshot, even of nothing. Show and LookAround do so too.
func (p *Peer) Start() { p.wantStart = true }

// begin is the first part of an Update.
func (p *Peer) begin() {
	if w := p.replicator.world; p.wantStart && !p.started && !p.LacksLevels() {
		p.started, p.wantSnapshot = true, true
		p.sentTick, p.scenes = w.Tick-1, w.Scenes
	}
}

// Hide makes the peer forget an entity. Entities that despawn are hidden by Update.
func (p *Peer) Hide(id gas.EntityID) {
	if v := p.viewers[id]; v != nil {
		if v.told {
			p.writeItem(codec.Item{Kind: codec.ItemEntityRemoved, Event: core.Event{Entity: id}})
		}
		p.forget(v)
	}
	if p.replicator.owners[id] == p {
		p.replicator.stopMotor(id) // as while its client loads a scene
	}
}

// blind makes the peer forget every entity and object, without telling its client.
func (p *Peer) blind() {
	for _, v := range p.viewers {
		p.forget(v)
	}
	for id, peers := range p.replicator.flights {
		p.replicator.flights[id] = without(peers, p)
	}
}

func (p *Peer) forget(v *viewer) {
	t := v.track
	v.leaveAudience()
	delete(p.viewers, t.entity.ID)
	t.viewers = without(t.viewers, v)
	if len(t.viewers) == 0 {
		delete(p.replicator.tracks, t.entity.ID)
	}
}

// AppendWaiting appends the entities whose patches have begun to wait since its last call.
// Patches wait for Release, except those of the peer's own entities, of those that its activations touched,
// of those whose death or lasting ability it is told of, and those that call off a periodic execution.
func (p *Peer) AppendWaiting(dst []gas.EntityID) []gas.EntityID {
	dst, p.waiting = append(dst, p.waiting...), p.waiting[:0]
	return dst
}

// Release adds an entity's patch, if one waits, to this tick's changes. Call it after Update.
func (p *Peer) Release(id gas.EntityID) {
	if v := p.viewers[id]; v != nil && v.catchUp() > 0 {
		v.track.prune()
	}
}

// Queued returns about how many bytes FlushChanges would send now.
func (p *Peer) Queued() int { return len(p.items) + len(p.patches) }

// conceal takes out of an event the amounts and second parties that the peer does not see.
// An effect keeps the id of its source, which is only a number until that comes into view.
func (v *viewer) conceal(ev *core.Event) {
	p, changed := v.peer, v
	// A gameplay event can tell one entity of a change to another.
	if ev.Measured && ev.Key.Target != ev.Entity {
		changed = p.viewers[ev.Key.Target]
	}
	unseen := ev.Measured && (changed == nil || !core.Sees(p.replicator.world.Rules, ev.Attr, changed.audience == owner))
	secret := ev.Secrecy == core.Hidden || ev.Secrecy == core.Personal && v.audience != owner
	if unseen || secret {
		ev.Value = 0
	}
	if ev.Kind == core.Died && p.viewers[ev.Key.Entity] == nil {
		ev.Key = core.Key{}
	}
	switch {
	case ev.Kind == core.EffectApplied || ev.Other == 0 || p.viewers[ev.Other] != nil:
	case ev.Kind == core.AbilityActivated:
		ev.Other = 0
	case ev.Kind == core.Died:
		if ev.Key.Entity == 0 { // a summon that is seen names its summoner anyway
			ev.Other = 0
		}
	case ev.Kind == core.Signal:
		if ev.Key.Target == ev.Other {
			ev.Key.Target = 0
		}
		ev.Other = 0
	}
}

// Receive takes a message from the client that this package [Owns], other than
// the hello, and queues any request in the world. After an error, drop the client.
func (p *Peer) Receive(id uint16, body []byte) error {
	switch {
	case id == idFetch:
		return p.takeFetch(body)
	case id == idTaken:
		return p.takeTaken(body)
	case id == idAuditRequest: // a client may ask as soon as it has the rules
		p.takeAuditRequest(body)
		return nil
	case id == idSteer:
		return p.takeSteering(body)
	case id == idRepeat:
		return p.takeRepeat(body)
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
	r.codec.Request(&in.Request)
	if !in.Requested() {
		r.codec.Failf("its counter is not a client's")
	}
	if err := r.codec.Finish(); err != nil {
		return fmt.Errorf("malformed request: %w", err)
	}
	if in.Seq <= p.lastSeq {
		return nil // a repeat does nothing twice
	}
	p.lastSeq, in.Subject = in.Seq, in.Entity
	if p.Allow != nil && !p.Allow() {
		p.strays = append(p.strays, verdict{in.Seq, core.QueueFull})
		return nil
	}
	if r.owners[in.Entity] != p {
		p.strays = append(p.strays, verdict{in.Seq, core.NotAllowed})
		p.screen(core.NotOwned, &in.Request)
		return nil
	}
	sent := in.Request
	// An entity that the client cannot see is no target, whatever id it guesses.
	for i, target := range in.Target.Entities[:in.Target.Count] {
		if p.viewers[target] == nil {
			in.Target.Entities[i] = 0
		}
	}
	if in.Target != sent.Target {
		p.screen(core.TargetUnseen, &sent)
	}
	r.world.Queue(&in)
	return nil
}

func (p *Peer) screen(why core.Screening, sent *core.Request) {
	if tell := p.replicator.world.Screened; tell != nil {
		var sender core.EntityID
		if len(p.owned) > 0 {
			sender = p.owned[0]
		}
		tell(why, sender, *sent)
	}
}
