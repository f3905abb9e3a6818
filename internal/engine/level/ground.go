package level

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Polygons are connected wherever they come within Gap of each other, seen from above, and within Step in height.
// That one rule covers shared edges, T-junctions, tile borders, stairs and the seams between scenes.
const (
	Gap  = attributes.One / 100
	Step = attributes.One / 2
	// slack is how many steps a point may be off by rounding.
	slack Value = 2
	// MaxReach is further than any two valid points are apart.
	MaxReach = 4 * space.Limit
)

// PolygonID numbers the polygons of one Ground from 0.
type PolygonID int32

// Link leads one way between two points of the ground, straight through whatever is between.
type Link struct{ From, To Vec }

// Ground is the walkable surface of one level, or of several.
//
// A point is on the ground if it is within Gap of a polygon, seen from above, and has that polygon's height there.
// So a position alone says where a body stands. Points beyond [space.Limit] are taken to be at it.
type Ground struct {
	parts []part
	graph lazyGraph
}

// part is one level's share of a Ground.
type part struct {
	*mesh
	first PolygonID
}

type mesh struct {
	polygons []Polygon
	index    index
	grid     *grid // only in a level
	links    linkList
	graph    lazyGraph // of this mesh alone
}

// NewGround keeps the slices. The polygons must be Convex. It returns nil for none.
func NewGround(polygons []Polygon, links []Link) *Ground {
	if len(polygons) == 0 {
		return nil
	}
	return &Ground{parts: []part{{mesh: &mesh{polygons: polygons, index: newIndex(polygons), links: newLinkList(links)}}}}
}

// Join returns the ground of several levels together, and shares their storage. It skips nil, and returns nil for none.
func Join(grounds ...*Ground) *Ground {
	grounds = slices.DeleteFunc(slices.Clone(grounds), func(g *Ground) bool { return g == nil })
	switch len(grounds) {
	case 0:
		return nil
	case 1:
		return grounds[0]
	}
	joined := new(Ground)
	for _, g := range grounds {
		for _, p := range g.parts {
			joined.parts = append(joined.parts, part{mesh: p.mesh, first: PolygonID(joined.Len())})
		}
	}
	return joined
}

// Len returns the number of polygons.
func (g *Ground) Len() int {
	if g == nil || len(g.parts) == 0 {
		return 0
	}
	last := g.parts[len(g.parts)-1]
	return int(last.first) + len(last.polygons)
}

// Polygon returns corners that the caller must not change.
func (g *Ground) Polygon(id PolygonID) Polygon {
	i := len(g.parts) - 1
	for g.parts[i].first > id {
		i--
	}
	return g.parts[i].polygons[id-g.parts[i].first]
}

// Triangles returns the surface in a new slice.
func (g *Ground) Triangles() []space.Triangle {
	var triangles []space.Triangle
	for id := range PolygonID(g.Len()) {
		triangles = g.Polygon(id).AppendFan(triangles)
	}
	return triangles
}

// Bounds returns the corners of the box around the ground.
func (g *Ground) Bounds() (low, high Vec) {
	low, high = g.parts[0].index[0].bounds()
	for _, p := range g.parts[1:] {
		partLow, partHigh := p.index[0].bounds()
		low, high = low.AtMost(partLow), high.AtLeast(partHigh)
	}
	return low, high
}

// Within returns the polygons whose bounds touch a box, in ascending order.
func (g *Ground) Within(low, high Vec) []PolygonID {
	return g.admitted(func(n *node) bool { return n.overlaps(low, high) })
}

// Touching returns, in ascending order, all the polygons that come within Gap of a convex outline seen from above and
// within a distance of it in height, and some that are a little further.
func (g *Ground) Touching(outline []Vec, height Value) []PolygonID {
	return g.admitted(nearOutline(outline, height))
}

func (g *Ground) admitted(admits func(*node) bool) []PolygonID {
	var ids []PolygonID
	for _, p := range g.parts {
		for id := range p.index.leaves(admits) {
			ids = append(ids, p.first+id)
		}
	}
	slices.Sort(ids)
	return ids
}

// near visits, in no fixed order, the polygons that may be within reach of a point seen from above, and in a band about its height.
func (g *Ground) near(at Vec, reach, above, below Value, visit func(PolygonID, Polygon)) {
	reach += slack
	low := Vec{X: at.X - reach, Y: at.Y - below - slack, Z: at.Z - reach}
	high := Vec{X: at.X + reach, Y: at.Y + above + slack, Z: at.Z + reach}
	for _, p := range g.parts {
		for _, root := range p.grid.near(at, reach) {
			for place, end := root, p.index[root].after; place < end; {
				n := &p.index[place]
				if !n.overlaps(low, high) || n.misses(n.across(at), n.across(at), reach) {
					place = n.after
					continue
				}
				if n.polygon >= 0 {
					visit(p.first+n.polygon, p.polygons[n.polygon])
				}
				place++
			}
		}
	}
}

// Nearest returns the nearest point of the ground within reach. A point on the ground gives itself, and one above or
// below a slope keeps its x and z.
func (g *Ground) Nearest(at Vec, reach Value) (Vec, bool) {
	_, point, found := g.Locate(at, reach)
	return point, found
}

// Locate is Nearest, and also returns the point's polygon.
func (g *Ground) Locate(at Vec, reach Value) (id PolygonID, point Vec, found bool) {
	at, reach = at.Clamp(), min(max(reach, 0), MaxReach)
	// The search widens by steps, so that its cost depends on how far the ground is and not on reach.
	for radius := Value(0); ; radius = min(max(2*radius, Step), reach) {
		id, point, found = g.locateWithin(at, radius)
		if found || radius == reach {
			return id, point, found
		}
	}
}

func (g *Ground) locateWithin(at Vec, radius Value) (PolygonID, Vec, bool) {
	best, nearest := unranked, at
	g.near(at, radius+Gap, radius, radius, func(id PolygonID, p Polygon) {
		closest := p.Closest(at)
		aside := flatSquare(closest, at)
		point := at
		if standsOn := closest.Y == at.Y && aside <= Gap*Gap; !standsOn {
			point = p.On(closest)
		}
		if r := (rank{square(point, at), aside, id}); r.first <= radius*radius && r.before(best) {
			best, nearest = r, point
		}
	})
	return best.id, nearest, best != unranked
}

// Under returns the height of the floor at a point's x and z that is nearest to its y, no more than above over it and
// below under it. Of two that are as near, it is the lower.
func (g *Ground) Under(at Vec, above, below Value) (Value, bool) {
	at, above, below = at.Clamp(), min(above, MaxReach), min(below, MaxReach)
	best := unranked
	g.near(at, Gap, above, below, func(id PolygonID, p Polygon) {
		floor, beside := p.floor(at)
		rise := floor.Y - at.Y
		if r := (rank{rise.Abs(), floor.Y, id}); beside && rise <= above && -rise <= below && r.before(best) {
			best = r
		}
	})
	return best.second, best != unranked
}

// A rank orders polygons by two measures, the lower first, and then by number.
type rank struct {
	first, second Value
	id            PolygonID
}

var unranked = rank{first: attributes.MaxValue, id: -1}

func (r rank) before(other rank) bool {
	switch {
	case r.first != other.first:
		return r.first < other.first
	case r.second != other.second:
		return r.second < other.second
	}
	return r.id < other.id
}
