// Package virtual has a clock that moves only when it is told to, and seeded connections that run on it.
package virtual

import (
	"bytes"
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Net is a virtual clock with connections that run on it. It has no goroutines.
type Net struct {
	now    time.Duration
	queue  []job // by time
	serial int   // counts jobs and connections, to name the latter
	random *rand.Rand
}

func NewNet(seed uint64) *Net { return &Net{random: rand.New(rand.NewPCG(seed, 0))} }

func (n *Net) Now() time.Duration { return n.now }

// Offset returns a random time below a bound, for a clock that starts somewhere else.
func (n *Net) Offset(bound time.Duration) time.Duration {
	return time.Duration(n.random.Int64N(int64(bound)))
}

// At schedules work. Work for one instant runs in the order that it was scheduled.
func (n *Net) At(when time.Duration, work func()) {
	n.serial++
	when = max(when, n.now)
	firstLater := sort.Search(len(n.queue), func(i int) bool { return n.queue[i].when > when })
	n.queue = slices.Insert(n.queue, firstLater, job{when: when, work: work})
}

// RunUntil runs all that is due by a time, and stops early once stop says so.
func (n *Net) RunUntil(end time.Duration, stop func() bool) {
	for len(n.queue) > 0 && n.queue[0].when <= end {
		next := n.queue[0]
		n.queue = n.queue[1:]
		n.now = next.when
		next.work()
		if stop != nil && stop() {
			return
		}
	}
	n.now = max(n.now, end)
}

type job struct {
	when time.Duration
	work func()
}

// Link describes a connection, which is an ordered stream like a WebSocket unless it has a loss.
type Link struct {
	RoundTrip time.Duration
	// Loss is the share of datagrams that are lost, as over KCP. An unreliable batch is then gone, and may also overtake
	// others. A reliable one is sent again after a round trip, and holds up those behind it. Set it before connecting.
	Loss float64
	// Jitter is the most that is added at random in each direction.
	Jitter time.Duration
	// Each direction stalls about once in StallEvery, for up to StallFor.
	StallEvery, StallFor time.Duration
	// BytesPerSecond, if not 0, is the most that each direction carries. The rest queues.
	BytesPerSecond int
	// MaxBatch defaults to a WebSocket's.
	MaxBatch int
	// Seed, if not 0, gives each direction randomness of its own, which no other traffic shifts.
	Seed uint64
}

// Wire is one connection. Its Link may be changed at any time.
type Wire struct {
	Link
	Up, Down *End // the client's end and the server's
}

// End is one end of a wire. It is a mirrorproto.Conn.
type End struct {
	// Tap, if set, sees each batch that this end sends.
	Tap func(batch []byte)
	// Arrived, if set, sees each that it receives.
	Arrived func(batch []byte)

	net     *Net
	random  *rand.Rand
	wire    *Wire
	peer    *End
	handler mirrorproto.Handler
	name    string

	lastSent, lastArrival, heldUntil time.Duration
	busyUntil                        time.Duration // with what it has been given so far
	closing, closed, severed         bool
}

// Connect joins a server and a client.
func (n *Net) Connect(link Link, server, client mirrorproto.Accept) *Wire {
	n.serial++
	w := &Wire{Link: link}
	w.Up = &End{net: n, random: n.random, wire: w, lastSent: n.now, name: "server"}
	w.Down = &End{net: n, random: n.random, wire: w, lastSent: n.now, name: "client-" + strconv.Itoa(n.serial)}
	w.Up.peer, w.Down.peer = w.Down, w.Up
	if link.Seed != 0 {
		w.Up.random = rand.New(rand.NewPCG(link.Seed, 0))
		w.Down.random = rand.New(rand.NewPCG(link.Seed, 1))
	}
	w.Down.handler = server(w.Down)
	w.Up.handler = client(w.Up)
	return w
}

// Hold stalls what this end sends from now, for a time.
func (e *End) Hold(d time.Duration) { e.heldUntil = max(e.heldUntil, e.net.now+d) }

// resendMargin is what KCP waits beyond a round trip.
const resendMargin = 30 * time.Millisecond

func (e *End) loses() bool { return e.wire.Loss > 0 && e.random.Float64() < e.wire.Loss }

// arrival decides when something reliable that is sent now gets there. Nothing overtakes.
func (e *End) arrival() time.Duration {
	at := e.flight()
	for e.loses() {
		at += e.wire.RoundTrip + resendMargin
	}
	e.lastArrival = max(e.lastArrival, at)
	return e.lastArrival
}

// flight decides when a datagram that is sent now gets there.
func (e *End) flight() time.Duration {
	link, n := &e.wire.Link, e.net
	share := func(d time.Duration) time.Duration { return time.Duration(e.random.Float64() * float64(d)) }
	if link.StallEvery > 0 && share(link.StallEvery) < n.now-e.lastSent {
		e.Hold(share(link.StallFor))
	}
	e.lastSent = n.now
	return max(n.now, e.heldUntil) + link.RoundTrip/2 + share(link.Jitter)
}

func (e *End) Send(ch mirrorproto.Channel, batch []byte) error {
	switch {
	case e.closing || e.closed:
		return errors.New("the connection is closed")
	case len(batch) > e.Limits(ch).MaxBatch:
		return mirrorproto.ErrTooLarge
	case e.Tap != nil:
		e.Tap(batch)
	}
	arrival := e.arrival
	if ch == mirrorproto.Unreliable && !e.Multiplexed() {
		if e.loses() {
			return nil
		}
		arrival = e.flight
	}
	if rate := e.wire.BytesPerSecond; rate > 0 {
		e.busyUntil = max(e.busyUntil, e.net.now) + time.Duration(len(batch))*time.Second/time.Duration(rate)
		e.Hold(e.busyUntil - e.net.now)
	}
	batch = bytes.Clone(batch)
	e.net.At(arrival(), func() {
		if e.severed || e.peer.closing || e.peer.closed {
			return
		}
		if e.peer.Arrived != nil {
			e.peer.Arrived(batch)
		}
		e.peer.handler.Receive(ch, batch)
	})
	return nil
}

func (e *End) Close() {
	if !e.closing && !e.closed {
		e.closing = true
		e.net.At(e.net.now, e.Notice)
		e.net.At(e.arrival(), func() {
			if !e.severed {
				e.peer.Notice()
			}
		})
	}
}

// Sever loses all that this end sends from now, or has on its way. Neither end is told.
func (e *End) Sever() { e.severed = true }

func (e *End) Severed() bool { return e.severed }

// Notice tells this end alone that the connection is over.
func (e *End) Notice() {
	if !e.closed {
		e.closed = true
		e.handler.Closed(nil)
	}
}

// Closed reports whether this end has been told that the connection is over.
func (e *End) Closed() bool { return e.closed }

func (e *End) Limits(mirrorproto.Channel) mirrorproto.Limits {
	size := cmp.Or(e.wire.MaxBatch, 16384)
	return mirrorproto.Limits{MaxBatch: size, Threshold: size}
}

func (e *End) Multiplexed() bool  { return e.wire.Loss == 0 }
func (e *End) RemoteAddr() string { return e.name }
