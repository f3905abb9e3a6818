package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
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
	heard   []heard
	shown   map[reading][]attributes.Value
}

type reading struct {
	entity    gas.EntityID
	attribute string
}

type request struct {
	verdict string   // as its client knows it
	ran     gas.Tick // when the server gave it
}

type playerCommand func(r *runner, p *player, args []string) error

func (r *runner) player(name string) (*player, error) {
	if i := slices.IndexFunc(r.players, func(p *player) bool { return p.name == name }); i >= 0 {
		return r.players[i], nil
	}
	return nil, fmt.Errorf("there is no client %q", name)
}

func onClient(run playerCommand) func(*runner, []string) error {
	return func(r *runner, args []string) error {
		p, err := r.player(args[0])
		if err != nil {
			return err
		}
		return run(r, p, args[1:])
	}
}

// inFrame runs a command as game code would: in a frame, whose flush follows at once.
func inFrame(run playerCommand) func(*runner, []string) error {
	return onClient(func(r *runner, p *player, args []string) error {
		if err := r.wait(func() bool { return p.frameAt == r.sim.Now() }); err != nil {
			return err
		}
		err := run(r, p, args)
		p.look()
		return cmp.Or(err, p.Flush())
	})
}

func (r *runner) join(args []string) error {
	r.muted = true
	defer func() { r.muted = false }()
	if err := r.connect(args); err != nil {
		return err
	}
	return r.sim.Run(warmUp)
}

func (r *runner) connect(args []string) (err error) {
	if err := r.claim(args[0]); err != nil {
		return err
	}
	link := r.setting.Link
	if len(args) > 1 {
		link.RoundTrip, err = parseTime(args[1])
	}
	start := r.sim.World().View().Rules().Duration(r.sim.World().Tick()+1) + r.setting.Phase
	if err = cmp.Or(err, r.sim.Run(start-r.sim.Now())); err != nil {
		return err
	}
	p := &player{Client: r.sim.Join(link, client.Options{FrameRate: r.setting.FrameRate}), name: args[0], shown: map[reading][]attributes.Value{}}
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
			key, now := reading{entity: e.ID(), attribute: info.Name}, e.Current(info.Name)
			if past := p.shown[key]; e.HasAttribute(info.Name) && (len(past) == 0 || past[len(past)-1] != now) {
				p.shown[key] = append(past, now)
			}
		}
	}
}

func (*runner) delay(p *player, args []string) (err error) {
	p.Wire.RoundTrip, err = parseTime(args[0])
	return err
}

func (*runner) stall(p *player, args []string) error {
	end := p.Wire.Up
	if args[0] == "down" {
		end = p.Wire.Down
	}
	d, err := parseTime(args[1])
	end.Hold(d)
	return err
}

func (*runner) cut(p *player, args []string) error {
	if args[0] != "down" {
		p.Wire.Up.Sever()
	}
	if args[0] != "up" {
		p.Wire.Down.Sever()
	}
	return nil
}

func (*runner) notice(p *player, args []string) error {
	if args[0] != "server" {
		p.Wire.Up.Notice()
	}
	if args[0] != "client" {
		p.Wire.Down.Notice()
	}
	return nil
}

func (*runner) redial(p *player, _ []string) error {
	p.Redial()
	return nil
}

func (r *runner) prediction(p *player, args []string) error {
	p.SetPrediction(args[0] == "on")
	now := r.sim.Now()
	return r.wait(func() bool { return p.frameAt > now }) // it holds from the next frame
}

func (*runner) move(p *player, args []string) error {
	point, err := parsePoint(args[0])
	if err != nil {
		return err
	}
	return p.Move(point, gas.Vec{})
}

func (r *runner) cast(p *player, args []string) error {
	target, err := r.target(args[1:])
	if err != nil {
		return err
	}
	return r.ask(p, func() (uuid.UUID, error) { return p.Activate(args[0], target) })
}

func (r *runner) stop(p *player, args []string) error {
	return r.ask(p, func() (uuid.UUID, error) { return p.Stop(args[0]) })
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
