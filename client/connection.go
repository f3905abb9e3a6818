package client

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Accept gives the client its connection. It is a [mirrorproto.Accept], to be called between frames.
// A further connection takes the place of the last, and resumes the session.
func (c *Client) Accept(conn mirrorproto.Conn) mirrorproto.Handler {
	in := &inbox{now: c.now}
	if tapped, ok := conn.(tap.Conn); ok && c.inbox == nil {
		c.link = tapped.Tap(c.link, c.options.hello())
	}
	if c.conn != nil {
		c.lose(ErrDisconnected)
	}
	c.adopt(conn, in)
	if c.err != nil {
		conn.Close()
	}
	return in
}

func (c *Client) adopt(conn mirrorproto.Conn, in *inbox) {
	c.conn, c.out, c.inbox, c.heardAt = conn, mirrorproto.NewOutbox(conn), in, c.now()
	c.introduced = false
	c.startOver()
	c.timing.restart()
}

// Close leaves the game. It says goodbye, so that the server does not keep the seat.
// It does not wait for that to be sent, so a program should not exit in the same instant.
func (c *Client) Close() {
	c.fail(ErrDisconnected)
}

func (c *Client) fail(err error) {
	c.err = cmp.Or(c.err, err)
	if c.conn != nil {
		// If these fail, the connection is closed already.
		_ = c.link.Goodbye((*countingSender)(c))
		sent, _ := c.out.Flush()
		c.stats.Sent += int64(sent)
		c.conn.Close()
		c.conn = nil
	}
	if c.outage != nil && c.outage.cancel != nil {
		c.outage.cancel()
	}
	if c.frames != nil {
		c.frames.Stop()
	}
}
