package scenario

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
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

// warmUp is how long join lets a client learn the server's clock.
const warmUp = 500 * time.Millisecond

// player is a named client, with all that it has shown.
type player struct {
	*sim.Client
	name    string
	asked   int
	frameAt time.Duration
	heard   []event
	shown   map[reading][]string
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
		if err := r.wait(func() bool { return a.client.frameAt == r.sim.Now() }); err != nil {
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
	return r.sim.Run(warmUp)
}

func (r *runner) connect(a arguments) error {
	name, link := a.words[0], r.setting.Link
	if err := r.claim(name); err != nil {
		return err
	}
	if len(a.words) > 1 {
		link.RoundTrip = a.time
	}
	start := r.sim.World().View().Rules().Duration(r.sim.World().Tick()+1) + r.setting.Phase
	if err := r.sim.Run(start - r.sim.Now()); err != nil {
		return err
	}
	p := &player{Client: r.sim.Join(link, client.Options{FrameRate: r.setting.FrameRate}), name: name, shown: map[reading][]string{}}
	p.OnEvent = func(ev gas.Event) { r.hear(p, &ev) }
	p.OnFrame = func() {
		p.frameAt = r.sim.Now()
		p.look()
	}
	r.players = append(r.players, p)
	return r.wait(p.Joined)
}

func (r *runner) notePlayer(_ *server.Room, joined *server.Player) {
	for _, p := range r.players {
		if p.Wire.Down.RemoteAddr() == joined.Address() {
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
	a.client.Wire.RoundTrip = a.time
	return nil
}

// onEnds makes a command that acts on the end of a client's wire which its second word names, or on both.
func onEnds(act func(*sim.End, arguments)) func(*runner, arguments) error {
	return func(_ *runner, a arguments) error {
		side := a.words[1]
		if side != "down" && side != "server" {
			act(a.client.Wire.Up, a)
		}
		if side != "up" && side != "client" {
			act(a.client.Wire.Down, a)
		}
		return nil
	}
}

func stall(end *sim.End, a arguments)  { end.Hold(a.time) }
func cut(end *sim.End, _ arguments)    { end.Sever() }
func notice(end *sim.End, _ arguments) { end.Notice() }

func (*runner) redial(a arguments) error {
	a.client.Redial()
	return nil
}

func (r *runner) prediction(a arguments) error {
	a.client.SetPrediction(a.words[1] == "on")
	now := r.sim.Now()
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
	hear := p.OnEvent
	p.OnEvent = func(ev gas.Event) { events = append(events, ev) }
	guid, err := send()
	p.OnEvent = hear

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
		hear(ev)
	}
	return nil
}
