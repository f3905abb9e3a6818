package navmesh

import (
	"cmp"
	"slices"
)

// tree holds the bounding boxes of cells. Each branch is followed by its first child.
type tree []treeNode

type treeNode struct {
	bounds box
	second int32 // a branch's other child; 0 for a leaf
	cell   int32
}

func newTree(cells []*cell) tree {
	leaves := make([]treeNode, len(cells))
	for i, c := range cells {
		leaves[i] = treeNode{bounds: c.bounds, cell: int32(i)}
	}
	t := make(tree, 0, 2*len(cells))
	if len(leaves) > 0 {
		t.build(leaves)
	}
	return t
}

func (t *tree) build(leaves []treeNode) {
	if len(leaves) == 1 {
		*t = append(*t, leaves[0])
		return
	}
	centers := noBox
	for i := range leaves {
		centers = centers.with(leaves[i].bounds.center(), 0)
	}
	axis := point{x: 1}
	if size := centers.high.sub(centers.low); size.z > size.x {
		axis = point{z: 1}
	}
	slices.SortFunc(leaves, func(a, b treeNode) int { return cmp.Compare(a.bounds.center().dot(axis), b.bounds.center().dot(axis)) })

	index := len(*t)
	*t = append(*t, treeNode{})
	t.build(leaves[:len(leaves)/2])
	second := len(*t)
	t.build(leaves[len(leaves)/2:])
	(*t)[index] = treeNode{bounds: (*t)[index+1].bounds.union((*t)[second].bounds), second: int32(second)}
}

// touching visits the cells, under a node, whose boxes touch a box.
func (t tree) touching(node int32, bounds *box, visit func(cell int32)) {
	if len(t) == 0 || !t[node].bounds.touches(bounds) {
		return
	}
	if t[node].second == 0 {
		visit(t[node].cell)
		return
	}
	t.touching(node+1, bounds, visit)
	t.touching(t[node].second, bounds, visit)
}
