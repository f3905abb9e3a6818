package navmesh

import "slices"

// regions are the parts of a map that only one-way portals lead between. They answer whether there is a way, without a search.
type regions struct {
	of     []int32 // by cell
	bounds []box
	// exits lists, for a region, those that such portals lead to.
	exits map[int32][]int32
}

const noRegion = -1

// findRegions is told the static map that m was made from, which may be m.
func findRegions(m, static *Map) regions {
	touched := map[int32]bool{}
	for id, c := range static.cells {
		if m.cells[id] != c {
			touched[m.blocks.of[id]] = true
		}
	}
	r := regions{of: slices.Repeat([]int32{noRegion}, len(m.cells)), exits: map[int32][]int32{}}
	for id, c := range m.cells {
		if r.of[id] == noRegion && !c.isCut {
			r.flood(m, int32(id), touched)
		}
	}
	for _, l := range m.links {
		r.addExit(r.of[l.start], r.of[l.end])
	}
	for _, j := range m.drops {
		r.addExit(r.of[j.from], r.of[j.to])
	}
	return r
}

func (r *regions) addExit(from, to int32) {
	if from != to && !slices.Contains(r.exits[from], to) {
		r.exits[from] = append(r.exits[from], to)
	}
}

func (r *regions) flood(m *Map, seed int32, touched map[int32]bool) {
	region, bounds := int32(len(r.bounds)), noBox
	for open := []int32{seed}; len(open) > 0; {
		id := open[len(open)-1]
		if open = open[:len(open)-1]; r.of[id] != noRegion {
			continue
		}
		if b := m.blocks.intact(id, touched); b != nil {
			for _, member := range b.cells {
				r.of[member] = region
			}
			bounds, open = bounds.union(b.bounds), append(open, b.beyond...)
			continue
		}
		c := m.cells[id]
		r.of[id], bounds = region, bounds.union(c.bounds)
		for i := range c.portals {
			if p := &c.portals[i]; !p.oneWay {
				open = append(open, p.to)
			}
		}
	}
	r.bounds = append(r.bounds, bounds)
}

// territory is the regions that a body can get to.
type territory struct {
	home   int32
	others map[int32]bool
	bounds box
}

func (r *regions) territoryOf(cell int32) territory {
	home := r.of[cell]
	t := territory{home: home, bounds: r.bounds[home]}
	if len(r.exits[home]) == 0 {
		return t
	}
	t.others = map[int32]bool{}
	for open := slices.Clone(r.exits[home]); len(open) > 0; open = open[1:] {
		if region := open[0]; !t.has(region) {
			t.others[region] = true
			t.bounds = t.bounds.union(r.bounds[region])
			open = append(open, r.exits[region]...)
		}
	}
	return t
}

func (t *territory) has(region int32) bool { return region == t.home || t.others[region] }
