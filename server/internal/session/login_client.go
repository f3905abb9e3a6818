package session

import (
	"errors"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/signed"
)

const (
	errNoTicket        = auth.Refusal("this server needs a join ticket")
	errNoAuthenticator = auth.Refusal("this server needs a login that the client did not send")
)

var errResumed = errors.New("the client resumes, and needs no login")

// loginClient is the authenticator's side of a login.
type loginClient struct{ *login }

var _ signed.Client = loginClient{}

func (l loginClient) Address() string { return l.session.Address() }

func (l loginClient) Ticket() (string, error) {
	ticket, err := l.SignedTicket()
	if err == nil {
		err = l.awaitTurn()
	}
	if err != nil {
		return "", err
	}
	return ticket, nil
}

func (l loginClient) SpendWhenSeated(spend func() error) { l.session.spendTicket = spend }

func (l loginClient) SignedTicket() (ticket string, err error) {
	err = l.await(func() (bool, error) {
		switch {
		case l.hello == nil && slices.ContainsFunc(l.held, l.foreign):
			return false, errNoTicket // it waits for an answer to some other login
		case l.hello == nil:
			return false, nil
		case l.hello.Resumes():
			l.resumed.Store(true)
			return false, errResumed
		case l.hello.Ticket == "":
			return false, errNoTicket
		}
		ticket, l.asked = l.hello.Ticket, true
		return true, nil
	})
	return ticket, err
}

func (l loginClient) Receive(id uint16) (body []byte, err error) {
	err = l.await(func() (bool, error) {
		m, found := l.pull(func(held uint16) bool { return held == id })
		switch {
		case found:
			body = m.Body
		case l.hello != nil && l.hello.Resumes():
			l.resumed.Store(true)
			return false, errResumed
		case !l.asked && (l.hello != nil || slices.ContainsFunc(l.held, isReady)):
			// A client sends these only once Mirror counts it as logged in.
			return false, errNoAuthenticator
		}
		return found, nil
	})
	if err == nil {
		err = l.awaitTurn()
	}
	if err != nil {
		return nil, err
	}
	return body, nil
}

func (l loginClient) Send(id uint16, body []byte) error {
	if err := l.ctx.Err(); err != nil {
		return err
	}
	return l.session.SendNow(func(out *mirrorproto.Outbox) error { return out.Send(id, body) })
}

// await calls try, with the lock held, each time that a batch has come.
func (l *login) await(try func() (done bool, err error)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.ctx.Err() == nil {
		if !l.reading {
			if done, err := try(); done || err != nil {
				return err
			}
		}
		l.idle = true
		l.changed.Broadcast()
		l.changed.Wait()
	}
	return l.ctx.Err()
}

// pull needs l.mu. It takes out the first held message with a matching id.
func (l *login) pull(match func(id uint16) bool) (m link.Message, found bool) {
	i := slices.IndexFunc(l.held, func(m link.Message) bool { return match(m.ID) })
	if i >= 0 {
		m = l.held[i]
		l.held = slices.Delete(l.held, i, i+1)
	}
	return m, i >= 0
}

func isReady(m link.Message) bool { return m.ID == mirrorproto.IDReady }

// foreign reports whether a message means nothing to the game.
func (l *login) foreign(m link.Message) bool {
	return !needsSeat(m) && !l.session.gate.lobby.Handles(m.ID) && CheckUnused(m) != nil
}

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
	if l.session.DropOn(err) {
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

// poll has the authenticator look again at what it waits for. In virtual time, Advance calls it in place of a timer.
func (l *login) poll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wake()
}
