package rules

import "github.com/gasmirror/gasmirror/internal/engine/space"

// Dash returns how far a dash or knockback takes a body with no motor toward a place at its own height. In a level it
// follows the floor, and goes on level from a ledge.
func (t *Terrain) Dash(from, to space.Vec, radius Value) (space.Vec, space.Stop) {
	if !t.HasLevel() {
		return t.Walls.Collide(from, to, radius)
	}
	goal := t.shortOfUnseenWall(from, to, radius)
	stop := space.Stop{Blocked: goal != to}
	// The body is carried a step above the floor, and so over stairs and crests.
	feet, knee := from, t.Walls.Travel(from, raised(from, space.Step), radius)
	lift := knee.Y - from.Y
	strides, climb := bodyGait.over(goal.Sub(from).Flat().Len())
	for i := range strides {
		feet = withHeight(space.Lerp(from, goal, i+1, strides), feet.Y)
		feet.Y, _ = t.footing(feet, climb, climb)
		var wall space.Stop
		if knee, wall = t.Walls.Collide(knee, raised(feet, lift), radius); wall.Blocked {
			stop = wall
			break
		}
	}
	return t.setDown(knee, raised(knee, -lift), goal.Sub(from), radius).Clamp(), stop
}

// setDown lowers a body that was carried some way. If that has taken it over the edge of a low wall, it comes down before that.
func (t *Terrain) setDown(knee, feet, way space.Vec, radius Value) space.Vec {
	end := t.Walls.Travel(knee, feet, radius)
	if end.Y-feet.Y <= space.Skin {
		return end
	}
	back := t.Walls.Travel(knee, knee.Sub(way.Flat().WithLen(radius)), radius)
	back = t.Walls.Travel(back, withHeight(back, feet.Y), radius)
	if back.Y != feet.Y {
		return end
	}
	return t.Walls.Travel(back, feet, radius)
}

// shortOfUnseenWall ends a way at an edge of the ground mesh that is no ledge. In a level with no solids, that is all that shows of a wall.
func (t *Terrain) shortOfUnseenWall(from, to space.Vec, radius Value) space.Vec {
	if t.HasSolids {
		return to
	}
	start, nearGround := t.groundNear(from, groundMargin+radius)
	if !nearGround {
		return to
	}
	way := to.Sub(from)
	edge, blocked := t.Mesh.Trace(start, start.Add(way))
	if !blocked {
		return to
	}
	if t.goesOn(edge, edge.Add(way.WithLen(2*groundMargin))) || t.goesOn(edge, withHeight(to, edge.Y)) {
		return to
	}
	return withHeight(edge, from.Y)
}

// goesOn reports whether a place beyond an edge of the ground mesh has a lower floor, as a ledge does, or a wall underfoot.
func (t *Terrain) goesOn(edge, beyond space.Vec) bool {
	height, found := t.footing(beyond, storey, anyDepth)
	_, onWall := t.Walls.Footing(beyond, bodyGait.climb, bodyGait.climb)
	return onWall || found && height < edge.Y-groundSlack
}

// Along returns where a dash has a body with no motor, num/den of the way between its ends.
func (t *Terrain) Along(from, to space.Vec, num, den int64) space.Vec {
	at := space.Lerp(from, to, num, den)
	if t.HasLevel() && num < den {
		at, _ = t.follow(from, at, bodyGait)
	}
	return at
}
