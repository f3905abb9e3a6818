package server

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/net/wire"
)

// addressShares is what each address holds beyond its connections. The server's lock guards it.
type addressShares struct {
	seats limit.Held // with those in grace
	rooms limit.Held // that its wishes opened
}

// place needs s.mu. It returns a room with a free seat for a client. One that it had to make is not yet listed.
func (s *Server) place(c *connection, hello *wire.Hello) (*Room, error) {
	if s.draining.Load() {
		return nil, ErrDraining
	}
	if most := s.config.Limits.ConnectionsPerAddress; s.shares.seats.Count(c.quota.source) >= most {
		return nil, limit.PerAddress.Errorf("too many players from this address, with those who may still return: the limit is %d", most)
	}
	s.rosters.expire(s.now())
	if hello.Room == "" {
		return s.placeAnywhere(c, hello)
	}
	r := s.find(hello.Room)
	switch {
	case r == nil:
		return s.preparePrivate(c, hello.Room)
	case r.full():
		return nil, fmt.Errorf("room %q is full", r.name)
	}
	return r, nil
}

// placeAnywhere prefers the public room that the player was last in, then the oldest that suits it.
func (s *Server) placeAnywhere(c *connection, hello *wire.Hello) (*Room, error) {
	suits := func(r *Room) bool {
		if r.private || r.game() != s.Game() || r.full() || r.stopped() != nil {
			return false
		}
		m := r.roster.members[c.identity.Player]
		role, err := r.roleFor(m, c, hello)
		return err == nil && r.hasPlace(role.team, m)
	}
	last := s.rosters.lastPublic(c.identity.Player)
	if last != nil && last.room != nil && suits(last.room) {
		return last.room, nil
	}
	if i := slices.IndexFunc(s.rooms, suits); i >= 0 {
		return s.rooms[i], nil
	}
	if last != nil && last.room == nil && !last.private {
		return s.prepareAgain(last.name, roomPolicy{})
	}
	return s.prepare("", roomPolicy{})
}

// preparePrivate makes a room that a client or its login has named. A login is trusted, and needs no share of the rooms.
func (s *Server) preparePrivate(c *connection, name string) (*Room, error) {
	var opener netip.Prefix
	if c.identity.Room == "" {
		opener = c.quota.source
	}
	if most := s.config.Limits.roomsPerAddress(); s.shares.rooms.Count(opener) >= most {
		return nil, limit.PerAddress.Errorf("too many rooms opened from this address: the limit is %d", most)
	}
	return s.prepareAgain(name, roomPolicy{private: true, opener: opener})
}

// prepareAgain makes a room that knows the players of the last one with its name, if that has just closed for lack of them.
func (s *Server) prepareAgain(name string, policy roomPolicy) (*Room, error) {
	r, err := s.prepare(name, policy)
	if closed := s.rosters.closed[name]; err == nil && closed != nil {
		r.roster = closed
	}
	return r, err
}

func (l *Limits) roomsPerAddress() int {
	if l.ConnectionsPerAddress >= l.Connections { // one address may stand for everybody, as a proxy does
		return l.Rooms
	}
	return (l.Rooms + 1) / 2
}

// full needs the server's lock.
func (r *Room) full() bool { return len(r.seats) >= r.game().Seats }
