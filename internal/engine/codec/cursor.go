package codec

import (
	"errors"
	"slices"
)

// cursor edits a list while a patch is read. Removals leave one gap that only
// moves forward, so any number of them cost a single pass over the list.
type cursor[T any] struct {
	list      []T
	kept, gap int // the gap starts after the first kept entries
}

func (c *cursor[T]) len() int { return len(c.list) - c.gap }

func (c *cursor[T]) at(i int) *T {
	if i >= c.kept {
		i += c.gap
	}
	return &c.list[i]
}

func (c *cursor[T]) remove(i int) error {
	if i < c.kept {
		return errors.New("a patch's removals are out of order")
	}
	copy(c.list[c.kept:i], c.list[c.kept+c.gap:])
	c.kept, c.gap = i, c.gap+1
	return nil
}

func (c *cursor[T]) finish() []T { return slices.Delete(c.list, c.kept, c.kept+c.gap) }
