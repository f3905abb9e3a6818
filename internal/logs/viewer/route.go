package viewer

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
)

// followRoute takes what is left of the entity's path after a tick.
func (t *track) followRoute(tick int64, path []move.Waypoint) {
	passed := len(t.path) - len(path)
	goesOn := passed >= 0 && slices.Equal(t.path[passed:], path)
	if !goesOn {
		t.Routes = append(t.Routes, routeOf(tick, path))
		t.path = append(t.path[:0], path...)
		return
	}
	if len(t.path) == 0 {
		return
	}
	if len(t.Routes) == 0 {
		t.Routes = []Route{routeOf(tick, t.path)}
		t.Routes[0].Resumed = true
	}
	route := &t.Routes[len(t.Routes)-1]
	route.Passed = append(route.Passed, slices.Repeat([]int64{tick}, passed)...)
	t.path = slices.Delete(t.path, 0, passed)
}

func routeOf(tick int64, path []move.Waypoint) Route {
	route := Route{Tick: tick}
	for _, waypoint := range path {
		at, link := pointOf(waypoint.At), int64(0)
		if waypoint.Link {
			link = 1
		}
		route.Points = append(route.Points, at.x, at.y, at.z, link)
	}
	return route
}
