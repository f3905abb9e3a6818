package nav

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
)

// GoExactly is GoTo for a caller that finds its own room in a crowd: the entity takes no place beside its destination.
func (n *Navigator) GoExactly(id core.EntityID, destination Vec) {
	n.GoTo(id, destination)
	if i, known := n.placeOfOrder(id); known {
		n.orders[i].exact = true
	}
}

func (n *Navigator) goesExactly(id core.EntityID) bool {
	i, known := n.placeOfOrder(id)
	return known && n.orders[i].exact
}

// MapFor returns where an entity can walk, as far as its searches know.
func (n *Navigator) MapFor(e *core.Entity) *navmesh.Map { return n.surveyed(n.world.Radius(e)) }
