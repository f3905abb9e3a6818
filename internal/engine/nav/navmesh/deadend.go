package navmesh

// Most cells of a real level are in dead ends: trees of cells with one way in. A search enters only the one that has
// its goal. The cells of a dead end have consecutive ranks, so its portal knows them by two numbers.

// ranks are those from first up to end. The zero value stands for all.
type ranks struct{ first, end int32 }

func (r ranks) has(rank int32) bool { return r.end == 0 || r.first <= rank && rank < r.end }

func (m *Map) markDeadEnds() {
	leaves, entrances := m.peel()
	sizes := make([]int32, len(m.cells))
	for _, leaf := range leaves {
		sizes[leaf]++
		sizes[entrances[leaf]] += sizes[leaf]
	}
	// From the roots outward, each takes its ranks from those of the cell that leads to it. Rank 0 is in no dead end.
	unused, next := int32(1), make([]int32, len(m.cells))
	for i := len(leaves) - 1; i >= 0; i-- {
		leaf, entrance := leaves[i], entrances[leaves[i]]
		from := &next[entrance]
		if m.cells[entrance].rank == 0 {
			from = &unused
		}
		own := ranks{*from, *from + sizes[leaf]}
		*from, m.cells[leaf].rank, next[leaf] = own.end, own.first, own.first+1
		for k := range m.cells[entrance].portals {
			if p := &m.cells[entrance].portals[k]; p.to == leaf {
				p.deadEnd = own
			}
		}
	}
}

// peel takes away cells that have one portal left, and returns them in that order, with the cell that it leads to.
func (m *Map) peel() (leaves, entrances []int32) {
	entrances = make([]int32, len(m.cells))
	left := make([]int, len(m.cells))
	for id, c := range m.cells {
		left[id] += len(c.portals)
		for _, p := range c.portals {
			if p.oneWay { // neither end can be a leaf
				left[id]++
				left[p.to] += 2
			}
		}
	}
	for id := range m.cells {
		for leaf := int32(id); left[leaf] == 1; leaf = entrances[leaf] {
			for _, p := range m.cells[leaf].portals {
				if left[p.to] > 0 {
					entrances[leaf] = p.to
				}
			}
			left[leaf] = 0
			left[entrances[leaf]]--
			leaves = append(leaves, leaf)
		}
	}
	return leaves, entrances
}
