package netbehaviour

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
	Op       Op
	Key      K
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

func (c *collection[K, V]) Limit(n int) {
	c.owner.mustBeOpen()
	if n < 1 {
		c.owner.fault("a collection's limit is %d, but must be at least 1", n)
	}
	c.limit = n
}

func (c *collection[K, V]) of(in *Instance) *collectionSlot[K, V] {
	return c.slotIn(in).(*collectionSlot[K, V])
}

func (c *collection[K, V]) operations(e edit) []Operation[K, V] { //nolint:unused // Called through Collection.
	return e.(*collectionEdit[K, V]).applied
}

func (c *collection[K, V]) Len(in *Instance) int { return len(c.of(in).entries) }

func (c *collection[K, V]) Clear(in *Instance) { c.of(in).do(step[K, V]{op: OpClear}) }

// ListVar is a SyncList. Like a slice, it panics on an index out of range.
type ListVar[T any] struct{ collection[int, T] }

func SyncList[T any](t *Type, element Codec[T]) *ListVar[T] {
	l := new(ListVar[T])
	l.declare(t, formCollection, l.init(&listShape, absent[int](), element))
	return l
}

func (l *ListVar[T]) Get(in *Instance) []T { return l.of(in).values() }

func (l *ListVar[T]) At(in *Instance, index int) T { return l.of(in).entries[index].value }

func (l *ListVar[T]) Add(in *Instance, element T) bool { return l.change(in, OpAdd, 0, element) }

func (l *ListVar[T]) Insert(in *Instance, index int, element T) bool {
	return l.change(in, OpInsert, index, element)
}

func (l *ListVar[T]) Set(in *Instance, index int, element T) { l.change(in, OpSet, index, element) }

func (l *ListVar[T]) RemoveAt(in *Instance, index int) {
	var none T
	l.change(in, OpRemove, index, none)
}

func (l *ListVar[T]) change(in *Instance, op Op, index int, element T) bool {
	s := l.of(in)
	st := l.newStep(op, index, 0, element)
	if err := s.checkIndex(st); err != nil {
		panic(fmt.Sprintf("behaviour: %v: %v", &l.property, err))
	}
	return s.try(st)
}

func (l *ListVar[T]) proposed(e edit) []T { return e.(*collectionEdit[int, T]).result.values() }

// DictionaryVar is a SyncDictionary.
type DictionaryVar[K comparable, V any] struct{ collection[K, V] }

func SyncDictionary[K comparable, V any](t *Type, key Codec[K], value Codec[V]) *DictionaryVar[K, V] {
	d := new(DictionaryVar[K, V])
	d.declare(t, formCollection, d.init(&dictionaryShape, key, value))
	return d
}

func (d *DictionaryVar[K, V]) Get(in *Instance) map[K]V { return maps.Collect(d.All(in)) }

func (d *DictionaryVar[K, V]) All(in *Instance) iter.Seq2[K, V] { return d.of(in).all }

func (d *DictionaryVar[K, V]) Lookup(in *Instance, key K) (value V, ok bool) {
	s := d.of(in)
	if i, ok := s.index[key]; ok {
		return s.entries[i].value, true
	}
	return value, false
}

func (d *DictionaryVar[K, V]) Set(in *Instance, key K, value V) bool {
	return d.of(in).try(d.newStep(OpSet, 0, key, value))
}

func (d *DictionaryVar[K, V]) Remove(in *Instance, key K) bool { return d.of(in).removeKey(key) }

func (d *DictionaryVar[K, V]) proposed(e edit) map[K]V {
	return maps.Collect(e.(*collectionEdit[K, V]).result.all)
}

// SetVar is a SyncHashSet or SyncSortedSet.
type SetVar[T comparable] struct{ collection[T, struct{}] }

func SyncSet[T comparable](t *Type, element Codec[T]) *SetVar[T] {
	s := new(SetVar[T])
	s.declare(t, formCollection, s.init(&setShape, element, absent[struct{}]()))
	return s
}

func (s *SetVar[T]) Get(in *Instance) []T { return s.of(in).keys() }

func (s *SetVar[T]) Contains(in *Instance, element T) bool {
	_, ok := s.of(in).index[element]
	return ok
}

func (s *SetVar[T]) Add(in *Instance, element T) bool {
	return s.of(in).try(s.newStep(OpAdd, 0, element, struct{}{}))
}

func (s *SetVar[T]) Remove(in *Instance, element T) bool { return s.of(in).removeKey(element) }

func (s *SetVar[T]) proposed(e edit) []T { return e.(*collectionEdit[T, struct{}]).result.keys() }
