package predict

import (
	"fmt"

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

var (
	errFlooded        = fmt.Errorf("over %d events wait for one frame", maxArrived)
	errTooManyInView  = fmt.Errorf("over %d entities are in view", MaxInView)
	errTooManyObjects = fmt.Errorf("over %d projectiles and areas are in view", maxObjects)
)

// Full reports whether so many events wait that Update should come before the next message.
func (p *Predictor) Full() bool { return len(p.arrived) >= frameEvents && !p.midTick }

// checkEvents fails the message that is being read once it has brought too much.
func (p *Predictor) checkEvents() {
	switch {
	case len(p.arrived) > maxArrived:
		p.codec.Fail(errFlooded)
	case len(p.confirmed.Objects) > maxObjects:
		p.codec.Fail(errTooManyObjects)
	}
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
