package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// warmUp is how long join lets a client learn the server's clock.
const warmUp = 500 * time.Millisecond

// player is a named client, with all that it has shown.
type player struct {
	*client.Client
	seat    Seat
	name    string
	asked   int
	frameAt time.Duration
	// held keeps the events of a request until it has a name. It is nil at other times.
	held  *[]gas.Event
	heard []event
	shown map[reading][]string
}

type reading struct {
	entity    gas.EntityID
	attribute string
}

type request struct {
	verdict string   // as its client knows it
	ran     gas.Tick // when the server gave it
}

func (r *runner) player(name string) (*player, error) {
	if i := slices.IndexFunc(r.players, func(p *player) bool { return p.name == name }); i >= 0 {
		return r.players[i], nil
	}
	return nil, fmt.Errorf("there is no client %q", name)
}

// inFrame runs a command as game code would: in a frame, whose flush follows at once.
func inFrame(run func(*runner, arguments) error) func(*runner, arguments) error {
	return func(r *runner, a arguments) error {
		if err := r.wait(func() bool { return a.client.frameAt == r.net.Now() }); err != nil {
			return err
		}
		err := run(r, a)
		a.client.look()
		return cmp.Or(err, a.client.Flush())
	}
}

func (r *runner) join(a arguments) error {
	r.muted = true
	defer func() { r.muted = false }()
	if err := r.connect(a); err != nil {
		return err
	}
	return r.rig.Run(warmUp)
}

func (r *runner) connect(a arguments) error {
	name, link := a.words[0], r.setting.Link
	if err := r.claim(name); err != nil {
		return err
	}
	if len(a.words) > 1 {
		link.RoundTrip = a.time
	}
	start := r.world.View().Rules().Duration(r.world.Tick()+1) + r.setting.Phase
	if err := r.rig.Run(start - r.net.Now()); err != nil {
		return err
	}
	p := &player{name: name, shown: map[reading][]string{}}
	onEvent := func(ev gas.Event) {
		if p.held != nil {
			*p.held = append(*p.held, ev)
			return
		}
		r.hear(p, &ev)
	}
	onFrame := func() {
		p.frameAt = r.net.Now()
		p.look()
	}
	p.seat = r.rig.Join(link, client.Options{FrameRate: r.setting.FrameRate}, onEvent, onFrame)
	p.Client = p.seat.Client()
	r.players = append(r.players, p)
	return r.wait(p.Joined)
}

func (r *runner) notePlayer(_ *server.Room, joined *server.Player) {
	for _, p := range r.players {
		if p.seat.Wire().Down.RemoteAddr() == joined.Address() {
			r.entities[p.name] = joined.Entity()
		}
	}
}

func (r *runner) noteVerdicts(_ *server.Room, events []gas.Event) {
	for _, ev := range events {
		if q := r.requests[r.activations[ev.GUID]]; q != nil && (ev.Kind == gas.Accepted || ev.Kind == gas.Refused) {
			q.ran, r.lastVerdict = ev.Tick, ev.Tick
		}
	}
}

// look records each attribute as a frame would draw it.
func (p *player) look() {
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

func (*runner) delay(a arguments) error {
	a.client.seat.Wire().RoundTrip = a.time
	return nil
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
	a.client.seat.Redial()
	return nil
}

func (r *runner) prediction(a arguments) error {
	a.client.seat.SetPrediction(a.words[1] == "on")
	now := r.net.Now()
	return r.wait(func() bool { return a.client.frameAt > now }) // it holds from the next frame
}

func (*runner) move(a arguments) error { return a.client.Move(a.point, gas.Vec{}) }

func (r *runner) cast(a arguments) error {
	return r.ask(a.client, func() (uuid.UUID, error) { return a.client.Activate(a.words[1], a.target) })
}

func (r *runner) stop(a arguments) error {
	return r.ask(a.client, func() (uuid.UUID, error) { return a.client.Stop(a.words[1]) })
}

// ask makes a request and names it. Its first events come before its GUID is known, so they wait.
func (r *runner) ask(p *player, send func() (uuid.UUID, error)) error {
	var events []gas.Event
	p.held = &events
	guid, err := p.seat.Request(send)
	p.held = nil

	p.asked++
	name := p.name + strconv.Itoa(p.asked)
	r.marks[name] = p.View().Tick()
	var reason gas.Reason
	switch earlier := r.activations[guid]; {
	case errors.As(err, &reason):
		r.requests[name] = &request{verdict: "unsent:" + reason.String()}
		r.printf("%s is not sent: %s", name, reason.String())
	case err != nil:
		return err
	case earlier != "":
		r.requests[name] = &request{verdict: "repeats:" + earlier}
		r.printf("%s repeats %s", name, earlier)
	default:
		r.requests[name], r.activations[guid] = &request{verdict: "pending"}, name
		r.printf("%s is for tick %d", name, r.marks[name])
	}
	for _, ev := range events {
		r.hear(p, &ev)
	}
	return nil
}
