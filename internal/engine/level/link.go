package level

import (
	"cmp"
	"slices"
	"sort"
)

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
