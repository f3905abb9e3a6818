package navmesh_test

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

// reference finds shortest ways over a graph of the corners that see each other. It shares no code with a Map.
type reference struct {
	terrain        *rules.Terrain
	radius         attributes.Value
	corners        []space.Vec
	links, visible map[space.Vec][]space.Vec
	// blocked has a bit for each direction in which the ground ends at a corner.
	blocked map[space.Vec]uint64
}

const probes = 64

func newReference(t *rules.Terrain, radius attributes.Value) *reference {
	r := &reference{terrain: t, radius: radius, links: map[space.Vec][]space.Vec{}}
	r.visible, r.blocked = map[space.Vec][]space.Vec{}, map[space.Vec]uint64{}
	seen := map[space.Vec]bool{}
	add := func(at space.Vec) {
		if !seen[at] && r.sees(at, at) {
			seen[at], r.corners = true, append(r.corners, at)
		}
	}
	for id := range level.PolygonID(t.Mesh.Len()) {
		for _, corner := range t.Mesh.Polygon(id) {
			if r.juts(corner) {
				add(corner)
			}
		}
	}
	for id := range level.PolygonID(t.Mesh.Len()) {
		for _, exit := range t.Mesh.Exits(id) {
			add(exit.From)
			delete(r.blocked, exit.From)
			delete(r.blocked, exit.To)
			r.links[exit.From] = append(r.links[exit.From], exit.To)
		}
	}
	for o := range t.Obstacles.Obstacles(space.Vec{}, space.Limit) {
		const sides = 16
		reach := (o.Radius+radius).Float64()/math.Cos(math.Pi/sides) + 0.001
		for _, corner := range o.Corners() {
			for side := range sides {
				sin, cos := math.Sincos(2 * math.Pi * float64(side) / sides)
				if at, ok := r.ground(corner.Add(meshes.At(reach*cos, 0, reach*sin))); ok {
					add(at)
				}
			}
		}
	}
	return r
}

func (r *reference) ground(at space.Vec) (_ space.Vec, ok bool) {
	if r.terrain.Mesh == nil {
		return at, true
	}
	at.Y, ok = r.terrain.Mesh.Under(at, space.Limit, space.Limit)
	return at, ok
}

// juts reports whether a corner is on an edge of the ground, with ground in about half the directions or more.
func (r *reference) juts(corner space.Vec) bool {
	blocked, known := r.blocked[corner]
	for i := attributes.Value(0); i < probes && !known; i++ {
		probe := space.Heading(i * 360 * one / probes).WithLen(one / 10)
		if _, stopped := r.terrain.Mesh.Trace(corner, corner.Add(probe)); stopped {
			blocked |= 1 << i
		}
	}
	r.blocked[corner] = blocked
	return blocked != 0 && bits.OnesCount64(blocked) <= probes/2
}

func (r *reference) sees(a, b space.Vec) bool {
	if mesh := r.terrain.Mesh; mesh != nil {
		if end, blocked := mesh.Trace(a, b); blocked || (end.Y-b.Y).Abs() > level.Step {
			return false
		}
	}
	for o := range r.terrain.Obstacles.Obstacles(space.Lerp(a, b, 1, 2), a.Dist(b)/2+r.radius) {
		if o.Stops(a.Y) && gapAlong(&o, a, b) < r.radius.Float64() {
			return false
		}
	}
	return true
}

// gapAlong returns the least distance between a segment and an obstacle, seen from above.
func gapAlong(o *space.Obstacle, a, b space.Vec) float64 {
	gap, _ := o.Gap(a)
	least := (gap + o.Radius).Float64()
	corners := o.Corners()
	for i, c := range corners {
		d := corners[(i+1)%len(corners)]
		if level.Side(a, b, c) > 0 != (level.Side(a, b, d) > 0) && level.Side(c, d, a) > 0 != (level.Side(c, d, b) > 0) {
			return 0
		}
		least = min(least, gapTo(a, b, c), gapTo(c, d, a), gapTo(c, d, b))
	}
	return least - o.Radius.Float64()
}

func gapTo(a, b, p space.Vec) float64 {
	way, offset := b.Sub(a), p.Sub(a)
	return flat(space.Lerp(a, b, int64(way.X*offset.X+way.Z*offset.Z), int64(way.X*way.X+way.Z*way.Z)), p)
}

func flat(a, b space.Vec) float64 { return math.Hypot((a.X - b.X).Float64(), (a.Z - b.Z).Float64()) }

// turnsAt reports whether a shortest way may lead between a corner and a point: whether their line is a tangent there.
func (r *reference) turnsAt(corner, point space.Vec) bool {
	blocked := r.blocked[corner]
	way := point.Sub(corner)
	before := int(math.Floor(math.Atan2(way.X.Float64(), way.Z.Float64()) / (2 * math.Pi) * probes))
	pair := bits.RotateLeft64(3, before)
	opposite := bits.RotateLeft64(pair, probes/2)
	return blocked&pair != pair && blocked&opposite != opposite
}

// visibleFrom lists the corners that a way may lead to next.
func (r *reference) visibleFrom(at space.Vec) []space.Vec {
	visible, known := r.visible[at]
	if !known {
		for _, corner := range r.corners {
			if r.turnsAt(corner, at) && r.turnsAt(at, corner) && r.sees(at, corner) {
				visible = append(visible, corner)
			}
		}
		r.visible[at] = visible
	}
	return visible
}

func (r *reference) shortest(from, to space.Vec) (length float64, found bool) {
	type node struct {
		at            space.Vec
		walked, total float64
	}
	var open []node // the best last
	walked := map[space.Vec]float64{}
	reach := func(at space.Vec, length float64) {
		if before, known := walked[at]; !known || length < before {
			walked[at] = length
			n := node{at, length, length + flat(at, to)}
			i, _ := slices.BinarySearchFunc(open, n, func(a, b node) int { return cmp.Compare(b.total, a.total) })
			open = slices.Insert(open, i, n)
		}
	}
	for reach(from, 0); len(open) > 0; {
		here := open[len(open)-1]
		open = open[:len(open)-1]
		switch {
		case here.at == to || r.sees(here.at, to):
			return here.total, true
		case here.walked > walked[here.at]:
			continue
		}
		for _, corner := range r.visibleFrom(here.at) {
			reach(corner, here.walked+flat(here.at, corner))
		}
		for _, end := range r.links[here.at] {
			reach(end, here.walked+here.at.Dist(end).Float64())
		}
	}
	return 0, false
}

// connects floods the ground's own polygons, and takes no heed of obstacles.
func connects(ground *level.Ground, from, to level.PolygonID) bool {
	seen := make([]bool, ground.Len())
	open := []level.PolygonID{from}
	visit := func(id level.PolygonID) {
		if !seen[id] {
			seen[id], open = true, append(open, id)
		}
	}
	for visit(from); len(open) > 0 && !seen[to]; open = open[1:] {
		for _, p := range ground.Portals(open[0]) {
			visit(p.Neighbor)
		}
		for _, exit := range ground.Exits(open[0]) {
			visit(exit.Neighbor)
		}
	}
	return seen[to]
}
