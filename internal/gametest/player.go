package gametest

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// player is a named client, with all that it has shown.
type player struct {
	*client.Client
	seat   Seat
	seated *server.Player // nil until it has joined
	name   string
	entry  arguments // of its join
	left   bool

	bot     *bot.Bot
	route   route
	asked   int
	frameAt time.Duration
	// held keeps the events of a request until it has a name. It is nil at other times.
	held  *[]gas.Event
	heard []event
	shown map[reading][]string // nil unless the script asks
}

type reading struct {
	entity    gas.EntityID
	attribute string
}

// absence returns why the client can do nothing more, or nil.
func (p *player) absence() error {
	switch {
	case p.left:
		return fmt.Errorf("%s has left", p.name)
	case p.seat.Err() != nil:
		return fmt.Errorf("%s is disconnected: %w", p.name, p.seat.Err())
	}
	return nil
}

func (r *runner) frame(p *player) {
	r.fail(p.route.follow(p.Client, r.net.Now()-p.frameAt))
	p.frameAt = r.net.Now()
	if p.bot != nil {
		_, _ = p.seat.Request(func() (uuid.UUID, error) { return p.bot.Play(), nil })
	}
	p.look()
}

// look records each attribute as a frame would draw it.
func (p *player) look() {
	if p.shown == nil {
		return
	}
	infos := p.View().Rules().Attributes()
	for e := range p.View().Entities() {
		for _, info := range infos {
			key, now := reading{entity: e.ID(), attribute: info.Name}, e.Current(info.Name).String()
			if past := p.shown[key]; e.HasAttribute(info.Name) && (len(past) == 0 || past[len(past)-1] != now) {
				p.shown[key] = append(past, now)
			}
		}
	}
}

func (r *runner) leave(a arguments) error {
	a.client.left = true
	a.client.seat.Leave()
	r.finishesOnArrival(a.client)
	return nil
}

func (r *runner) bot(a arguments) error {
	p := a.client
	if a.word("on|off") == "off" {
		p.bot = nil
		return r.halt(arguments{client: p, entities: []gas.EntityID{r.entities[p.name]}})
	}
	seed := r.setting.Seed*maxClients + uint64(slices.Index(r.players, p))
	p.bot, p.route = bot.New(p.Client, bot.Style{Rate: bot.MaxRate, Move: true, Seed: seed}), nil
	return nil
}

func (*runner) delay(a arguments) error {
	a.client.seat.Wire().RoundTrip = a.time
	return checkRoundTrip(a.time)
}

// onEnds makes a command that acts on the end of a client's wire which its second word names, or on both.
func onEnds(act func(*virtual.End, arguments)) func(*runner, arguments) error {
	return func(_ *runner, a arguments) error {
		side := a.words[1]
		if side != "down" && side != "server" {
			act(a.client.seat.Wire().Up, a)
		}
		if side != "up" && side != "client" {
			act(a.client.seat.Wire().Down, a)
		}
		return nil
	}
}

func stall(end *virtual.End, a arguments)  { end.Hold(a.time) }
func cut(end *virtual.End, _ arguments)    { end.Sever() }
func notice(end *virtual.End, _ arguments) { end.Notice() }

func (*runner) redial(a arguments) error {
	if err := a.client.absence(); err != nil {
		return err
	}
	a.client.seat.Redial()
	return nil
}

func (r *runner) prediction(a arguments) error {
	a.client.seat.SetPrediction(a.words[1] == "on")
	now := r.net.Now()
	return r.wait(func() bool { return a.client.frameAt > now }) // it holds from the next frame
}
