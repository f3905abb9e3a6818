package predict

import (
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// These bound a client's memory, whatever the server sends.
const (
	// frameEvents is how many events are enough for one Update: a tick's worth at the most that a server makes.
	frameEvents = 1 << 16
	// maxArrived holds that, a further tick, and the periodic executions that are derived between two messages.
	maxArrived = 4 * frameEvents
	// maxForeseen bounds the periodic executions that are told ahead of the server. The rest are told when it confirms them.
	maxForeseen = 1024
	// MaxInView bounds the entities that a client sees at once.
	MaxInView = 1 << 17
	// maxObjects allows for a tick's new ones coming ahead of its removals.
	maxObjects = 2 * core.MaxObjects
)

// Full reports whether so many events wait that Update should come before the next message.
func (p *Predictor) Full() bool { return len(p.arrived) >= frameEvents && !p.midTick }

// checkEvents fails the message that is being read once it has brought too much.
func (p *Predictor) checkEvents() {
	switch {
	case len(p.arrived) > maxArrived:
		p.codec.Failf("over %d events wait for one frame", maxArrived)
	case len(p.confirmed.Objects) > maxObjects:
		p.codec.Failf("over %d projectiles and areas are in view", maxObjects)
	}
}

// readEntities reads the rest of a message, whose entities join so many others in view.
func readEntities(c *codec.Codec, others int) (entities []*core.Entity) {
	for c.More() {
		entities = append(entities, c.ReadEntity())
		if len(entities)+others > MaxInView {
			c.Failf("over %d entities are in view", MaxInView)
		}
	}
	return entities
}

// staying returns how many entities a snapshot would add to.
func (p *Predictor) staying() int {
	if p.away {
		return 0
	}
	return len(p.confirmed.Entities)
}

// hasRoom reports whether a predicted event may join that many others.
func hasRoom(others int, ev *core.Event) bool {
	return others < maxForeseen || ev.Kind != core.EffectExecuted
}
