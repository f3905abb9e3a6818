package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"time"

	"github.com/gasmirror/gasmirror/client/internal/lag"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/encryption"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/memory"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
)

// joinFrameRate is used until the game's tick rate is known.
const joinFrameRate = 60

// ErrNoPlayer is wrapped, with the context's error, by that of a Dial that got a seat and waited in vain for a player.
var ErrNoPlayer = errors.New("the server let the client in but gave it no player, as when a game waits for a message of its own")

// Link describes a bad network to add to the real one.
type Link struct {
	// Latency is added to the round trip, half in each direction.
	Latency time.Duration
	// Jitter is the most that is added at random in each direction.
	Jitter time.Duration
	// Loss is the share of batches that are lost. A reliable one comes again
	// after a timeout, and holds up those behind it.
	Loss float64
	Seed uint64
}

// Dial connects to a ws://, wss://, kcp:// or tcp:// URL and returns once the client has joined.
// The port defaults to Mirror's: 27777 for WebSockets, else 7777.
// The first call of Next returns the events of joining. The context bounds only the joining.
func Dial(ctx context.Context, address string, options Options) (*Client, error) {
	return join(ctx, address, options, func(ctx context.Context, accept mirrorproto.Accept) error {
		plain := func(accept mirrorproto.Accept) error { return connect(ctx, address, accept, options.TLS) }
		if !options.Encrypt && len(options.Fingerprints) == 0 {
			return plain(accept)
		}
		_, err := encryption.Dial(ctx, plain, accept, options.Fingerprints...)
		return err
	})
}

// Local is [Dial] for a server in the same process, given its Accept. It uses no socket.
// For a virtual clock, pass the Accept of a client made by [New] to [memory.Pipe] instead.
func Local(ctx context.Context, accept mirrorproto.Accept, options Options) (*Client, error) {
	return join(ctx, "the local server", options, func(_ context.Context, client mirrorproto.Accept) error {
		memory.Pipe(accept, client)
		return nil
	})
}

// opener makes one connection to the server.
type opener func(context.Context, mirrorproto.Accept) error

func join(ctx context.Context, address string, options Options, open opener) (*Client, error) {
	link := options.Link
	switch {
	case options.Clock != nil:
		return nil, errors.New("Options.Clock is for clients made by New")
	case options.FrameRate < 0 || options.FrameRate > 1000:
		return nil, errors.New("Options.FrameRate is outside 0 to 1000")
	case link.Latency < 0 || link.Jitter < 0 || !(link.Loss >= 0 && link.Loss < 1):
		return nil, errors.New("Options.Link needs times of at least 0 and a loss from 0 to below 1")
	}
	c := New(options)
	c.open = func(ctx context.Context, accept mirrorproto.Accept) error {
		if link.Latency > 0 || link.Jitter > 0 || link.Loss > 0 {
			accept = lag.Wrap(lag.Link(link), accept)
		}
		return open(ctx, accept)
	}
	if err := c.open(ctx, c.Accept); err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", address, err)
	}
	c.frames = time.NewTicker(time.Second / joinFrameRate)
	for !c.Joined() {
		if _, err := c.Next(ctx); err != nil {
			c.Close()
			if ctx.Err() != nil && c.predictor() != nil {
				err = fmt.Errorf("%w: %w", ErrNoPlayer, err)
			}
			return nil, fmt.Errorf("cannot join at %s: %w", address, err)
		}
	}
	c.replay = true
	c.frames.Reset(time.Second / time.Duration(cmp.Or(options.FrameRate, c.View().Rules().TickRate())))
	return c, nil
}

func connect(ctx context.Context, address string, accept mirrorproto.Accept, secure *tls.Config) error {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" {
		return errors.New("the address must look like ws://HOST:PORT, or the same with wss, kcp or tcp")
	}
	hostOr := func(port string) string { return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port)) }
	switch u.Scheme {
	case "ws", "wss":
		u.Host = hostOr("27777")
		_, err = simpleweb.DialTLS(ctx, u.String(), accept, secure)
	case "kcp":
		_, err = kcp2k.Dial(ctx, hostOr("7777"), accept)
	case "tcp":
		_, err = telepathy.Dial(ctx, hostOr("7777"), accept)
	default:
		err = fmt.Errorf("the transport %q is not supported: use ws, wss, kcp or tcp", u.Scheme)
	}
	return err
}

// Next ends one frame of a dialled client, waits, and starts the next. It returns as [Client.Update] does.
// If the context ends first, it returns the context's error and the client stays usable.
func (c *Client) Next(ctx context.Context) ([]gas.Event, error) {
	if c.frames == nil {
		return nil, errors.New("only a client made by Dial or Local has a Next")
	}
	if c.replay {
		c.replay = false
		return c.events, c.err
	}
	if err := c.Flush(); err != nil {
		return nil, err
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.frames.C:
		return c.Update()
	}
}
