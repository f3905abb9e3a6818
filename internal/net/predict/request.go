package predict

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// maxPending bounds the list that every view replays. The server queues no more either.
const maxPending = core.MaxQueued

// pending is a request that has had no verdict.
type pending struct {
	core.Request
	guid      uuid.UUID
	predicted bool
	early     bool // it was made before its ability was ready in the view
	overtaken bool // a later one has had its verdict
	repeats   int  // on the unreliable channel
	doubtful  bool // it was sent only because something unpredicted may have made it legal
}

// Activate requests an ability of an owned entity and shows it at once.
//
// If the view says that it must fail, nothing is sent and the error is the
// [gas.Reason]. Otherwise exactly one Accepted or Refused event with the
// returned GUID follows. Repeating a request that waits, or whose cooldown
// only the server knows, returns the GUID of the earlier one.
func (p *Predictor) Activate(entity gas.EntityID, ability string, t gas.Target) (uuid.UUID, error) {
	return p.request(entity, ability, new(aimAt(t)))
}

func aimAt(t gas.Target) core.Aim {
	return core.Aim{Entity: t.Entity, Entities: t.Entities, Point: space.Vec(t.Point), Direction: space.Vec(t.Direction), Inputs: t.Inputs}
}

// Stop requests that a cast or channel be cancelled, a toggle switched off or a hold released. It answers as Activate does.
func (p *Predictor) Stop(entity gas.EntityID, ability string) (uuid.UUID, error) {
	return p.request(entity, ability, &core.Aim{Stop: true})
}

func (p *Predictor) owned(id core.EntityID) (*core.Entity, error) {
	if e := p.view.Entity(id); e != nil && e.Owned {
		return e, nil
	}
	return nil, fmt.Errorf("this client does not own entity %d", id)
}

func (p *Predictor) request(id core.EntityID, ability string, aim *core.Aim) (uuid.UUID, error) {
	r, err := p.view.NewRequest(ability, aim)
	if err != nil {
		return uuid.Nil, err
	}
	if p.away {
		return uuid.Nil, gas.Disconnected
	}
	p.refresh()
	e, err := p.owned(id)
	if err != nil {
		return uuid.Nil, err
	}
	r.Activation = core.Activation{Entity: id, Seq: p.lastSeq + 1}
	r.Tick = p.view.Tick
	p.fitToHold(e, &r)
	if p.view.TakesPlace(e, &r) {
		r.Placed = true
		r.Pose = e.Pose
		r.Warps = e.Warps
		r.Seen = cmp.Or(p.playback.tick(), p.seen, p.confirmed.Tick)
		if d := p.driver(id); d != nil && !d.facing.IsZero() {
			r.Pose.Facing = d.facing // its motor turns only in the next step
		}
	}
	reason, doubtful := core.OK, false
	if !p.disabled {
		reason, doubtful = p.view.Judge(&r)
		if earlier := p.repeated(e, &r, doubtful); earlier != nil {
			return earlier.guid, nil
		}
	}
	if reason != core.OK && !p.mayBeRunning(&r, reason) {
		return uuid.Nil, gas.Reason(reason)
	}
	if len(p.pending) == maxPending {
		return uuid.Nil, gas.QueueFull
	}
	if r.StopKind == core.Turn {
		p.turned = r.Tick
	}
	p.lastSeq++
	guid := e.Prefix.GUID(r.Seq)
	p.pending = append(p.pending, pending{Request: r, guid: guid, predicted: !p.disabled, early: p.view.IsEarly(e, &r), doubtful: doubtful})
	p.outbox = append(p.outbox, r)
	if !p.disabled {
		p.submit(e, &r)
		p.collect()
		p.publish()
	}
	return guid, nil
}

// repeated returns the pending request that r only asks for again, as a held key does in every frame, or nil.
func (p *Predictor) repeated(e *core.Entity, r *core.Request, doubtful bool) *pending {
	for i := len(p.pending) - 1; i >= 0 && !r.Stop; i-- {
		earlier := &p.pending[i]
		if earlier.Entity != r.Entity || earlier.Ability != r.Ability {
			continue
		}
		same := !earlier.Stop && earlier.Target == r.Target && earlier.Values == r.Values
		unanswerable := p.view.MayBeCooling(e, r.Ability)
		if earlier.doubtful {
			unanswerable = doubtful && r.Tick-earlier.Tick <= p.rules.InputBuffer
		}
		if same && (unanswerable || e.Waits(earlier.Seq)) {
			return earlier
		}
		break
	}
	return nil
}

// mayBeRunning reports whether a stop must be sent although the view shows
// nothing to stop: the start may still wait, or not have been predicted.
func (p *Predictor) mayBeRunning(stop *core.Request, reason core.Reason) bool {
	return reason == core.NotActive && slices.ContainsFunc(p.pending, func(r pending) bool {
		return r.Entity == stop.Entity && r.Ability == stop.Ability && !r.Stop
	})
}

// Flush passes the body of each new request to send, which must not keep it.
func (p *Predictor) Flush(send func(body []byte) error) error {
	for len(p.outbox) > 0 {
		p.codec.Write(p.encoded[:0])
		p.codec.Request(&p.outbox[0])
		p.encoded = p.codec.Bytes()
		if err := p.codec.Err(); err != nil {
			return err
		}
		if err := send(p.encoded); err != nil {
			return err
		}
		p.outbox = slices.Delete(p.outbox, 0, 1)
	}
	return nil
}

// settle takes the request that a verdict answers off the list, and completes the event.
func (p *Predictor) settle(verdict *core.Event) error {
	i := slices.IndexFunc(p.pending, func(r pending) bool { return r.Seq == verdict.Key.Seq })
	if i < 0 {
		return errors.New("a verdict names no pending request")
	}
	r := &p.pending[i]
	verdict.Entity = r.Entity
	verdict.Def = int32(r.Ability)
	verdict.Key.Activation = r.Activation
	verdict.GUID = r.guid
	if r.predicted {
		p.clock.steer(r.Seq, p.lastSeq, verdict.Early)
	}
	if verdict.Kind == core.Accepted {
		p.confirmed.NoteDelay(&p.delayed, -verdict.Early)
	}
	for earlier := range i {
		p.pending[earlier].overtaken = true
	}
	p.pending = slices.Delete(p.pending, i, i+1)
	return nil
}
