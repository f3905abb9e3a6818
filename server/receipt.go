package server

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

const (
	// pingRepeat is the seconds between pings while a receipt is awaited: pongs can be lost.
	pingRepeat = 0.25
	// maxHeld bounds the states that wait for a pong. Only those of the pong's own frame are of use.
	maxHeld = 16
)

// receipt tells which of an owner's messages it sent before it heard something.
//
// Mirror marks no such thing. But a client answers a ping in the frame in which
// it reads what came before it, and its batches carry the time of their frame.
type receipt struct {
	awaited bool
	ping    float64 // its number, or 0 until it is sent
	heardAt float64 // by the owner's clock
}

func (r *receipt) missedBy(sentAt float64) bool { return r.awaited || sentAt < r.heardAt }

func (r *receipt) answeredBy(ping float64) bool { return r.awaited && r.ping != 0 && ping >= r.ping }

// overwrite is a client-to-server component that the server has set on its
// owner. The owner's deltas from before that have lost their meaning.
type overwrite struct {
	receipt
	component int
	held      []ownerState // which may have overtaken the pong
}

// overwrite notes that this tick's update sets a component on the owner.
func (s *steering) overwrite(component int) {
	s.overwrites = slices.DeleteFunc(s.overwrites, func(w *overwrite) bool { return w.component == component })
	s.overwrites = append(s.overwrites, &overwrite{receipt: receipt{awaited: true}, component: component})
}

// admits reports whether a state's component can be read now, and holds the state if that is not yet known.
func (s *steering) admits(component int, state ownerState) bool {
	for _, w := range s.overwrites {
		if w.component == component && w.missedBy(state.sentAt) {
			if w.awaited {
				state.bytes = bytes.Clone(state.bytes)
				w.held = append(w.held[max(len(w.held)+1-maxHeld, 0):], state)
			}
			return false
		}
	}
	return true
}

// ask sends the ping of a receipt that has none yet. It goes reliably, so that it overtakes nothing.
func (p *Player) ask(r *receipt) error {
	if !r.awaited || r.ping != 0 {
		return nil
	}
	err := p.ping()
	r.ping = p.pings
	return err
}

func (p *Player) ping() error {
	p.pings, p.pingedAt = p.pings+1, p.out.Time
	return mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.Ping{LocalTime: p.pings})
}

// sendPings comes last in a tick, since a predicting owner learns of its moves from the changes.
func (p *Player) sendPings() (err error) {
	awaited := false
	for _, o := range p.owned {
		s := &o.steering
		err = errors.Join(err, p.ask(&s.order), p.ask(&s.news))
		awaited = awaited || s.order.awaited || s.news.awaited || slices.ContainsFunc(s.overwrites, func(w *overwrite) bool { return w.awaited })
	}
	if awaited && p.out.Time-p.pingedAt >= pingRepeat {
		err = errors.Join(err, p.ping())
	}
	return err
}

func (p *Player) takePong(m inbox.Message) (err error) {
	var pong mirrorproto.Pong
	if err = pong.Decode(m.Body); err != nil {
		return err
	}
	if pong.LocalTime < 0 {
		p.timePong(&pong, m.Arrived)
		return nil
	}
	// A held state runs handlers, which may change both lists.
	for _, o := range slices.Clone(p.owned) {
		s := &o.steering
		for _, r := range [...]*receipt{&s.order, &s.news} {
			if r.answeredBy(pong.LocalTime) {
				*r, s.landing = receipt{heardAt: m.Sent}, true
			}
		}
		for _, w := range slices.Clone(s.overwrites) {
			switch {
			case !w.answeredBy(pong.LocalTime):
			case pong.LocalTime == w.ping:
				err = errors.Join(err, p.release(o, w, m.Sent))
			default: // its own pong was lost, and with it the moment
				p.overrule(o, w.component)
			}
		}
	}
	return err
}

func (p *Player) release(o *Object, w *overwrite, heardAt float64) (err error) {
	held := w.held
	w.receipt, w.held = receipt{heardAt: heardAt}, nil
	for _, state := range held {
		err = errors.Join(err, p.readState(o, state, 1<<w.component))
	}
	return err
}

// overrule sets a client-to-server component on its owner to what the server has.
func (p *Player) overrule(o *Object, component int) {
	v := p.views[o.id]
	if v == nil {
		return
	}
	if o.steering.overwrite(component); component == o.prefab.transform {
		o.steering.turned = true // which resets the baseline in either release
		o.recall()
		return
	}
	v.overruled |= 1 << component
	v.hurry()
}
