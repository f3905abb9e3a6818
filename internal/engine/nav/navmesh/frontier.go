package navmesh

// frontier is the bookkeeping of a best-first search over portals. Each portal is passed once, by its best way.
type frontier struct {
	ways   []way
	open   []entry // a heap
	labels []label // by portal
	round  uint32
}

// way is one way through a portal.
type way struct {
	sight  sight
	portal *portal // nil at the start
	cell   int32   // that it has entered
	parent int32
	// detour is how much longer than a straight line the rest is known to be.
	detour float64
}

type entry struct {
	rank float32
	way  int32
}

// label counts only in its round.
type label struct {
	round  uint32
	way    int32
	length float32
	passed bool
}

func (f *frontier) reset(m *Map, start spot) {
	if f.round++; f.round == 0 || len(f.labels) < int(m.portalIDs) {
		// With room to spare for what changing walls add.
		f.labels, f.round = make([]label, m.portalIDs+m.portalIDs/8), 1
	}
	f.ways = append(f.ways[:0], way{sight: sight{apex: start.at}, cell: start.cell})
	f.open = append(f.open[:0], entry{})
}

func (f *frontier) passed(p *portal) bool {
	l := &f.labels[p.id]
	return l.round == f.round && l.passed
}

// improves reports whether a way of that length is the best so far through a portal.
func (f *frontier) improves(p *portal, length float64) bool {
	l := &f.labels[p.id]
	return l.round != f.round || float32(length) < l.length
}

func (f *frontier) push(w *way, length, rank float64) {
	e := entry{rank: float32(rank), way: int32(len(f.ways))}
	f.labels[w.portal.id] = label{round: f.round, way: e.way, length: float32(length)}
	f.ways = append(f.ways, *w)
	f.open = append(f.open, e)
	i := len(f.open) - 1
	for ; i > 0 && e.rank < f.open[(i-1)/2].rank; i = (i - 1) / 2 {
		f.open[i] = f.open[(i-1)/2]
	}
	f.open[i] = e
}

// next passes the portal of the lowest rank, and returns its way.
func (f *frontier) next() (index int32, ok bool) {
	for len(f.open) > 0 {
		index = f.pop()
		p := f.ways[index].portal
		if p == nil {
			return index, true
		}
		if l := &f.labels[p.id]; l.way == index {
			l.passed = true
			return index, true
		}
	}
	return 0, false
}

// pop and push are written out, since container/heap would allocate for each entry.
func (f *frontier) pop() int32 {
	top, last := f.open[0], f.open[len(f.open)-1]
	f.open = f.open[:len(f.open)-1]
	i := 0
	for child := 1; child < len(f.open); child = 2*i + 1 {
		if child+1 < len(f.open) && f.open[child+1].rank < f.open[child].rank {
			child++
		}
		if last.rank <= f.open[child].rank {
			break
		}
		f.open[i], i = f.open[child], child
	}
	if i < len(f.open) {
		f.open[i] = last
	}
	return top.way
}

// leadsOn reports whether a portal of a way's cell is worth a try.
func (f *frontier) leadsOn(w *way, p *portal) bool {
	turnsBack := w.portal != nil && !w.portal.oneWay && !p.oneWay && p.to == f.ways[w.parent].cell
	return !turnsBack && !f.passed(p)
}
