package lobby

import (
	"fmt"
	"net/netip"
	"time"

	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// Runner runs a room. The lobby calls it with its lock held.
type Runner interface {
	Game() *ruleset.Game
	// Start is called once the room is listed, which one that was prepared may never be.
	Start()
	// Stopped reports whether the room is about to end.
	Stopped() bool
	Admit(Arrival)
}

// Policy says who may join a room and when it closes.
type Policy struct {
	Lasting bool          // it outlives its last player
	Idle    time.Duration // but only by this much, unless 0
	Private bool          // clients must ask for it by name
	opener  netip.Prefix  // the address whose wish opened it, if one did
}

// Room is a room as the lobby knows it.
type Room struct {
	Runner
	lobby  *Lobby
	name   string
	policy Policy
	seats  []*Seat
	roster *roster
	shut   bool
}

// Name returns the room's name.
func (r *Room) Name() string { return r.name }

// Policy returns what the room was opened with.
func (r *Room) Policy() Policy { return r.policy }

// Taken returns how many of its seats are.
func (r *Room) Taken() int {
	r.lobby.mu.Lock()
	defer r.lobby.mu.Unlock()
	return r.taken()
}

// ForgetCarryovers has each of its players, present or gone, start afresh.
func (r *Room) ForgetCarryovers() {
	r.lobby.mu.Lock()
	defer r.lobby.mu.Unlock()
	for _, m := range r.roster.members {
		m.carried = carried{}
	}
	for _, st := range r.seats {
		st.member.carried = carried{}
	}
}

// CloseIfVacant takes the room off the list if it has no seat, and reports whether it did. Its players are remembered.
func (r *Room) CloseIfVacant() bool {
	r.lobby.mu.Lock()
	defer r.lobby.mu.Unlock()
	if len(r.seats) > 0 {
		return false
	}
	r.lobby.unlist(r)
	return true
}

// Close takes a room that has ended off the list, and frees its seats.
func (r *Room) Close() {
	r.lobby.mu.Lock()
	defer r.lobby.mu.Unlock()
	r.lobby.unlist(r)
	for len(r.seats) > 0 {
		r.seats[0].vacate()
	}
}

func (r *Room) full() bool { return r.taken() >= r.Game().Seats }

func (r *Room) taken() (count int) {
	for _, st := range r.seats {
		if !st.moved {
			count++
		}
	}
	return count
}

func (r *Room) errFull() error { return fmt.Errorf("room %q is full", r.name) }
