package level

import "github.com/gasmirror/gasmirror/internal/engine/space"

// maxSlides bounds the edges that one Slide follows.
const maxSlides = 16

// A footing is a point of the ground with its polygon. The polygon is nil where a walk starts.
type footing struct {
	at      Vec
	polygon Polygon
}

// Trace walks straight toward to's x and z, over connected polygons, up to the first edge of the ground. If from is
// not within Step of the ground, it is blocked there.
func (g *Ground) Trace(from, to Vec) (end Vec, blocked bool) {
	reached, blocked := g.trace(footing{at: from.Clamp()}, to.Clamp())
	return reached.at, blocked
}

// Slide is Trace, and then goes on along edges for as long as that brings it nearer. Seen from above, it ends no further
// from from than to is. Blocked says that it did not get there.
func (g *Ground) Slide(from, to Vec) (end Vec, blocked bool) {
	from, to = from.Clamp(), to.Clamp()
	here := footing{at: from}
	for range maxSlides {
		reached, blocked := g.trace(here, to)
		if !blocked {
			return reached.at, false
		}
		here = reached.tethered(from, to, here)
		next := g.alongEdge(here, to).tethered(from, to, here)
		if flatSquare(next.at, to) >= flatSquare(here.at, to) {
			break
		}
		here = next
	}
	return here.at, true
}

// trace leaves each polygon further along the way than the last, so it visits none twice.
func (g *Ground) trace(here footing, to Vec) (end footing, blocked bool) {
	if flatSquare(here.at, to) == 0 {
		return here, false
	}
	way := segment{here.at, to}
	for done := Value(0); done < whole; {
		next, exit := g.carrier(way, here.at, done)
		if next == nil {
			return here.inside(), true
		}
		here, done = footing{next.On(way.at(exit)), next}, exit
	}
	return here, false
}

// carrier returns the polygon that takes a walk on from a point, of which a share is done, and the share at which the
// walk leaves it. It prefers the least change of height, so that a body keeps to its own floor.
func (g *Ground) carrier(way segment, at Vec, done Value) (carrier Polygon, exit Value) {
	best := unranked
	g.near(at, Gap, Step, Step, func(id PolygonID, p Polygon) {
		climb, connected := p.climb(at)
		if !connected {
			return
		}
		exit := p.exit(way)
		if r := (rank{climb, -exit, id}); exit > done && r.before(best) {
			best, carrier = r, p
		}
	})
	return carrier, -best.second
}

// climb returns the change of height in stepping from a point onto p, and whether a body can.
func (p Polygon) climb(at Vec) (Value, bool) {
	floor, beside := p.floor(at)
	climb := (floor.Y - at.Y).Abs()
	return climb, beside && climb <= Step
}

// exit returns the share of a way at which it leaves p, or a negative one if it misses. A way that ends in the gap
// before p counts as in it, or short steps could not cross.
func (p Polygon) exit(way segment) Value {
	in, fallsShort := span{exit: whole}, false
	for i := range p {
		a, b := p.Edge(i)
		margin := slack * blocks(a, b)
		first, last := Side(a, b, way.from)+margin, Side(a, b, way.to)+margin
		if approaches := first <= last && last < 0; approaches {
			fallsShort = true
		} else {
			in = in.where(first, last)
		}
	}
	if in.empty() {
		return nowhere.exit
	}
	if fallsShort {
		if _, beside := p.floor(way.to); beside && in.exit == whole && p.drawsNear(way) {
			return whole
		}
		return nowhere.exit
	}
	// The margins of a sharp corner meet far beyond it, so the box cuts them off.
	low, high := p.Bounds()
	boxed := way.inBox(low, high, 2*slack)
	if in.enter > boxed.exit || boxed.enter > in.exit || boxed.empty() {
		return nowhere.exit
	}
	return min(in.exit, boxed.exit)
}

// drawsNear reports whether a way ends no further from p than it starts.
func (p Polygon) drawsNear(way segment) bool {
	return flatSquare(p.Closest(way.to), way.to) <= flatSquare(p.Closest(way.from), way.from)
}

// inside takes f out of its polygon's margin, so that rounding does not add up along an edge.
func (f footing) inside() footing {
	if f.polygon != nil {
		f.at = f.polygon.On(f.polygon.Closest(f.at))
	}
	return f
}

// alongEdge returns the point nearest to a goal on the edges that pass by here.
func (g *Ground) alongEdge(here footing, goal Vec) footing {
	best, next := unranked, here
	g.near(here.at, Gap, Step, Step, func(id PolygonID, p Polygon) {
		climb, connected := p.climb(here.at)
		if !connected {
			return
		}
		for i := range p {
			a, b := p.Edge(i)
			if flatSquare(closestOnEdge(a, b, here.at), here.at) > Gap*Gap {
				continue
			}
			point := closestOnEdge(a, b, goal)
			if r := (rank{flatSquare(point, goal), climb, id}); r.before(best) {
				best, next = r, footing{p.On(point), p}
			}
		}
	})
	return next
}

// tethered pulls f back until it is no further from from than to is. If that takes it off its polygon, it returns fallback.
func (f footing) tethered(from, to Vec, fallback footing) footing {
	if flatSquare(from, f.at) <= flatSquare(from, to) {
		return f
	}
	allowed := from.Flat().Dist(to.Flat()) - 1 // rounding may add most of a step
	needed := from.Flat().Dist(f.at.Flat()) + 1
	floor, beside := f.polygon.floor(space.Lerp(from, f.at, int64(allowed), int64(needed)))
	if !beside {
		return fallback
	}
	return footing{floor, f.polygon}
}
