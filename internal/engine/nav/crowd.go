package nav

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// An NPC chooses where to stand as it nears its goal, so those that come first choose first. The places are those of
// a honeycomb about the goal. Distances here are in the NPC's radii.
const (
	settleRadii = 16
	// Two NPCs whose goals are within partyRadii are of one party.
	partyRadii = 4
	// maxRings bounds the honeycomb, at some 1,200 places.
	maxRings = 20
	// maxChoices bounds the free places that an NPC chooses among.
	maxChoices = 24
	// testsPerStep is how many pairs of places and bodies can be compared for the cost of a step.
	testsPerStep = 64
)

// honeycomb lists places that are one apart, from the middle outward.
var honeycomb = sync.OnceValue(func() (places []Vec) {
	const rowHeight = one * 8661 / 10000
	for row := Value(-maxRings); row <= maxRings; row++ {
		for column := Value(-maxRings); column <= maxRings; column++ {
			if (row + column).Abs() <= maxRings {
				places = append(places, Vec{X: column*one + row*one/2, Z: row * rowHeight})
			}
		}
	}
	slices.SortStableFunc(places, func(a, b Vec) int { return cmp.Compare(a.Len(), b.Len()) })
	return places
})

// body is one that stands somewhere, or is about to.
type body struct {
	at     Vec
	radius Value
}

// crowd is what an NPC knows as it chooses a spot.
type crowd struct {
	radius, spacing Value
	bodies          []body
	party           []*walker // the others that have yet to choose
	choices         []Vec
}

// settle has an NPC choose its spot once what is left of its path is short, and reports whether that is not its goal.
func (n *Navigator) settle(w *walker, path []move.Waypoint) (shifted bool) {
	if w.settled || !n.isNearEnd(w, path) {
		return false
	}
	if n.goesExactly(w.ID) {
		n.claim(w, w.goal())
		return false
	}
	c, radius := &n.crowd, max(n.world.Radius(w.Entity), move.MinRadius)
	c.radius, c.spacing = radius, radius*21/10
	n.findParty(w)
	n.claim(w, n.chooseSpot(w))
	for _, other := range c.party {
		other.crowdDepth = max(other.crowdDepth, flatDist(w.spot, w.goal()))
	}
	return w.spot != w.goal()
}

func (n *Navigator) claim(w *walker, spot Vec) {
	w.settled, w.spot = true, spot
	n.spots.Insert(w, spot)
}

func (n *Navigator) unsettle(w *walker) {
	if w.settled {
		w.settled = false
		n.spots.Remove(w, w.spot)
	}
}

func (n *Navigator) isNearEnd(w *walker, path []move.Waypoint) bool {
	from, most := w.origin(), settleRadii*max(n.world.Radius(w.Entity), move.MinRadius)+w.crowdDepth
	for _, point := range path {
		if most -= flatDist(from, point.At); most < 0 {
			return false
		}
		from = point.At
	}
	return true
}

func (n *Navigator) findParty(w *walker) {
	c := &n.crowd
	c.party = c.party[:0]
	n.spend(len(n.walkers) / testsPerStep)
	for _, other := range n.walkers {
		hasToChoose := other != w && !other.settled && !other.isPlayer()
		if hasToChoose && within(other.destination, w.destination, partyRadii*c.radius) {
			c.party = append(c.party, other)
		}
	}
}

// findBodies lists those within reach of w's goal.
func (n *Navigator) findBodies(w *walker, reach Value) {
	c, goal := &n.crowd, w.goal()
	c.bodies = c.bodies[:0]
	add := func(at Vec, radius Value) {
		if flatDist(at, goal) <= reach+radius {
			c.bodies = append(c.bodies, body{at, radius})
		}
	}
	n.near = n.world.Nearby(n.near[:0], goal, reach)
	for _, e := range n.near {
		if e != w.Entity && n.stands(e) {
			add(e.Position, n.world.Radius(e))
		}
	}
	n.claimants = n.spots.Near(n.claimants[:0], goal, reach+n.world.Rules.MaxRadius)
	for _, other := range n.claimants {
		if !n.stands(other.Entity) {
			add(other.spot, n.world.Radius(other.Entity))
		}
	}
}

func (n *Navigator) chooseSpot(w *walker) Vec {
	c, goal := &n.crowd, w.goal()
	if n.findBodies(w, c.radius); len(c.party) == 0 && c.isFree(goal) {
		return goal
	}
	n.findBodies(w, max(maxRings*c.spacing, w.crowdDepth)+2*c.spacing)
	if n.findChoices(w); len(c.choices) == 0 {
		return n.spotOnWay(w)
	}
	n.spend(len(c.choices) * len(c.party) / testsPerStep)
	return slices.MaxFunc(c.choices, func(a, b Vec) int { return cmp.Compare(c.merit(w, a), c.merit(w, b)) })
}

// findChoices lists the free places nearest to w's goal, one for each of its party.
func (n *Navigator) findChoices(w *walker) {
	c, goal, m := &n.crowd, w.goal(), n.surveyed(n.world.Radius(w.Entity))
	c.choices = c.choices[:0]
	places, wanted := honeycomb(), min(len(c.party)+1, maxChoices)
	// Against a wall half of them are none, and in a corner three quarters.
	places = places[:min(len(places), 6*(len(c.bodies)+wanted))]
	for i := 0; i < len(places) && len(c.choices) < wanted; i++ {
		at := goal.Add(Vec{X: places[i].X.Mul(c.spacing), Z: places[i].Z.Mul(c.spacing)}).Clamp()
		if at, free := n.tryPlace(m, goal, at); free {
			c.choices = append(c.choices, at)
		}
	}
}

// tryPlace puts a place on the ground, if it is free and straight ahead from another.
func (n *Navigator) tryPlace(m *navmesh.Map, from, at Vec) (_ Vec, free bool) {
	c := &n.crowd
	n.spend(1 + len(c.bodies)/testsPerStep)
	if free = c.isFree(at); !free || at == from {
		return at, free
	}
	n.spend(straightSteps)
	at, open := m.Straight(from, at)
	return at, open && c.isFree(at)
}

func (c *crowd) isFree(at Vec) bool {
	return !slices.ContainsFunc(c.bodies, func(b body) bool { return within(at, b.at, c.radius+b.radius) })
}

// merit favours a place that is out of the way of those still to come, and then one that is near.
func (c *crowd) merit(w *walker, at Vec) Value {
	fromOthers := 2 * space.Limit
	for _, other := range c.party {
		fromOthers = min(fromOthers, flatDist(other.Position, at))
	}
	return fromOthers - flatDist(w.Position, at)/2
}

// spotOnWay is for a corridor or a ledge: the last free place on the way to the goal, or else one beside the crowd.
func (n *Navigator) spotOnWay(w *walker) Vec {
	c, m := &n.crowd, n.surveyed(n.world.Radius(w.Entity))
	tries := 4 * (2*len(c.bodies) + maxRings)
	for i := len(w.way) - 1; i > 0; i-- {
		from, to := w.way[i], w.way[i-1]
		length := flatDist(from, to)
		for along := Value(0); along < length && tries > 0; along, tries = along+c.spacing/4, tries-1 {
			if at, free := n.tryPlace(m, from, space.Lerp(from, to, int64(along), int64(length))); free {
				return at
			}
		}
	}
	return n.spotBesideCrowd(w)
}

// spotBesideCrowd is for one that starts inside a crowd: a free place next to any body that its goal leads to, or else the goal.
func (n *Navigator) spotBesideCrowd(w *walker) Vec {
	const bearings = 12
	c, goal, m := &n.crowd, w.goal(), n.surveyed(n.world.Radius(w.Entity))
	// The grid's order depends on its history.
	slices.SortFunc(c.bodies, func(a, b body) int {
		return cmp.Or(cmp.Compare(a.at.Dist(goal), b.at.Dist(goal)), cmp.Compare(a.at.X, b.at.X), cmp.Compare(a.at.Z, b.at.Z))
	})
	for _, b := range c.bodies[:min(len(c.bodies), maxChoices)] {
		n.spend(straightSteps)
		if !m.Reachable(goal, b.at) {
			continue
		}
		for i := range Value(bearings) {
			offset := space.Heading(i * 360 * one / bearings).WithLen(c.spacing - c.radius + b.radius)
			if at, free := n.tryPlace(m, b.at, b.at.Add(offset).Clamp()); free {
				return at
			}
		}
	}
	return goal
}
