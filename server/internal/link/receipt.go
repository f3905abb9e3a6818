package link

import (
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// pingRepeat is the seconds between pings while a receipt is awaited: pongs can be lost.
const pingRepeat = 0.25

// Receipt tells which of its messages a client sent before it had heard something.
//
// Mirror marks no such thing. But a client answers a ping in the frame in which
// it reads what came before it, and its batches carry the time of their frame.
//
// A receipt is awaited from [Link.Await] until the pong of its ping, or of a later one.
// The zero value was heard before any message.
type Receipt struct {
	awaited bool
	ping    float64 // 0 until it is sent
	heardAt float64
	then    func(exact bool)
}

// Awaited reports whether the client has yet to answer.
func (r *Receipt) Awaited() bool { return r.awaited }

// MissedBy reports whether a message with that stamp may have been sent before the client had heard.
func (r *Receipt) MissedBy(sentAt float64) bool { return r.awaited || sentAt < r.heardAt }

// Await starts r over, for what this tick tells the client. The answer calls then, unless that is nil.
// It is not exact if r's own pong was lost, and the client may have heard earlier.
func (l *Link) Await(r *Receipt, then func(exact bool)) {
	if !r.awaited {
		l.awaited = append(l.awaited, r)
	}
	*r = Receipt{awaited: true, then: then}
}

// Cancel stops waiting for r, which a client that answers no ping would otherwise keep in memory, with all that it is part of.
func (l *Link) Cancel(r *Receipt) {
	if r.awaited {
		l.awaited = slices.DeleteFunc(l.awaited, func(other *Receipt) bool { return other == r })
		*r = Receipt{}
	}
}

// Ask sends the ping of an awaited receipt that has none yet.
func (l *Link) Ask(r *Receipt) {
	if r.awaited && r.ping == 0 {
		l.Ping()
		r.ping = l.pings
	}
}

// AskAll comes after the tick's other messages. It also repeats a ping that has had no answer.
func (l *Link) AskAll() {
	for _, r := range l.awaited {
		l.Ask(r)
	}
	if len(l.awaited) > 0 && l.Out.Time-l.pingedAt >= pingRepeat {
		l.Ping()
	}
}

// Ping sends a numbered ping. It goes reliably, so that it overtakes nothing.
func (l *Link) Ping() {
	l.pings++
	l.pingedAt = l.Out.Time
	Post(l, mirrorproto.Reliable, mirrorproto.Ping{LocalTime: l.pings})
}

// Answer takes the pong of a numbered ping, from a batch with that stamp.
func (l *Link) Answer(ping, sentAt float64) {
	var answered []Receipt
	l.awaited = slices.DeleteFunc(l.awaited, func(r *Receipt) bool {
		if r.ping == 0 || ping < r.ping {
			return false
		}
		answered = append(answered, *r)
		*r = Receipt{heardAt: sentAt}
		return true
	})
	for _, r := range answered {
		if r.then != nil {
			r.then(ping == r.ping)
		}
	}
}
