// Package churn plays a random game to one client, with no server between, and keeps changing what a server seldom
// does: what the client owns, what it sees, and which scenes are loaded. Its predictor must stay sound throughout.
package churn

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

const (
	rounds = 30
	// idleTicks is well over the longest gap between two messages, and the longest lead of a view.
	idleTicks = 5000
	// idleEvery is how many seeds there are to one with such a wait.
	idleEvery = 10
)

// run is one seed.
type run struct {
	random     *rand.Rand
	game       *ruleset.Game
	world      *gas.World
	replicator *wire.Replicator
	peer       *wire.Peer
	client     tap.Link
	up, down   pipe
	audience   audience

	self   gas.EntityID // or 0
	hidden map[gas.EntityID]bool
	blind  bool // nothing is shown
	away   bool // the server has no connection
	scenes map[gas.Tick]string
	err    error
}

// Play runs one seed, and returns the first thing that went wrong. The tap may be nil.
func Play(seed uint64, tapped tap.Tap) error {
	r, err := newRun(seed, tapped)
	if err != nil {
		return err
	}
	for range rounds {
		r.upset()
		r.play(1 + r.random.IntN(12))
	}
	r.audit()
	r.blind = true
	r.peer.LookAway()
	r.check(r.world.ClearObjects())
	if seed%idleEvery == 0 {
		r.wait(idleTicks)
	}
	r.audit()
	r.check(r.audience.checkEmpty())
	r.blind = false
	r.replace()
	r.play(10)
	r.audit()
	return r.err
}

func newRun(seed uint64, tapped tap.Tap) (*run, error) {
	game, err := randomgame.New(seed, randomgame.Options{Scenes: true}).Load()
	if err != nil {
		return nil, err
	}
	r := &run{
		random: rand.New(rand.NewPCG(seed, 6)), game: game, audience: newAudience(),
		hidden: map[gas.EntityID]bool{}, scenes: map[gas.Tick]string{}, blind: seed%2 == 0,
	}
	if r.world, err = gas.NewWorld(game.Rules, seed, randomgame.Extensions()); err != nil {
		return nil, err
	}
	for _, npc := range game.NPCs {
		_, err := r.world.Spawn(npc)
		r.check(err)
	}
	r.replicator = wire.NewReplicator(r.world)
	r.replicator.Levels = wire.PackLevels(game.Rules)
	r.replicator.SetClock(1, game.Rules.Duration(1))
	r.client = tap.Direct{Client: wire.NewClient(wire.Hello{}, nil)}
	if tapped != nil {
		r.client = tapped(r.client, wire.Hello{})
	}
	r.up.delay, r.down.delay = r.random.IntN(4), r.random.IntN(4)
	r.setScenes()
	r.peer = r.replicator.Add(r.hello(), "churn")
	r.connect()
	return r, nil
}

func (r *run) check(err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("at tick %d: %w", r.world.Tick(), err)
	}
}

func pick[T any](r *run, choices []T) T { return choices[r.random.IntN(len(choices))] }

// upset makes one change.
func (r *run) upset() {
	pick(r, []func(){
		r.setScenes, r.setScenes, r.replace, r.replace, r.remove, r.setTeam, r.reconnect, r.audit,
		func() { r.blind = !r.blind },
		func() { r.hidden[r.self] = !r.hidden[r.self] },
		func() { r.blind, r.hidden[r.self] = false, false },
		func() { r.down.stall(r.random.IntN(30)) },
		func() { r.peer.LookAround(gas.Vec{}, 0) },
	})()
}

func (r *run) setScenes() {
	var additive []string
	for range r.random.IntN(3) {
		additive = append(additive, pick(r, r.game.Scenes()).Name)
	}
	r.check(r.world.SetScenes(pick(r, r.game.Scenes()).Name, additive...))
}

func (r *run) setTeam() {
	if r.self != 0 {
		r.check(r.world.SetTeam(r.self, pick(r, append([]string{""}, r.game.Teams...))))
	}
}

func (r *run) remove() {
	if r.self != 0 {
		r.check(r.world.Despawn(r.self))
		r.self = 0
	}
}

// replace gives the client a new entity, which goes on from any that it has.
func (r *run) replace() {
	spawn := gas.Spawn{Unit: pick(r, r.game.Players), Position: r.point(), Login: uuid.UUID{1}, Carryover: r.world.Carryover(r.self)}
	r.remove()
	var err error
	r.self, err = r.world.Spawn(spawn)
	r.check(err)
	r.peer.Own(r.self)
}

func (r *run) point() gas.Vec {
	coordinate := func() attributes.Value {
		return attributes.FromInt(int64(r.random.IntN(2*randomgame.Extent) - randomgame.Extent))
	}
	return gas.Vec{X: coordinate(), Z: coordinate()}
}

// hello has the client open a connection.
func (r *run) hello() wire.Hello {
	var greeting pipe
	r.check(r.client.Flush(&greeting))
	hello, err := wire.ParseHello(greeting.messages[0].body)
	r.check(err)
	return hello
}

// connect runs until the client has had the first changes of a connection.
func (r *run) connect() {
	r.peer.Offer(wire.Token{1}, time.Minute, 0)
	r.peer.Start()
	for r.peer.LacksLevels() && r.err == nil {
		r.wait(1)
	}
	r.wait(r.down.delay + 1)
}

// reconnect loses what is on its way, and has the scenes change meanwhile.
func (r *run) reconnect() {
	r.up, r.down = pipe{delay: r.up.delay}, pipe{delay: r.down.delay}
	r.client.Suspend()
	r.peer.Suspend()
	r.away = true
	r.setScenes()
	r.wait(r.random.IntN(10))
	r.away = false
	r.peer.Resume(r.hello())
	r.connect()
}

// audit waits for every verdict, and then compares the client's state with the server's.
func (r *run) audit() {
	r.wait(r.down.stalled + 3*r.game.Rules.TickRate())
	r.check(r.audience.checkAnswered())
	r.client.RequestAudit()
	r.wait(r.up.delay + r.down.delay + 2)
	if difference, done := r.client.Audit(); !done || difference != "" {
		r.check(fmt.Errorf("the audit (done: %v) says %q", done, difference))
	}
}

// play lets the client press any key, at any target.
func (r *run) play(ticks int) {
	for range ticks {
		p := r.client.Predictor()
		entities := slices.Collect(p.View().Entities())
		for _, e := range entities {
			for _, ability := range slices.Collect(e.Abilities()) {
				if r.random.IntN(12) != 0 {
					continue
				}
				target := gas.Target{Entity: pick(r, entities).ID(), Point: r.point(), Direction: r.point()}
				if guid, err := p.Activate(e.ID(), ability.Name, target); err == nil {
					r.audience.asked[guid] = true
				}
			}
		}
		r.wait(1)
	}
}

func (r *run) wait(ticks int) {
	for ; ticks > 0 && r.err == nil; ticks-- {
		r.serve()
		r.frame()
	}
}

func (r *run) serve() {
	for _, m := range r.up.tick() {
		// These two are the server's to read.
		if !wire.IsBasis(m.id) && !wire.IsReceipt(m.id) {
			r.check(r.peer.Receive(m.id, m.body))
		}
	}
	r.world.Step()
	r.scenes[r.world.Tick()] = fmt.Sprint(r.world.View().Scenes())
	for e := range r.world.View().Entities() {
		if r.away || r.blind || r.hidden[e.ID()] {
			r.peer.Hide(e.ID())
		} else {
			r.peer.Show(e.ID())
		}
	}
	r.replicator.Update()
	if r.away {
		return
	}
	for _, id := range r.peer.AppendWaiting(nil) {
		r.peer.Release(id)
	}
	r.check(errors.Join(r.peer.FlushSnapshots(&r.down), r.peer.FlushChanges(&r.down)))
}

func (r *run) frame() {
	for _, m := range r.down.tick() {
		r.check(r.client.Receive(m.id, m.body))
	}
	p := r.client.Predictor()
	if p == nil {
		r.check(r.client.Flush(&r.up)) // it may have levels to ask for
		return
	}
	p.Update(r.game.Rules.Duration(r.world.Tick() + gas.Tick(1+r.up.delay)))
	for _, ev := range p.AppendEvents(nil) {
		r.check(r.audience.hear(&ev))
	}
	want := r.scenes[p.Confirmed().Tick()]
	for _, view := range []*gas.View{p.Confirmed(), p.View()} {
		if got := fmt.Sprint(view.Scenes()); got != want {
			r.check(fmt.Errorf("the client has the scenes %s, not %s", got, want))
		}
	}
	if !r.away {
		r.check(r.client.Flush(&r.up))
	}
}
