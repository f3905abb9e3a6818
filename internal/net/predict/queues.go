package predict

import (
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// queue is the prediction queue of an attribute that the view has changed.
type queue struct {
	entity core.EntityID
	attr   int32
	attributes.Queue
	// The last entry that one of this client's requests caused.
	ownTick core.Tick
	ownGUID uuid.UUID
}

// expect queues a value that the view has given an attribute.
func (p *Predictor) expect(change *core.Event) {
	i := slices.IndexFunc(p.queues, func(q queue) bool { return q.entity == change.Entity && q.attr == change.Def })
	if i < 0 {
		// Reslicing brings back an earlier queue, and with it its storage.
		i = len(p.queues)
		p.queues = slices.Grow(p.queues, 1)[:i+1]
		p.queues[i] = queue{entity: change.Entity, attr: change.Def, Queue: p.queues[i].Queue}
		p.queues[i].Reset(change.Old)
	}
	guid := uuid.Nil
	if e := p.view.Entity(change.Key.Entity); e != nil && e.Owned && change.Key.Requested() {
		guid = change.GUID
		p.queues[i].ownTick = change.Tick
		p.queues[i].ownGUID = guid
	}
	p.queues[i].Push(int64(change.Tick), guid, change.Value)
}

// blameExecution gives a periodic change, which names no activation, that of its effect while
// the request is pending: a refusal takes the change back. Its changes follow an execution's event.
func (p *Predictor) blameExecution(change *core.Event, earlier []core.Event) {
	for i := len(earlier) - 1; i >= 0 && change.Key.Seq == 0; i-- {
		if ev := &earlier[i]; ev.Kind == core.EffectExecuted {
			from := ev.Key.Activation
			if ev.Entity == change.Entity && slices.ContainsFunc(p.pending, func(r pending) bool { return r.Activation == from }) {
				change.Key.Activation, change.GUID = from, ev.GUID
			}
			return
		}
	}
}

// confirmQueues compares the queues with the server's values, and empties them for the replay to fill.
func (p *Predictor) confirmQueues() {
	for i := range p.queues {
		q := &p.queues[i]
		server := p.confirmed.Entity(q.entity)
		shown := p.view.Entity(q.entity)
		if server == nil || shown == nil || p.view.DoubtsValue(shown, rules.AttrID(q.attr)) {
			continue
		}
		miss, ok := q.Confirm(int64(p.confirmed.Tick), server.Attrs[q.attr].Current)
		if ok && q.ownTick > p.confirmed.Tick && !p.disabled {
			// Another change, such as a stun, may overturn an entry that is not yet due. The replay will tell.
			miss.GUID, ok = q.ownGUID, false
		}
		if !ok {
			p.misses = append(p.misses, core.Event{
				Kind: core.Correction, Entity: q.entity, Def: q.attr, GUID: miss.GUID, Old: shown.Attrs[q.attr].Current,
			})
		}
	}
	p.queues = p.queues[:0]
}

// keepVisibleMisses completes the corrections once the view is rebuilt. A
// request that is merely late misses too, but moves nothing that the player sees.
func (p *Predictor) keepVisibleMisses() {
	for i := range p.misses {
		if miss := &p.misses[i]; miss.Tick == 0 {
			miss.Tick = p.confirmed.Tick
			miss.Value = p.view.Entity(miss.Entity).Attrs[miss.Def].Current
		}
	}
	p.misses = slices.DeleteFunc(p.misses, func(miss core.Event) bool { return miss.Value == miss.Old })
}
