package lobby

import (
	"net/netip"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/session"
)

// Seat is a place in a room. The package's comment lists its states.
type Seat struct {
	room   *Room
	source netip.Prefix // the address that it counts against: the one that took it
	member *member
	latest *session.Session
	closed bool
	moved  bool // its player has another, so that it no longer counts
}

// carried is what a member's last entity left for its next.
type carried struct {
	carryover *gas.Carryover // nil if there is nothing
	takenAt   time.Duration
	team      string
	scenes    string
	rules     rules.Hash
}

// Entry is how a player's entity enters the world.
type Entry struct {
	Role
	Login uuid.UUID
	// Carryover is what the player's last entity left, or nil.
	Carryover *gas.Carryover
	// Displaced says that its place will not do: it was on another team, or in other scenes.
	Displaced bool
}

// LoggedIn reports whether the seat's player has an id, with which it can come back.
func (st *Seat) LoggedIn() bool { return st.member.player != "" }

// SamePlayer reports whether two seats in one room are of one player, who left and came back.
func (st *Seat) SamePlayer(other *Seat) bool { return st.member == other.member }

func (st *Seat) lock() (unlock func()) {
	st.room.lobby.mu.Lock()
	return st.room.lobby.mu.Unlock
}

// Wish takes a hello that may have come after the seat was given, but before the player's entity.
func (st *Seat) Wish(s *session.Session, hello *wire.Hello) error {
	defer st.lock()()
	if st.latest != s {
		return nil // a later login decides
	}
	role, err := st.room.roleFor(st.member, s.Identity(), hello)
	if err == nil && !st.member.settled {
		st.member.Role = role
	}
	return err
}

// Role returns what the player plays, or is to.
func (st *Seat) Role() Role {
	defer st.lock()()
	return st.member.Role
}

// SetRole is for the room, which has checked it.
func (st *Seat) SetRole(role Role) {
	defer st.lock()()
	st.member.Role, st.member.settled = role, true
}

// Bound reports whether the player has left something in this room that its next entity must carry on from.
func (st *Seat) Bound() bool {
	defer st.lock()()
	return st.member.carried.carryover != nil
}

// Enter fixes the player's role. scenes stands for those that the room has loaded.
func (st *Seat) Enter(scenes string) (entry Entry, err error) {
	defer st.lock()()
	m, config := st.member, &st.room.lobby.config
	m.played = true
	entry.Role = m.Role
	// A room that has opened again may have other rules.
	if last := m.carried; last.carryover != nil && last.rules == st.room.rulesHash() {
		entry.Carryover = last.carryover.After(config.Now() - last.takenAt)
		entry.Displaced = last.team != m.Team || last.scenes != scenes
	}
	entry.Login, err = uuid.NewRandomFromReader(config.Random)
	return entry, err
}

// Keep stores what the player's entity, on that team and in those scenes, leaves for its next.
func (st *Seat) Keep(carryover *gas.Carryover, team, scenes string) {
	defer st.lock()()
	st.member.carried = carried{carryover, st.room.lobby.config.Now(), team, scenes, st.room.rulesHash()}
}

func (r *Room) rulesHash() rules.Hash { return (*rules.Sealed)(r.Game().Rules).FullHash() }

// Confirm takes in that a returning client has its new token.
func (st *Seat) Confirm(s *session.Session) {
	defer st.lock()()
	if st.latest == s {
		st.room.lobby.tokens.Confirm(st)
	}
}

// Close lets no session follow s in the seat. It reports false if one is already on its way to it.
func (st *Seat) Close(s *session.Session) bool {
	defer st.lock()()
	if st.latest == s {
		st.close()
	}
	return st.latest == s
}

// Free gives up a seat whose player has gone, and reports whether its room has thereby closed.
func (st *Seat) Free() (roomClosed bool) {
	defer st.lock()()
	st.vacate()
	r := st.room
	if len(r.seats) > 0 || r.policy.Lasting {
		return false
	}
	r.lobby.unlist(r)
	return true
}

func (st *Seat) close() {
	l := st.room.lobby
	st.closed = true
	l.tokens.Revoke(st)
	if l.byPlayer[st.member.player] == st {
		delete(l.byPlayer, st.member.player)
	}
}

func (st *Seat) vacate() {
	r, l := st.room, st.room.lobby
	st.close()
	l.seatsHeld.Add(st.source, -1)
	l.rosters.leave(st.member, l.config.Now())
	r.seats = slices.DeleteFunc(r.seats, func(other *Seat) bool { return other == st })
}
