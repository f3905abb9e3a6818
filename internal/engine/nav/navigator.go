// Package nav finds the ways of a world's walkers. It runs between ticks, reads the world, and changes it only by
// queueing inputs. So a log holds its routes, and a replay or a client never searches.
//
// An entity's trip, in the world's state, says where it is bound. All that is kept here can be worked out again
// from that, as it is after a restore.
package nav

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

type (
	Value = attributes.Value
	Vec   = space.Vec
	Tick  = core.Tick
)

const one = attributes.One

// Navigator serves one world, on that world's goroutine.
type Navigator struct {
	atlas
	orders  []*order  // by id
	walkers []*walker // by id
	// resumed says that the entities have been looked through for trips, which changes tell of from then on.
	resumed bool

	survey        survey
	players, npcs queue
	// credit is how many steps of work this tick has left. What it overdraws is taken from the next.
	credit int
	// Steps counts all the work so far.
	Steps int

	spots space.Grid[*walker] // where NPCs are about to stand

	// Storage that is reused.
	query     navmesh.Search
	near      []*core.Entity
	claimants []*walker
	crowd     crowd
}

// Of returns a world's navigator. One that is never run only answers questions, as on a client.
func Of(w *core.World) *Navigator {
	if w.Navigator == nil {
		w.Navigator = &Navigator{atlas: atlas{world: w, pages: map[Value]*page{}}}
	}
	return w.Navigator.(*Navigator)
}

// Forget follows a change of the world's whole state.
func Forget(w *core.World) { w.Navigator = nil }

// Find searches to the end at once, outside the budget. The waypoints are valid until the next call.
func (n *Navigator) Find(radius Value, from, to Vec) navmesh.Path {
	return n.query.Find(n.Map(radius), from, to)
}

// Run follows each Step.
func (n *Navigator) Run() {
	n.credit = min(n.credit, 0) + Budget
	n.noteTrips()
	n.followTerrain()
	for _, w := range n.walkers {
		n.tend(w)
	}
	n.plan()
	n.tendOrders()
}

func (n *Navigator) spend(steps int) {
	n.credit -= steps
	n.Steps += steps
}

// ticks converts milliseconds, to at least one tick.
func (n *Navigator) ticks(ms int) Tick { return Tick(max(ms*n.world.Rules.TickRate/1000, 1)) }

// noteTrips keeps a walker for each entity that has a trip.
func (n *Navigator) noteTrips() {
	n.walkers = slices.DeleteFunc(n.walkers, func(w *walker) bool {
		w.gone = w.trip().Stage == core.NoTrip || slices.Contains(n.world.Departed, w.ID)
		if w.gone {
			n.unsettle(w)
		}
		return w.gone
	})
	changed := n.world.Changed
	if !n.resumed {
		changed, n.resumed = n.world.Entities, true
	}
	for _, e := range changed {
		if e.Private.Trip.Stage == core.NoTrip || n.world.Entity(e.ID) != e {
			continue
		}
		if i, known := n.placeOfWalker(e.ID); !known {
			n.walkers = slices.Insert(n.walkers, i, n.newWalker(e))
		}
	}
}

func (n *Navigator) placeOfWalker(id core.EntityID) (int, bool) {
	return slices.BinarySearchFunc(n.walkers, id, func(w *walker, id core.EntityID) int { return cmp.Compare(w.ID, id) })
}

// walkerOf returns nil for an entity with no trip.
func (n *Navigator) walkerOf(id core.EntityID) *walker {
	if i, known := n.placeOfWalker(id); known {
		return n.walkers[i]
	}
	return nil
}

func flatDist(a, b Vec) Value { return a.Flat().Dist(b.Flat()) }

// within reports whether two points are on one floor, and less than a distance apart.
func within(a, b Vec, distance Value) bool {
	d := a.Sub(b)
	return d.X.Abs() < distance && d.Z.Abs() < distance && d.Y.Abs() < space.Headroom && d.FlatDot(d) < distance*distance
}
