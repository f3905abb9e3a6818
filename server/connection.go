package server

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

// connection is the part of a client that runs on its transport's reader. It
// answers pings until the client has logged in and needs a room, and then fills the inbox.
type connection struct {
	server   *Server
	conn     mirrorproto.Conn
	inbox    inbox.Inbox
	counters *counters
	quota    quota

	login    atomic.Pointer[login] // until it has succeeded
	identity auth.Identity         // fixed before it is seated
	deadline deadline
	occupancy

	seated bool // the reader's own, and before that the login's
	// greeted says that the client knows our messages; any other would disconnect on one.
	greeted  atomic.Bool
	gone     atomic.Bool
	received atomic.Int64 // bytes
	// snapshotBytes is one more than the size of its time snapshots, which tells of its Mirror release.
	snapshotBytes atomic.Int32
}

// Accept takes a new connection. It is a [mirrorproto.Accept].
func (s *Server) Accept(conn mirrorproto.Conn) mirrorproto.Handler {
	c := &connection{server: s, conn: conn, counters: s.counters.next()}
	c.counters.opened.Add(1)
	if !c.admit() {
		return c
	}
	if s.config.Login != nil {
		c.login.Store(newLogin(c))
	}
	s.logins.add(c)
	if l := c.login.Load(); l != nil {
		l.start()
	} else {
		c.sendScene()
	}
	return c
}

// sendScene lets a client with an online scene go on: it sends no Ready until it is told to load it.
func (c *connection) sendScene() {
	if scene := c.server.catalog.Load().game.OnlineScene; scene != "" {
		_ = c.sendNow(func(out *mirrorproto.Outbox) error { // a failure closes the connection
			return mirrorproto.Post(out, mirrorproto.Reliable, mirrorproto.Scene{Name: scene})
		})
	}
}

func (c *connection) Receive(_ mirrorproto.Channel, batch []byte) {
	now := c.server.now()
	c.received.Add(int64(len(batch)))
	c.counters.received.Add(uint64(len(batch)))
	c.chargeBatch(now, len(batch))
	r := mirrorproto.ReadBatch(batch)
	for !c.gone.Load() && r.Next() {
		if err := c.take(inbox.Message{Arrived: now, Sent: r.Time(), ID: r.ID(), Body: r.Body()}); err != nil {
			c.drop(err)
		}
	}
	if err := r.Err(); err != nil {
		c.drop(err)
	}
	if l := c.login.Load(); l != nil {
		l.endBatch()
	}
}

func (c *connection) Closed(err error) {
	c.counters.closed.Add(1)
	c.release()
	if !c.gone.Swap(true) && err != nil {
		c.logDrop(because(droppedLost, err))
	}
	c.stopWaiting()
}

func (c *connection) take(m inbox.Message) error {
	if err := c.charge(m); err != nil {
		return err
	}
	var hello *wire.Hello
	switch {
	case m.ID == mirrorproto.IDTimeSnapshot:
		c.snapshotBytes.Store(int32(len(m.Body)) + 1)
		return new(mirrorproto.TimeSnapshot).Decode(m.Body)
	case m.ID == mirrorproto.IDPing:
		c.excuseProbe()
	case wire.IsGoodbye(m.ID):
		c.goodbye()
		return nil
	case wire.IsHello(m.ID):
		if c.greeted.Swap(true) {
			return errors.New("it said hello twice")
		}
		parsed, err := wire.ParseHello(m.Body)
		switch {
		case errors.Is(err, wire.ErrOtherProtocol):
			return because(droppedRefused, err)
		case err != nil:
			return fmt.Errorf("unusable hello: %w", err)
		}
		hello = &parsed
	}
	if l := c.login.Load(); l != nil {
		if isPingOrPong(m) {
			return c.answerNow(m)
		}
		if taken, err := l.hold(m, hello); taken {
			return err
		}
	}
	return c.route(m, hello)
}

// excuseProbe spares a client the answer to a ping that waits behind a burst.
// Meanwhile the transport sees for itself whether the client reads.
func (c *connection) excuseProbe() {
	if conn, ok := c.conn.(mirrorproto.Elastic); ok && c.quota.probed && conn.Stretched() {
		c.quota.ponged.Store(true)
	}
}

// route passes on a message of a client that may play. hello is the message's content, if it is one.
func (c *connection) route(m inbox.Message, hello *wire.Hello) error {
	if m.ID == mirrorproto.IDAddPlayer {
		c.server.logins.remove(c)
	}
	switch {
	case c.seated:
		return c.enqueue(m)
	case isPingOrPong(m):
		return c.answerNow(m)
	case hello != nil || m.ID == mirrorproto.IDReady || m.ID == mirrorproto.IDAddPlayer:
		return c.enter(m, hello)
	case c.server.router.Message(m.ID) != nil:
		return c.enqueue(m) // for the room that it will get
	}
	// What else a stock client may send is about objects, and it has none yet.
	return checkUnused(m)
}

// enter finds the client a seat, on the first message that needs one.
func (c *connection) enter(m inbox.Message, hello *wire.Hello) error {
	wishes := c.overrule(*cmp.Or(hello, new(wire.Hello)))
	if !wishes.Resumes() {
		if err := c.checkHello(c.server.catalogFor(wishes.Room), &wishes); err != nil {
			return err
		}
	}
	if err := c.enqueue(m); err != nil {
		return err
	}
	err := c.server.seat(c, &wishes)
	c.seated = err == nil
	return err
}

// overrule puts what the login decided in place of the client's wishes.
func (c *connection) overrule(hello wire.Hello) wire.Hello {
	hello.Room = cmp.Or(c.identity.Room, hello.Room)
	hello.Team = cmp.Or(c.identity.Team, hello.Team)
	hello.Unit = cmp.Or(c.identity.Unit, hello.Unit)
	return hello
}

func (c *connection) enqueue(m inbox.Message) error {
	if !c.inbox.Put(m) {
		return limit.Inbox.Errorf("it sent more than %d bytes in one tick", inbox.MaxBytes)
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

func isPingOrPong(m inbox.Message) bool {
	return m.ID == mirrorproto.IDPing || m.ID == mirrorproto.IDPong
}

// answerNow takes a ping or pong of a client that no room answers yet.
func (c *connection) answerNow(m inbox.Message) error {
	if m.ID == mirrorproto.IDPong {
		return new(mirrorproto.Pong).Decode(m.Body)
	}
	return c.sendNow(func(out *mirrorproto.Outbox) error { return answerPing(out, m) })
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
	c.server.reportDrop(c.counters, c.conn.RemoteAddr(), why)
}

// dismiss disconnects a client, telling it why if it can understand, and reports whether it was still there.
func (c *connection) dismiss(why error) bool {
	if c.final.Store(true); c.gone.Swap(true) {
		return false
	}
	if c.greeted.Load() {
		// If this fails, the connection is closed already.
		_ = c.sendNow(func(out *mirrorproto.Outbox) error { return wire.Refuse(out, why.Error()) })
	}
	c.conn.Close()
	c.stopWaiting()
	return true
}

// stopWaiting ends the login and the deadline of a connection that is gone.
func (c *connection) stopWaiting() {
	c.server.logins.remove(c)
	if l := c.login.Load(); l != nil {
		l.cancel()
	}
}
