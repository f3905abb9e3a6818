package trial

import (
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

// stance is what the next step of an entity with a motor is judged by.
type stance struct {
	at gas.Vec
	// reach is how far its speed, and the abilities that it runs, let it go.
	reach    float64
	inMotion bool
}

// checkMotors holds each motor to its speed, and on a level to the ground.
func (r *run) checkMotors(events []gas.Event) {
	for e := range r.world().View().Entities() {
		if !e.HasMotor() {
			continue
		}
		r.Judged[Motor]++
		before, known := r.stances[e.ID()]
		now := stance{at: e.Position(), reach: r.reach(e), inMotion: e.Motion().End != 0}
		r.stances[e.ID()] = now
		putThere := before.inMotion || now.inMotion || slices.ContainsFunc(events, func(ev gas.Event) bool {
			return ev.Entity == e.ID() && (ev.Kind == gas.Teleported || ev.Kind == gas.Died)
		})
		// What a step cancels comes first, and may give speed back.
		cancelled := slices.ContainsFunc(events, func(ev gas.Event) bool {
			return ev.Entity == e.ID() && ev.Kind == gas.AbilityEnded && r.Game.Value("abilities", ev.Name, "cancelOnMove") == true
		})
		const slack = 0.001
		if step := levelDistance(before.at, now.at); known && !putThere && !cancelled && step > before.reach+slack {
			r.failf(Motor, "at tick %d entity %d walked %.4f, and its speed allows %.4f", r.world().Tick(), e.ID(), step, before.reach)
		}
		if onLink := r.engine().Entity(e.ID()).Walk.Crossing; r.Game.HasLevel() && !onLink && !isOnLevel(now.at) {
			r.failf(Motor, "at tick %d entity %d is at %v, off the ground", r.world().Tick(), e.ID(), now.at)
		}
	}
}

func (r *run) reach(e gas.AbilitySystemComponent) float64 {
	speed := e.Speed().Float64()
	for running := range e.Running() {
		if share, given := r.Game.Value("abilities", running.Name, "moveSpeed").(float64); given {
			speed *= share
		}
	}
	return speed / float64(r.game.Rules.TickRate())
}

func isOnLevel(at gas.Vec) bool {
	return slices.ContainsFunc(randomgame.Floors(at.X.Float64(), at.Z.Float64(), rounding), func(height float64) bool {
		return math.Abs(height-at.Y.Float64()) <= rounding
	})
}

// steer has a player with a motor hold the keys of its first walk, or click the place of a blunder.
func (p *player) steer() {
	i := slices.IndexFunc(p.inHand, func(s Step) bool { return s.Verb == Walk || s.Verb == Blunder })
	switch {
	case i < 0:
		_ = p.Walk(gas.Vec{}, gas.Vec{})
	case p.inHand[i].Verb == Walk:
		_ = p.Walk(p.inHand[i].Place, gas.Vec{})
	default:
		_ = p.WalkTo(p.inHand[i].Place)
	}
}
