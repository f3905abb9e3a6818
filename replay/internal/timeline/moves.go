package timeline

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// course is what the timeline last said of an entity that is on its way.
type course struct {
	steered     bool // by a direction
	destination core.Vec
}

// moves follows those who walk by a motor. It tells when they set off, choose a destination, get a route and stop, but no turn of a stick.
type moves struct {
	courses map[core.EntityID]course
}

// lines must see every frame.
func (m *moves) lines(f *playback.Frame, names Names) (lines []Line) {
	w := f.World
	if f.Again || !w.Rules.HasMotor {
		return nil
	}
	say := func(kind string, id core.EntityID, at core.Vec, words string) {
		l := Line{Kind: kind, Entity: id, Player: names(id), Position: new(vec(at))}
		l.Text = fmt.Sprintf("%s %s %v", l.Player, words, l.Position)
		lines = append(lines, l)
	}
	// A listing that begins partway does not see the frame that was loaded.
	fresh := f.Loaded || m.courses == nil
	if fresh {
		m.courses = map[core.EntityID]course{}
	}
	for i := range f.Inputs {
		if in := &f.Inputs[i]; in.Kind == core.InputRoute {
			lines = append(lines, routeLine(in, names))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(m.courses)) {
		e := w.Entity(id)
		if e != nil && isOnItsWay(e) {
			continue
		}
		delete(m.courses, id)
		if e != nil && !e.Dead && !arrived(w, e) {
			say("Stops", id, e.Position, "stops at")
		}
	}
	for _, e := range w.Entities {
		if !isOnItsWay(e) {
			continue
		}
		now := courseOf(e)
		was, known := m.courses[e.ID]
		if known && was.steered == now.steered && was.destination.Dist(now.destination) <= move.Drift {
			continue // a held pointer gives a new destination in every tick
		}
		m.courses[e.ID] = now
		switch {
		case fresh:
		case now.steered:
			say("Walks", e.ID, e.Position, "starts to walk from")
		default:
			say("Destination", e.ID, now.destination, "heads for")
		}
	}
	return lines
}

// isOnItsWay includes one that waits on its trip.
func isOnItsWay(e *core.Entity) bool { return !e.Dead && (e.Walk.Going() || hasTrip(e)) }

func hasTrip(e *core.Entity) bool { return e.Private.Trip.Stage != core.NoTrip }

// arrived reports whether an event of the last tick says that e has stopped.
func arrived(w *core.World, e *core.Entity) bool {
	return slices.ContainsFunc(w.Events, func(ev core.Event) bool { return ev.Kind == core.Arrived && ev.Entity == e.ID })
}

// courseOf counts a link that a direction leads over as part of that walk.
func courseOf(e *core.Entity) course {
	if hasTrip(e) {
		return course{destination: e.Private.Trip.Destination}
	}
	path := e.Walk.Path
	onlyCrosses := e.Walk.Crossing && len(path) == 1 && !e.Walk.Direction.IsZero()
	if len(path) == 0 || onlyCrosses {
		return course{steered: true}
	}
	return course{destination: path[len(path)-1].At}
}

func routeLine(in *core.Input, names Names) Line {
	l := Line{Kind: "Route", Entity: in.Subject, Player: names(in.Subject), Path: waypointsOf(in.Path)}
	if len(in.Path) == 0 {
		l.Text = l.Player + " gets no route"
		return l
	}
	l.Position = new(vec(in.Path[len(in.Path)-1].At))
	l.Text = fmt.Sprintf("%s gets a route %s", l.Player, describePath(l.Path))
	return l
}

// Waypoint is a corner of a path. Link says that a link leads to it.
type Waypoint struct {
	Position Vec  `json:"position"`
	Link     bool `json:"link,omitempty"`
}

func waypointsOf(path []move.Waypoint) (waypoints []Waypoint) {
	for _, point := range path {
		waypoints = append(waypoints, Waypoint{vec(point.At), point.Link})
	}
	return waypoints
}

// describePath takes one that is not empty.
func describePath(path []Waypoint) string {
	links := 0
	for _, point := range path {
		if point.Link {
			links++
		}
	}
	text := fmt.Sprintf("to %v by %s", path[len(path)-1].Position, cli.Count(len(path), "waypoint"))
	if links > 0 {
		text += " and " + cli.Count(links, "link")
	}
	return text
}

// Walk is where an entity's motor is taking it. A path comes before the direction, whose length is its share of full speed.
type Walk struct {
	Destination *Vec       `json:"destination,omitempty"`
	Direction   *Vec       `json:"direction,omitempty"`
	Path        []Waypoint `json:"path,omitempty"`
	OnLink      bool       `json:"onLink,omitempty"`
	// Unrouted says that it heads straight for its destination, until the server has searched the way.
	Unrouted bool `json:"unrouted,omitempty"`
	// Stranded says that it can get no nearer.
	Stranded bool `json:"stranded,omitempty"`
}

// walkOf returns nil for an entity that is going nowhere.
func walkOf(e *core.Entity) *Walk {
	if !isOnItsWay(e) {
		return nil
	}
	walk := &Walk{Path: waypointsOf(e.Walk.Path), OnLink: e.Walk.Crossing, Unrouted: e.Private.Unrouted}
	if trip := e.Private.Trip; hasTrip(e) {
		walk.Destination, walk.Stranded = new(vec(trip.Destination)), trip.Stage == core.CutOff
	}
	if !e.Walk.Direction.IsZero() {
		walk.Direction = new(vec(e.Walk.Direction.Share()))
	}
	return walk
}

func (walk *Walk) describe() string {
	var w words
	if len(walk.Path) > 0 {
		w = append(w, describePath(walk.Path))
	}
	pathEndsThere := walk.Destination != nil && len(walk.Path) > 0 && walk.Path[len(walk.Path)-1].Position == *walk.Destination
	w.add(walk.Destination != nil && !pathEndsThere, "bound for %v", walk.Destination)
	w.add(walk.Stranded, "can get no nearer")
	w.add(walk.OnLink, "now on a link")
	w.add(walk.Unrouted, "waits for a route")
	w.add(walk.Direction != nil, "along %v", walk.Direction)
	return w.join()
}

// Place says where an entity is.
func Place(w *core.World, names Names, e *core.Entity) Line {
	l := Line{Tick: w.Tick, Seconds: text.Clock(w.Rules.TickRate).Seconds(w.Tick), Kind: "Place", Entity: e.ID, Player: names(e.ID), Position: new(vec(e.Position))}
	l.Text = fmt.Sprintf("%s is at %v", l.Player, l.Position)
	return l
}
