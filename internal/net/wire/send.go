package wire

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// heartbeats is how often a second a peer hears that nothing has changed, so
// that its confirmed state keeps up and its replays stay short.
const heartbeats = 10

// busyTick is how many events make a tick worth a message of its own. A client derives
// the periodic executions of all the ticks since the last, and holds only so many.
const busyTick = 4096

func (p *Peer) writeItem(item codec.Item) {
	r := p.replicator
	r.codec.Write(p.items)
	r.codec.Item(&p.stream, &item)
	p.items = r.written()
}

// writeScenes tells of scenes that were loaded or unloaded, whatever the peer sees.
func (p *Peer) writeScenes() {
	r := p.replicator
	if !p.started || p.scenes.Equal(r.world.Scenes) {
		return
	}
	p.scenes = r.world.Scenes
	p.writeItem(codec.Item{Kind: codec.ItemScenes})
	r.codec.Write(p.items)
	r.codec.Scenes(&p.scenes)
	p.items = r.written()
}

// writeSnapshot encodes the entities that have come into view, and gives each a baseline.
func (p *Peer) writeSnapshot() {
	r := p.replicator
	if len(p.fresh) == 0 && !p.wantSnapshot {
		return
	}
	r.codec.Write(p.snapshot[:0])
	r.codec.Tick(&r.deriver.Tick)
	r.codec.Scenes(&p.scenes)
	for _, v := range p.fresh {
		t := v.track
		r.project(&r.truth, t.entity, v.audience)
		r.truth.Private.LastSeq = t.entity.Private.LastSeq
		r.codec.WriteEntity(&r.truth)
		if t.current[v.audience] == nil {
			t.current[v.audience] = r.newBaseline(t, v.audience)
		}
		v.hold(t.current[v.audience])
		v.told = true
	}
	p.fresh, p.wantSnapshot, p.snapshot = nil, false, r.written()
}

// FlushSnapshots sends what must come before this tick's Mirror spawns: the
// welcome, the rules, the levels, the clock and the snapshot of new entities.
func (p *Peer) FlushSnapshots(s Sender) error {
	r := p.replicator
	if !p.welcomed {
		p.welcomed = true
		if err := p.sendWelcome(s); err != nil {
			return err
		}
	}
	if p.upload != nil {
		return p.upload.flush(s, r)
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
	p.welcome.rules = game.ClientHash()
	p.welcome.code(&c)
	if c.Err() != nil {
		return fmt.Errorf("the room's name is over %d bytes", maxName)
	}
	err := s.Send(idWelcome, c.Bytes())
	if layout := p.replicator.Layout; err == nil && len(layout) > 0 {
		err = sendSplit(s, idLayout, layout)
	}
	if err != nil || p.cached == p.welcome.rules {
		return err
	}
	return sendSplit(s, idRules, game.EncodedClient())
}

// FlushChanges sends the tick's changes, which come after its Mirror spawns and before its destroys.
func (p *Peer) FlushChanges(s Sender) error {
	r := p.replicator
	now := r.world.Tick
	p.refuseStrays()
	gap := now - p.sentTick
	audit := p.started && p.wantAudit && now >= p.nextAudit
	if audit {
		for _, id := range slices.Sorted(maps.Keys(p.viewers)) {
			p.Release(id)
		}
	}
	hasContent := p.Queued() > 0 || p.wantChanges || audit
	heartbeatDue := gap*heartbeats >= core.Tick(r.world.Rules.TickRate) || len(r.world.Events) >= busyTick
	// Clients show motors between ticks, so they need each.
	heartbeatDue = heartbeatDue || r.world.Rules.HasMotor
	if !p.started || !hasContent && !heartbeatDue {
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
	return sendSplit(s, idAudit, p.auditBody(false))
}

// auditBody encodes all that the peer sees from the world itself, not from the baselines.
// With lagging, an entity whose changes are put off is as the peer was last told.
func (p *Peer) auditBody(lagging bool) []byte {
	r := p.replicator
	r.codec.Write(nil)
	r.codec.Tick(&r.deriver.Tick)
	r.codec.Scenes(&r.world.Scenes)
	known := slices.DeleteFunc(slices.Clone(r.world.Objects), func(o *core.Object) bool { return !slices.Contains(r.flights[o.ID], p) })
	r.codec.Count(len(known), core.MaxObjects)
	body := r.written()
	for _, o := range known {
		body = p.appendObject(body, o)
	}
	r.codec.Write(body)
	for _, id := range slices.Sorted(maps.Keys(p.viewers)) {
		v := p.viewers[id]
		if lagging && v.behind() {
			r.truth.CopyFrom(r.catchUp(v.base))
		} else {
			r.project(&r.truth, v.track.entity, v.audience)
		}
		// Asking for an audit must not reveal what is never kept up to date.
		if v.audience == others && r.still[id] {
			r.truth.Pose = core.Pose{}
		}
		for id := range r.truth.Attrs {
			if r.deriver.Frozen(rules.AttrID(id)) {
				r.truth.Attrs[id] = core.Attr{}
			}
		}
		r.codec.WriteEntity(&r.truth)
	}
	return r.written()
}
