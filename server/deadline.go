package server

import (
	"container/list"
	"fmt"
	"sync"
	"time"
)

// logins holds the connections that have yet to ask for their player, oldest first.
type logins struct {
	mu      sync.Mutex
	waiting list.List // of *connection
}

// deadline is a connection's place among them, guarded by their lock.
type deadline struct {
	place *list.Element
	at    time.Duration
	timer *time.Timer // nil with Config.Clock
}

// add starts a connection's time to join.
func (l *logins) add(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	config := &c.server.config
	c.deadline = deadline{place: l.waiting.PushBack(c), at: c.server.now() + config.LoginTimeout}
	if config.Clock == nil {
		c.deadline.timer = time.AfterFunc(config.LoginTimeout, func() { l.timeOut(c) })
	}
}

// remove lifts a connection's deadline, and reports whether it had one.
func (l *logins) remove(c *connection) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.deadline.place == nil {
		return false
	}
	l.waiting.Remove(c.deadline.place)
	if c.deadline.timer != nil {
		c.deadline.timer.Stop()
	}
	c.deadline = deadline{}
	return true
}

func (l *logins) oldest() (*connection, time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting.Len() == 0 {
		return nil, 0
	}
	c := l.waiting.Front().Value.(*connection)
	return c, c.deadline.at
}

// expire stands in for the timers on a server with Config.Clock.
func (l *logins) expire(now time.Duration) {
	for c, at := l.oldest(); c != nil && at <= now; c, at = l.oldest() {
		l.timeOut(c)
	}
	for _, login := range l.delayed() {
		login.poll()
	}
}

// delayed returns the logins that wait for their turn to guess.
func (l *logins) delayed() (delayed []*login) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for place := l.waiting.Front(); place != nil; place = place.Next() {
		if login := place.Value.(*connection).login.Load(); login != nil && login.delayed.Load() {
			delayed = append(delayed, login)
		}
	}
	return delayed
}

func (l *logins) timeOut(c *connection) {
	if !l.remove(c) {
		return
	}
	step := "join the game"
	if c.login.Load() != nil {
		step = "log in"
	}
	c.drop(because(droppedLogin, fmt.Errorf("it took more than %v to %s", c.server.config.LoginTimeout, step)))
}

// turnAway dismisses all that wait.
func (l *logins) turnAway(why error) {
	for c, _ := l.oldest(); c != nil; c, _ = l.oldest() {
		l.remove(c)
		c.dismiss(why)
	}
}
