package sim

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Client is a real client whose every frame is checked.
type Client struct {
	*client.Client
	Wire *Wire
	// Bot, if set, plays each frame. So does OnFrame, after it.
	Bot     *bot.Bot
	OnFrame func()
	// OnEvent sees each event once it has been checked.
	OnEvent func(gas.Event)
	Tally   Tally

	sim       *Sim
	number    int
	left      bool
	kicked    bool
	predicts  bool
	events    eventCheck
	checked   gas.Tick // the confirmed tick that was last compared
	behind    map[gas.EntityID]gas.Tick
	auditedAt time.Duration
	auditing  bool
	cooling   []cooling
	before    []gas.Ability // as of just before it played
}

// Tally counts what a client has done and heard.
type Tally struct {
	Requested, Accepted, Corrections, MoveCorrections int
	Refused                                           map[gas.Reason]int
	// Verdicts holds the time from each request to the frame with its verdict.
	Verdicts []time.Duration
	// Shown and Unshown count the casts that were ready and predictable, by
	// whether they showed at once. One may fail to only if it depends on
	// something that the server has yet to decide.
	Shown, Unshown int
	Audits         int
}

// Join connects a client. It runs options.FrameRate frames a second, or 60.
func (s *Sim) Join(link Link, options client.Options) *Client {
	// Its clock starts somewhere else than the server's, as real clocks do.
	ahead := s.Offset(time.Hour)
	options.Clock = func() time.Duration { return s.Now() + ahead }
	options.Room = s.Room.Name()
	c := &Client{
		Client: client.New(options), Tally: Tally{Refused: map[gas.Reason]int{}},
		sim: s, number: len(s.Clients) + 1, predicts: !options.NoPrediction, events: newEventCheck(), behind: map[gas.EntityID]gas.Tick{},
	}
	c.Wire = s.Connect(link, s.Server.Accept, c.accept)
	s.Clients = append(s.Clients, c)
	s.oracle.lossy = s.oracle.lossy || link.Loss > 0
	c.frameAfter(0, time.Second/time.Duration(cmp.Or(options.FrameRate, 60)))
	return c
}

func (c *Client) accept(conn mirrorproto.Conn) mirrorproto.Handler {
	if c.sim.Tap != nil {
		conn = tap.Conn{Conn: conn, Tap: c.sim.Tap(c)}
	}
	return c.Accept(conn)
}

// Leave disconnects the client.
func (c *Client) Leave() {
	c.left = true
	c.Close()
}

// kick has the server dismiss the client, which plays on until it hears of it.
func (c *Client) kick() {
	for p := range c.sim.Room.Players() {
		if c.Joined() && p.Entity() == c.Self().ID() {
			c.kicked = true
			p.Kick(kickReason)
		}
	}
}

// SetPrediction switches prediction, and with it the checks that need it.
func (c *Client) SetPrediction(on bool) {
	c.predicts = on
	c.Client.SetPrediction(on)
}

// Activate is the client's, with the request entered in the checks.
func (c *Client) Activate(ability string, target gas.Target) (uuid.UUID, error) {
	return c.request(func() (uuid.UUID, error) { return c.Client.Activate(ability, target) })
}

// Stop is the client's, with the request entered in the checks.
func (c *Client) Stop(ability string) (uuid.UUID, error) {
	return c.request(func() (uuid.UUID, error) { return c.Client.Stop(ability) })
}

// Request enters in the checks whatever request send makes.
func (c *Client) Request(send func() (uuid.UUID, error)) (uuid.UUID, error) { return c.request(send) }

func (c *Client) failf(format string, args ...any) {
	c.sim.failf("client %d: %s", c.number, fmt.Sprintf(format, args...))
}

// after schedules work, which is dropped if the client has left by then.
func (c *Client) after(wait time.Duration, work func()) {
	c.sim.At(c.sim.Now()+wait, func() {
		if !c.left {
			work()
		}
	})
}

func (c *Client) frameAfter(wait, length time.Duration) {
	c.after(wait, func() {
		c.frame()
		c.frameAfter(length, length)
	})
}

func (c *Client) frame() {
	c.update()
	if c.Joined() && !c.left {
		c.check()
		if c.Bot != nil {
			_, _ = c.request(func() (uuid.UUID, error) { return c.Bot.Play(), nil })
		}
		if c.OnFrame != nil {
			c.OnFrame()
		}
	}
	if err := c.Flush(); err != nil && !c.left {
		c.failf("cannot send: %v", err)
	}
}

func (c *Client) check() {
	if c.Reconnecting() { // its confirmed state is as last checked, or half replaced
		c.cooling = nil
		clear(c.behind)
		return
	}
	c.checkConfirmed()
	c.checkPending()
	c.checkLeftovers()
	c.audit()
}

func (c *Client) update() {
	events, err := c.Update()
	if err != nil && (!c.kicked || !errors.Is(err, client.ErrRefused)) {
		c.failf("disconnected: %v", err)
	}
	c.events.overranAt = c.sim.overranAt
	for _, ev := range events {
		if err := c.events.check(&ev, c.sim.Now(), &c.Tally); err != nil {
			c.failf("%v (%+v)", err, ev)
		}
		unanswered := err != nil && ev.Reason == gas.Unanswered
		if isVerdict(&ev) && !unanswered && !c.sim.verdicts.hear(&ev) {
			c.failf("its verdict is not the server's (%+v)", ev)
		}
		if ev.Kind == gas.EffectApplied && c.sim.changesCooldowns(ev.Name) {
			c.cooling = nil // they may rightly end early
		}
		if ev.Kind == gas.Accepted && (c.sim.HasHiddenCost(ev.Name) || c.sim.runsGoCode(ev.Name)) {
			c.events.disruptions++ // the casts after it could only guess what it would leave
		}
		if c.OnEvent != nil {
			c.OnEvent(ev)
		}
	}
	if err != nil {
		c.left = true
		c.checkAnswered()
	}
}

// audit keeps one audit after another going. The server allows one a second.
func (c *Client) audit() {
	difference, done := c.Audit()
	switch {
	case !c.auditing:
	case !done:
		return
	case difference != "":
		c.failf("audit: %s", difference)
	default:
		c.Tally.Audits++
		c.auditedAt = c.sim.Now()
	}
	c.auditing = !c.sim.NoAudits
	if c.auditing {
		c.RequestAudit()
	}
}
