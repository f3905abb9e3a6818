// Package session serves a client from its first byte to its last: limits, login, pings and resume tokens.
//
// A [Gate] makes a [Session] of each connection. A session knows no room and no body. It asks its [Lobby] for a seat,
// and from then on whoever holds it calls [Session.Read] and [Session.Flush] once a tick, and may pass it on between ticks.
//
// A session is in one of these states, and only moves down:
//
//   - Logging in, if the gate has an authenticator. That runs on a goroutine of its own. The client's messages
//     are held back, and its pings are answered at once.
//   - Admitted: it has been told which scene to load. Its hello, or its first message for the game, asks the lobby for a seat.
//   - Seated: its messages wait in its inbox for the next tick. Until the game has had one of them, the gate's deadline still runs.
//   - Gone: dismissed by the server, ended by the client's goodbye, or lost. Only a lost client may come back,
//     as a new session, with one of its seat's [Tokens] or with a login.
package session

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

var errReplaced = errors.New("this player has connected again from elsewhere")

// Session is one connection. Any goroutine may call the methods in this file.
type Session struct {
	gate   *Gate
	conn   mirrorproto.Conn
	reader reader
	inbox  inbox
	login  atomic.Pointer[login] // until it has succeeded

	paced mirrorproto.Paced // conn, or nil
	delay atomic.Uint64     // if paced: the float64 seconds from the latest batch's stamp to its arrival

	// greeted says that the client knows our messages; any other would disconnect on one.
	greeted  atomic.Bool
	gone     atomic.Bool
	final    atomic.Bool
	received atomic.Int64
	// scaledTime says whether its time snapshots have a body, once one has come.
	scaledTime atomic.Pointer[bool]

	holding
	deadline deadline

	// These are fixed before it is seated.
	source      netip.Prefix
	identity    auth.Identity
	spendTicket func() error
	reloads     bool // each of its connections begins by loading a scene
}

// Identity returns what the login said of the player.
func (s *Session) Identity() auth.Identity { return s.identity }

// Address returns the client's network address.
func (s *Session) Address() string { return s.conn.RemoteAddr() }

// Source returns what the address counts against.
func (s *Session) Source() netip.Prefix { return s.source }

// Received returns the bytes so far.
func (s *Session) Received() int64 { return s.received.Load() }

// Gone reports whether the connection has ended, or is ending.
func (s *Session) Gone() bool { return s.gone.Load() }

// Final reports whether it was ended on purpose, by either side, and was not lost.
func (s *Session) Final() bool { return s.final.Load() }

// Overrule puts what the login decided in place of the client's wishes.
func (s *Session) Overrule(hello wire.Hello) wire.Hello {
	hello.Room = cmp.Or(s.identity.Room, hello.Room)
	hello.Team = cmp.Or(s.identity.Team, hello.Team)
	hello.Unit = cmp.Or(s.identity.Unit, hello.Unit)
	return hello
}

// SpendTicket uses up what the client logged in with, if that works only once. It is for the lobby, which calls it last.
func (s *Session) SpendTicket() error {
	spend := s.spendTicket
	if spend == nil {
		return nil
	}
	s.spendTicket = nil
	return Because(tally.Login, spend())
}

// SendNow writes outside any tick. If it fails, the connection is closed already.
func (s *Session) SendNow(write func(*mirrorproto.Outbox) error) error {
	out := mirrorproto.NewOutbox(s.conn)
	out.Time = s.gate.config.Now().Seconds()
	if err := write(out); err != nil {
		return err
	}
	sent, err := out.Flush()
	s.gate.config.Counters.Sent.Add(uint64(sent))
	return err
}

// Drop dismisses a client that is at fault, and logs why.
func (s *Session) Drop(why error) {
	if s.Dismiss(why) {
		s.gate.Report(s.Address(), why)
	}
}

// DropOn is Drop for an error that may be nil. It reports whether there was one.
func (s *Session) DropOn(err error) bool {
	if err != nil {
		s.Drop(err)
	}
	return err != nil
}

// Oust dismisses a client whose player has come again by another connection.
func (s *Session) Oust() {
	if s.Dismiss(errReplaced) {
		s.gate.config.Counters.Drops[tally.Replaced].Add(1)
	}
}

// Dismiss disconnects a client, and reports whether it was still there. It is told why, if it can understand and that is not nil.
func (s *Session) Dismiss(why error) bool {
	s.final.Store(true)
	if s.gone.Swap(true) {
		return false
	}
	if why != nil && s.greeted.Load() {
		s.refuse(why)
	}
	s.conn.Close()
	s.stopWaiting()
	return true
}

func (s *Session) refuse(why error) {
	_ = s.SendNow(func(out *mirrorproto.Outbox) error { return wire.Refuse(out, why.Error()) })
}

// stopWaiting ends the login and the deadline of a session that is gone.
func (s *Session) stopWaiting() {
	s.gate.liftDeadline(s)
	if l := s.login.Load(); l != nil {
		l.cancel()
	}
}

// CheckUnused passes a well-formed Mirror message that the server has no use for, as a stock server does.
func CheckUnused(m link.Message) error {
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
