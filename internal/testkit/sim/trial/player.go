package trial

import (
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
)

// player acts out one seat's steps.
type player struct {
	*sim.Client
	run     *run
	id      gas.EntityID // 0 until it has joined
	moves   moveCheck
	traffic [][]byte // the batches that it was sent, in a spy trial

	inHand      []Step // presses, stops and walks
	lastFrame   time.Duration
	freezeFor   time.Duration
	frozenUntil time.Duration
	left        bool
	readyAt     time.Duration // when it next says that it is ready
	carriedAt   gas.Tick      // the last tick at which its body had a right to its height
}

func newPlayer(r *run, c *sim.Client) *player {
	p := &player{Client: c, run: r}
	p.moves.player = p
	c.OnFrame = p.frame
	p.recordTraffic()
	return p
}

func (p *player) now() time.Duration { return p.run.sim.Now() }

func (p *player) take(s Step) {
	if p.left || p.id == 0 {
		return
	}
	switch s.Verb {
	case Freeze:
		p.freezeFor = s.For
	case Unpredict:
		p.SetPrediction(false)
		p.run.sim.At(s.At+s.For, func() { p.SetPrediction(true) })
	case Leave:
		p.left = true
		p.Leave()
	case StallUp:
		p.Wire.Up.Hold(s.For)
	case StallDown:
		p.Wire.Down.Hold(s.For)
	case Cut:
		p.cut(s.For)
	default:
		p.inHand = append(p.inHand, s)
	}
}

func (p *player) cut(outage time.Duration) {
	if p.Reconnecting() || p.Wire.Up.Closed() {
		return
	}
	for _, end := range []*sim.End{p.Wire.Up, p.Wire.Down} {
		end.Sever()
		end.Notice()
	}
	p.run.sim.At(p.now()+outage, func() {
		if !p.left {
			p.Redial()
			p.recordTraffic()
		}
	})
}

func (p *player) frame() {
	elapsed := p.now() - p.lastFrame
	p.id, p.lastFrame = p.Self().ID(), p.now()
	p.getReady()
	if p.moves.beforeFrame() {
		p.frozenUntil = p.now() + p.freezeFor
	}
	if p.now() >= p.frozenUntil && !p.Reconnecting() {
		p.act(elapsed)
	}
	p.inHand = slices.DeleteFunc(p.inHand, func(s Step) bool { return p.now() >= s.At+s.For })
}

// getReady leaves the last of several players silent, so that the others' wait runs out.
func (p *player) getReady() {
	if p.now() < p.readyAt || p.run.Game.Value("match", "ready") != true || len(p.run.players) > 2 && p == p.run.players[len(p.run.players)-1] {
		return
	}
	p.readyAt = p.now() + time.Second/2
	_ = p.SetReady(true) // it may be offline
}

func (p *player) act(elapsed time.Duration) {
	walked := p.Self().HasMotor()
	if walked {
		p.steer()
	}
	for _, s := range p.inHand {
		switch {
		case s.Verb == Press || s.Verb == Release:
			p.request(s)
		case !walked:
			p.walk(s, elapsed)
			walked = true
		}
	}
}

func (p *player) request(s Step) {
	asked := request{ability: s.Name, target: p.run.target(s), stop: s.Verb == Release}
	send := func() (uuid.UUID, error) { return p.Client.Client.Activate(asked.ability, asked.target) }
	switch { // a stop's amount says which kind it is
	case !asked.stop:
	case s.Amount == 2:
		asked.kind, send = core.Release, func() (uuid.UUID, error) { return p.Release(asked.ability, asked.target) }
	case s.Amount == 3:
		asked.kind, send = core.CallOff, func() (uuid.UUID, error) { return p.Cancel(asked.ability) }
	default:
		send = func() (uuid.UUID, error) { return p.Client.Client.Stop(asked.ability) }
	}
	_, err := p.Request(send)
	if err == nil {
		p.moves.requested()
	}
	if p.run.lone == nil {
		return
	}
	if err == nil {
		p.run.lone.sent()
	} else if errors.As(err, &asked.reason) {
		p.run.lone.withheld(asked)
	}
}

func (p *player) walk(s Step, elapsed time.Duration) {
	self := p.Self()
	stride := self.Speed().Mul(attributes.Value(elapsed * attributes.Scale / time.Second))
	to := self.Position().Add(s.Place.WithLen(stride))
	if s.Verb == Walk && p.run.terrainFor(p.id).depth(to, self.Radius()) > -rounding {
		return
	}
	if p.Move(to, gas.Vec{X: s.Place.X, Z: s.Place.Z}) == nil {
		p.moves.walked(stride.Float64())
	}
}

// pulsesBlindly reports whether it has a passive whose pulses it shows with no way to know that they are paid for.
func (p *player) pulsesBlindly() bool {
	for run := range p.run.world().Entity(p.id).Running() {
		if info, _ := p.run.game.Rules.Ability(run.Name); info.Kind == gas.Passive && p.run.sim.HasHiddenCost(run.Name) {
			return true
		}
	}
	return false
}
