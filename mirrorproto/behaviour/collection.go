package behaviour

import "strings"

// defaultLimit is how many elements a collection may hold unless its Limit
// method says otherwise. It bounds what a peer can make the receiver store.
const defaultLimit = 4096

// Op is a kind of operation on a collection.
type Op uint8

// The operations. Only a list has OpInsert, and a set has no OpSet.
const (
	OpAdd Op = iota
	OpSet
	OpInsert
	OpRemove
	OpClear
)

// Operation is one step in a collection's history.
type Operation[K, V any] struct {
	Op Op
	// Key is a list's index, a dictionary's key or a set's element. It is zero for OpClear.
	Key K
	// Old is set for OpSet and OpRemove; New for OpAdd, OpSet and OpInsert.
	Old, New V
}

// Collection is a [ListVar], [DictionaryVar] or [SetVar].
type Collection[K, V any] interface {
	declaration() *property
	operations(e edit) []Operation[K, V]
}

// collection is what the three kinds share. A list's keys are its indexes, and
// a set's values are empty.
type collection[K comparable, V any] struct {
	property
	shape *shape
	key   Codec[K] // unused by a list
	value Codec[V]
	limit int
}

func (c *collection[K, V]) init(shape *shape, key Codec[K], value Codec[V]) (codecsComplete bool) {
	c.shape, c.key, c.value, c.limit = shape, key, value, defaultLimit
	c.typeName = shape.name + "<" + strings.Trim(key.Name+","+value.Name, ",") + ">"
	c.wire = shape.name + " " + key.outline() + " " + value.outline()
	c.newSlot = func(in *Instance) slot {
		return &collectionSlot[K, V]{stamp: stamp{in: in}, contents: contents[K, V]{decl: c}}
	}
	return key.complete() && value.complete()
}

func (c *collection[K, V]) setLimit(n int) {
	c.owner.mustBeOpen()
	if n < 1 {
		c.owner.fault("a collection's limit is %d, but must be at least 1", n)
	}
	c.limit = n
}

func (c *collection[K, V]) of(obj Holder) *collectionSlot[K, V] {
	return c.slotOf(obj).(*collectionSlot[K, V])
}

func (c *collection[K, V]) operations(e edit) []Operation[K, V] { //nolint:unused // Called through Collection.
	return e.(*collectionEdit[K, V]).applied
}

// Len returns the number of elements that obj has.
func (c *collection[K, V]) Len(obj Holder) int { return len(c.of(obj).entries) }

// Clear removes all of obj's elements.
func (c *collection[K, V]) Clear(obj Holder) { c.of(obj).do(step[K, V]{op: OpClear}) }
