package rules

import "github.com/gasmirror/gasmirror/internal/engine/space"

// This file is what a terrain does to sight, aim, shapes and shots. All their positions are at the feet.

const (
	// Waist is how far above its ends a line of sight or a shot runs, in a level.
	Waist = one
	// WallGap keeps what happens at an impact on the near side of the wall.
	WallGap = one / 100
)

// clear reports whether a line touches neither a wall nor the ground mesh.
func (t *Terrain) clear(from, to space.Vec) bool {
	return t.Walls.Clear(from, to) && t.Floors.Clear(from, to)
}

// Sees reports whether nothing hides two places from each other.
func (t *Terrain) Sees(from, to space.Vec) bool { return t.clear(t.Eye(from), t.Eye(to)) }

// Eye returns where a place sees from, and is seen: at its waist, or under a ceiling that is lower.
func (t *Terrain) Eye(at space.Vec) space.Vec {
	if !t.HasLevel() {
		return at
	}
	knee, waist := raised(at, space.Step), raised(at, Waist)
	if t.clear(knee, waist) {
		return waist
	}
	// What passes over one who stands on the ground mesh is the real surface.
	if _, onGround := t.groundUnder(at, WallGap, WallGap); onGround {
		return waist
	}
	waist = t.Walls.Reach(knee, waist, WallGap)
	if _, onSolid := t.Walls.Footing(at, 0, space.Step); onSolid { // the ground mesh may bridge a dip in that
		return waist
	}
	return t.Floors.Reach(knee, waist, WallGap)
}

// Aim returns the place that is meant by aiming at a point. One at the height of the origin is on the floor that leads
// there, and one under every floor is on the lowest.
func (t *Terrain) Aim(origin, point space.Vec) space.Vec {
	if !t.HasLevel() || point == origin {
		return point
	}
	if point.Y == origin.Y {
		if end, onFloor := t.follow(origin, point, shotGait); onFloor {
			return end
		}
	}
	return t.unbury(point).Clamp()
}

// Heading returns the unit vector from one place to another. It is level if the floor leads there, which then gives the height.
func (t *Terrain) Heading(from, to space.Vec) space.Vec {
	way := to.Sub(from)
	if !t.HasLevel() || way.Y == 0 || way.Flat().IsZero() {
		return way.Unit()
	}
	if end, onFloor := t.follow(from, to, shotGait); onFloor && (end.Y-to.Y).Abs() <= groundSlack {
		return way.Flat().Unit()
	}
	return way.Unit()
}

// Touches reports whether a shape meets a body, hidden or not. In a level, a sphere or a level shape also lies along the floor.
func (t *Terrain) Touches(shape space.Shape, origin, dir, at space.Vec, radius Value) bool {
	if shape.Touches(origin, dir, at, radius) {
		return true
	}
	liesAlongFloor := t.HasLevel() && (dir.Y == 0 || shape.Kind == space.Sphere)
	if !liesAlongFloor || !shape.Touches(origin, dir, withHeight(at, origin.Y), radius) {
		return false
	}
	floor, onFloor := t.follow(origin, at, shotGait)
	return onFloor && shape.Touches(origin, dir, raised(at, origin.Y-floor.Y), radius)
}

// FollowsFloor reports whether a shot that faces so rises and falls with the floor.
func (t *Terrain) FollowsFloor(facing space.Vec) bool { return facing.Y == 0 && t.HasLevel() }

// Pursue returns the way for a homing shot to turn: straight to its target, or along the floor while that is hidden.
func (t *Terrain) Pursue(from, target space.Vec) space.Vec {
	way := target.Sub(from)
	if t.HasLevel() && !way.Flat().IsZero() && t.Stops(from, target) {
		return way.Flat()
	}
	return way
}

// Ahead returns where a shot gets to in a distance, if nothing stops it.
func (t *Terrain) Ahead(from, facing space.Vec, distance Value) space.Vec {
	to := from.Add(facing.WithLen(distance)).Clamp()
	if t.FollowsFloor(facing) && to != from {
		to, _ = t.follow(from, to, shotGait)
	}
	return to
}

// Stops reports whether something is in a shot's straight way.
func (t *Terrain) Stops(from, to space.Vec) bool {
	return !t.clear(raised(from, t.ShotHeight()), raised(to, t.ShotHeight()))
}

// Reach returns how far a shot gets on a straight way. It ends just short of what stops it.
func (t *Terrain) Reach(from, to space.Vec) space.Vec {
	from, to = raised(from, t.ShotHeight()), raised(to, t.ShotHeight())
	to = t.Floors.Reach(from, t.Walls.Reach(from, to, WallGap), WallGap)
	return raised(to, -t.ShotHeight())
}

// ShotHeight returns how far above its position a shot meets walls.
func (t *Terrain) ShotHeight() Value {
	if t.HasLevel() {
		return Waist
	}
	return 0
}

// Impact returns where a shot acts. One that dives is under the floor before it is stopped, and acts on it.
func (t *Terrain) Impact(at space.Vec) space.Vec {
	if !t.HasLevel() {
		return at
	}
	if height, found := t.Walls.Footing(at, Waist+space.Skin, 0); found {
		return withHeight(at, height)
	}
	if height, found := t.Floors.Footing(at, Waist+space.Skin, groundSlack); found {
		return withHeight(at, height+groundSlack)
	}
	return at
}
