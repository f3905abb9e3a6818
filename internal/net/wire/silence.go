package wire

import (
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
)

// maxSilence is how long a motor keeps the direction of a client that sends nothing at all, not even pings.
// Such a client is frozen or cut off, and its transport may take ten seconds or more to say so.
const maxSilence = time.Second

// SetSilence says how long it has been since anything came from the client.
func (p *Peer) SetSilence(d time.Duration) { p.silent = d >= maxSilence }

// followSilence puts a direction aside while its owner is silent, and gives it back if no input has replaced it by then.
func (q *inputQueue) followSilence(w *core.World, silent bool) {
	e := w.Entity(q.entity)
	if e == nil {
		return
	}
	var direction move.Direction
	switch {
	case silent && !e.Walk.Direction.IsZero():
		q.paused = e.Walk.Direction
	case !silent && !q.paused.IsZero():
		direction, q.paused = q.paused, move.Direction{}
	default:
		return
	}
	in := move.Input{Direction: direction, Look: e.Walk.Look}
	w.Queue(&core.Input{Kind: core.InputSteer, Subject: e.ID, Steering: core.Steering{Input: in, Seq: e.Steered}})
}
