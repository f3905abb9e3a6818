package server

import (
	"time"

	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// stallLimit is how long a room may go without a tick before it counts as stuck.
const stallLimit = 10 * time.Second

// Status is how a server stands at one moment.
type Status struct {
	Rooms, MaxRooms int
	// Seats is how many players a new room takes.
	Seats int
	// Players counts the seats that are taken, with those of spectators and of players who may still resume.
	Players int
	// Connections includes the clients that have no seat yet.
	Connections int
	Draining    bool
	// Stalled names the rooms that have not finished a tick for 10 seconds, as when a hook blocks.
	Stalled []string
}

// Status waits for no room.
func (s *Server) Status() Status {
	rooms, now := s.Rooms(), s.now()
	status := Status{Rooms: len(rooms), MaxRooms: s.config.Limits.Rooms, Seats: s.Game().Seats, Draining: s.lobby.Draining()}
	for _, r := range rooms {
		status.Players += r.Taken()
		if now-time.Duration(r.tickedAt.Load()) > stallLimit {
			status.Stalled = append(status.Stalled, r.Name())
		}
	}
	closed := tally.Of(s).Closed.Load() // first, so that the difference is never negative
	status.Connections = int(tally.Of(s).Opened.Load() - closed)
	return status
}
