package rules

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// This file finds a terrain's floors. They are of three kinds: the tops of walls, the ground mesh and the flat ground.

const (
	one = attributes.One

	// groundSlack is how far a ground mesh may lie above or below the surface that it was baked from.
	groundSlack = one / 2
	// groundMargin is how far short of a ledge or a wall a ground mesh may stop.
	groundMargin = one * 3 / 4
	// storey is less than the height between any two floors of a ground mesh.
	storey = one * 7 / 4
	// anyDepth spans the world.
	anyDepth = 2 * space.Limit
	// maxStrides bounds the work of following a floor. A longer way takes longer strides.
	maxStrides = 256
)

// A gait says how often a floor is looked for on the way along it, and how far above or below the last.
type gait struct{ stride, climb Value }

// Both take a slope of 60 degrees. What a shot would clear at its waist, it rises over.
var (
	bodyGait = gait{stride: one / 4, climb: one / 2}
	shotGait = gait{stride: one / 2, climb: Waist * 9 / 10}
)

// over divides a way of some length into even strides.
func (g gait) over(length Value) (strides int64, climb Value) {
	strides = int64(length/g.stride) + 1
	if strides <= maxStrides {
		return strides, g.climb
	}
	return maxStrides, g.climb * Value(strides) / maxStrides
}

// HasLevel reports whether a loaded scene has a ground mesh or solids. With none, all is measured at the feet and in straight lines.
func (t *Terrain) HasLevel() bool { return t.Mesh != nil || t.HasSolids }

// Bottom returns the height that no player goes below.
func (t *Terrain) Bottom() Value {
	if t.Bottomless {
		return -space.Limit
	}
	return t.Ground
}

// footing returns the highest floor at a point's x and z, within a band about its height. With none, it returns the point's own.
func (t *Terrain) footing(at space.Vec, above, below Value) (height Value, found bool) {
	height, found = t.Walls.Footing(at, above, below)
	if ground, isGround := t.groundUnder(at, above, below); isGround && (!found || ground > height) {
		height, found = ground, true
	}
	if flatInBand := !t.Bottomless && at.Y-below <= t.Ground && t.Ground <= at.Y+above; flatInBand && (!found || t.Ground > height) {
		height, found = t.Ground, true
	}
	if !found {
		return at.Y, false
	}
	return height, true
}

func (t *Terrain) groundUnder(at space.Vec, above, below Value) (Value, bool) {
	if t.Mesh == nil {
		return 0, false
	}
	return t.Mesh.Under(at, above, below)
}

func (t *Terrain) groundNear(at space.Vec, reach Value) (space.Vec, bool) {
	if t.Mesh == nil {
		return at, false
	}
	return t.Mesh.Nearest(at, reach)
}

// follow goes to a point's x and z, along the floor where there is one and level where there is none. It reports
// whether it ends on a floor. Walls do not stop it.
func (t *Terrain) follow(from, to space.Vec, g gait) (end space.Vec, onFloor bool) {
	strides, climb := g.over(to.Sub(from).Flat().Len())
	end = from
	for i := range strides {
		end = withHeight(space.Lerp(from, to, i+1, strides), end.Y)
		end.Y, onFloor = t.footing(end, climb, climb)
	}
	return end.Clamp(), onFloor
}

// unbury lifts a point that has no floor under it onto the one above.
func (t *Terrain) unbury(at space.Vec) space.Vec {
	at.Y = max(at.Y, t.Bottom())
	if _, stands := t.Walls.Footing(at, 0, space.Step); stands {
		return at
	}
	below, carried := t.footing(at, groundSlack, anyDepth)
	// The flat ground may be no more than a bound, under solids that are the terrain.
	_, overSolid := t.Walls.Footing(at, groundSlack, anyDepth)
	onlyFlat := t.Mesh == nil && !overSolid
	if carried && !onlyFlat {
		return withHeight(at, max(at.Y, below))
	}
	above, covered := t.floorAbove(at)
	depth := above - at.Y
	// Where a mesh stops short of a wall, the floor above is the next storey's.
	_, besideGround := t.groundNear(at, 2*groundMargin)
	if !covered || besideGround && depth > storey || onlyFlat && depth > min(at.Y-below, storey) {
		return at
	}
	return withHeight(at, above)
}

// floorAbove returns the first floor that is over a point.
func (t *Terrain) floorAbove(at space.Vec) (height Value, found bool) {
	if height, found = t.groundUnder(at, anyDepth, 0); found {
		return height, true
	}
	dist, found := t.Walls.Cast(at, withHeight(at, space.Limit))
	if !found {
		return at.Y, false
	}
	return t.Walls.Footing(withHeight(at, at.Y+dist), space.Step, 0)
}

func withHeight(at space.Vec, y Value) space.Vec { return space.Vec{X: at.X, Y: y, Z: at.Z} }

func raised(at space.Vec, by Value) space.Vec { return withHeight(at, at.Y+by) }

// floorsOf returns a ground mesh as walls, lowered so that they are under whatever the mesh was baked from.
func floorsOf(ground *level.Ground) *space.Walls {
	triangles := ground.Triangles()
	for i := range triangles {
		for k, corner := range triangles[i] {
			triangles[i][k] = raised(corner, -groundSlack)
		}
	}
	return space.NewMesh(triangles)
}
