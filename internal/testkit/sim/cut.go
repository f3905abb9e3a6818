package sim

import (
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
)

// Redial gives the client a new connection like its last, whatever has become of that.
func (c *Client) Redial() { c.Wire = c.sim.Connect(c.Wire.Link, c.sim.Server.Accept, c.Accept) }

// cutOff reports whether the client is out of touch with the server, whether or not it knows.
func (c *Client) cutOff() bool {
	return !c.left && (c.Reconnecting() || c.Wire.Up.severed || c.Wire.Down.severed)
}

// cutter breaks one client's connections at random, one outage after another.
type cutter struct {
	*Client
	random *rand.Rand
	end    time.Duration
}

func (k *cutter) upTo(d time.Duration) time.Duration {
	return time.Duration(k.random.Int64N(int64(d) + 1))
}

func (k *cutter) after(d time.Duration, work func()) {
	k.sim.At(k.sim.Now()+d, func() {
		if !k.left {
			work()
		}
	})
}

// start waits for the welcome, before which there is nothing to resume. Some first cuts fall within the joining.
func (k *cutter) start() {
	switch {
	case k.Room() == "":
		k.after(time.Millisecond, k.start)
	case k.random.IntN(4) == 0:
		k.cut(0, 0)
	default:
		k.plan()
	}
}

func (k *cutter) plan() {
	if wait := time.Second + k.upTo(min(k.end, 8*time.Second)); k.sim.Now()+wait < k.end {
		k.after(wait, func() { k.cut(0, k.upTo(400*time.Millisecond)) })
	}
}

// cut loses one direction, and the other after a lag. Either side, both or neither notices before the client dials again.
func (k *cutter) cut(failures int, lag time.Duration) {
	wire := k.Wire
	first, second := wire.Up, wire.Down
	if k.random.IntN(2) == 0 {
		first, second = second, first
	}
	first.Sever()
	k.after(lag, second.Sever)
	for _, end := range []*End{wire.Up, wire.Down} {
		if k.random.IntN(2) == 0 {
			k.after(lag+k.upTo(time.Second), end.Notice)
		}
	}
	k.after(lag+k.upTo(1500*time.Millisecond), func() { k.redial(failures) })
}

// redial now and then fails too, at any point of the exchange, or is overtaken by the next attempt.
func (k *cutter) redial(failures int) {
	k.Redial()
	switch luck := k.random.IntN(8); {
	case failures == 2 || luck > 2 || k.sim.Now()+time.Second > k.end:
		k.plan()
	case luck == 0:
		k.Wire.Up.Hold(k.upTo(1500 * time.Millisecond))
		k.after(k.upTo(500*time.Millisecond), func() { k.redial(failures + 1) })
	default:
		k.after(k.upTo(2*k.Wire.RoundTrip+100*time.Millisecond), func() { k.cut(failures+1, 0) })
	}
}

// verdicts holds the clients' verdicts to the world's, however they travelled.
type verdicts map[uuid.UUID]gas.Reason

func isVerdict(ev *gas.Event) bool { return ev.Kind == gas.Accepted || ev.Kind == gas.Refused }

// give enters the world's verdict, and reports whether the request had had none.
func (v verdicts) give(ev *gas.Event) bool {
	_, had := v[ev.GUID]
	v[ev.GUID] = ev.Reason
	return !had || ev.GUID == uuid.Nil
}

// hear reports whether a client's verdict can be true.
func (v verdicts) hear(ev *gas.Event) bool {
	reason, given := v[ev.GUID]
	switch {
	case given:
		return reason == ev.Reason
	case ev.Reason == gas.Disconnected:
		return v.give(ev) // so that it fails if it runs later
	}
	// The server turns these down before they reach the world, or as their entity leaves it.
	return ev.Reason == gas.NotAllowed || ev.Reason == gas.QueueFull
}
