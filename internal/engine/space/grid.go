package space

import "github.com/gasmirror/gasmirror/attributes"

// cellBits makes a cell about 13 units wide, near the range of a typical ability.
const cellBits = 17

// Grid finds the items near a point, by x and z. The caller remembers where it put each item. Memory follows the
// largest number of items held at once, wherever they have been. The zero value is empty; one goroutine owns a grid.
type Grid[T comparable] struct {
	index map[cellKey]int // into cells; never iterated
	cells []cell          // only the occupied ones
	links []link[T]       // link 0 is unused, so that 0 can end a list
	free  int             // the list of spare links
}

type cellKey struct{ x, z int64 }

type cell struct {
	key   cellKey
	first int
}

type link[T comparable] struct {
	item T
	next int
}

func keyOf(at Vec) cellKey { return cellKey{x: int64(at.X >> cellBits), z: int64(at.Z >> cellBits)} }

// Insert adds an item that the grid does not hold.
func (g *Grid[T]) Insert(item T, at Vec) {
	if g.index == nil {
		g.index, g.links = map[cellKey]int{}, make([]link[T], 1)
	}
	key := keyOf(at)
	c, occupied := g.index[key]
	if !occupied {
		c = len(g.cells)
		g.index[key] = c
		g.cells = append(g.cells, cell{key: key})
	}
	if g.free == 0 {
		g.free = len(g.links)
		g.links = append(g.links, link[T]{})
	}
	l := g.free
	g.free = g.links[l].next
	g.links[l] = link[T]{item: item, next: g.cells[c].first}
	g.cells[c].first = l
}

// Move updates an item that was last put at from.
func (g *Grid[T]) Move(item T, from, to Vec) {
	if keyOf(from) != keyOf(to) {
		g.Remove(item, from)
		g.Insert(item, to)
	}
}

// Remove drops an item that was last put at at. It does nothing if the item is not there.
func (g *Grid[T]) Remove(item T, at Vec) {
	c, occupied := g.index[keyOf(at)]
	if !occupied {
		return
	}
	for slot := &g.cells[c].first; *slot != 0; slot = &g.links[*slot].next {
		if l := *slot; g.links[l].item == item {
			*slot = g.links[l].next
			g.links[l], g.free = link[T]{next: g.free}, l
			break
		}
	}
	if g.cells[c].first == 0 {
		g.dropCell(c)
	}
}

func (g *Grid[T]) dropCell(c int) {
	key, last := g.cells[c].key, len(g.cells)-1
	g.cells[c] = g.cells[last]
	g.index[g.cells[c].key] = c
	g.cells = g.cells[:last]
	delete(g.index, key)
}

// Near appends to dst every item within radius of center, and possibly others, once each. The order depends on the
// grid's history, so callers sort.
func (g *Grid[T]) Near(dst []T, center Vec, radius attributes.Value) []T {
	reach := splat(max(radius, 0))
	low, high := keyOf(center.Sub(reach)), keyOf(center.Add(reach))
	if width, depth := high.x-low.x+1, high.z-low.z+1; width > int64(len(g.cells))/depth {
		for _, c := range g.cells {
			if low.x <= c.key.x && c.key.x <= high.x && low.z <= c.key.z && c.key.z <= high.z {
				dst = g.appendItems(dst, c)
			}
		}
		return dst
	}
	for x := low.x; x <= high.x; x++ {
		for z := low.z; z <= high.z; z++ {
			if c, occupied := g.index[cellKey{x: x, z: z}]; occupied {
				dst = g.appendItems(dst, g.cells[c])
			}
		}
	}
	return dst
}

func (g *Grid[T]) appendItems(dst []T, c cell) []T {
	for l := c.first; l != 0; l = g.links[l].next {
		dst = append(dst, g.links[l].item)
	}
	return dst
}
