package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// bearings is how many ways out of a wall are tried besides those through its sides.
	bearings = 16
	// exitPrecision is how near to the wall a body that is put out ends, at worst.
	exitPrecision = one / 1000
)

// exit is the search for a body's way out of the barriers that it is in. Only the server makes one.
type exit struct {
	w       *World
	e       *Entity
	from    Vec
	walls   *space.Walls   // those barriers
	bearers []*Entity      // their entities, if they can be moved
	open    *rules.Terrain // all else
	ways    []Vec
	limit   Value // a distance that is enough in any of them
}

// wayOut returns the nearest place, in no barrier, that e can get to from at by going through the barriers that it is
// in there and through nothing else. It leads off a ledge only if no other does.
func (w *World) wayOut(e *Entity, at Vec) (out Vec, found bool) {
	x := w.newExit(e, at)
	if x == nil {
		return at, true
	}
	if onTop, ok := w.stepUp(e, at); ok {
		return onTop, true
	}
	onFloor := func(place Vec) bool { return x.open.Stands(place, w.Radius(e)) }
	if x.isOnMesh(at) {
		onFloor = x.isOnMesh
	}
	anywhere := func(Vec) bool { return true }
	if w.HasMotor(e) || !onFloor(at) {
		return x.nearest(anywhere)
	}
	if out, found = x.nearest(onFloor); found {
		return out, true
	}
	if out, found = x.nearest(anywhere); found && x.open.HasLevel() {
		out = x.open.Settle(out, w.Radius(e))
	}
	return out, found
}

// newExit returns nil if e is in no barrier at that place.
func (w *World) newExit(e *Entity, at Vec) *exit {
	var around []space.Placed
	var bearers []*Entity
	var lacking []int
	for i := range w.Barriers.Near(at, at, w.Radius(e)+space.Headroom) {
		b := &w.Standing[i]
		if b.Entity == e.ID || w.fits(e, at, space.Index(b.Wall)) {
			continue
		}
		around, lacking = append(around, b.Wall), append(lacking, i)
		if bearer := w.byID[b.Entity]; bearer != nil && !w.Fixed(bearer) {
			bearers = append(bearers, bearer)
		}
	}
	if len(around) == 0 {
		return nil
	}
	ways, limit := waysOut(around, at)
	limit += w.Radius(e) + move.MinRadius
	if own, stands := w.placeOf(e); stands {
		lacking = append(lacking, own)
		limit += w.Rules.Units[e.Unit].Barrier.Extent + w.Rules.MaxRadius
	}
	open := (&partialTerrain{lacking: lacking}).of(w.Terrain)
	return &exit{w: w, e: e, from: at, walls: space.Index(around...), bearers: bearers, open: open, ways: ways, limit: limit}
}

// nearest returns the nearest way out that ends at a place which is wanted.
func (x *exit) nearest(wanted func(Vec) bool) (out Vec, found bool) {
	limit := x.limit
	for _, way := range x.ways {
		isOut := func(distance Value) bool { return x.isOut(x.toward(way, distance)) }
		if way.IsZero() || !isOut(limit) {
			continue
		}
		distance := firstWhere(isOut, limit)
		if end := x.toward(way, distance+wallGap); wanted(end) {
			out, found = end, true
			limit = distance - wallGap // a later way must be shorter by more than rounding
		}
	}
	return out, found
}

func (x *exit) isOnMesh(at Vec) bool {
	if x.open.Mesh == nil {
		return false
	}
	_, found := x.open.Mesh.Under(at, space.Step, space.Step)
	return found
}

func (x *exit) toward(way Vec, distance Value) Vec {
	end, _ := x.w.travelOn(x.open, x.e, x.from, x.from.Add(way.WithLen(distance)).Clamp())
	return end
}

// isOut also asks that the body's own wall be on none of the bearers, or they would take turns at putting each other out.
func (x *exit) isOut(at Vec) bool {
	w := x.w
	if fits := w.fits(x.e, at, x.walls); !fits || len(x.bearers) == 0 || w.BarrierOf(x.e) == nil {
		return fits
	}
	there := standOf(x.e)
	there.Position = at
	own := space.Index(w.placeWall(there))
	return !slices.ContainsFunc(x.bearers, func(bearer *Entity) bool { return !w.fits(bearer, bearer.Position, own) })
}

// stepUp puts a body onto a barrier that is low enough.
func (w *World) stepUp(e *Entity, at Vec) (Vec, bool) {
	if w.HasMotor(e) {
		return at, false // such a one is no obstacle to it
	}
	walls, raised := w.TerrainFor(e).Walls, at.Add(Vec{Y: space.Step})
	at.Y = walls.Floor(raised, w.Radius(e), at.Y)
	return at, w.fits(e, raised, walls) && w.fits(e, at, walls)
}

// waysOut returns the directions to try, and a distance that is enough in any.
func waysOut(around []space.Placed, at Vec) (ways []Vec, span Value) {
	for i := range around {
		ways = append(ways, around[i].Sides(at)...)
		span = max(span, around[i].Span())
	}
	for bearing := range Value(bearings) {
		ways = append(ways, space.Heading(bearing*360*one/bearings))
	}
	return ways, span + space.Headroom
}

// firstWhere returns about the least distance at which something holds, given that it does from there to limit.
func firstWhere(holds func(Value) bool, limit Value) Value {
	for low := Value(0); limit-low > exitPrecision; {
		if middle := (low + limit) / 2; holds(middle) {
			limit = middle
		} else {
			low = middle
		}
	}
	return limit
}
