package behaviour

import "github.com/gasmirror/gasmirror/internal/netbehaviour"

// ListVar is a SyncList. Like a slice, it panics on an index out of range.
type ListVar[T any] struct{ impl *netbehaviour.ListVar[T] }

// SyncList declares the next collection of t, a SyncList<T>.
//
//go:noinline
func SyncList[T any](t *Type, element Codec[T]) *ListVar[T] {
	return &ListVar[T]{netbehaviour.SyncList(t.impl(), netbehaviour.Codec[T](element))}
}

// Only limits who is told about l, and returns l. The others see it empty.
func (l *ListVar[T]) Only(c Condition) *ListVar[T] {
	l.impl.Only(netbehaviour.Condition(c))
	return l
}

// Limit replaces the default of 4096 elements, and returns l.
func (l *ListVar[T]) Limit(elements int) *ListVar[T] {
	l.impl.Limit(elements)
	return l
}

// Get returns a copy of obj's list.
func (l *ListVar[T]) Get(obj Holder) []T { return l.impl.Get(l.in(obj)) }

// At returns one element.
func (l *ListVar[T]) At(obj Holder, index int) T { return l.impl.At(l.in(obj), index) }

// Add appends an element. It returns false, and does nothing, at the limit.
func (l *ListVar[T]) Add(obj Holder, element T) bool { return l.impl.Add(l.in(obj), element) }

// Insert puts an element before index. It returns false, and does nothing, at the limit.
func (l *ListVar[T]) Insert(obj Holder, index int, element T) bool {
	return l.impl.Insert(l.in(obj), index, element)
}

// Set replaces an element. An equal one is no change.
func (l *ListVar[T]) Set(obj Holder, index int, element T) {
	l.impl.Set(l.in(obj), index, element)
}

// RemoveAt removes an element.
func (l *ListVar[T]) RemoveAt(obj Holder, index int) { l.impl.RemoveAt(l.in(obj), index) }

// Len returns the number of elements that obj has.
func (l *ListVar[T]) Len(obj Holder) int { return l.impl.Len(l.in(obj)) }

// Clear removes all of obj's elements.
func (l *ListVar[T]) Clear(obj Holder) { l.impl.Clear(l.in(obj)) }

// String names the property in messages.
func (l *ListVar[T]) String() string { return l.impl.String() }

func (l *ListVar[T]) in(obj Holder) *netbehaviour.Instance { return instanceOf(obj, l.impl.Owner()) }

func (l *ListVar[T]) property() netbehaviour.Property[[]T] { //nolint:unused // Called through Property.
	return l.impl
}

func (l *ListVar[T]) collection() netbehaviour.Collection[int, T] { //nolint:unused // Called through Collection.
	return l.impl
}
