// Package client is a headless Mirror client with ability prediction, for bots, tests and tools.
//
// [Dial] joins a game. Then call [Client.Next] in a loop: it waits for the next
// frame and returns what happened. Between calls, read [Client.View] and use
// [Client.Activate]. One goroutine uses a client at a time.
package client

import (
	"crypto/tls"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// Options set up a client. The zero value works.
type Options struct {
	// Room, Unit and Team are wishes. Empty ones leave the choice to the server. See also [AnyUnit].
	Room, Unit, Team string
	// Ticket, Username with Password, or DeviceID logs in: set what the server asks for.
	// The last two are those of Mirror's BasicAuthenticator and DeviceAuthenticator.
	Ticket             string
	Username, Password string
	DeviceID           string
	// NoPlayer joins with no player, as a spectator or for a menu. See [Client.AddPlayer] and [Client.ChooseUnit].
	NoPlayer bool
	// NoPrediction shows only what the server has confirmed. See [Client.SetPrediction].
	NoPrediction bool
	// AuditAtEnd has a room that ends normally send a last snapshot, whose outcome [Client.Audit] then has.
	AuditAtEnd bool
	// Rules are those of an earlier connection. If the server's are the same, it does not send them.
	// Nor does it send a level that they have.
	Rules *gas.Rules
	// Downloading, if set, is called in each frame that brings bytes of the game's levels. The total may grow.
	Downloading func(received, total int64)
	// Behaviours are the game's own components; others are passed over. Handlers
	// take their changes and remote calls, and custom messages, as a frame starts.
	Behaviours []*behaviour.Type
	Handlers   []behaviour.Handler[Caller]
	// TLS is for wss://. The default trusts the system's authorities.
	TLS *tls.Config
	// Encrypt has Dial speak Mirror's EncryptionTransport. Fingerprints does too, and
	// pins the server's key to one of them. Without a pin, someone in between can pose as the server.
	Encrypt      bool
	Fingerprints []string
	// Mirror is the release that the client behaves as.
	Mirror mirrorproto.Version
	// FrameRate is how many frames a second Next runs. The default is the game's tick rate.
	FrameRate int
	// Link makes the connection of Dial worse on purpose.
	Link Link
	// Clock replaces real time for a client made by New. It must never go back.
	Clock func() time.Duration
}

// AnyUnit is the Options.Unit that wishes for the player unit that the fewest of its team play.
const AnyUnit = wire.AnyUnit

// ErrDisconnected is the error of a client whose connection has ended with no reason given, or is wrapped by it.
var ErrDisconnected = errors.New("disconnected")

// ErrRefused is wrapped, with the server's words, by the error of a client that the server turned away or dismissed.
var ErrRefused = wire.ErrRefused

// ErrRoomEnded is wrapped, beside ErrRefused, by the error of a client whose room has come to its normal end.
var ErrRoomEnded = wire.ErrRoomEnded

var errNotJoined = errors.New("the client has not joined yet")

// Client is one player. It outlasts a lost connection if the server has a grace; see [Client.Reconnecting].
type Client struct {
	options Options
	now     func() time.Duration
	link    tap.Link
	vacant  tap.Predictor    // stands in between two rooms, while the next one's rules and levels come
	open    opener           // nil for a client made by New
	conn    mirrorproto.Conn // nil while there is none
	out     *mirrorproto.Outbox
	inbox   *inbox
	heardAt time.Duration
	outage  *outage
	timing  timing
	frames  *time.Ticker

	router    *behaviour.Router[Caller]
	prefabs   []mirrorproto.Prefab
	objects   map[gas.EntityID]*Object
	owned     []*Object
	moved     []*networkTransform // in the batch in hand
	batchTime float64             // of the batch in hand
	seen      float64             // the latest batch's
	scratch   mirrorproto.Writer

	introduced bool
	ready      bool // it has said so, since it connected or was told to load a scene
	// changesScene says that it is to get ready again, once it hears in which scene.
	changesScene bool
	scene        string
	additive     []string

	player                      gas.EntityID // 0 while it has none
	hadPlayer                   bool
	wantsPlayer, askedForPlayer bool
	choices                     choices
	match                       matchState

	downloaded int64 // as Options.Downloading last heard

	replay bool // events holds those of joining, which Next has yet to return
	events []gas.Event
	stats  Stats
	err    error
}

// Stats counts what has passed on all of a client's connections.
type Stats struct {
	// Received and Sent count whole batches, without the transport's framing.
	Received, Sent int64
	// AbilityReceived and AbilitySent count the bodies of gasmirror's messages among them.
	AbilityReceived, AbilitySent int64
	// Reconnects counts the times that the client came back after losing its connection.
	Reconnects int
}

// New returns a client for a connection that the caller makes, by passing
// [Client.Accept] to a transport. The caller then runs each frame: Update, its
// own code, Flush. Most programs use [Dial] instead. A fault in the options is
// the error of the first Update.
func New(options Options) *Client {
	c := &Client{options: options, now: options.Clock, objects: map[gas.EntityID]*Object{}}
	c.router, c.err = behaviour.NewRouter(options.Handlers)
	for _, t := range options.Behaviours {
		c.err = errors.Join(c.err, t.CheckIn(options.Mirror))
	}
	if c.now == nil {
		start := time.Now()
		c.now = func() time.Duration { return time.Since(start) }
	}
	link := wire.NewClient(options.hello(), options.Rules)
	if options.AuditAtEnd {
		link.AuditAtEnd()
	}
	c.link = tap.Direct{Client: link}
	return c
}

func (o *Options) hello() wire.Hello {
	return wire.Hello{Mirror: o.Mirror.String(), Room: o.Room, Unit: o.Unit, Team: o.Team, Ticket: o.Ticket}
}

func (c *Client) predictor() tap.Predictor {
	if p := c.link.Predictor(); p != nil {
		return p
	}
	return c.vacant
}

// Joined reports whether the client has had its first player or has been benched by a match, or with Options.NoPlayer the rules and levels. It is true once Dial returns.
func (c *Client) Joined() bool { return (c.hadPlayer || c.options.NoPlayer) && c.predictor() != nil }

// Room returns the name of the client's room.
func (c *Client) Room() string { return c.link.Room() }

// View returns the world as the player should see it: confirmed state with
// pending requests on top. It is nil until the client has joined.
func (c *Client) View() *gas.View {
	if !c.Joined() {
		return nil
	}
	return c.predictor().View()
}

// Confirmed returns the server's state as last heard. It is nil until the client has joined.
func (c *Client) Confirmed() *gas.View {
	if !c.Joined() {
		return nil
	}
	return c.predictor().Confirmed()
}

// Self returns the player's entity in the view. It does not exist while the client has none.
func (c *Client) Self() gas.AbilitySystemComponent {
	if !c.Joined() {
		return gas.AbilitySystemComponent{}
	}
	return c.View().Entity(c.player)
}

// Activate uses one of the player's abilities. The view shows it at once, and
// the next frame has its events.
//
// If the view says that it must fail, nothing is sent and the error is a
// [gas.Reason]. Otherwise one [gas.Accepted] or [gas.Refused] event with the
// returned GUID follows.
func (c *Client) Activate(ability string, target gas.Target) (uuid.UUID, error) {
	if err := c.usable(); err != nil {
		return uuid.Nil, err
	}
	return c.predictor().Activate(c.player, ability, target)
}

// Stop cancels a cast or channel, switches off a toggle, or releases a hold as it was last aimed. It answers as Activate does.
func (c *Client) Stop(ability string) (uuid.UUID, error) {
	if err := c.usable(); err != nil {
		return uuid.Nil, err
	}
	return c.predictor().Stop(c.player, ability)
}

// Move puts the player somewhere. The server holds it to its speed and to the
// walls. A zero facing keeps the old one.
func (c *Client) Move(position, facing gas.Vec) error {
	if err := c.usable(); err != nil {
		return err
	}
	if o := c.objects[c.player]; o != nil {
		return o.Move(position, facing)
	}
	return errors.New("the client has no player, or its object has been destroyed")
}

func (c *Client) usable() error {
	switch {
	case c.err != nil:
		return c.err
	case !c.Joined():
		return errNotJoined
	case c.cutOff():
		return gas.Disconnected
	}
	return nil
}

// Pending returns how many requests await their verdicts.
func (c *Client) Pending() int {
	if !c.Joined() {
		return 0
	}
	return c.predictor().Pending()
}

// SetPrediction switches prediction from the next frame on. Without it, every
// request is sent, and shows when the server has answered.
func (c *Client) SetPrediction(on bool) { c.options.NoPrediction = !on }

// RequestAudit asks for a fresh snapshot, to compare the client's own state with.
func (c *Client) RequestAudit() { c.link.RequestAudit() }

// Audit returns the outcome of RequestAudit once it is done: the first difference in words, or "".
func (c *Client) Audit() (difference string, done bool) { return c.link.Audit() }

// RoundTrip returns the usual time from a ping to its pong.
func (c *Client) RoundTrip() time.Duration { return c.timing.roundTrips.usual }

// Stats returns the bytes so far.
func (c *Client) Stats() Stats { return c.stats }
