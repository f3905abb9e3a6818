package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	// maxSilence is how long a dialled connection may bring nothing, or take to open. A server writes many times a second.
	maxSilence = 5 * time.Second
	// The mean wait between attempts doubles from one to the other.
	minBackoff, maxBackoff = 75 * time.Millisecond, 1500 * time.Millisecond
)

var errSilent = errors.New("the server has gone silent")

// outage lasts from the loss of a connection until the client has caught up on another.
type outage struct {
	cause     error // the latest
	giveUpAt  time.Duration
	answered  bool // the server has taken the new connection, so its grace no longer runs
	respawned bool // the new connection has begun to send its objects

	retries   backoff.BackOff
	dialAt    time.Duration
	dialledAt time.Duration
	dialled   chan attempt // nil unless one is under way
	cancel    func()
}

// attempt is the outcome of dialling.
type attempt struct {
	conn  mirrorproto.Conn
	inbox *inbox
	err   error
}

// Reconnecting reports whether the client has lost its connection and is not yet back. Meanwhile frames
// go on, the view soon stands still, and whatever would be sent fails with [gas.Disconnected].
// A dialled client returns by itself. Pass the Accept of one made by [New] to a transport again.
func (c *Client) Reconnecting() bool { return c.outage != nil && c.err == nil }

// cutOff reports whether the client's objects are those of a lost connection.
func (c *Client) cutOff() bool { return c.outage != nil && !c.outage.respawned }

// lose gives up the connection, but not the seat if the server keeps it.
func (c *Client) lose(cause error) {
	if c.link.Grace() == 0 {
		c.fail(cause)
		return
	}
	c.conn.Close()
	c.conn = nil
	c.link.Suspend()
	c.choices.abandon()
	if c.outage != nil && !c.outage.answered {
		c.outage.failed(cause)
		return
	}
	// The first attempt is at once. Later waits are uneven, so that those who were lost together do not return together.
	retries := &backoff.ExponentialBackOff{InitialInterval: minBackoff, MaxInterval: maxBackoff, Multiplier: 2, RandomizationFactor: 1.0 / 3}
	c.outage = &outage{cause: cause, giveUpAt: c.now() + c.link.Grace(), retries: retries}
}

// failed plans the next attempt. The wait counts from the start of the last, which may have taken seconds to fail.
func (o *outage) failed(cause error) {
	o.cause = cause
	o.dialAt = o.dialledAt + o.retries.NextBackOff()
}

// tend moves an outage on by a frame. It never blocks.
func (c *Client) tend(now time.Duration) {
	switch o := c.outage; {
	case c.conn != nil && c.Joined() && !c.link.Away():
		c.outage = nil
		c.stats.Reconnects++
	case now >= o.giveUpAt && !o.answered:
		c.fail(fmt.Errorf("%w, and not back within %v: %w", ErrDisconnected, c.link.Grace(), o.cause))
	case o.dialled != nil:
		select {
		case a := <-o.dialled:
			o.cancel()
			o.dialled = nil
			if a.err != nil {
				o.failed(a.err)
			} else {
				c.adopt(a.conn, a.inbox)
			}
		default:
		}
	case c.conn == nil && c.open != nil && now >= o.dialAt:
		var ctx context.Context
		ctx, o.cancel = context.WithCancel(context.Background())
		o.dialled, o.dialledAt = make(chan attempt), now
		go redial(ctx, c.open, &inbox{now: c.now}, o.dialled)
	}
}

// redial closes the connection that it made if the client has ended meanwhile.
func redial(ctx context.Context, open opener, in *inbox, outcome chan<- attempt) {
	opening, cancel := context.WithTimeout(ctx, maxSilence)
	defer cancel()
	a := attempt{inbox: in}
	a.err = open(opening, func(conn mirrorproto.Conn) mirrorproto.Handler {
		a.conn = conn
		return in
	})
	select {
	case outcome <- a:
	case <-ctx.Done():
		if a.err == nil {
			a.conn.Close()
		}
	}
}

// respawn drops the objects of a lost connection, as those of the new one begin to come.
func (c *Client) respawn() {
	if c.cutOff() {
		c.outage.respawned = true
		c.forgetAll()
	}
}
