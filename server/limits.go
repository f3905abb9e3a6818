package server

import (
	"cmp"
	"errors"
)

// Limits bound what clients may use.
type Limits struct {
	// Rooms bounds the rooms that are open at once. The default is 1000.
	Rooms int
}

// limiter is the server's state for Config.Limits.
type limiter struct{}

func (s *Server) setUpLimits() error {
	limits := &s.config.Limits
	if limits.Rooms < 0 {
		return errors.New("Config.Limits.Rooms is negative")
	}
	limits.Rooms = cmp.Or(limits.Rooms, 1000)
	return nil
}
