package behaviour

import (
	"fmt"
	"iter"
	"maps"
)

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
	return c.slotIn(obj).(*collectionSlot[K, V])
}

func (c *collection[K, V]) operations(e edit) []Operation[K, V] { //nolint:unused // Called through Collection.
	return e.(*collectionEdit[K, V]).applied
}

// Len returns the number of elements that obj has.
func (c *collection[K, V]) Len(obj Holder) int { return len(c.of(obj).entries) }

// Clear removes all of obj's elements.
func (c *collection[K, V]) Clear(obj Holder) { c.of(obj).do(step[K, V]{op: OpClear}) }

// ListVar is a SyncList. Like a slice, it panics on an index out of range.
type ListVar[T any] struct{ collection[int, T] }

// SyncList declares the next collection of t, a SyncList<T>.
func SyncList[T any](t *Type, element Codec[T]) *ListVar[T] {
	l := new(ListVar[T])
	l.declare(t, formCollection, l.init(&listShape, Params[int](), element))
	return l
}

// Only limits who is told about l, and returns l. The others see it empty.
func (l *ListVar[T]) Only(c Condition) *ListVar[T] {
	l.only(c)
	return l
}

// Limit replaces the default of 4096 elements, and returns l.
func (l *ListVar[T]) Limit(elements int) *ListVar[T] {
	l.setLimit(elements)
	return l
}

// Get returns a copy of obj's list.
func (l *ListVar[T]) Get(obj Holder) []T { return l.of(obj).values() }

// At returns one element.
func (l *ListVar[T]) At(obj Holder, index int) T { return l.of(obj).entries[index].value }

// Add appends an element. It returns false, and does nothing, at the limit.
func (l *ListVar[T]) Add(obj Holder, element T) bool { return l.change(obj, OpAdd, 0, element) }

// Insert puts an element before index. It returns false, and does nothing, at the limit.
func (l *ListVar[T]) Insert(obj Holder, index int, element T) bool {
	return l.change(obj, OpInsert, index, element)
}

// Set replaces an element. An equal one is no change.
func (l *ListVar[T]) Set(obj Holder, index int, element T) { l.change(obj, OpSet, index, element) }

// RemoveAt removes an element.
func (l *ListVar[T]) RemoveAt(obj Holder, index int) {
	var none T
	l.change(obj, OpRemove, index, none)
}

func (l *ListVar[T]) change(obj Holder, op Op, index int, element T) bool {
	s := l.of(obj)
	st := l.newStep(op, index, 0, element)
	if err := s.checkIndex(st); err != nil {
		panic(fmt.Sprintf("behaviour: %v: %v", &l.property, err))
	}
	return s.try(st)
}

func (l *ListVar[T]) proposed(e edit) []T { return e.(*collectionEdit[int, T]).result.values() }

// DictionaryVar is a SyncDictionary.
type DictionaryVar[K comparable, V any] struct{ collection[K, V] }

// SyncDictionary declares the next collection of t, a SyncDictionary<K, V>.
func SyncDictionary[K comparable, V any](t *Type, key Codec[K], value Codec[V]) *DictionaryVar[K, V] {
	d := new(DictionaryVar[K, V])
	d.declare(t, formCollection, d.init(&dictionaryShape, key, value))
	return d
}

// Only limits who is told about d, and returns d. The others see it empty.
func (d *DictionaryVar[K, V]) Only(c Condition) *DictionaryVar[K, V] {
	d.only(c)
	return d
}

// Limit replaces the default of 4096 elements, and returns d.
func (d *DictionaryVar[K, V]) Limit(entries int) *DictionaryVar[K, V] {
	d.setLimit(entries)
	return d
}

// Get returns a copy of obj's dictionary.
func (d *DictionaryVar[K, V]) Get(obj Holder) map[K]V { return maps.Collect(d.All(obj)) }

// All walks obj's entries, which must not change meanwhile. Unlike a map's,
// their order is the same whenever the operations were.
func (d *DictionaryVar[K, V]) All(obj Holder) iter.Seq2[K, V] { return d.of(obj).all }

// Lookup returns the value under key, and whether there is one.
func (d *DictionaryVar[K, V]) Lookup(obj Holder, key K) (value V, ok bool) {
	s := d.of(obj)
	if i, ok := s.index[key]; ok {
		return s.entries[i].value, true
	}
	return value, false
}

// Set adds or replaces an entry; an equal one is no change. It returns false,
// and does nothing, for a new key at the limit.
func (d *DictionaryVar[K, V]) Set(obj Holder, key K, value V) bool {
	return d.of(obj).try(d.newStep(OpSet, 0, key, value))
}

// Remove removes an entry, and reports whether it was there.
func (d *DictionaryVar[K, V]) Remove(obj Holder, key K) bool { return d.of(obj).removeKey(key) }

func (d *DictionaryVar[K, V]) proposed(e edit) map[K]V {
	return maps.Collect(e.(*collectionEdit[K, V]).result.all)
}

// SetVar is a SyncHashSet or SyncSortedSet.
type SetVar[T comparable] struct{ collection[T, struct{}] }

// SyncSet declares the next collection of t, a SyncHashSet<T> or SyncSortedSet<T>.
func SyncSet[T comparable](t *Type, element Codec[T]) *SetVar[T] {
	s := new(SetVar[T])
	s.declare(t, formCollection, s.init(&setShape, element, None))
	return s
}

// Only limits who is told about s, and returns s. The others see it empty.
func (s *SetVar[T]) Only(c Condition) *SetVar[T] {
	s.only(c)
	return s
}

// Limit replaces the default of 4096 elements, and returns s.
func (s *SetVar[T]) Limit(elements int) *SetVar[T] {
	s.setLimit(elements)
	return s
}

// Get returns a copy of obj's elements, in an order that is the same whenever
// the operations were.
func (s *SetVar[T]) Get(obj Holder) []T { return s.of(obj).keys() }

// Contains reports whether obj has the element.
func (s *SetVar[T]) Contains(obj Holder, element T) bool {
	_, ok := s.of(obj).index[element]
	return ok
}

// Add adds an element if it is missing. It returns false, and does nothing, for
// a new one at the limit.
func (s *SetVar[T]) Add(obj Holder, element T) bool {
	return s.of(obj).try(s.newStep(OpAdd, 0, element, struct{}{}))
}

// Remove removes an element, and reports whether it was there.
func (s *SetVar[T]) Remove(obj Holder, element T) bool { return s.of(obj).removeKey(element) }

func (s *SetVar[T]) proposed(e edit) []T { return e.(*collectionEdit[T, struct{}]).result.keys() }
