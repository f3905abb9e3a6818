package rules

import (
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// This file is where a terrain lets a body with no motor be. Only the server uses it.

const (
	// backing is how far under a ground mesh a solid may be, and be taken for the surface that it was baked from.
	backing = one
	// unseenReach is how far from a ground mesh something can be without a piece of the mesh on it, or in it.
	unseenReach = 3 * one
	// slimming is the share of its radius that a body needs between two places where it fits.
	slimming = one * 3 / 4
)

// Between returns what stops a body between two places. The ground mesh does, but for where solids show the real surface.
func (t *Terrain) Between(from, to space.Vec) *space.Walls {
	if t.Mesh == nil || t.isBacked(from) && t.isBacked(to) {
		return t.Walls
	}
	return space.Join(t.Walls, t.Floors)
}

func (t *Terrain) isBacked(at space.Vec) bool {
	return !t.Walls.Clear(raised(at, space.Step), raised(at, -backing))
}

// Slide returns how near a body gets to a place, and how much longer than the straight line its way is. In a level, the
// line between two honest places may cut a stair or a crest, so the body may also go over those, no higher than a ceiling.
func (t *Terrain) Slide(from, to space.Vec, radius, ceiling Value) (end space.Vec, detour Value) {
	walls := t.Between(from, to)
	end, detour = walls.Slide(from, to, radius)
	if !t.HasLevel() || end == to && detour == 0 {
		return end, detour
	}
	// Nor must the line's sag round a corner, or its rounding, catch the body in a crease.
	if !walls.Overlaps(to, radius) {
		radius = radius.Mul(slimming)
	}
	higher := max(from.Y, to.Y)
	over := min(higher+space.Step+to.Sub(from).Flat().Len()/2, max(ceiling, higher))
	arrived := end.Dist(to) <= WallGap
	for _, height := range [...]Value{higher, over} {
		lifted := walls.Travel(from, withHeight(from, height), radius)
		across, aside := walls.Slide(lifted, withHeight(to, lifted.Y), radius)
		landed, shifted := walls.Slide(across, to, radius)
		if landed == to && (!arrived || aside+shifted < detour) {
			return to, aside + shifted
		}
	}
	return end, detour
}

// Travel returns how far a body gets on a straight way. A level one is a dash's.
func (t *Terrain) Travel(from, to space.Vec, radius Value) space.Vec {
	if from.Y != to.Y {
		return t.Between(from, to).Travel(from, to, radius)
	}
	end, _ := t.Dash(from, to, radius)
	return end
}

// Climb returns the height to which a walk along the floor leads, at a point's x and z.
func (t *Terrain) Climb(from, to space.Vec) (height Value, onFloor bool) {
	end, onFloor := t.follow(from, to, bodyGait)
	return end.Y, onFloor
}

// Floor returns the height of what carries a body, or would if it fell. Where there is nothing, that is the least of all heights.
func (t *Terrain) Floor(at space.Vec, radius Value) Value {
	// Most stand on a face, which one ray finds.
	if t.HasSolids {
		if height, stands := t.Walls.Footing(at, 0, space.Step); stands {
			return max(height, t.Bottom())
		}
	}
	floor := t.Walls.Floor(at, radius, t.Bottom())
	if t.Mesh == nil || at.Y-floor <= space.Step {
		return floor
	}
	ground, overGround := t.Mesh.Under(at, groundSlack+space.Skin, anyDepth)
	switch {
	case overGround && t.restsOnGround(at, radius, ground), t.standsBesideGround(at, radius, floor):
		return at.Y
	case overGround && ground-floor > backing:
		return ground
	}
	return floor
}

// restsOnGround takes the height of the ground mesh under a body. On a slope, a capsule holds its feet above that.
func (t *Terrain) restsOnGround(at space.Vec, radius, ground Value) bool {
	height := at.Y - ground
	if height <= groundSlack || height > groundSlack+2*radius {
		return height <= groundSlack
	}
	rest := t.Floors.Floor(at, radius, ground-groundSlack) + groundSlack
	return at.Y-rest <= groundSlack
}

// standsBesideGround reports whether a body may stand on something that the ground mesh leaves out, and that is not the
// solid floor under it: the rim of a ledge or, in a level with no solids, a crate or a roof.
func (t *Terrain) standsBesideGround(at space.Vec, radius, solidFloor Value) bool {
	isOffMesh := func(near space.Vec) bool {
		_, overGround := t.Mesh.Under(at, groundSlack, max(at.Y-near.Y, 0)+storey)
		return !overGround && near.Y-solidFloor > backing
	}
	// A slope may go on past the mesh.
	rim, found := t.Mesh.Nearest(at, (groundMargin+radius)*3/2)
	aside := rim.Sub(at).Flat().Len()
	if found && aside <= groundMargin+radius && (rim.Y-at.Y).Abs() <= groundSlack+aside && isOffMesh(rim) {
		return true
	}
	if t.HasSolids {
		return false
	}
	base, found := t.Mesh.Nearest(raised(at, -unseenReach/2), unseenReach)
	return found && base.Y <= at.Y+groundSlack && isOffMesh(base)
}

// Landing returns where a body comes to rest if it falls. With nothing under it, that is the nearest ground.
func (t *Terrain) Landing(at space.Vec, radius Value) space.Vec {
	below := withHeight(at, t.Floor(at, radius))
	if overVoid := t.Bottomless && below.Y == -space.Limit; overVoid {
		ground, _ := t.Mesh.Nearest(at, level.MaxReach)
		return t.Place(ground, radius)
	}
	end, _ := t.Walls.Slide(at, t.Walls.Free(below, radius), radius)
	return end
}

// Settle brings down a body that is on no floor. It trusts nothing that the ground mesh leaves out.
func (t *Terrain) Settle(at space.Vec, radius Value) space.Vec {
	if _, onFloor := t.footing(at, groundSlack, space.Step); onFloor {
		return at
	}
	if height, found := t.footing(at, 0, anyDepth); found {
		return t.Place(withHeight(at, height), radius)
	}
	if ground, found := t.groundNear(at, level.MaxReach); found {
		return t.Place(ground, radius)
	}
	return at
}

// Place returns the nearest place to at where a body is in no wall. In a level it is not under the floor either, or shut in a solid.
func (t *Terrain) Place(at space.Vec, radius Value) space.Vec {
	if !t.HasLevel() {
		return t.Walls.Free(at, radius)
	}
	at = t.unbury(at)
	if outside, enclosed := t.wayOut(at); enclosed {
		at = t.unbury(outside)
	}
	return t.Walls.Free(at, radius)
}

// Buries reports whether a place is under a level's floor by more than a mesh is off.
func (t *Terrain) Buries(at space.Vec) bool { return t.HasLevel() && t.unbury(at).Y-at.Y > groundSlack }

// wayOut returns the ground next to a solid that a place is in. Meshes are hollow, so that shows only by a roof, a gap
// in the ground and no sight of its edge.
func (t *Terrain) wayOut(at space.Vec) (ground space.Vec, enclosed bool) {
	_, overGround := t.groundUnder(at, groundSlack, storey)
	if overGround || t.Walls.Clear(raised(at, space.Step), withHeight(at, space.Limit)) {
		return at, false
	}
	ground, found := t.groundNear(at, unseenReach)
	return ground, found && (ground.Y-at.Y).Abs() <= groundMargin && !t.Walls.Clear(raised(at, groundSlack), raised(ground, groundSlack))
}

// Stands reports whether there is a floor at a body's feet.
func (t *Terrain) Stands(at space.Vec, radius Value) bool {
	return at.Y-t.Floor(at, radius) <= space.Step
}
