package session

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
	g := l.session.gate
	now := g.config.Now()
	turn, err := g.guesses.Begin(l.session.Address(), now, guessPatience)
	if err != nil {
		l.session.Drop(err)
		return err
	}
	l.turn, l.guessing = turn, true
	if turn.At == now {
		return nil
	}
	g.config.Counters.Limits[limit.GuessRate].Add(1)
	if !g.config.Virtual {
		defer time.AfterFunc(turn.At-now, l.poll).Stop()
	}
	l.delayed.Store(true)
	defer l.delayed.Store(false)
	return l.await(func() (bool, error) { return g.config.Now() >= turn.At, nil })
}

// poll has a login that waits for its turn look again. In virtual time, Advance calls it in place of a timer.
func (l *login) poll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wake()
}

// endTurn takes in the authenticator's result. A guess also counts if its sender has hung up, since it may have heard enough.
func (l *login) endTurn(right bool) {
	if l.guessing {
		l.session.gate.guesses.End(l.turn, right)
	}
}
