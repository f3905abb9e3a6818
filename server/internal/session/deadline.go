package session

import (
	"container/list"
	"fmt"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// deadlines holds the sessions that have yet to ask for their player, oldest first.
type deadlines struct {
	mu       sync.Mutex
	sessions list.List
}

// deadline is a session's place among them.
type deadline struct {
	at    time.Duration
	place *list.Element // guarded by their lock
	timer *time.Timer   // nil in virtual time
}

func (d *deadlines) add(s *Session) {
	d.mu.Lock()
	defer d.mu.Unlock()
	config := &s.gate.config
	s.deadline = deadline{at: config.Now() + config.LoginTimeout, place: d.sessions.PushBack(s)}
	if !config.Virtual {
		s.deadline.timer = time.AfterFunc(config.LoginTimeout, s.timeOut)
	}
}

// remove lifts a session's deadline, and reports whether it had one.
func (d *deadlines) remove(s *Session) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if s.deadline.place == nil {
		return false
	}
	d.sessions.Remove(s.deadline.place)
	if s.deadline.timer != nil {
		s.deadline.timer.Stop()
	}
	s.deadline.place, s.deadline.timer = nil, nil
	return true
}

func (d *deadlines) waiting() (sessions []*Session) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for place := d.sessions.Front(); place != nil; place = place.Next() {
		sessions = append(sessions, place.Value.(*Session))
	}
	return sessions
}

func (s *Session) timeOut() {
	if !s.gate.deadlines.remove(s) {
		return
	}
	step := "join the game"
	if s.login.Load() != nil {
		step = "log in"
	}
	s.Drop(Because(tally.Login, fmt.Errorf("it took more than %v to %s", s.gate.config.LoginTimeout, step)))
}
