// Package grid finds what is near a point on the ground plane.
package grid

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// cellBits makes a cell about 13 units wide.
const cellBits = 17

// Cell is a square of the plane. Callers keep each item's, to move or remove it.
type Cell struct{ x, z int32 }

func CellOf(at gas.Vec) Cell { return Cell{int32(at.X >> cellBits), int32(at.Z >> cellBits)} }

// Grid holds items by cell. The zero value is empty.
type Grid[T comparable] struct {
	cells map[Cell]*bucket[T]
	// occupied lists the buckets, so that a wide search costs no more than they do, and has an order.
	occupied []*bucket[T]
}

type bucket[T comparable] struct {
	cell  Cell
	slot  int // in occupied
	items []T
}

func (g *Grid[T]) Insert(item T, cell Cell) {
	b := g.cells[cell]
	if b == nil {
		if g.cells == nil {
			g.cells = map[Cell]*bucket[T]{}
		}
		b = &bucket[T]{cell: cell, slot: len(g.occupied)}
		g.cells[cell] = b
		g.occupied = append(g.occupied, b)
	}
	b.items = append(b.items, item)
}

// Remove takes out an item that was inserted in that cell.
func (g *Grid[T]) Remove(item T, cell Cell) {
	b := g.cells[cell]
	i := slices.Index(b.items, item)
	b.items = slices.Delete(b.items, i, i+1)
	if len(b.items) > 0 {
		return
	}
	last := g.occupied[len(g.occupied)-1]
	last.slot = b.slot
	g.occupied[b.slot] = last
	g.occupied = g.occupied[:len(g.occupied)-1]
	delete(g.cells, cell)
}

// Near appends the items of every cell that a square around the point touches.
func (g *Grid[T]) Near(dst []T, at gas.Vec, radius attributes.Value) []T {
	corner := gas.Vec{X: radius, Z: radius}
	low, high := CellOf(at.Sub(corner)), CellOf(at.Add(corner))
	if int(high.x-low.x+1)*int(high.z-low.z+1) > len(g.occupied) {
		for _, b := range g.occupied {
			if c := b.cell; c.x >= low.x && c.x <= high.x && c.z >= low.z && c.z <= high.z {
				dst = append(dst, b.items...)
			}
		}
		return dst
	}
	for cx := low.x; cx <= high.x; cx++ {
		for cz := low.z; cz <= high.z; cz++ {
			if b := g.cells[Cell{cx, cz}]; b != nil {
				dst = append(dst, b.items...)
			}
		}
	}
	return dst
}
