package navmesh

import "slices"

const blockCells = 128

// blocks group the cells of a static map. A flood passes at one go each block that no changing wall has touched.
type blocks struct {
	of  []int32 // by cell
	all []block
}

// block is a few cells that a body can walk between.
type block struct {
	cells  []int32
	beyond []int32 // the cells outside that it has portals to, both ways
	bounds box
}

func findBlocks(cells []*cell) *blocks {
	b := &blocks{of: slices.Repeat([]int32{-1}, len(cells))}
	for id := range cells {
		if b.of[id] < 0 {
			b.grow(cells, int32(id))
		}
	}
	return b
}

func (b *blocks) grow(cells []*cell, seed int32) {
	id, grown := int32(len(b.all)), block{cells: []int32{seed}, bounds: noBox}
	b.of[seed] = id
	for i := 0; i < len(grown.cells); i++ {
		c := cells[grown.cells[i]]
		grown.bounds = grown.bounds.union(c.bounds)
		for _, p := range c.portals {
			switch {
			case p.oneWay || b.of[p.to] == id:
			case b.of[p.to] < 0 && len(grown.cells) < blockCells:
				b.of[p.to], grown.cells = id, append(grown.cells, p.to)
			default:
				grown.beyond = append(grown.beyond, p.to)
			}
		}
	}
	b.all = append(b.all, grown)
}

// intact returns a cell's block, or nil if the cell is a piece or its block is among the touched.
func (b *blocks) intact(cell int32, touched map[int32]bool) *block {
	if int(cell) >= len(b.of) || touched[b.of[cell]] {
		return nil
	}
	return &b.all[b.of[cell]]
}
