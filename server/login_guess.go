package server

import (
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
)

// guessPatience is how long a login may wait behind the wrong guesses of its address.
const guessPatience = 10 * time.Second

// awaitTurn holds back what a client has shown until its address may guess again. Only the first call of a login waits.
func (l *login) awaitTurn() error {
	if l.guessing {
		return nil
	}
	s := l.connection.server
	now := s.now()
	turn, err := s.limiter.guesses.Begin(l.connection.conn.RemoteAddr(), now, guessPatience)
	if err != nil {
		l.connection.drop(err)
		return err
	}
	l.turn, l.guessing = turn, true
	if turn.At == now {
		return nil
	}
	s.limiter.passed[limit.GuessRate].Add(1)
	if s.config.Clock == nil {
		defer time.AfterFunc(turn.At-now, l.poll).Stop()
	}
	l.delayed.Store(true)
	defer l.delayed.Store(false)
	return l.await(func() (bool, error) { return s.now() >= turn.At, nil })
}

// poll has a login that waits for its turn look again. With Config.Clock, Advance calls it in place of a timer.
func (l *login) poll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wake()
}

// endTurn takes in the authenticator's result. A guess also counts if its sender has hung up, since it may have heard enough.
func (l *login) endTurn(right bool) {
	if l.guessing {
		l.connection.server.limiter.guesses.End(l.turn, right)
	}
}
