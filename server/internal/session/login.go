package session

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

const (
	// maxBeforeLogin bounds the bytes that are held, with heldOverhead for each message.
	maxBeforeLogin = 16 << 10
	heldOverhead   = 64
)

var errLoginFailed = auth.Refusal("the login could not be checked: try again later")

// login runs the authenticator for one connection, and holds the client's messages back meanwhile.
type login struct {
	session *Session
	ctx     context.Context
	cancel  func()
	resumed atomic.Bool // a resume token has cut it short
	delayed atomic.Bool // it waits for its turn to guess

	// The authenticator's own.
	guessing bool // it has taken a turn
	turn     limit.Turn

	mu      sync.Mutex
	changed sync.Cond
	held    []link.Message
	bytes   int         // of all that were ever held
	hello   *wire.Hello // if one is among them
	reading bool        // the reader is within a batch
	idle    bool        // the authenticator waits for the client
	asked   bool        // it has had the ticket
	over    bool
}

func newLogin(s *Session) *login {
	l := &login{session: s}
	l.changed.L = &l.mu
	if config := &s.gate.config; !config.Virtual {
		l.ctx, l.cancel = context.WithTimeout(context.Background(), config.LoginTimeout)
	} else {
		l.ctx, l.cancel = context.WithCancel(context.Background())
	}
	context.AfterFunc(l.ctx, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.changed.Broadcast()
	})
	return l
}

// wake needs l.mu. In virtual time it waits for the authenticator's turn to end, so that runs repeat.
func (l *login) wake() {
	l.idle = false
	l.changed.Broadcast()
	for l.session.gate.config.Virtual && !l.idle && !l.over {
		l.changed.Wait()
	}
}

// hold keeps a message for the authenticator, or else for the room. Once the client is let in it takes none.
func (l *login) hold(m link.Message, hello *wire.Hello) (taken bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over {
		return l.session.Gone(), nil
	}
	l.bytes += heldOverhead + len(m.Body)
	if l.bytes > maxBeforeLogin {
		return true, limit.Inbox.Errorf("it sent more than %d bytes before it had logged in", maxBeforeLogin)
	}
	m.Body = bytes.Clone(m.Body)
	l.held = append(l.held, m)
	l.hello = cmp.Or(hello, l.hello)
	l.reading = true
	return true, nil
}

// endBatch shows the authenticator a batch as a whole, so that a hello behind a wrong password gets its Refusal.
func (l *login) endBatch() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.reading {
		l.reading = false
		l.wake()
	}
}

func (l *login) run() {
	s := l.session
	identity, err := auth.Identity{}, errors.New("the authenticator did not return")
	defer func() {
		if cause := recover(); cause != nil {
			s.gate.config.Logger.Error("the authenticator panicked", "address", s.Address(),
				"panic", l.redact(fmt.Sprint(cause)), "stack", string(debug.Stack()))
		}
		l.finish(identity, err)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.held, l.hello, l.over = nil, nil, true
		l.changed.Broadcast()
		l.cancel()
	}()
	identity, err = s.gate.config.Login.Authenticate(l.ctx, loginClient{l})
}

// finish lets the client in or disconnects it. It holds no lock, since a local client may answer from within Send.
func (l *login) finish(identity auth.Identity, err error) {
	s := l.session
	if l.guessing { // a guess also counts if its sender has hung up, since it may have heard enough
		s.gate.guesses.End(l.turn, err == nil)
	}
	switch {
	case s.Gone():
		if l.guessing && isVerdict(err) { // hanging up hides no guess
			l.logFailure(err)
		}
	case l.ctx.Err() != nil:
		s.timeOut()
	case l.resumed.Load():
		l.resume()
	case err != nil:
		refusal, ok := errors.AsType[auth.Refusal](err)
		if !ok {
			refusal = errLoginFailed
		}
		if s.Dismiss(refusal) || l.guessing {
			l.logFailure(err)
		}
	default:
		s.identity = identity
		l.routeHello()
		s.sendScene()
		l.release()
	}
}

// isVerdict reports whether an authenticator turned a client away, and was not merely interrupted.
func isVerdict(err error) bool {
	_, refused := errors.AsType[auth.Refusal](err)
	return refused || err != nil && !errors.Is(err, context.Canceled)
}

func (l *login) logFailure(err error) {
	l.session.gate.Report(l.session.Address(), Because(tally.Login, errors.New(l.redact(err.Error()))))
}

// resume tries the token first: nothing else entitles this client to a seat.
func (l *login) resume() {
	l.routeHello()
	l.release()
}

// routeHello lets a hello overtake what else is held, so that its wishes are met or refused before a ticket is spent.
func (l *login) routeHello() {
	l.mu.Lock()
	m, found := l.pull(wire.IsHello)
	l.mu.Unlock()
	if s := l.session; found && !s.Gone() {
		s.DropOn(s.reader.route(m))
	}
}

// release passes on what is held, and what the reader adds meanwhile, and then leaves the connection to the reader.
func (l *login) release() {
	s := l.session
	for !s.Gone() {
		l.mu.Lock()
		m, found := l.pull(func(uint16) bool { return true })
		l.over = !found
		l.mu.Unlock()
		if !found {
			s.login.Store(nil)
			return
		}
		s.DropOn(s.reader.route(m))
	}
}

// redact is for the likes of an HTTP client's error, which quotes its URL and any ticket in it.
func (l *login) redact(text string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.hello == nil || len(l.hello.Ticket) < 8 { // a shorter one could be any word
		return text
	}
	return strings.NewReplacer(l.hello.Ticket, "(the ticket)", url.QueryEscape(l.hello.Ticket), "(the ticket)").Replace(text)
}
