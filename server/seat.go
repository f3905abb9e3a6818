package server

import (
	"errors"
	"fmt"
	"io"

	"github.com/gasmirror/gasmirror/internal/wire"
)

var (
	errReplaced = because(droppedReplaced, errors.New("this player has connected again from elsewhere"))
	errNoSeat   = because(droppedRefused, errors.New("the session cannot be resumed: it has ended, or its token was used"))
)

// seat is a place in a room, which outlasts a connection.
type seat struct {
	room   *Room
	id     string  // of the player who logged in, if one did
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

// assign returns the connection of a player whom the login has sent to another room.
func (s *Server) assign(c *connection, hello *wire.Hello) (ousted *connection, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.config.Grace > 0 {
		if _, err = io.ReadFull(s.config.Random, c.token[:]); err != nil {
			return nil, fmt.Errorf("no resume token: %w", err)
		}
	}
	var presented pass
	st := s.resumes.byPlayer[c.identity.Player]
	if c.resuming = hello.Resumes(); c.resuming {
		presented = pass{token: hello.Resume.Token, attempt: hello.Resume.Attempt}
		if st = s.resumes.byToken[presented.token]; st == nil || !st.honours(presented) {
			return nil, errNoSeat
		}
	} else if st == nil || st.room.stopped() != nil || c.identity.Room != "" && c.identity.Room != st.room.name {
		r, err := s.place(hello.Room)
		if err != nil {
			return nil, err
		}
		if st != nil {
			ousted = st.latest
			s.resumes.forget(st)
		}
		r.seated++
		if st = (&seat{room: r, id: c.identity.Player}); st.id != "" {
			s.resumes.byPlayer[st.id] = st
		}
	}
	s.resumes.reissue(st, pass{token: c.token}, presented)
	st.latest, c.seat = c, st
	st.room.admit(c)
	return ousted, nil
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

// unseat frees a place, and reports whether the room has thereby closed.
func (s *Server) unseat(r *Room) (closed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.seated--; r.seated > 0 || r.lasting {
		return false
	}
	s.unlist(r)
	return true
}
