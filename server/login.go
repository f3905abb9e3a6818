package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/internal/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

const (
	defaultLoginTimeout = time.Minute
	// maxBeforeLogin bounds the bytes that are held, with heldOverhead for each message.
	maxBeforeLogin = 16 << 10
	heldOverhead   = 64
)

var errLoginFailed = auth.Refusal("the login could not be checked: try again later")

func (s *Server) setUpLogins() error {
	if s.config.LoginTimeout < 0 {
		return errors.New("Config.LoginTimeout is negative")
	}
	s.config.LoginTimeout = cmp.Or(s.config.LoginTimeout, defaultLoginTimeout)
	return nil
}

// login runs the authenticator for one connection, and holds the client's messages back meanwhile.
type login struct {
	connection *connection
	ctx        context.Context
	cancel     func()

	mu      sync.Mutex
	changed sync.Cond
	held    []inbox.Message
	bytes   int         // of all that were ever held
	hello   *wire.Hello // if one is among them
	idle    bool        // the authenticator waits for the client
	asked   bool        // it has had the ticket
	resumed bool        // it was cut short by a resume token
	over    bool
}

func newLogin(c *connection) *login {
	l := &login{connection: c}
	l.changed.L = &l.mu
	if config := &c.server.config; config.Clock == nil {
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

func (l *login) start() {
	l.mu.Lock()
	defer l.mu.Unlock()
	go l.run()
	l.wake()
}

// wake needs l.mu. With Config.Clock it waits for the authenticator's turn to end, so that runs repeat.
func (l *login) wake() {
	l.idle = false
	l.changed.Broadcast()
	for l.connection.server.config.Clock != nil && !l.idle && !l.over {
		l.changed.Wait()
	}
}

// hold keeps a message for the authenticator, or else for the room. Once the login is over it takes none.
func (l *login) hold(m inbox.Message, hello *wire.Hello) (taken bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.over:
		return l.connection.gone.Load(), nil
	case m.ID == mirrorproto.IDPing || m.ID == mirrorproto.IDPong:
		return true, l.connection.route(m, nil)
	}
	if l.bytes += heldOverhead + len(m.Body); l.bytes > maxBeforeLogin {
		return true, because(droppedLimit, fmt.Errorf("it sent more than %d bytes before it had logged in", maxBeforeLogin))
	}
	m.Body = append([]byte{}, m.Body...)
	l.held, l.hello = append(l.held, m), cmp.Or(hello, l.hello)
	l.wake()
	return true, nil
}

func (l *login) run() {
	c := l.connection
	identity, err := auth.Identity{}, errors.New("the authenticator did not return")
	defer func() {
		cause := recover()
		l.mu.Lock()
		defer l.mu.Unlock()
		if cause != nil {
			c.server.config.Logger.Error("the authenticator panicked", "address", c.conn.RemoteAddr(),
				"panic", l.redact(fmt.Sprint(cause)), "stack", string(debug.Stack()))
		} else if l.resumed {
			identity, err = auth.Identity{}, nil
		}
		l.finish(identity, err)
		l.held, l.hello, l.over = nil, nil, true
		l.changed.Broadcast()
		l.cancel()
	}()
	identity, err = c.server.config.Login.Authenticate(l.ctx, loginClient{l})
}

// finish needs l.mu, which keeps the reader out until the held messages have gone ahead.
func (l *login) finish(identity auth.Identity, err error) {
	c := l.connection
	switch {
	case c.gone.Load():
	case l.ctx.Err() != nil:
		c.server.logins.timeOut(c)
	case err != nil:
		refusal, ok := errors.AsType[auth.Refusal](err)
		if !ok {
			refusal = errLoginFailed
		}
		if c.dismiss(refusal) {
			c.logDrop(because(droppedLogin, errors.New(l.redact(err.Error()))))
		}
	default:
		if err := l.admit(identity); err != nil {
			c.drop(err)
		} else {
			c.login.Store(nil)
		}
	}
}

func (l *login) admit(identity auth.Identity) error {
	c := l.connection
	if c.identity = identity; l.resumed {
		// The token goes first: nothing else entitles this client to a seat, or to the scene's name.
		hello, _ := l.pull(wire.IsHello)
		if err := c.route(hello, l.hello); err != nil {
			return err
		}
	}
	c.sendScene()
	for _, m := range l.held {
		var hello *wire.Hello
		if wire.IsHello(m.ID) {
			hello = l.hello
		}
		if err := c.route(m, hello); err != nil {
			return err
		}
	}
	return nil
}

// redact needs l.mu. An HTTP client's error, for one, quotes its URL and any ticket in it.
func (l *login) redact(text string) string {
	if l.hello == nil || len(l.hello.Ticket) < 8 { // a shorter one could be any word
		return text
	}
	return strings.ReplaceAll(text, l.hello.Ticket, "(the ticket)")
}
