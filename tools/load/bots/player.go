//go:build unix

package main

import (
	"context"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
)

const (
	castRate = 2
	// maxLateness is how far behind a bot may be and still make up its frames, so that
	// the server's load does not depend on the machine's.
	maxLateness = 100 * time.Millisecond
)

var start = time.Now()

func clock() time.Duration { return time.Since(start) }

// player joins as a whole Go client, which sends what a stock Mirror client does and predicts. A lead stays
// one, and times its verdicts. The rest become extras. It stands before the transport, to count what passes.
type player struct {
	mirrorproto.Conn
	kcp    *polled // nil over WebSocket
	random *rand.Rand
	client *client.Client
	bot    *bot.Bot // nil unless it is a lead

	joined  bool
	counted client.Stats
	asked   map[uuid.UUID]time.Time

	mu      sync.Mutex // for WebSocket's reader
	handler mirrorproto.Handler
	extra   *extra
}

// randomStyle is the reference workload's. These bots are also built for a base revision, where all play may be random.
func randomStyle(seed uint64) bot.Style {
	style := bot.Style{Rate: castRate, Move: true, Seed: seed}
	if random := reflect.ValueOf(&style).Elem().FieldByName("Random"); random.IsValid() {
		random.SetBool(true)
	}
	return style
}

func newPlayer(url, room string, lead bool, random *rand.Rand) *player {
	p := &player{random: random, asked: map[uuid.UUID]time.Time{}}
	p.client = client.New(client.Options{Room: room, Clock: clock})
	if lead {
		p.bot = bot.New(p.client, randomStyle(random.Uint64()))
	}
	var err error
	if address, isKCP := strings.CutPrefix(url, "kcp://"); isKCP {
		p.kcp, err = dialPolled(address, p.accept)
	} else {
		_, err = simpleweb.Dial(context.Background(), url, p.accept)
	}
	check(err)
	return p
}

func (p *player) accept(conn mirrorproto.Conn) mirrorproto.Handler {
	p.Conn = conn
	p.handler = p.client.Accept(p)
	return p
}

func (p *player) Send(ch mirrorproto.Channel, batch []byte) error {
	count("bytes up", len(batch))
	return p.Conn.Send(ch, batch)
}

func (p *player) Receive(ch mirrorproto.Channel, batch []byte) {
	count("bytes down", len(batch))
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.extra != nil {
		check(p.extra.receive(batch))
	} else {
		p.handler.Receive(ch, batch)
	}
}

func (p *player) Closed(err error) { p.handler.Closed(err) }

// play runs frames until it has joined and a time has come, or for ever if that is zero. As with real
// clients, no two rates are quite alike, so that the frames drift past each other and the server's ticks.
func (p *player) play(until time.Time, joined func()) {
	rate := *frameRate + p.random.Float64() - 0.5
	period := time.Duration(float64(time.Second) / rate)
	for due := time.Now(); !p.joined || until.IsZero() || due.Before(until); due = due.Add(period) {
		if time.Since(due) > maxLateness {
			due = time.Now()
		}
		time.Sleep(time.Until(due))
		p.frame()
		if !p.joined && p.client.Joined() {
			p.joined = true
			count("joins", 1)
			joined()
		}
	}
}

func (p *player) frame() {
	if p.kcp != nil {
		check(p.kcp.read())
		defer p.kcp.flush()
	}
	count("frames", 1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.extra != nil {
		check(p.extra.frame())
		return
	}
	events, err := p.client.Update()
	check(err)
	if p.bot != nil {
		p.lead(events)
	}
	check(p.client.Flush())
	if knowsTheTick := p.client.Joined() && p.client.RoundTrip() > 0; p.bot == nil && knowsTheTick {
		p.extra = newExtra(p.client, p, p.random)
	}
}

func (p *player) lead(events []gas.Event) {
	for i := range events {
		p.timeVerdict(&events[i])
	}
	if guid := p.bot.Play(); guid != uuid.Nil {
		p.asked[guid] = time.Now()
	}
	now, before := p.client.Stats(), p.counted
	p.counted = now
	count("lead frames", 1)
	count("ability bytes down", int(now.AbilityReceived-before.AbilityReceived))
	count("ability bytes up", int(now.AbilitySent-before.AbilitySent))
}

func (p *player) timeVerdict(ev *gas.Event) {
	isVerdict := ev.Kind == gas.Accepted || ev.Kind == gas.Refused
	if asked, own := p.asked[ev.GUID]; isVerdict && own {
		delete(p.asked, ev.GUID)
		countVerdict(time.Since(asked))
	}
}
