package lobby

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/session"
)

// ErrNoSeat refuses a client that resumes too late.
var ErrNoSeat = errors.New("the session cannot be resumed: it has ended, or its token was used")

// Arrival is a session that has been given a seat.
type Arrival struct {
	Session *session.Session
	Seat    *Seat
	// Token is for the session's welcome.
	Token wire.Token
	// Resumes says that it came with an earlier one.
	Resumes bool
	// Transfer is set, by the room that it comes from, for a player that moves.
	Transfer any
}

// Seat gives a session the seat that its token or its login has, or else a new one. If it fails, nothing has changed.
func (l *Lobby) Seat(s *session.Session, hello *wire.Hello) error {
	ousted, err := l.assign(s, hello)
	if ousted != nil && ousted != s {
		ousted.Oust()
	}
	return err
}

// assign takes the lock. It returns the session in the seat that the player has thereby left for another room.
func (l *Lobby) assign(s *session.Session, hello *wire.Hello) (former *session.Session, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := Arrival{Session: s, Resumes: hello.Resumes()}
	if l.config.Resumable {
		if _, err = io.ReadFull(l.config.Random, a.Token[:]); err != nil {
			return nil, fmt.Errorf("no resume token: %w", err)
		}
	}
	held := l.byPlayer[s.Identity().Player]
	switch {
	case a.Resumes:
		a.Seat, err = l.resumeSeat(hello.Resume)
	case held != nil && held.serves(hello.Room):
		a.Seat, err = held, held.retake(s, hello)
	default:
		a.Seat, err = l.newSeat(s, hello)
	}
	if err != nil {
		return nil, err
	}
	if held != nil && held != a.Seat && !a.Resumes {
		held.close()
		former = held.latest
	}
	l.tokens.Issue(a.Seat, a.Token, hello.Resume)
	a.Seat.member.noteOrder(s.Identity())
	a.Seat.latest = s
	a.Seat.room.Admit(a)
	return former, nil
}

func (l *Lobby) resumeSeat(resume wire.Resume) (*Seat, error) {
	seat, ok := l.tokens.Redeem(resume)
	if !ok || seat.room.Stopped() {
		return nil, ErrNoSeat
	}
	return seat, nil
}

// serves reports whether a login that asks for that room, or for none, takes this seat over.
func (st *Seat) serves(room string) bool {
	return !st.room.Stopped() && (room == "" || room == st.room.name)
}

// retake gives a player who has logged in again the seat that it still has.
func (st *Seat) retake(s *session.Session, hello *wire.Hello) error {
	role, err := st.room.roleFor(st.member, s.Identity(), hello)
	if err != nil {
		return err
	}
	if err := s.SpendTicket(); err != nil {
		return err
	}
	if !st.member.settled {
		st.member.Role = role
	}
	return nil
}

// newSeat does all that can fail before it spends the ticket.
func (l *Lobby) newSeat(s *session.Session, hello *wire.Hello) (*Seat, error) {
	r, err := l.place(s, hello)
	if err != nil {
		return nil, err
	}
	player := s.Identity().Player
	role, err := r.roleFor(r.roster.members[player], s.Identity(), hello)
	if err != nil {
		return nil, err
	}
	if err := s.SpendTicket(); err != nil {
		return nil, err
	}
	return l.addSeat(r, s.Source(), player, role), nil
}

func (l *Lobby) addSeat(r *Room, source netip.Prefix, player string, role Role) *Seat {
	if !slices.Contains(l.rooms, r) {
		l.list(r)
	}
	seat := &Seat{room: r, source: source, member: l.rosters.enter(r, player)}
	seat.member.Role, seat.member.settled = role, false
	r.seats = append(r.seats, seat)
	l.seatsHeld.Add(seat.source, 1)
	if player != "" {
		l.byPlayer[player] = seat
	}
	return seat
}
