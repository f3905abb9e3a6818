package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	wallGap = rules.WallGap
	// maxLeg is the longest straight stretch of a flight along the floor, unless a tick would have more than maxLegs.
	maxLeg  = one
	maxLegs = 32
)

// Leg is a straight stretch of a projectile's flight.
type Leg struct {
	From, To Vec
	// Start and End are the shares of the tick between which it is flown. Bodies in a motion move on meanwhile.
	Start, End Value
}

// Meets returns how far along the leg a point comes within reach of a body that moves evenly, during the whole tick,
// from one place to another, and where the body then is.
func (l Leg) Meets(before, after Vec, reach Value) (distance Value, body Vec, hit bool) {
	before, after = space.Lerp(before, after, int64(l.Start), int64(one)), space.Lerp(before, after, int64(l.End), int64(one))
	// Seen from the body, the point flies straight too.
	from, to := l.From.Sub(before), l.To.Sub(after)
	distance, hit = space.Sweep(from, to, Vec{}, reach)
	if distance == 0 || before == after {
		return distance, before, hit
	}
	part, whole := int64(distance), int64(from.Dist(to))
	return l.From.Dist(space.Lerp(l.From, l.To, part, whole)), space.Lerp(before, after, part, whole), hit
}

// At returns the point at a distance along the leg.
func (l Leg) At(distance Value) Vec { return l.From.Add(l.To.Sub(l.From).WithLen(distance)) }

// fly moves a projectile by one tick's flight and reports whether it is spent.
// The whole path is swept, so nothing is too thin or too small to be hit.
func (w *World) fly(o *Object, acts bool) (spent bool) {
	def := &w.Rules.Objects[o.Def]
	// Its offset must not carry it past a body at point-blank range.
	leavesMuzzle := w.Tick == o.Born+1 && o.Origin != o.Position
	if acts && leavesMuzzle && w.flyLeg(o, Leg{From: o.Origin, To: o.Position}, false, true) {
		return true
	}
	if o.Homes(def) {
		w.steer(o, def)
	}
	x := w.Extent(o)
	perTick := x.Speed.Div(Value(w.Rules.TickRate) * one)
	length := perTick
	if age := w.Tick - o.Born; x.Range > 0 && age >= x.Lifetime {
		length = max(x.Range.Sub(perTick.Mul(Value(age-1)*one)), 0)
	}
	legs := Value(1)
	if w.Scenery.FollowsFloor(o.Facing) {
		legs += min(max(length-1, 0)/maxLeg, maxLegs-1)
	}
	for i := range legs {
		leg, stopped := w.nextLeg(o, def, length*i/legs, length*(i+1)/legs, perTick)
		if w.flyLeg(o, leg, stopped, acts) {
			return true
		}
	}
	return false
}

// nextLeg returns a projectile's flight between two distances into this tick's, and whether a wall ends it.
func (w *World) nextLeg(o *Object, def *rules.Object, start, end, perTick Value) (leg Leg, stopped bool) {
	leg = Leg{From: o.Position, To: w.Scenery.Ahead(o.Position, o.Facing, end-start), Start: start.Div(perTick), End: one}
	terrain := w.derivedTerrain(w.byID[o.Key.Entity])
	if o.astray {
		terrain = w.Scenery // until the server says where it ended
	}
	if !def.ThroughWalls && terrain.Stops(leg.From, leg.To) {
		leg.To = terrain.Reach(leg.From, leg.To)
		stopped = true
		end = start + leg.From.Dist(leg.To)
	}
	if end < perTick {
		leg.End = end.Div(perTick)
	}
	return leg, stopped
}

// strike hits what a projectile meets on a leg, and reports whether it has made its last hit.
func (w *World) strike(o *Object, leg Leg, stopped bool) (spent bool) {
	def := &w.Rules.Objects[o.Def]
	from := len(w.found)
	w.sweepBodies(o, leg, stopped)
	if w.Tracer != nil {
		w.Tracer.Note(w, Flew{o, leg, stopped, w.appendFound(nil, from)})
	}
	for i, to := from, len(w.found); i < to && !spent; i++ {
		e, center := w.found[i].entity, w.found[i].entity.Position
		o.Position = w.Scenery.Impact(leg.At(w.found[i].distance))
		if w.parries(e, o) {
			spent = true
			break
		}
		o.Hits = append(o.Hits, e.ID)
		w.hit(o, e, 0, 0)
		if def.Chain != nil && !o.Gone {
			w.hopOn(o, e, center)
		}
		spent = o.Gone || len(o.Hits) >= def.MaxHits || o.Homes(def)
	}
	w.found = w.found[:from]
	return spent
}

// Homes reports whether a projectile can hit nothing but its target.
func (o *Object) Homes(def *rules.Object) bool { return (def.Homing || o.Hop > 0) && o.Key.Target != 0 }

// noticeDeath makes a projectile that homes on e give up for good, if it cannot hit the dead.
func (w *World) noticeDeath(o *Object, e *Entity) {
	if def := &w.Rules.Objects[o.Def]; o.Homes(def) && o.Key.Target == e.ID && !alive(e, &def.Filter) {
		o.TargetLost = true
	}
}

func (w *World) steer(o *Object, def *rules.Object) {
	target := w.byID[o.Key.Target]
	if target == nil {
		return
	}
	w.noticeDeath(o, target)
	o.TargetLost = o.TargetLost || w.HiddenFrom(o.Key.Entity, o.Team, target)
	if o.TargetLost || target.Position == o.Position {
		return
	}
	toward := w.Scenery.Pursue(o.Position, target.Position)
	if def.Turn == 0 && def.TurnGain == 0 {
		o.Facing = toward.Unit()
		return
	}
	rate := Value(w.Rules.TickRate) * one
	age := (Value(w.Tick-o.Born) * one).Div(rate)
	o.Facing = space.Turn(o.Facing, toward, def.Turn.Add(def.TurnGain.Mul(age)).Div(rate))
}

// sweepBodies appends to w.found what a projectile hits on a leg, in order.
func (w *World) sweepBodies(o *Object, leg Leg, stopped bool) {
	def := &w.Rules.Objects[o.Def]
	s := w.objectScope(o)
	from := len(w.found)
	radius := w.Extent(o).Radius
	for _, e := range w.nearby(leg.From, w.Span(leg).Add(radius)) {
		wanted := e.ID != o.Key.Entity && !w.Fixed(e) // an open door is no target
		if o.Homes(def) {
			wanted = e.ID == o.Key.Target && !o.TargetLost
		}
		if !wanted || !s.picks(e, &def.Filter) || slices.Contains(o.Hits, e.ID) {
			continue
		}
		distance, body, hit := leg.Meets(w.PositionBefore(e), e.Position, radius.Add(w.Radius(e)))
		// A wide projectile must not reach a body through the wall that it stands behind.
		if hit && (def.ThroughWalls || w.TerrainBetween(s.source, nil, e).Sees(w.Scenery.Impact(leg.At(distance)), body)) {
			w.found = append(w.found, candidate{e, distance})
		}
	}
	if w.Barriers != nil {
		w.sweepBarriers(&s, leg, stopped, from)
	}
	w.sift(&s, &def.Filter, from)
	w.rank(from, max(def.MaxHits-len(o.Hits), 1))
}

// Span returns how far from the start of a leg a body that crossed it in this tick can be by now.
func (w *World) Span(leg Leg) Value { return leg.From.Dist(leg.To).Add(w.longestSweep) }
