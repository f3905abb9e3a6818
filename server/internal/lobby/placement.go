package lobby

import (
	"net/netip"
	"slices"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/session"
)

// place returns a room with a free seat for a client. One that it had to make is not yet listed.
func (l *Lobby) place(s *session.Session, hello *wire.Hello) (*Room, error) {
	if l.Draining() {
		return nil, ErrDraining
	}
	if most := l.config.Limits.ConnectionsPerAddress; l.seatsHeld.Count(s.Source()) >= most {
		return nil, limit.PerAddress.Errorf("too many players from this address, with those who may still return: the limit is %d", most)
	}
	l.rosters.expire(l.config.Now())
	if hello.Room == "" {
		return l.placeAnywhere(s.Identity(), hello, nil)
	}
	r := l.find(hello.Room)
	switch {
	case r == nil:
		return l.preparePrivate(s, hello.Room)
	case r.full():
		return nil, r.errFull()
	case r.shutsOut(s.Identity().Player):
		return nil, r.errShut()
	}
	return r, nil
}

// Likely returns the open room that a login with no wishes would get now, or nil.
func (l *Lobby) Likely(identity auth.Identity) *Room {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch held := l.byPlayer[identity.Player]; {
	case identity.Room != "":
		return l.find(identity.Room)
	case held != nil:
		return held.room
	}
	return l.findPublic(identity, &wire.Hello{}, nil)
}

// findPublic prefers the room that the player was last in, then the oldest that suits it.
func (l *Lobby) findPublic(identity auth.Identity, hello *wire.Hello, except *Room) *Room {
	suits := func(r *Room) bool {
		if r == except || r.policy.Private || r.Game() != l.config.Game() || r.full() || r.Stopped() || r.shutsOut(identity.Player) {
			return false
		}
		m := r.roster.members[identity.Player]
		role, err := r.roleFor(m, identity, hello)
		return err == nil && r.hasPlace(role.Team, m)
	}
	if last := l.rosters.lastPublic(identity.Player); last != nil && last.room != nil && suits(last.room) {
		return last.room
	}
	if i := slices.IndexFunc(l.rooms, suits); i >= 0 {
		return l.rooms[i]
	}
	return nil
}

func (l *Lobby) placeAnywhere(identity auth.Identity, hello *wire.Hello, except *Room) (*Room, error) {
	if r := l.findPublic(identity, hello, except); r != nil {
		return r, nil
	}
	last := l.rosters.lastPublic(identity.Player)
	if last != nil && last.room == nil && !last.private {
		return l.prepareAgain(last.name, Policy{})
	}
	return l.prepare("", Policy{})
}

// preparePrivate makes a room that a client or its login has named. A login is trusted, and needs no share of the rooms.
func (l *Lobby) preparePrivate(s *session.Session, name string) (*Room, error) {
	var opener netip.Prefix
	if s.Identity().Room == "" {
		opener = s.Source()
	}
	if most := l.roomsPerAddress(); l.roomsHeld.Count(opener) >= most {
		return nil, limit.PerAddress.Errorf("too many rooms opened from this address: the limit is %d", most)
	}
	return l.prepareAgain(name, Policy{Private: true, opener: opener})
}

// prepareAgain makes a room that knows the players of the last one with its name, if that has just closed for lack of them.
func (l *Lobby) prepareAgain(name string, policy Policy) (*Room, error) {
	r, err := l.prepare(name, policy)
	if closed := l.rosters.closed[name]; err == nil && closed != nil {
		r.roster = closed
	}
	return r, err
}

func (l *Lobby) roomsPerAddress() int {
	limits := &l.config.Limits
	if limits.ConnectionsPerAddress >= limits.Connections { // one address may stand for everybody, as a proxy does
		return limits.Rooms
	}
	return (limits.Rooms + 1) / 2
}
