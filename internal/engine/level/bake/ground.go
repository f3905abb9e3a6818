package bake

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// maxSlope is the most that ground rises for each unit that it runs: about 80 degrees.
const maxSlope = 6

// upright reports whether a triangle is a wall, or has no area seen from above. Baked meshes have slivers that are
// steep without being tall, and those are ground.
func upright(t space.Triangle) bool {
	if level.Side(t[0], t[1], t[2]) == 0 {
		return true
	}
	// The rise is measured across the longest edge, from the opposite corner.
	for range 2 {
		if base := t[0].Flat().Dist(t[1].Flat()); base < t[1].Flat().Dist(t[2].Flat()) || base < t[2].Flat().Dist(t[0].Flat()) {
			t = space.Triangle{t[1], t[2], t[0]}
		}
	}
	base, apex := t[1].Sub(t[0]), t[2].Sub(t[0])
	foot := space.Lerp(t[0], t[1], int64(base.X*apex.X+base.Z*apex.Z), int64(base.X*base.X+base.Z*base.Z))
	rise, run := (t[2].Y - foot.Y).Abs(), width(t)
	steepAcross := rise > maxSlope*run && (rise > 2*level.Step || run < level.Gap/2)
	steepAlong := base.Y.Abs() > maxSlope*base.Flat().Len() && base.Y.Abs() > level.Step
	return steepAcross || steepAlong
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
