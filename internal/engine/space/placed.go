package space

import (
	"iter"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
)

// Placed is a wall that something carries, where that now stands.
type Placed struct{ solid }

// Place takes the wall's centre and rotation as relative to a pose. Only the yaw of the facing counts.
func (w Wall) Place(position, ahead Vec) Placed {
	turn, s := lookFrame(facing(ahead.Flat())), newSolid(w)
	s.center = position.Add(turn.world(s.center))
	s.frame = frame{right: turn.world(s.frame.right), up: turn.world(s.frame.up), forward: turn.world(s.frame.forward)}
	s.bottom += position.Y
	s.top += position.Y
	return Placed{s}
}

// Extent returns the radius of a sphere about the origin that holds the wall, however it is turned about that.
func (w Wall) Extent() attributes.Value {
	s := newSolid(w)
	return w.Center.Len() + s.half.Len() + s.radius
}

// Index is NewWalls for placed walls, which it knows by their places in the list.
func Index(walls ...Placed) *Walls {
	solids := make([]solid, len(walls))
	for i := range walls {
		solids[i] = walls[i].solid
		solids[i].number = i + 1
	}
	return newIndex(solids)
}

// Near yields the places in the list of the placed walls that may be within reach of a segment, in no order.
func (w *Walls) Near(from, to Vec, reach attributes.Value) iter.Seq[int] {
	return func(yield func(int) bool) {
		for s := range w.near(newSegment(from, to), reach) {
			if s.number != 0 && !yield(s.number-1) {
				return
			}
		}
	}
}

// Without returns the index less some of the placed walls that were joined into it. It keeps the slice.
func (w *Walls) Without(places []int) Walls {
	return Walls{trees: w.trees, meshes: w.meshes, lacking: places}
}

func (w *Walls) has(s *solid) bool { return s != nil && !slices.Contains(w.lacking, s.number-1) }

// Cast is that of Walls.
func (p *Placed) Cast(from, to Vec) (dist attributes.Value, hit bool) {
	return p.cast(newSegment(from, to)).first()
}

// Gap returns the distance to a point, or 0 for one inside.
func (p *Placed) Gap(point Vec) attributes.Value { return max(p.gap(point), 0) }

// Edge returns the point that is nearest to from, of those within a margin of the wall.
func (p *Placed) Edge(from Vec, margin attributes.Value) Vec {
	return from.Sub(p.normal(from).WithLen(max(p.gap(from)-margin, 0)))
}

// spotSteps is how many stretches Spots divides an axis into.
const spotSteps = 8

// Spots yields points within a margin of the wall, one of which a shape with this axis is likely to hold if it meets
// the wall at all. For a sphere that is certain. Each is the nearest to some point of the axis.
func (p *Placed) Spots(origin, dir Vec, length, margin attributes.Value) iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		axis := newSegment(origin, origin.Add(facing(dir).WithLen(length)))
		closest, crosses := p.cast(axis).first()
		if !crosses {
			closest = p.center.Sub(origin).along(facing(dir).fine())
		}
		if !yield(p.Edge(origin, margin)) || !yield(p.Edge(axis.at(closest), margin)) {
			return
		}
		for step := int64(1); step <= spotSteps; step++ {
			if !yield(p.Edge(Lerp(axis.from, axis.to, step, spotSteps), margin)) {
				return
			}
		}
	}
}

// Sides returns level directions, some of them zero, of which one is the shortest way out from a point.
func (p *Placed) Sides(from Vec) []Vec {
	sides := []Vec{p.normal(from).Flat()}
	for _, axis := range p.axes() {
		sides = append(sides, axis.Flat(), Vec{}.Sub(axis.Flat()))
	}
	return sides
}

// Span returns more than the distance between any two of its points.
func (p *Placed) Span() attributes.Value { return 2 * (p.half.Len() + p.radius + boundsSlack) }
