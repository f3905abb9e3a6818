package wire

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/net/predict"
)

// Client is a client's end of our messages: it says hello, gets the rules and
// feeds a predictor. One goroutine uses it at a time.
type Client struct {
	hello     Hello
	cached    *gas.Rules // the latest that it had
	welcome   welcome    // the latest
	attempts  uint32     // to resume with its token
	predictor *predict.Predictor
	download  download

	// Of the present connection.
	greeted, welcomed, owesReceipt bool
	layout, parts                  []byte

	wantAudit, auditing, audited bool
	difference                   string
	auditsAtEnd, owesLastAudit   bool
}

// NewClient returns a client that will say hello on its first Flush. If cached
// is the server's rules, from an earlier connection, they are not sent again. Nor are its levels, whatever the rules.
func NewClient(hello Hello, cached *gas.Rules) *Client {
	c := &Client{hello: hello, cached: cached}
	if sealed := (*rules.Sealed)(cached); sealed != nil {
		c.hello.cached, c.download.levels = sealed.ClientHash(), slices.Clone(sealed.Levels())
	}
	return c
}

// Predictor returns nil until the client has the rules and their levels.
func (c *Client) Predictor() *predict.Predictor { return c.predictor }

// Room returns the name of the room, once the server has said it.
func (c *Client) Room() string { return c.welcome.room }

// Visit counts the client's moves to another room. Each brings a new predictor: abandon the old one.
func (c *Client) Visit() uint64 { return c.welcome.visit }

// Layout returns the game's prefabs, for layout.Decode. They come
// before the first spawn, and are nil if the server sent none.
func (c *Client) Layout() []byte { return c.layout }

// Full reports whether the predictor should be updated before the next message.
func (c *Client) Full() bool { return c.predictor != nil && c.predictor.Full() }

// RequestAudit asks for a fresh snapshot, to compare the client's state with.
func (c *Client) RequestAudit() { c.wantAudit, c.audited = true, false }

// Audit returns the outcome of the last RequestAudit once it is done: the first difference, or "".
func (c *Client) Audit() (difference string, done bool) { return c.difference, c.audited }

// Flush sends what waits.
func (c *Client) Flush(s Sender) error {
	if !c.greeted {
		var w bin.Coder
		hello := c.nextHello()
		hello.code(&w)
		if w.Err() != nil {
			return fmt.Errorf("a name in the hello is over %d bytes, or its ticket over %d", maxName, maxTicket)
		}
		c.greeted = true
		return s.Send(idHello, w.Bytes())
	}
	if c.owesReceipt {
		c.owesReceipt = false
		if err := s.Send(idReceipt, nil); err != nil {
			return err
		}
	}
	if err := c.flushDownload(s); err != nil || c.predictor == nil {
		return err
	}
	err := c.predictor.Flush(func(body []byte) error { return s.Send(idRequest, body) })
	if err == nil {
		err = c.predictor.FlushBases(func(b predict.Basis) error {
			var w bin.Coder
			codeBasis(&w, &b)
			return s.Send(idBasis, w.Bytes())
		})
	}
	if err == nil {
		err = c.askForLastAudit(s)
	}
	if err == nil && c.wantAudit {
		c.wantAudit, c.auditing = false, true
		err = s.Send(idAuditRequest, nil)
	}
	return err
}

// Receive takes a message that this package [Owns]. It does not keep body.
// After an error, give up the connection.
func (c *Client) Receive(id uint16, body []byte) error {
	switch {
	case id == idRefusal: // it may come between parts
		return refusal(body)
	case len(c.parts)+len(body) > maxBody:
		return fmt.Errorf("a message in parts is over the limit of %d bytes", maxBody)
	case id == idPart:
		c.parts = append(c.parts, body...)
		return nil
	case c.parts != nil:
		body, c.parts = append(c.parts, body...), nil
	}
	switch {
	case id == idWelcome:
		return c.takeWelcome(body)
	case id == idLayout && c.layout == nil:
		c.layout = bytes.Clone(body)
		return nil
	case id == idRules && c.welcomed && c.hello.cached != c.welcome.rules:
		return c.takeRules(body)
	case id == idLevel && len(c.download.awaited) > 0:
		return c.takePiece(body)
	case c.welcomed && c.predictor != nil:
		return c.feed(id, body)
	}
	return errUnexpected(id)
}

func (c *Client) takeWelcome(body []byte) error {
	r := new(bin.Coder).Read(body)
	var w welcome
	w.code(r)
	switch err := r.Err(); {
	case errors.Is(err, ErrOtherProtocol):
		return err
	case err != nil:
		return fmt.Errorf("malformed welcome: %w", err)
	}
	switch {
	case w.visit != c.welcome.visit:
		c.leaveWorld()
	case c.welcomed:
		return errUnexpected(idWelcome)
	case c.predictor != nil && w.rules != c.welcome.rules:
		return errors.New("the rules have changed since the last connection")
	}
	c.welcome, c.welcomed, c.owesLastAudit = w, true, c.auditsAtEnd
	c.owesReceipt, c.attempts = c.attempts > 0, 0
	if c.predictor == nil && c.cached != nil && c.welcome.rules == c.hello.cached {
		return c.enterWorld()
	}
	return nil
}

// leaveWorld keeps only the rules and levels, which the next room may have too.
func (c *Client) leaveWorld() {
	c.predictor, c.layout = nil, nil
	c.download.restart()
	c.wantAudit = c.wantAudit || c.auditing
}

func (c *Client) takeRules(body []byte) error {
	if rules.HashOf(body) != c.welcome.rules {
		return errors.New("the rules do not match their hash")
	}
	received, err := rules.SealClient(bytes.Clone(body))
	if err != nil {
		return err
	}
	c.cached, c.hello.cached = (*gas.Rules)(received), c.welcome.rules
	return c.enterWorld()
}

func (c *Client) feed(id uint16, body []byte) (err error) {
	switch id {
	case idChanges:
		return c.predictor.Changes(body)
	case idSnapshot:
		return c.predictor.Snapshot(body)
	case idAudit:
		c.difference, err = c.predictor.Audit(body)
		c.auditing, c.audited = false, err == nil
		return err
	case idClock:
		var now clock
		r := new(bin.Coder).Read(body)
		now.code(r)
		if r.Err() != nil {
			return fmt.Errorf("malformed clock: %w", r.Err())
		}
		c.predictor.FollowClock(now.tick, now.at)
		return nil
	}
	return errUnexpected(id)
}

// clock says when a tick runs on the server's batch clock.
type clock struct {
	tick gas.Tick
	at   time.Duration
}

func (k *clock) code(c *bin.Coder) {
	bin.Range(c, &k.tick, 0, codec.MaxTick)
	bin.Range(c, &k.at, 0, 1<<62)
}
