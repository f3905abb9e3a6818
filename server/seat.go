package server

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"

	"github.com/gasmirror/gasmirror/internal/net/wire"
)

var (
	errReplaced = because(droppedReplaced, errors.New("this player has connected again from elsewhere"))
	errNoSeat   = because(droppedRefused, errors.New("the session cannot be resumed: it has ended, or its token was used"))
)

// seat is a place in a room, which outlasts a connection.
type seat struct {
	room   *Room
	id     string       // of the player who logged in, if one did
	source netip.Prefix // the address that it counts against: the one that took it
	member *member
	player *Player // the room's own

	// Guarded by the server's lock.
	latest *connection
	// offered is the token for latest. presented is the one that it came with, which
	// holds until the client says that it has the other: the welcome may be lost.
	offered, presented pass
}

// pass is a token with the last attempt that was made with it.
type pass struct {
	token   wire.Token
	attempt uint32
}

// resumes finds the seats that a new connection can take over. The server's lock guards it.
type resumes struct {
	byToken  map[wire.Token]*seat
	byPlayer map[string]*seat
}

func (s *Server) setUpResumes() error {
	if s.config.Grace < 0 || s.config.Grace > wire.MaxGrace {
		return errors.New("Config.Grace is negative, or over 49 days")
	}
	s.resumes = resumes{byToken: map[wire.Token]*seat{}, byPlayer: map[string]*seat{}}
	return nil
}

// seat gives a connection the seat that its token or its login has, or else a new one.
func (s *Server) seat(c *connection, hello *wire.Hello) error {
	ousted, err := s.assign(c, hello)
	if ousted != nil {
		ousted.oust()
	}
	return err
}

// assign returns the connection of a player who has thereby moved to another room. If it fails, nothing has changed.
func (s *Server) assign(c *connection, hello *wire.Hello) (ousted *connection, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.config.Grace > 0 {
		if _, err = io.ReadFull(s.config.Random, c.token[:]); err != nil {
			return nil, fmt.Errorf("no resume token: %w", err)
		}
	}
	if hello.Resumes() {
		return nil, s.resumeSeat(c, pass{token: hello.Resume.Token, attempt: hello.Resume.Attempt})
	}
	held := s.resumes.byPlayer[c.identity.Player]
	if held != nil && held.serves(hello.Room) {
		return nil, s.retakeSeat(c, held, hello)
	}
	if err := s.takeSeat(c, hello); err != nil || held == nil {
		return nil, err
	}
	s.resumes.forget(held)
	return held.latest, nil
}

// serves reports whether a login that asks for that room, or for none, takes this seat over.
func (st *seat) serves(room string) bool {
	return st.room.stopped() == nil && (room == "" || room == st.room.name)
}

func (s *Server) resumeSeat(c *connection, presented pass) error {
	st := s.resumes.byToken[presented.token]
	if st == nil || !st.honours(presented) {
		return errNoSeat
	}
	c.resuming = true
	s.occupy(st, c, presented)
	return nil
}

// retakeSeat gives a player who has logged in again the seat that it still has.
func (s *Server) retakeSeat(c *connection, st *seat, hello *wire.Hello) error {
	role, err := st.room.roleFor(st.member, c, hello)
	if err != nil {
		return err
	}
	if err := c.spend(); err != nil {
		return err
	}
	st.member.role = role
	s.occupy(st, c, pass{})
	return nil
}

// takeSeat gives a connection a new seat. All that can fail comes before the ticket is spent.
func (s *Server) takeSeat(c *connection, hello *wire.Hello) error {
	r, err := s.place(c, hello)
	if err != nil {
		return because(droppedRefused, err)
	}
	player := c.identity.Player
	role, err := r.roleFor(r.roster.members[player], c, hello)
	if err != nil {
		return err
	}
	if err := c.spend(); err != nil {
		return err
	}
	if !slices.Contains(s.rooms, r) {
		s.list(r)
	}
	st := &seat{room: r, id: player, source: c.quota.source, member: s.rosters.enter(r, player)}
	st.member.role = role
	r.seats = append(r.seats, st)
	s.shares.seats.Add(st.source, 1)
	if player != "" {
		s.resumes.byPlayer[player] = st
	}
	s.occupy(st, c, pass{})
	return nil
}

func (c *connection) spend() error {
	if c.spendTicket == nil {
		return nil
	}
	return because(droppedLogin, c.spendTicket())
}

// occupy makes c the seat's connection, and hands it to the room.
func (s *Server) occupy(st *seat, c *connection, presented pass) {
	s.resumes.reissue(st, pass{token: c.token}, presented)
	st.latest, c.seat = c, st
	st.room.admit(c)
}

func (st *seat) honours(p pass) bool {
	last := st.offered
	if p.token != last.token {
		last = st.presented
	}
	return p.attempt > last.attempt && st.room.stopped() == nil
}

// reissue makes these the only tokens for a seat.
func (r *resumes) reissue(st *seat, offered, presented pass) {
	delete(r.byToken, st.offered.token)
	delete(r.byToken, st.presented.token)
	st.offered, st.presented = offered, presented
	r.byToken[offered.token], r.byToken[presented.token] = st, st
	delete(r.byToken, wire.Token{})
}

func (r *resumes) forget(st *seat) {
	if r.reissue(st, pass{}, pass{}); r.byPlayer[st.id] == st {
		delete(r.byPlayer, st.id)
	}
}

// spendToken takes in that a returning client has its new token.
func (s *Server) spendToken(c *connection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if st := c.seat; st.latest == c {
		s.resumes.reissue(st, st.offered, pass{})
	}
}

// closeSeat lets no other connection have c's seat, or reports that one is already on its way to it.
func (s *Server) closeSeat(c *connection) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.seat.latest != c {
		return false
	}
	s.resumes.forget(c.seat)
	return true
}

// unseat frees a seat whose player has gone, and reports whether its room has thereby closed.
func (s *Server) unseat(st *seat) (closed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.vacate(st)
	r := st.room
	if len(r.seats) > 0 || r.lasting {
		return false
	}
	s.unlist(r)
	return true
}

// vacate needs s.mu.
func (s *Server) vacate(st *seat) {
	s.resumes.forget(st)
	s.shares.seats.Add(st.source, -1)
	s.rosters.leave(st.member, s.now())
	st.room.seats = without(st.room.seats, st)
}
