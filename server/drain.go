package server

import (
	"context"
	"time"
)

// Drain closes the server gently. It takes no new player, though a dropped one may still resume, and each room ends
// once it is empty. When none is left, or ctx ends, it calls [Server.Close]. It returns ctx's error if that cut a room short.
func (s *Server) Drain(ctx context.Context) (err error) {
	select {
	case <-s.lobby.Drain():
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
	s.lobby.Drain()
	s.gate.TurnAway(ErrDraining)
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
	if s.logs != nil {
		closeLogs(s.logs, s.config.Logger)
	}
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
