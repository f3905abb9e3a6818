package bake

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// maxSlope is the most that ground rises for each unit that it runs: about 80 degrees.
	maxSlope = 6
	// maxBump is how high a steeper edge may be all the same. The detail of a bake has such edges.
	maxBump = 2 * level.Step
)

// upright reports whether a triangle is a wall, or has no area seen from above. It goes by the edges and not by the
// normal, because a bake leaves slivers along its tile borders that are steep only across, and those are ground.
func upright(t space.Triangle) bool {
	if level.Side(t[0], t[1], t[2]) == 0 {
		return true
	}
	for i := range t {
		edge := t[(i+1)%3].Sub(t[i])
		if rise := edge.Y.Abs(); rise > maxBump && rise > maxSlope*edge.Flat().Len() {
			return true
		}
	}
	// One that is this thin is an upright face that rounding has tilted, unless it is as thin from every side.
	return width(t) < level.Gap/2 && area(t[:], facing(t[:])).Abs()/maxSlope > area(t[:], fromAbove).Abs()
}

// mergeFans joins each triangle to the polygon before it, if it continues that one's fan and leaves it convex. This
// gives back the polygons that an exporter cut up, and changes no height. Fewer polygons make searches cheaper.
func mergeFans(triangles []space.Triangle) []level.Polygon {
	var polygons []level.Polygon
	for _, t := range triangles {
		if level.Side(t[0], t[1], t[2]) < 0 {
			t[1], t[2] = t[2], t[1]
		}
		if last := len(polygons) - 1; last >= 0 {
			if merged, ok := extend(polygons[last], t); ok {
				polygons[last] = merged
				continue
			}
		}
		polygons = append(polygons, t[:])
	}
	return polygons
}

// extend adds a triangle to either end of a fan.
func extend(fan level.Polygon, t space.Triangle) (level.Polygon, bool) {
	hubs := 1
	if len(fan) == 3 {
		hubs = 3 // any corner of a triangle can be the hub
	}
	for hub := range hubs {
		at := slices.Index(t[:], fan[hub])
		if at < 0 || len(fan) == level.MaxCorners {
			continue
		}
		first, second := t[(at+1)%3], t[(at+2)%3]
		merged := slices.Concat(fan[hub:], fan[:hub])
		switch {
		case first == merged[len(merged)-1]:
			merged = append(merged, second)
		case second == merged[1]:
			merged = slices.Insert(merged, 1, first)
		default:
			continue
		}
		if merged.Convex() {
			return merged, true
		}
	}
	return nil, false
}

func compare(a, b Vec) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z))
}
