package tactics

import (
	"cmp"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// legs is the state of a walk to the goal.
type legs struct {
	walking bool
	// bound is the destination that was last given to the motor, or searched for.
	bound   vec
	boundAt core.Tick
	// path is what is left of the way, for a player that its owner moves.
	path []gas.Waypoint
	// passed is where it was at passedAt, to tell whether it gets anywhere.
	passed   vec
	passedAt core.Tick
}

// Move is called in each frame, with the time since the last.
func (p *Player) Move(seconds float64) {
	if !p.open() {
		p.stand()
		return
	}
	if p.w.Tick >= p.thinkAt {
		p.look()
	}
	if !p.goal.walks || p.self.Dead || p.mustStand() {
		p.stand()
		p.open()
		p.face()
		return
	}
	if p.isStuck() {
		p.giveUp()
		return
	}
	if p.needsWay() {
		p.findWay()
	}
	if !p.w.HasMotor(p.self) {
		p.step(seconds)
	}
}

// mustStand reports whether a step would cancel one of its abilities.
func (p *Player) mustStand() bool {
	return p.w.Tick < p.standUntil || slices.ContainsFunc(p.self.Running, func(run core.Running) bool {
		return !run.Gone && p.w.Rules.Abilities[run.Ability].CancelOnMove
	})
}

func (p *Player) stand() {
	if p.w.HasMotor(p.self) && (p.legs.walking || p.self.Walk.Going()) {
		_ = p.client.Halt() // it fails only with no connection, and the server then halts it
	}
	p.legs = legs{}
}

// face turns a standing player to its foe, for the abilities that go the way that it looks.
func (p *Player) face() {
	foe := p.w.Entity(p.judge.Foe)
	if foe == nil || p.self.Dead {
		return
	}
	const nearlyAhead = one * one / 100 * 97
	way := foe.Position.Sub(p.self.Position).Flat().Unit()
	switch {
	case way.IsZero() || way.FlatDot(p.self.Facing) >= nearlyAhead:
	case p.w.HasMotor(p.self):
		_ = p.client.Walk(gas.Vec{}, gas.Vec(way)) // the next frame tries again
	default:
		_ = p.client.Move(gas.Vec(p.self.Position), gas.Vec(way))
	}
}

// isStuck reports, once a second or so, whether it has hardly moved although it could.
func (p *Player) isStuck() bool {
	l, speed := &p.legs, p.w.Speed(p.self)
	if p.w.HasMotor(p.self) {
		speed = p.w.StepLength(p.self) * value(p.w.Rules.TickRate)
	}
	if !l.walking || speed == 0 || l.passed.Dist(p.self.Position) > min(speed/4, one) {
		l.passed, l.passedAt = p.self.Position, p.w.Tick
	}
	patience := p.after(time.Second+p.client.RoundTrip()) - p.w.Tick
	if p.w.Tick-l.passedAt < patience {
		return false
	}
	p.stand()
	return true
}

// needsWay reports whether the goal has moved by enough to matter from here, or the walk has been dropped.
func (p *Player) needsWay() bool {
	l := &p.legs
	drift, way := l.bound.Dist(p.goal.place), p.self.Position.Dist(p.goal.place)
	dropped := len(l.path) == 0 && !p.self.Walk.Going()
	stale := p.w.Tick-l.boundAt >= core.Tick(p.w.Rules.TickRate)/2
	// Doors move and bodies are pushed, and only the server's paths follow that by themselves.
	return !l.walking || drift > max(way/4, one/2) || stale && (dropped || drift > 0 || !p.w.HasMotor(p.self))
}

func (p *Player) findWay() {
	l := &p.legs
	l.walking, l.bound, l.boundAt = true, p.goal.place, p.w.Tick
	if p.w.HasMotor(p.self) {
		l.walking = p.client.WalkTo(gas.Vec(l.bound)) == nil
		return
	}
	if onLink := len(l.path) > 0 && l.path[0].Link; onLink {
		return
	}
	if paths, err := p.client.View().Paths(p.w.Rules.Units[p.self.Unit].Name); err == nil {
		l.path = paths.Find(gas.Vec(p.self.Position), gas.Vec(l.bound)).Waypoints
	}
}

// step moves a player that its owner moves along its path.
func (p *Player) step(seconds float64) {
	length, err := attributes.FromFloat(p.w.Speed(p.self).Float64() * seconds)
	if err != nil || p.self.Motion.End != 0 {
		return
	}
	l, from := &p.legs, p.self.Position
	// It turns corners between frames, so that the server sees no line through a wall.
	for len(l.path) > 0 && vec(l.path[0].Position).Sub(from).Flat().Len() < one/100 && !l.path[0].Link {
		l.path = l.path[1:]
	}
	if len(l.path) == 0 || length == 0 {
		return
	}
	next := l.path[0]
	way := vec(next.Position).Sub(from)
	if !next.Link {
		way = way.Flat()
	}
	to := from.Add(way.WithLen(min(length, way.Len())))
	if way.Len() <= length {
		l.path = l.path[1:]
	}
	if !next.Link {
		to = p.w.TerrainFor(p.self).Travel(from, to, p.w.Radius(p.self)) // a level gives it its height
	}
	if p.client.Move(gas.Vec(to), gas.Vec(cmp.Or(way.Flat(), p.self.Facing))) != nil {
		p.stand()
	}
}
