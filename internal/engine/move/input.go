package move

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

type (
	Value = attributes.Value
	Vec   = space.Vec
)

// MaxPath bounds the waypoints of a path.
const MaxPath = 1024

// Full is the length of a Direction at full speed.
const Full = 127

// Direction is a level vector in two bytes, as a stick gives it. A shorter one than Full walks more slowly.
type Direction struct{ X, Z int8 }

// DirectionOf takes a length of about 1, or more, as Full.
func DirectionOf(v Vec) Direction {
	v = v.Flat().Clamp()
	v = v.WithLen(min((v.Len()*Full+one/2)/one, Full))
	return Direction{X: int8(v.X), Z: int8(v.Z)}
}

func (d Direction) IsZero() bool { return d == Direction{} }

func (d Direction) vec() Vec { return Vec{X: Value(d.X), Z: Value(d.Z)} }

// Unit returns it with length 1, or zero.
func (d Direction) Unit() Vec { return d.vec().Unit() }

// Share returns it with the length of its share of full speed.
func (d Direction) Share() Vec { return d.offset(attributes.One) }

// offset returns how far it takes a body that could walk that distance.
func (d Direction) offset(distance Value) Vec {
	v := d.vec()
	// Rounding may leave a full one a little short.
	if v.Len() >= Full-1 {
		return v.WithLen(distance)
	}
	return Vec{X: v.X * distance / Full, Z: v.Z * distance / Full}
}

// Order says what an input does to a path.
type Order uint8

const (
	// Keep leaves it, unless the input has a direction.
	Keep Order = iota
	// GoTo makes it end at the destination, and leaves the search for a better one to the server.
	GoTo
	// Halt drops it.
	Halt
)

// Input is what a body is told. It holds until the next, so no number of inputs takes a body further.
type Input struct {
	Direction   Direction
	Look        Direction // zero faces the way that it walks
	Order       Order
	Destination Vec // of GoTo
}

// Then returns one input that does what in and then next do.
func (in Input) Then(next Input) Input {
	if next.order() == Keep {
		next.Order, next.Destination = in.order(), in.Destination
	}
	return next
}

func (in Input) order() Order {
	if in.Order == Keep && !in.Direction.IsZero() {
		return Halt
	}
	return in.Order
}

// Waypoint is a corner of a path.
type Waypoint struct {
	At Vec `fact:""`
	// Link says that the way to it leaves the ground.
	Link bool `fact:"by a link"`
}

// Walk is where a body is headed. A path comes before the direction.
type Walk struct {
	Direction Direction  `fact:"walking direction"`
	Look      Direction  `fact:"looking direction"`
	Path      []Waypoint `fact:"waypoint"` // what is left of it
	// Crossing says that the body is on the link to its first waypoint, and must get there before all else.
	Crossing bool `fact:"on a link"`

	// Secret says that a player chose the destination, which the others must not learn. The body then walks each leg
	// by a Bearing, which is all that they are told. It is zero while the body does anything else.
	Secret  bool      `fact:"keeps its path secret"`
	Bearing Direction `fact:"bearing"`

	// Short says that the server has found no path all the way to a player's Goal. It outlasts the walk along that path.
	Short bool `fact:"falls short of its goal"`
	Goal  Vec  `fact:"goal"`
}

// CopyFrom copies src, reusing w's storage.
func (w *Walk) CopyFrom(src *Walk) {
	path := append(w.Path[:0], src.Path...)
	*w = *src
	w.Path = path
}

// Going reports whether it takes a body anywhere.
func (w *Walk) Going() bool { return !w.Direction.IsZero() || len(w.Path) > 0 }

// Steer takes an input, and returns what it did to the path.
func (w *Walk) Steer(in Input) Order {
	w.Direction, w.Look = in.Direction, in.Look
	w.Secret = w.Secret || in.Order == GoTo
	w.Obey(in.order(), in.Destination)
	return in.order()
}

// Obey takes an order, and keeps the directions.
func (w *Walk) Obey(order Order, destination Vec) {
	switch {
	case order == Halt:
		w.Follow()
	case order == GoTo && w.Short && w.Goal.Dist(destination) <= Drift:
		w.Goal = destination
	case order == GoTo && !w.Short && w.endsNear(destination):
		w.moveEnd(destination)
	case order == GoTo:
		w.Follow(Waypoint{At: destination})
	}
}

// Drift is how far a destination may move, as a held pointer's does, while the way to it is likely to serve still.
const Drift = 2 * attributes.One

func (w *Walk) endsNear(destination Vec) bool {
	if len(w.Path) == 0 {
		return false
	}
	last := w.Path[len(w.Path)-1]
	return !last.Link && last.At.Flat().Dist(destination.Flat()) <= Drift
}

// moveEnd does to the path what the server's route is likely to.
func (w *Walk) moveEnd(destination Vec) {
	end := &w.Path[len(w.Path)-1].At
	if (end.Y - destination.Y).Abs() > arrivalHeight {
		destination.Y = end.Y
	}
	*end, w.Bearing = destination, Direction{}
}

// BoundFor reports whether an order to go to a destination would change nothing.
func (w *Walk) BoundFor(destination Vec) bool {
	if w.Short {
		return w.Goal == destination
	}
	return len(w.Path) > 0 && w.Path[len(w.Path)-1].At == destination
}

// Follow replaces the path, from the end of any link that the body is on.
func (w *Walk) Follow(path ...Waypoint) {
	kept := 0
	if w.Crossing {
		kept = 1
	}
	w.Path = append(w.Path[:kept], path[:min(len(path), MaxPath-kept)]...)
	w.Bearing, w.Short, w.Goal = Direction{}, false, Vec{}
}

// Clear forgets the path, and any link.
func (w *Walk) Clear() {
	w.Crossing = false
	w.Follow()
}

// Conceal leaves what others than its owner may know.
func (w *Walk) Conceal() {
	if w.Secret && len(w.Path) > 0 {
		w.Direction = w.Bearing
		w.Follow()
	}
	w.Secret, w.Short, w.Goal = false, false, Vec{}
}

// SamePath reports whether two bodies have the same way ahead of them.
func (w *Walk) SamePath(other *Walk) bool {
	sameGoal := w.Short == other.Short && w.Goal == other.Goal
	return sameGoal && w.Crossing == other.Crossing && w.Secret == other.Secret && w.Bearing == other.Bearing && slices.Equal(w.Path, other.Path)
}

func (w *Walk) dropWaypoint() {
	w.Path = slices.Delete(w.Path, 0, 1)
	w.Crossing = false
}

// HasLinks reports whether a path leaves the ground.
func HasLinks(path []Waypoint) bool {
	return slices.ContainsFunc(path, func(point Waypoint) bool { return point.Link })
}
