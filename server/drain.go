package server

import (
	"context"
	"errors"
	"time"
)

// ErrDraining is why a server that drains, or is closed, takes no new player and opens no room.
var ErrDraining = errors.New("the server is shutting down")

// Drain closes the server gently. It takes no new player, though a dropped one may still resume, and each room ends
// once it is empty. When none is left, or ctx ends, it calls [Server.Close]. It returns ctx's error if that cut a room short.
func (s *Server) Drain(ctx context.Context) (err error) {
	s.refuseNewcomers()
	select {
	case <-s.drained:
	case <-ctx.Done():
		if len(s.Rooms()) > 0 {
			err = ctx.Err()
		}
	}
	s.Close()
	return err
}

// Close ends every room and waits for them and their logs. It gives up on a room that is stuck. Do not call it from a hook.
func (s *Server) Close() { s.closing.Do(s.close) }

func (s *Server) close() {
	s.refuseNewcomers()
	s.logins.turnAway(ErrDraining)
	for _, r := range s.Rooms() {
		r.stop(ErrDraining)
	}
	if s.config.Clock != nil {
		s.advancing.Lock()
		defer s.advancing.Unlock()
		for _, r := range s.Rooms() {
			r.finish()
		}
	} else {
		s.awaitRooms()
	}
	s.closeLogs()
}

func (s *Server) awaitRooms() {
	ended := make(chan struct{})
	go func() {
		s.done.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(stallLimit):
		s.config.Logger.Error("gave up waiting for rooms that are stuck", "rooms", s.Status().Stalled)
	}
}

func (s *Server) refuseNewcomers() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.draining.Store(true)
	s.checkDrained()
}

// checkDrained needs s.mu.
func (s *Server) checkDrained() {
	select {
	case <-s.drained:
	default:
		if s.draining.Load() && len(s.rooms) == 0 {
			close(s.drained)
		}
	}
}

// endIfVacant ends a lasting room that nobody needs. The others end with their last player.
func (r *Room) endIfVacant(now time.Duration) {
	if len(r.players) > 0 {
		r.usedAt = now
		return
	}
	s, why := r.server, errEnded
	if s.draining.Load() {
		why = ErrDraining
	} else if r.idle == 0 || now-r.usedAt < r.idle {
		return
	}
	s.mu.Lock() // so that nobody is seated in between
	defer s.mu.Unlock()
	if len(r.seats) == 0 {
		s.unlist(r) // first, so that its players are remembered
		r.stop(why)
	}
}
