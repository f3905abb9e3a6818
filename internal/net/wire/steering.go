package wire

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
)

// inputQueue holds an owner's inputs to one motor until their ticks. The motor takes one step
// in each tick whatever is here, so no number or timing of inputs gains any distance.
type inputQueue struct {
	entity  core.EntityID
	lastSeq uint32
	waiting []codec.Steer  // one for a tick at most, and none more than a second ahead
	paused  move.Direction // while its owner is silent
}

// IsUnreliable reports whether a Mirror message id is that of inputs to a motor, or of a request that is repeated beside them.
func IsUnreliable(id uint16) bool { return id == idSteer || id == idRepeat }

// FlushUnreliable sends what belongs on the unreliable channel. lossy says that it is not the reliable one in disguise.
func (c *Client) FlushUnreliable(s Sender, lossy bool) error {
	if c.predictor == nil || !c.welcomed {
		return nil
	}
	err := c.predictor.FlushSteering(lossy, func(body []byte) error { return s.Send(idSteer, body) })
	if err != nil || !lossy {
		return err
	}
	return c.predictor.FlushRepeats(func(body []byte) error { return s.Send(idRepeat, body) })
}

// takeSteering passes over inputs for an entity that is not the peer's, or not in its view: it may just have changed hands or scenes.
func (p *Peer) takeSteering(body []byte) error {
	r := p.replicator
	for r.codec.Read(body); r.codec.More(); {
		var id core.EntityID
		r.codec.Steers(&id, &r.steers)
		if e := r.world.Entity(id); r.codec.Err() == nil && e != nil && r.owners[id] == p && p.viewers[id] != nil && r.world.HasMotor(e) {
			r.queueOf(id).add(r.steers, r.world)
		}
	}
	if err := r.codec.Err(); err != nil {
		return fmt.Errorf("malformed steering: %w", err)
	}
	return nil
}

func (r *Replicator) queueOf(id core.EntityID) *inputQueue {
	i, found := slices.BinarySearchFunc(r.queues, id, func(q *inputQueue, id core.EntityID) int { return int(q.entity) - int(id) })
	if !found {
		r.queues = slices.Insert(r.queues, i, &inputQueue{entity: id})
	}
	return r.queues[i]
}

func (r *Replicator) dropQueue(id core.EntityID) {
	r.queues = slices.DeleteFunc(r.queues, func(q *inputQueue) bool { return q.entity == id })
}

func (q *inputQueue) add(inputs []codec.Steer, w *core.World) {
	for _, s := range inputs {
		if s.Seq > q.lastSeq {
			s.Tick = min(max(s.Tick, w.Tick+1), w.Tick+core.Tick(w.Rules.TickRate)+2)
			q.lastSeq, q.waiting = s.Seq, codec.AddSteer(q.waiting, s)
		}
	}
}

// Steer gives the world the inputs for its next step and the one after. Call it just before each Step.
func (r *Replicator) Steer() {
	next := r.world.Tick + 1
	for _, q := range r.queues {
		q.followSilence(r.world, r.owners[q.entity].silent)
		for len(q.waiting) > 0 && q.waiting[0].Tick <= next+1 {
			s := q.waiting[0]
			q.waiting, q.paused = slices.Delete(q.waiting, 0, 1), move.Direction{}
			r.world.Queue(&core.Input{Kind: core.InputSteer, Subject: q.entity, Steering: core.Steering{Input: s.Input, Seq: s.Seq, Early: s.Tick > next}})
		}
	}
}

// stopMotors keeps a lost connection from walking on.
func (p *Peer) stopMotors() {
	for _, id := range p.owned {
		p.replicator.stopMotor(id)
	}
}

func (r *Replicator) stopMotor(id core.EntityID) {
	r.dropQueue(id)
	if e := r.world.Entity(id); e != nil && e.Steered != 0 {
		r.world.Queue(&core.Input{Kind: core.InputSteer, Subject: id, Steering: core.Steering{Input: move.Input{Order: move.Halt}, Seq: e.Steered}})
	}
}

// takeRepeat takes a request that has overtaken its reliable twin, unless it has overtaken another request too.
func (p *Peer) takeRepeat(body []byte) error {
	r := p.replicator
	var request core.Request
	r.codec.Read(body)
	r.codec.Request(&request)
	if isNext := request.Seq == p.lastSeq+1; !p.started || r.codec.Err() == nil && !isNext {
		return nil
	}
	return p.takeRequest(body)
}

// followScenes has the baselines walk the scenes that their holders have. Those hear of a change at the end of its tick.
func (r *Replicator) followScenes() {
	w := r.world
	if !w.Rules.HasMotor || r.deriver.Scenes.Equal(w.Scenes) {
		return
	}
	for _, t := range r.tracks {
		for _, b := range t.baselines {
			r.catchUp(b)
		}
	}
	r.deriver.AdoptScenes(w.Scenes)
}
