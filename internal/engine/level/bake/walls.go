package bake

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// A wall is in a body's way if it is somewhere between these heights over the ground. A baked ground cuts through the
// steps of a stair lower down, and passes under a beam higher up.
const (
	waist = attributes.One * 6 / 10
	chest = attributes.One * 5 / 4
	// shave is taken off a wall all round, so that a ground which only abuts it does not count.
	shave = attributes.One / 20
	// spokes is how many points are tried between a wall's centre and each corner of its outline.
	spokes = 8
)

// RunsThrough reports whether the ground leads a body into a wall, as it does if the wall was added after the ground
// was baked. It does not for a wall that the ground was baked round, under or over.
func RunsThrough(g *level.Ground, wall space.Wall) bool {
	solid := space.NewWalls([]space.Wall{shaved(wall)})
	for o := range solid.Obstacles(wall.Center, shave) {
		return !isRamp(g, solid, &o, wall.Center) && (edgeMeets(g, solid, &o) || standsOn(g, solid, &o, wall.Center))
	}
	return false
}

func shaved(w space.Wall) space.Wall {
	less := func(size Value) Value { return max(size-2*shave, size/2) }
	w.Size = Vec{X: less(w.Size.X), Y: less(w.Size.Y), Z: less(w.Size.Z)}
	w.Radius, w.Height = less(2*w.Radius)/2, less(w.Height)
	return w
}

// isRamp reports whether ground lies on a sloping top. A bake may also leave an island inside such a wall, which nobody reaches.
func isRamp(g *level.Ground, solid *space.Walls, o *space.Obstacle, center Vec) bool {
	sky := Vec{X: center.X, Y: o.Top, Z: center.Z}
	drop, _ := solid.Cast(sky, center)
	_, carries := g.Under(sky.Sub(Vec{Y: drop}), waist, waist)
	return carries && drop > 2*shave
}

// edgeMeets tries the edges of the polygons near a wall, lifted to a body's heights.
func edgeMeets(g *level.Ground, solid *space.Walls, o *space.Obstacle) bool {
	low, high := level.Polygon(o.Corners()).Bounds()
	low = low.Add(Vec{X: -o.Radius, Y: o.Bottom - chest, Z: -o.Radius})
	high = high.Add(Vec{X: o.Radius, Y: o.Top - waist, Z: o.Radius})
	return slices.ContainsFunc(g.Within(low, high), func(id level.PolygonID) bool {
		p := g.Polygon(id)
		for i := range p {
			a, b := p.Edge(i)
			for _, lift := range []Vec{{Y: waist}, {Y: chest}} {
				if !solid.Clear(a.Add(lift), b.Add(lift)) {
					return true
				}
			}
		}
		return false
	})
}

// standsOn tries upright bodies within a wall's outline, which finds one in the middle of a polygon.
func standsOn(g *level.Ground, solid *space.Walls, o *space.Obstacle, center Vec) bool {
	for _, corner := range o.Corners() {
		for i := range int64(spokes) {
			at := space.Lerp(center.Flat(), corner, i, spokes)
			// Each round takes the next floor up.
			for at.Y = o.Bottom - chest; ; at.Y++ {
				floor, found := g.Under(at, o.Top-waist-at.Y, 0)
				if !found {
					break
				}
				if at.Y = floor; !solid.Clear(at.Add(Vec{Y: waist}), at.Add(Vec{Y: chest})) {
					return true
				}
			}
		}
	}
	return false
}
