//go:build unix

package main

import (
	"context"
	"math/rand/v2"
	"strings"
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

// player is a bot on the Go client, which sends what a stock Mirror client does.
// It does not predict: a thousand that did would leave the server no core.
type player struct {
	mirrorproto.Conn
	kcp    *polled // nil over WebSocket
	client *client.Client
	bot    *bot.Bot

	joined  bool
	counted client.Stats
	asked   map[uuid.UUID]time.Time
}

func newPlayer(url, room string, seed uint64) *player {
	p := &player{asked: map[uuid.UUID]time.Time{}}
	p.client = client.New(client.Options{Room: room, NoPrediction: true})
	p.bot = bot.New(p.client, bot.Style{Rate: castRate, Move: true, Seed: seed})
	accept := func(conn mirrorproto.Conn) mirrorproto.Handler { return &blinkers{Handler: p.client.Accept(conn)} }
	var err error
	if address, isKCP := strings.CutPrefix(url, "kcp://"); isKCP {
		p.kcp, err = dialPolled(address, accept)
		p.Conn = p.kcp
	} else {
		p.Conn, err = simpleweb.Dial(context.Background(), url, accept)
	}
	check(err)
	return p
}

// play runs frames until a time, or for ever if that is zero. As with real clients, no two
// rates are quite alike, so that the frames drift past each other and the server's ticks.
func (p *player) play(random *rand.Rand, until time.Time, joined func()) {
	rate := *frameRate + random.Float64() - 0.5
	period := time.Duration(float64(time.Second) / rate)
	for due := time.Now(); until.IsZero() || due.Before(until); due = due.Add(period) {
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
	events, err := p.client.Update()
	check(err)
	for i := range events {
		p.timeVerdict(&events[i])
	}
	if guid := p.bot.Play(); guid != uuid.Nil {
		p.asked[guid] = time.Now()
	}
	check(p.client.Flush())
	p.countFrame()
}

func (p *player) timeVerdict(ev *gas.Event) {
	if ev.Kind != gas.Accepted && ev.Kind != gas.Refused {
		return
	}
	asked, own := p.asked[ev.GUID]
	if !own {
		return
	}
	delete(p.asked, ev.GUID)
	countVerdict(time.Since(asked))
	if ev.Kind == gas.Accepted {
		count("accepted", 1)
	}
}

func (p *player) countFrame() {
	now, before := p.client.Stats(), p.counted
	p.counted = now
	count("frames", 1)
	count("bytes up", int(now.Sent-before.Sent))
	count("ability bytes down", int(now.AbilityReceived-before.AbilityReceived))
	count("ability bytes up", int(now.AbilitySent-before.AbilitySent))
}
