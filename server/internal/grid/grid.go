// Package grid finds what is near a point on the ground plane.
package grid

import (
	"cmp"
	"math"
	"slices"
)

const cellSize = 16

// Cell is a square of the plane. Callers keep each item's, to move or remove it.
type Cell struct{ x, z int32 }

func CellOf(x, z float32) Cell {
	return Cell{int32(math.Floor(float64(x) / cellSize)), int32(math.Floor(float64(z) / cellSize))}
}

// Compare orders cells row by row.
func (c Cell) Compare(d Cell) int { return cmp.Or(cmp.Compare(c.z, d.z), cmp.Compare(c.x, d.x)) }

// Grid holds items by cell. The zero value is empty.
type Grid[T comparable] struct {
	cells map[Cell]*bucket[T]
	// occupied lists the buckets, so that a wide search costs no more than they do, and has an order.
	occupied []*bucket[T]
	spare    []*bucket[T]
}

type bucket[T comparable] struct {
	cell  Cell
	slot  int // in occupied
	items []T
}

func (g *Grid[T]) Insert(item T, cell Cell) {
	b := g.cells[cell]
	if b == nil {
		if n := len(g.spare); n > 0 {
			b, g.spare = g.spare[n-1], g.spare[:n-1]
		} else {
			b = new(bucket[T])
		}
		if g.cells == nil {
			g.cells = map[Cell]*bucket[T]{}
		}
		b.cell, b.slot = cell, len(g.occupied)
		g.cells[cell], g.occupied = b, append(g.occupied, b)
	}
	b.items = append(b.items, item)
}

// Remove takes out an item that was inserted in that cell.
func (g *Grid[T]) Remove(item T, cell Cell) {
	b := g.cells[cell]
	i := slices.Index(b.items, item)
	if b.items = slices.Delete(b.items, i, i+1); len(b.items) > 0 {
		return
	}
	last := g.occupied[len(g.occupied)-1]
	last.slot, g.occupied[b.slot] = b.slot, last
	g.occupied, g.spare = g.occupied[:len(g.occupied)-1], append(g.spare, b)
	delete(g.cells, cell)
}

// Near appends the items of every cell that a square around the point touches.
func (g *Grid[T]) Near(dst []T, x, z, radius float32) []T {
	low, high := CellOf(x-radius, z-radius), CellOf(x+radius, z+radius)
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
