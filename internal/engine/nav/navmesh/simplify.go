package navmesh

import (
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// A search costs by its cells, and seen from above, most vertices of a fine mesh decide nothing. They are taken out
// first where the heights stay as they are, which finds the creases, and then where they stay near.
var heightTolerances = [...]float64{0.005, 0.15}

const (
	// An edge of the ground loses a vertex only if it moves by less than these, so that it meets the same neighbours.
	edgeTolerance, edgeHeightTolerance = weld / 2, 0.01
	// maxRing bounds the triangles about a vertex that is taken out.
	maxRing = 24
)

// simplifier collapses the edges of a triangle mesh.
type simplifier struct {
	vertices []vertex
	faces    []face
	ring     []int32
}

type vertex struct {
	exact  space.Vec
	at     point
	height float64
	faces  []int32
	// stale says that its faces have changed since it was last tried, and busy that they have in this pass.
	stale, busy bool
}

type face struct {
	corners [3]int32
	error   float64 // how far the ground may be from it
	gone    bool
}

// simplify returns fewer triangles with the same outline, and how far the ground may be from each.
func simplify(ground *level.Ground) (triangles []level.Polygon, errors []float64) {
	s := newSimplifier(ground.Triangles())
	for _, tolerance := range heightTolerances {
		for i := range s.vertices {
			s.vertices[i].stale = true
		}
		for removed := true; removed; {
			removed = s.pass(tolerance)
		}
	}
	for _, f := range s.faces {
		if !f.gone {
			triangles = append(triangles, level.Polygon{s.vertices[f.corners[0]].exact, s.vertices[f.corners[1]].exact, s.vertices[f.corners[2]].exact})
			errors = append(errors, f.error)
		}
	}
	return triangles, errors
}

func newSimplifier(triangles []space.Triangle) *simplifier {
	s := &simplifier{faces: make([]face, len(triangles))}
	ids := make(map[space.Vec]int32, len(triangles))
	for i, t := range triangles {
		for k, corner := range t {
			id, known := ids[corner]
			if !known {
				id = int32(len(s.vertices))
				ids[corner] = id
				s.vertices = append(s.vertices, vertex{exact: corner, at: pointOf(corner), height: toFloat(corner.Y)})
			}
			s.faces[i].corners[k] = id
			s.vertices[id].faces = append(s.vertices[id].faces, int32(i))
		}
	}
	return s
}

// pass takes out no two neighbours, so that the triangles grow evenly.
func (s *simplifier) pass(tolerance float64) (removed bool) {
	for i := range s.vertices {
		s.vertices[i].busy = false
	}
	for i := range s.vertices {
		if v := &s.vertices[i]; v.stale && !v.busy {
			v.stale = false
			removed = s.tryRemove(int32(i), tolerance) || removed
		}
	}
	return removed
}

// opposite returns the edge of a face that is across from one of its corners.
func (f *face) opposite(corner int32) (from, to int32) {
	k := slices.Index(f.corners[:], corner)
	return f.corners[(k+1)%3], f.corners[(k+2)%3]
}

// findRing puts a vertex's neighbours in order. If its faces go right round, the first is also the last.
// It fails unless they make one fan.
func (s *simplifier) findRing(id int32) bool {
	faces := s.vertices[id].faces
	if len(faces) < 2 || len(faces) > maxRing {
		return false
	}
	var fromBuffer, toBuffer [maxRing]int32
	from, to := fromBuffer[:len(faces)], toBuffer[:len(faces)]
	for i, f := range faces {
		from[i], to[i] = s.faces[f].opposite(id)
	}
	first := max(slices.IndexFunc(from, func(v int32) bool { return !slices.Contains(to, v) }), 0)
	s.ring = append(s.ring[:0], from[first])
	for range faces {
		next := slices.Index(from, s.ring[len(s.ring)-1])
		if next < 0 {
			return false
		}
		s.ring, from[next] = append(s.ring, to[next]), -1
	}
	return true
}

func (s *simplifier) tryRemove(id int32, tolerance float64) bool {
	if !s.findRing(id) {
		return false
	}
	v, first, last := &s.vertices[id], s.ring[0], s.ring[len(s.ring)-1]
	var before float64
	for _, f := range v.faces {
		before = max(before, s.faces[f].error)
	}
	targets, shift := s.ring[1:], math.Inf(1)
	if onEdge := first != last; onEdge {
		if targets, shift = []int32{first, last}, s.shiftOfEdge(v, first, last); shift > edgeHeightTolerance {
			return false
		}
	}
	best, bestError, thickest := int32(-1), 0.0, weld
	for _, target := range targets {
		thinnest, moved := s.fanFrom(target, v)
		if moved = min(moved, shift); thinnest <= thickest || before+moved > tolerance {
			continue
		}
		if after := before + max(moved, s.shiftAtCrossings(target, v)); after <= tolerance {
			best, bestError, thickest = target, after, thinnest
		}
	}
	if best >= 0 {
		s.collapse(id, best, bestError)
	}
	return best >= 0
}

// shiftOfEdge returns how far a vertex is above or below the straight edge between two others, if it is on that seen from above.
func (s *simplifier) shiftOfEdge(v *vertex, from, to int32) float64 {
	a, b := &s.vertices[from], &s.vertices[to]
	on := nearestOnSegment(a.at, b.at, v.at)
	if !on.near(v.at, edgeTolerance) || a.at == b.at {
		return math.Inf(1)
	}
	return math.Abs(a.height + (b.height-a.height)*on.dist(a.at)/b.at.dist(a.at) - v.height)
}

// fanFrom judges the triangles that would fill the ring from one of its vertices. It returns the least width among
// them, which is negative if one is turned over, and how far the ground would move at the vertex that they replace.
func (s *simplifier) fanFrom(hub int32, v *vertex) (thinnest, moved float64) {
	thinnest, moved = math.Inf(1), math.Inf(1)
	for i := 1; i < len(s.ring) && thinnest > 0; i++ {
		if s.ring[i-1] == hub || s.ring[i] == hub {
			continue
		}
		a, b, c := &s.vertices[hub], &s.vertices[s.ring[i-1]], &s.vertices[s.ring[i]]
		area := turn(a.at, b.at, c.at)
		thinnest = min(thinnest, area/max(a.at.dist(b.at), b.at.dist(c.at), c.at.dist(a.at)))
		wa, wb, wc := turn(b.at, c.at, v.at), turn(c.at, a.at, v.at), turn(a.at, b.at, v.at)
		if covers := area > 0 && min(wa, wb, wc) >= -epsilon; covers {
			moved = math.Abs((wa*a.height+wb*b.height+wc*c.height)/area - v.height)
		}
	}
	return thinnest, moved
}

// shiftAtCrossings returns the most that the ground would move where a new edge, from the hub, crosses one of v's.
// Between those places and v itself, it moves less.
func (s *simplifier) shiftAtCrossings(hub int32, v *vertex) (shift float64) {
	from := &s.vertices[hub]
	for _, i := range s.ring {
		for _, j := range s.ring {
			to, tip := &s.vertices[i], &s.vertices[j]
			way, spoke, offset := to.at.sub(from.at), tip.at.sub(v.at), v.at.sub(from.at)
			across := way.cross(spoke)
			if i == j || i == hub || j == hub || math.Abs(across) < epsilon {
				continue
			}
			if t, u := offset.cross(spoke)/across, offset.cross(way)/across; min(t, u) > 0 && max(t, u) < 1 {
				shift = max(shift, math.Abs(from.height+t*(to.height-from.height)-v.height-u*(tip.height-v.height)))
			}
		}
	}
	return shift
}

func (s *simplifier) collapse(id, into int32, err float64) {
	for _, index := range s.vertices[id].faces {
		f := &s.faces[index]
		if from, to := f.opposite(id); from == into || to == into {
			f.gone = true
			continue
		}
		f.corners[slices.Index(f.corners[:], id)], f.error = into, err
		s.vertices[into].faces = append(s.vertices[into].faces, index)
	}
	s.vertices[id].faces = nil
	for _, neighbour := range s.ring {
		v := &s.vertices[neighbour]
		v.faces = slices.DeleteFunc(v.faces, func(f int32) bool { return s.faces[f].gone })
		v.stale, v.busy = true, true
	}
}
