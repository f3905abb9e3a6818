package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
)

// player is a bot on the real client. It stands between that client and the
// transport, to count what passes and to keep or play a tape.
type player struct {
	mirrorproto.Conn
	crowd   *crowd
	client  *client.Client
	bot     *bot.Bot // or
	blind   *blindfold
	poller  poller // nil for a connection with goroutines of its own
	handler mirrorproto.Handler
	closed  chan struct{}

	// The frames' own.
	clock, stamp time.Duration
	fed          int  // arrivals that the client has been given
	muted        bool // what the client sends is dropped
	joined       bool

	mu     sync.Mutex
	tape   *tape
	taping bool // arrivals go on the tape
}

// poller is a connection that moves packets only when it is told to.
type poller interface {
	read() error
	flush()
}

func (c *crowd) newPlayer(ctx context.Context, url string, seed int, room string, played *tape) (*player, error) {
	p := &player{crowd: c, closed: make(chan struct{}), tape: played, taping: played == nil}
	if p.taping {
		p.tape = newTape()
	}
	p.client = client.New(client.Options{Room: room, Clock: func() time.Duration { return p.clock }})
	var link mirrorproto.Conn = p
	if seed%sightedEvery == 0 {
		p.bot = bot.New(p.client, bot.Style{Rate: castRate, Seed: uint64(seed)})
	} else {
		link = tap.Conn{Conn: p, Tap: func(l tap.Link, _ wire.Hello) tap.Link {
			p.blind = &blindfold{Link: l, player: p, random: rand.New(rand.NewPCG(uint64(seed), 0))}
			return p.blind
		}}
	}
	accept := func(conn mirrorproto.Conn) mirrorproto.Handler {
		p.Conn = conn
		p.handler = p.client.Accept(link)
		return p
	}
	var err error
	switch address, isKCP := strings.CutPrefix(url, "kcp://"); {
	case !isKCP:
		_, err = simpleweb.Dial(ctx, url, accept)
	case p.bot != nil:
		_, err = kcp2k.Dial(ctx, address, accept)
	default:
		p.poller, err = dialPolled(ctx, address, accept)
	}
	return p, err
}

func (p *player) Send(ch mirrorproto.Channel, batch []byte) error {
	if p.muted {
		return nil
	}
	p.crowd.add(batchesUp, 1)
	p.crowd.add(bytesUp, len(batch))
	return p.Conn.Send(ch, batch)
}

func (p *player) Receive(ch mirrorproto.Channel, batch []byte) {
	p.crowd.add(batchesDown, 1)
	p.crowd.add(bytesDown, len(batch))
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.taping {
		p.tape.add(p.crowd.now(), ch, batch)
	}
}

func (p *player) Closed(error) { close(p.closed) }

func (p *player) poll() error {
	if p.poller == nil || p.muted {
		return nil
	}
	return p.poller.read()
}

// live runs a frame on what has arrived.
func (p *player) live() error {
	if err := p.poll(); err != nil {
		return err
	}
	p.mu.Lock()
	f := frame{at: p.crowd.now(), arrivals: len(p.tape.arrivals)}
	p.tape.frames = append(p.tape.frames, f)
	sofar := *p.tape
	p.mu.Unlock()
	return p.run(&sofar, f)
}

func (p *player) run(t *tape, f frame) error {
	for ; p.fed < f.arrivals; p.fed++ {
		a := t.arrivals[p.fed]
		p.clock = a.at
		p.handler.Receive(a.channel, t.batch(a))
		p.countTick(stampOf(t.batch(a)))
	}
	p.clock = f.at
	before := p.client.Stats()
	if _, err := p.client.Update(); err != nil {
		return err
	}
	if !p.joined && p.client.Joined() {
		p.joined = true
		p.crowd.add(joins, 1)
	}
	if p.bot != nil {
		p.bot.Play()
	} else if err := p.blind.tie(); err != nil {
		return err
	}
	err := p.client.Flush()
	if p.poller != nil {
		p.poller.flush()
	}
	after := p.client.Stats()
	p.crowd.add(bodyBytes, int(after.AbilityReceived+after.AbilitySent-before.AbilityReceived-before.AbilitySent))
	p.crowd.add(frames, 1)
	select {
	case <-p.closed:
		return fmt.Errorf("a bot was %w", client.ErrDisconnected)
	default:
		return err
	}
}

// countTick counts the server's ticks by their stamps. One is on time if none was due in between.
func (p *player) countTick(stamp time.Duration) {
	if stamp <= p.stamp {
		return
	}
	if stamp-p.stamp < 2*period {
		p.crowd.add(timelyTicks, 1)
	}
	p.stamp = stamp
}

func (p *player) leave() {
	p.client.Close()
	<-p.closed
}
