package trial

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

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
	case Apply:
		values := r.values(s.amount(), "Magnitude", randomgame.Input)
		return w.Apply(gas.Application{Effect: s.Name, Target: who, Source: other, Level: s.Amount, Values: values})
	case Confide:
		return w.Apply(gas.Application{Effect: s.Name, Target: who, Source: other, Values: r.values(r.secret.of(s), "Magnitude")})
	case Remove:
		return w.RemoveEffect(who, s.Name)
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
		if !slices.Contains(r.game.Players, e.Unit()) {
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
