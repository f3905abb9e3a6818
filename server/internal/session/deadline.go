package session

import (
	"container/list"
	"fmt"
	"time"

	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// deadline is a session's place among those that have yet to get ready.
type deadline struct {
	at    time.Duration
	place *list.Element // guarded by the gate's lock
	timer *time.Timer   // nil in virtual time
}

func (g *Gate) setDeadline(s *Session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	config := &g.config
	s.deadline = deadline{at: config.Now() + config.LoginTimeout, place: g.deadlines.PushBack(s)}
	if !config.Virtual {
		s.deadline.timer = time.AfterFunc(config.LoginTimeout, s.timeOut)
	}
}

// liftDeadline ends a session's deadline, and reports whether it had one.
func (g *Gate) liftDeadline(s *Session) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if s.deadline.place == nil {
		return false
	}
	g.deadlines.Remove(s.deadline.place)
	if s.deadline.timer != nil {
		s.deadline.timer.Stop()
	}
	s.deadline.place, s.deadline.timer = nil, nil
	return true
}

func (g *Gate) waiting() (sessions []*Session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for place := g.deadlines.Front(); place != nil; place = place.Next() {
		sessions = append(sessions, place.Value.(*Session))
	}
	return sessions
}

func (s *Session) timeOut() {
	if !s.gate.liftDeadline(s) {
		return
	}
	step := "join the game"
	if s.login.Load() != nil {
		step = "log in"
	}
	s.Drop(Because(tally.Login, fmt.Errorf("it took more than %v to %s", s.gate.config.LoginTimeout, step)))
}
