package server

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/internal/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

// connection is the part of a client that runs on its transport's reader. It
// answers pings until the client needs a room, and then fills the inbox.
type connection struct {
	server   *Server
	conn     mirrorproto.Conn
	inbox    inbox.Inbox
	counters *counters

	seated bool // the reader's own
	// greeted says that the client knows our messages; any other would disconnect on one.
	greeted  atomic.Bool
	gone     atomic.Bool
	received atomic.Int64 // bytes
	// snapshotBytes is one more than the size of its time snapshots, which tells of its Mirror release.
	snapshotBytes atomic.Int32
}

func (c *connection) Receive(_ mirrorproto.Channel, batch []byte) {
	now := c.server.now()
	c.received.Add(int64(len(batch)))
	c.counters.received.Add(uint64(len(batch)))
	r := mirrorproto.ReadBatch(batch)
	for !c.gone.Load() && r.Next() {
		if err := c.take(inbox.Message{Arrived: now, Sent: r.Time(), ID: r.ID(), Body: r.Body()}); err != nil {
			c.drop(err)
		}
	}
	if err := r.Err(); err != nil {
		c.drop(err)
	}
}

func (c *connection) Closed(err error) {
	c.counters.closed.Add(1)
	if !c.gone.Swap(true) && err != nil {
		c.logDrop(because(droppedLost, err))
	}
}

func (c *connection) take(m inbox.Message) error {
	var room string
	switch {
	case m.ID == mirrorproto.IDTimeSnapshot:
		c.snapshotBytes.Store(int32(len(m.Body)) + 1)
		return new(mirrorproto.TimeSnapshot).Decode(m.Body)
	case m.ID == mirrorproto.IDPong && !c.seated:
		return new(mirrorproto.Pong).Decode(m.Body)
	case m.ID == mirrorproto.IDPing && !c.seated:
		return c.sendNow(func(out *mirrorproto.Outbox) error { return answerPing(out, m) })
	case wire.IsHello(m.ID):
		if c.greeted.Swap(true) {
			return errors.New("it said hello twice")
		}
		hello, err := wire.ParseHello(m.Body)
		if err != nil {
			return fmt.Errorf("unusable hello: %w", err)
		}
		if !c.seated { // or else its room checks
			if err := c.checkHello(c.server.catalogFor(hello.Room), &hello); err != nil {
				return err
			}
		}
		room = hello.Room
	case !c.seated && c.server.router.Message(m.ID) != nil:
		return c.enqueue(m) // for the room that it will get
	case !c.seated && m.ID != mirrorproto.IDReady && m.ID != mirrorproto.IDAddPlayer:
		// What else a stock client may send is about objects, and it has none yet.
		return checkUnused(m)
	}
	if err := c.enqueue(m); err != nil || c.seated {
		return err
	}
	_, err := c.server.seat(c, room)
	c.seated = err == nil
	return err
}

func (c *connection) enqueue(m inbox.Message) error {
	if !c.inbox.Put(m) {
		return fmt.Errorf("it sent more than %d bytes in one tick", inbox.MaxBytes)
	}
	return nil
}

// checkUnused passes a well-formed Mirror message that the server has no use for, as a stock server does.
func checkUnused(m inbox.Message) error {
	switch m.ID {
	case mirrorproto.IDCommand:
		return new(mirrorproto.Command).Decode(m.Body)
	case mirrorproto.IDEntityState:
		return new(mirrorproto.EntityState).Decode(m.Body)
	case mirrorproto.IDUnreliableBaseline:
		return new(mirrorproto.UnreliableBaseline).Decode(m.Body)
	case mirrorproto.IDUnreliableDelta:
		return new(mirrorproto.UnreliableDelta).Decode(m.Body)
	}
	if wire.Owns(m.ID) {
		return fmt.Errorf("it sent gasmirror message %d before its hello", m.ID)
	}
	return fmt.Errorf("it sent the unknown message id %d", m.ID)
}

// answerPing reports the time of arrival, not of the tick, so that a client can tell how early to send.
func answerPing(out *mirrorproto.Outbox, m inbox.Message) error {
	var ping mirrorproto.Ping
	if err := ping.Decode(m.Body); err != nil {
		return err
	}
	now := m.Arrived.Seconds()
	return mirrorproto.Post(out, mirrorproto.Unreliable, mirrorproto.Pong{
		LocalTime: ping.LocalTime, ErrorUnadjusted: now - ping.LocalTime, ErrorAdjusted: now - ping.PredictedTime,
	})
}

// sendNow writes outside the room's ticks.
func (c *connection) sendNow(write func(*mirrorproto.Outbox) error) error {
	out := mirrorproto.NewOutbox(c.conn)
	out.Time = c.server.now().Seconds()
	if err := write(out); err != nil {
		return err
	}
	sent, err := out.Flush()
	c.counters.sent.Add(uint64(sent))
	return err
}

// drop disconnects a client that is at fault, and logs why. Any goroutine may call it.
func (c *connection) drop(why error) {
	if c.dismiss(why) {
		c.logDrop(why)
	}
}

func (c *connection) logDrop(why error) {
	c.counters.countDrop(why)
	c.server.config.Logger.Warn("client dropped", "address", c.conn.RemoteAddr(), "reason", why.Error())
}

// dismiss disconnects a client, telling it why if it can understand, and reports whether it was still there.
func (c *connection) dismiss(why error) bool {
	if c.gone.Swap(true) {
		return false
	}
	if c.greeted.Load() {
		// If this fails, the connection is closed already.
		_ = c.sendNow(func(out *mirrorproto.Outbox) error { return wire.Refuse(out, why.Error()) })
	}
	c.conn.Close()
	return true
}
