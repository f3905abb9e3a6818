package bot

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// turn picks a heading about once a second: for an enemy, which it then returns, or anywhere.
func (b *randomPlayer) turn() (enemy gas.EntityID, turned bool) {
	view, self := b.client.View(), b.client.Self()
	if view.Tick() < b.turnAt {
		return 0, false
	}
	b.turnAt = view.Tick() + 1 + gas.Tick(b.random.IntN(2*view.Rules().TickRate()))
	b.heading = b.randomHeading()
	if b.findTargets(gas.Enemy, &gas.AbilityInfo{}); len(b.targets) > 0 && b.random.IntN(3) > 0 {
		enemy = b.targets[0]
		b.heading = view.Entity(enemy).Position().Sub(self.Position())
		b.heading.Y = 0
	}
	return enemy, true
}

// walk moves a player that its owner moves, and turns at walls and ledges.
func (b *randomPlayer) walk(seconds float64) {
	view, self := b.client.View(), b.client.Self()
	b.turn()
	step, err := attributes.FromFloat(self.Speed().Float64() * seconds)
	if err != nil {
		return
	}
	from := self.Position()
	to := from.Add(b.heading.WithLen(step))
	end := view.Rules().Travel(from, to, self.Radius()) // a level gives it its height
	if blocked := end.X != to.X || end.Z != to.Z; blocked || leavesGround(view.Rules(), from, to) || b.client.Move(end, b.heading) != nil {
		b.turnAt = 0
	}
}

// leavesGround reports whether a step goes over the edge of a ground mesh, where a bot, which cannot fall, would hover.
func leavesGround(r *gas.Rules, from, to gas.Vec) bool {
	terrain := (*rules.Sealed)(r).Terrain()
	if terrain == nil || terrain.Mesh == nil {
		return false
	}
	start, onGround := terrain.Mesh.Nearest(space.Vec(from), level.Step)
	if !onGround {
		return false
	}
	_, atEdge := terrain.Mesh.Trace(start, space.Vec(to))
	return atEdge
}

// steer tells a player's motor to go to an enemy by the server's path, or else along the heading.
func (b *randomPlayer) steer() {
	if b.mustStand() {
		b.turnAt = 0
		return
	}
	if b.stuck() {
		b.turnAt = 0
	}
	var err error
	switch enemy, turned := b.turn(); {
	case enemy != 0:
		err = b.client.WalkTo(b.client.View().Entity(enemy).Position())
	case turned:
		err = b.client.Walk(b.heading, gas.Vec{})
	}
	if err != nil {
		b.turnAt = 0
	}
}

// mustStand reports whether a step would cancel one of its abilities.
func (b *randomPlayer) mustStand() bool {
	for run := range b.client.Self().Running() {
		if info, _ := b.client.View().Rules().Ability(run.Name); info.CancelOnMove {
			return true
		}
	}
	return false
}

// stuck reports, four times a second, whether it has got much less far than its speed allows.
func (b *randomPlayer) stuck() bool {
	const checks = 4
	view, self := b.client.View(), b.client.Self()
	if int(view.Tick()-b.stoodAt)*checks < view.Rules().TickRate() {
		return false
	}
	walked := self.Position().Sub(b.stood).Len()
	b.stood, b.stoodAt = self.Position(), view.Tick()
	return walked < self.Speed()/checks/4
}
