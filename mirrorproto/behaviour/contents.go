package behaviour

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
)

// shape is what sets the three kinds of collection apart.
type shape struct {
	name    string
	ordered bool
	codes   []Op // by their number on the wire
}

var (
	listShape       = shape{name: "SyncList", ordered: true, codes: []Op{OpAdd, OpSet, OpInsert, OpRemove, OpClear}}
	dictionaryShape = shape{name: "SyncDictionary", codes: []Op{OpAdd, OpSet, OpRemove, OpClear}}
	setShape        = shape{name: "SyncSet", codes: []Op{OpAdd, OpRemove, OpClear}}
)

func (s *shape) code(op Op) uint8 { return uint8(slices.Index(s.codes, op)) }

func (s *shape) hasIndex(op Op) bool { return s.ordered && op != OpAdd && op != OpClear }

func hasValue(op Op) bool { return op != OpRemove && op != OpClear }

type entry[K comparable, V any] struct {
	key   K // unset in a list
	value V
	wire  []byte // the key and value encoded; never modified, since the log shares it
}

// step is an operation with its operands.
type step[K comparable, V any] struct {
	op    Op
	index int // in a list
	entry[K, V]
}

func (c *collection[K, V]) newStep(op Op, index int, key K, value V) step[K, V] {
	var w writer
	c.key.mustWrite(&w, key)
	if hasValue(op) {
		c.value.mustWrite(&w, value)
	}
	return step[K, V]{op: op, index: index, entry: entry[K, V]{key: key, value: value, wire: w.Bytes()}}
}

// contents are a collection's elements, in an order that owes nothing to a map's.
type contents[K comparable, V any] struct {
	decl     *collection[K, V]
	entries  []entry[K, V]
	index    map[K]int // nil in a list
	wireSize int       // of all entries
}

func (c *contents[K, V]) clone() contents[K, V] {
	return contents[K, V]{decl: c.decl, entries: slices.Clone(c.entries), index: maps.Clone(c.index), wireSize: c.wireSize}
}

// size is the most bytes that sending c can take: refilling it costs one more for each entry.
func (c *contents[K, V]) size() int { return len(c.entries) + c.wireSize }

func (c *contents[K, V]) all(yield func(K, V) bool) {
	for _, e := range c.entries {
		if !yield(e.key, e.value) {
			return
		}
	}
}

func (c *contents[K, V]) keys() []K {
	keys := make([]K, len(c.entries))
	for i, e := range c.entries {
		keys[i] = e.key
	}
	return keys
}

func (c *contents[K, V]) values() []V {
	values := make([]V, len(c.entries))
	for i, e := range c.entries {
		values[i] = e.value
	}
	return values
}

// refill returns the steps that turn any contents into c.
func (c *contents[K, V]) refill() []step[K, V] {
	steps := []step[K, V]{{op: OpClear}}
	for _, e := range c.entries {
		steps = append(steps, step[K, V]{op: OpAdd, entry: e})
	}
	return steps
}

func (c *contents[K, V]) checkIndex(s step[K, V]) error {
	end := len(c.entries)
	if s.op == OpInsert {
		end++
	}
	if c.decl.shape.hasIndex(s.op) && (s.index < 0 || s.index >= end) {
		return fmt.Errorf("index %d is out of range for %d elements", s.index, len(c.entries))
	}
	return nil
}

// fits reports whether s keeps c within its limit.
func (c *contents[K, V]) fits(s step[K, V]) bool {
	if len(c.entries) < c.decl.limit || !hasValue(s.op) {
		return true
	}
	_, replaces := c.index[s.key]
	return replaces || c.decl.shape.ordered && s.op == OpSet
}

// locate settles where s acts and, as Mirror does for a key, whether it adds or
// replaces. It returns false if there is nothing to act on.
func (c *contents[K, V]) locate(s *step[K, V]) bool {
	if s.op == OpClear {
		return len(c.entries) > 0
	}
	if !c.decl.shape.ordered {
		i, found := c.index[s.key]
		s.index = i
		switch {
		case s.op == OpRemove:
			return found
		case found && c.decl.shape == &setShape:
			return false
		case found:
			s.op = OpSet
		default:
			s.op = OpAdd
		}
	}
	if s.op == OpAdd {
		s.index = len(c.entries)
	}
	return true
}

// perform carries out a step that has a good index and fits, and updates it to
// what was really done.
func (c *contents[K, V]) perform(s *step[K, V]) (old V, changed bool) {
	if !c.locate(s) {
		return old, false
	}
	switch s.op {
	case OpAdd, OpInsert:
		c.entries = slices.Insert(c.entries, s.index, s.entry)
		c.wireSize += len(s.wire)
		c.reindex(s.index)
	case OpSet:
		previous := c.entries[s.index]
		c.entries[s.index] = s.entry
		c.wireSize += len(s.wire) - len(previous.wire)
		return previous.value, !bytes.Equal(previous.wire, s.wire)
	case OpRemove:
		old = c.entries[s.index].value
		c.remove(s.index)
	case OpClear:
		*c = contents[K, V]{decl: c.decl}
	}
	return old, true
}

func (c *contents[K, V]) remove(i int) {
	removed := c.entries[i]
	c.wireSize -= len(removed.wire)
	if !c.decl.shape.ordered {
		// Moving the last entry into the gap leaves the other positions valid.
		last := len(c.entries) - 1
		c.entries[i] = c.entries[last]
		c.reindex(i)
		delete(c.index, removed.key)
		i = last
	}
	c.entries = slices.Delete(c.entries, i, i+1)
}

func (c *contents[K, V]) reindex(i int) {
	if c.decl.shape.ordered {
		return
	}
	if c.index == nil {
		c.index = map[K]int{}
	}
	c.index[c.entries[i].key] = i
}
