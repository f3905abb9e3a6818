package trial

import (
	"math"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
	"github.com/gasmirror/gasmirror/server"
)

// Play runs the trial. If prepare is not nil, it is given the simulation before any client joins.
// An error means that the trial could not start.
func (t Trial) Play(prepare func(*sim.Sim)) (Result, error) {
	game, err := t.Game.Load()
	if err != nil {
		return Result{}, err
	}
	first, err := t.play(game, secrets[0], prepare)
	if err != nil || t.Kind != Spy || first.stopped() {
		return first.Result, err
	}
	twin, err := t.play(game, secrets[1], func(s *sim.Sim) { s.NoReplay = true })
	if err == nil {
		first.compareTraffic(twin)
	}
	return first.Result, err
}

// run is one playing of a trial.
type run struct {
	Trial
	Result
	sim      *sim.Sim
	game     *ruleset.Game
	terrain  terrain // of the scenes
	barriers []barrier
	players  []*player
	secret   secret
	lone     *loneCheck // nil unless there is one player, who sees all
	events   int
	stances  map[gas.EntityID]stance
}

func (t Trial) play(game *ruleset.Game, secret secret, prepare func(*sim.Sim)) (*run, error) {
	r := &run{Trial: t, game: game, terrain: terrainOf(t.Game, game, game.FirstScene.Name), secret: secret, stances: map[gas.EntityID]stance{}}
	r.Result = Result{Failures: map[Check]Failure{}, Judged: map[Check]int{}}
	config := server.Config{Game: game, Extensions: randomgame.Extensions(), Grace: 10 * time.Second, Hooks: server.Hooks{Tick: r.afterTick}}
	var err error
	if r.sim, err = sim.New(config, t.Seed); err != nil {
		return r, err
	}
	r.sim.FlawedGame = true
	r.engine().Budget = math.MaxInt
	if prepare != nil {
		prepare(r.sim)
	}
	for _, seat := range t.Seats {
		r.players = append(r.players, newPlayer(r, r.sim.Join(seat.Link, client.Options{Unit: seat.Unit, FrameRate: seat.FrameRate})))
	}
	if t.Kind == Lone && len(r.players) == 1 {
		r.lone = newLoneCheck(r.players[0])
		r.lone.OnEvent = r.lone.hear
	}
	for _, step := range t.Script {
		r.sim.At(step.At, func() { r.take(step) })
	}
	r.toEnd()
	return r, nil
}

func (r *run) toEnd() {
	defer r.sim.Server.Close()
	err := r.sim.Run(max(r.length(), scriptStart))
	if err == nil {
		err = r.sim.Settle()
	}
	r.Judged[Agreement]++
	if err != nil && !r.CutShort {
		r.failf(Agreement, "%v", err)
	}
	if r.stopped() {
		return
	}
	for _, p := range r.players {
		p.moves.finish()
	}
	if r.lone != nil {
		r.lone.finish()
	}
}

// stopped reports whether the run ended before its time.
func (r *run) stopped() bool {
	_, disagreed := r.Failures[Agreement]
	return disagreed || r.CutShort
}

func (r *run) afterTick(_ *server.Room, events []gas.Event) {
	main, additive := r.world().View().Scenes()
	r.terrain = terrainOf(r.Game, r.game, append(additive, main)...)
	r.barriers = r.findBarriers()
	r.checkBudget(events)
	r.checkBodies()
	r.checkMotors(events)
	for _, p := range r.players {
		p.moves.afterTick(events)
		p.checkHeight(events)
	}
	if r.lone != nil {
		r.lone.afterTick(events)
	}
}

func (r *run) world() *gas.World   { return r.sim.World() }
func (r *run) engine() *core.World { return (*core.Sealed)(r.world()).Open() }

func (r *run) take(s Step) {
	switch s.Verb {
	case Press, Release, Walk, Blunder, Freeze, Unpredict, Leave, StallUp, StallDown, Cut:
		if int(s.Who) < len(r.players) {
			r.players[s.Who].take(s)
		}
	default:
		_ = r.input(s) // what it names may be gone
		if r.lone != nil {
			r.lone.serverActed(s)
		}
	}
}

// input queues one of the server's steps.
func (r *run) input(s Step) (err error) {
	w, who, other := r.world(), r.entity(s.Who), r.entity(s.Other)
	switch s.Verb {
	case Teleport:
		if s.Who >= 0 && who != 0 {
			r.players[s.Who].moves.teleportAt = w.Tick() + 1
		}
		return w.Teleport(who, r.terrain.point(s.Place), gas.Vec{})
	case Send:
		return w.GoTo(who, r.terrain.point(s.Place))
	case Apply:
		values := r.values(s.amount(), "Magnitude", randomgame.Input)
		return w.Apply(gas.Application{Effect: s.Name, Target: who, Source: other, Level: s.Amount, Values: values})
	case Confide:
		return w.Apply(gas.Application{Effect: s.Name, Target: who, Source: other, Values: r.values(r.secret.of(s), "Magnitude")})
	case Remove:
		return w.RemoveEffect(who, s.Name)
	case Set:
		return w.SetBase(who, s.Name, (s.amount()-attributes.One)*20)
	case Grant:
		return w.Grant(who, s.Name, s.Amount)
	case Revoke:
		return w.Revoke(who, s.Name)
	case Activate:
		_, err = w.Activate(who, s.Name, r.target(s))
	case Signal:
		return w.Signal(who, s.Name, other, s.amount())
	case Spawn:
		_, err = w.Spawn(gas.Spawn{Unit: s.Name, Position: r.terrain.point(s.Place)})
	case Despawn:
		return w.Despawn(who)
	case Load:
		return r.sim.Room.LoadScene(s.Name)
	case Unload:
		return r.sim.Room.UnloadScene(s.Name)
	}
	return err
}

// entity returns 0 for an actor who is not there.
func (r *run) entity(a Actor) gas.EntityID {
	if a >= 0 {
		if int(a) >= len(r.players) {
			return 0
		}
		return r.players[a].id
	}
	var npcs []gas.EntityID
	for e := range r.world().View().Entities() {
		if !slices.Contains(r.game.Players, e.Unit()) && !e.OfMatch() {
			npcs = append(npcs, e.ID())
		}
	}
	if len(npcs) == 0 {
		return 0
	}
	return npcs[int(-a-1)%len(npcs)]
}

// target fits an ability of any kind.
func (r *run) target(s Step) gas.Target {
	t := gas.Target{Entity: r.entity(s.Other), Point: r.terrain.point(s.Place), Direction: s.Place, Inputs: r.values(s.amount(), randomgame.Input)}
	info, _ := r.game.Rules.Ability(s.Name)
	if second := r.entity(-2); info.MaxTargets > 1 && second != t.Entity && second != 0 {
		t.Entities = []gas.EntityID{second}
	}
	return t
}

// values sets those of the named caller values that the game has.
func (r *run) values(amount attributes.Value, names ...string) map[string]attributes.Value {
	values := map[string]attributes.Value{}
	for _, name := range names {
		if slices.Contains(r.engine().Rules.CallerValues, name) {
			values[name] = amount
		}
	}
	return values
}
