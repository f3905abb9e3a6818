package behaviour

import "fmt"

// ListVar is a SyncList. Like a slice, it panics on an index out of range.
type ListVar[T any] struct{ collection[int, T] }

// SyncList declares the next collection of t, a SyncList<T>.
//
//go:noinline
func SyncList[T any](t *Type, element Codec[T]) *ListVar[T] {
	l := new(ListVar[T])
	l.declare(t, formCollection, l.init(&listShape, absent[int](), element))
	return l
}

// Only limits who is told about l, and returns l. The others see it empty.
func (l *ListVar[T]) Only(c Condition) *ListVar[T] {
	l.setCondition(c)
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
