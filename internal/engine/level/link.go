package level

import (
	"cmp"
	"iter"
	"slices"
	"sort"
)

// Links yields the links that start within reach of a point, in a fixed order.
func (g *Ground) Links(near Vec, reach Value) iter.Seq[Link] {
	// This is short enough to be inlined, so a loop over it allocates nothing.
	return func(yield func(Link) bool) { g.eachLink(near, reach, yield) }
}

func (g *Ground) eachLink(near Vec, reach Value, yield func(Link) bool) {
	near, reach = near.Clamp(), min(reach, MaxReach)
	for _, p := range g.parts {
		for _, link := range p.links.between(near.X-reach, near.X+reach) {
			if square(link.From, near) <= reach*reach && !yield(link) {
				return
			}
		}
	}
}

// linkList is in order of the x at which the links start, and otherwise as the level gives them.
type linkList []Link

func newLinkList(links []Link) linkList {
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(a.From.X, b.From.X) })
	return links
}

// between returns the links that start at an x from least to most.
func (l linkList) between(least, most Value) []Link {
	l = l[sort.Search(len(l), func(i int) bool { return l[i].From.X >= least }):]
	return l[:sort.Search(len(l), func(i int) bool { return l[i].From.X > most })]
}
