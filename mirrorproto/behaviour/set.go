package behaviour

import "github.com/gasmirror/gasmirror/internal/netbehaviour"

// SetVar is a SyncHashSet or SyncSortedSet.
type SetVar[T comparable] struct{ impl *netbehaviour.SetVar[T] }

// SyncSet declares the next collection of t, a SyncHashSet<T> or SyncSortedSet<T>.
//
//go:noinline
func SyncSet[T comparable](t *Type, element Codec[T]) *SetVar[T] {
	return &SetVar[T]{netbehaviour.SyncSet(t.impl(), netbehaviour.Codec[T](element))}
}

// Only limits who is told about s, and returns s. The others see it empty.
func (s *SetVar[T]) Only(c Condition) *SetVar[T] {
	s.impl.Only(netbehaviour.Condition(c))
	return s
}

// Limit replaces the default of 4096 elements, and returns s.
func (s *SetVar[T]) Limit(elements int) *SetVar[T] {
	s.impl.Limit(elements)
	return s
}

// Get returns a copy of obj's elements, in an order that is the same whenever
// the operations were.
func (s *SetVar[T]) Get(obj Holder) []T { return s.impl.Get(s.in(obj)) }

// Contains reports whether obj has the element.
func (s *SetVar[T]) Contains(obj Holder, element T) bool {
	return s.impl.Contains(s.in(obj), element)
}

// Add adds an element if it is missing. It returns false, and does nothing, for
// a new one at the limit.
func (s *SetVar[T]) Add(obj Holder, element T) bool { return s.impl.Add(s.in(obj), element) }

// Remove removes an element, and reports whether it was there.
func (s *SetVar[T]) Remove(obj Holder, element T) bool { return s.impl.Remove(s.in(obj), element) }

// Len returns the number of elements that obj has.
func (s *SetVar[T]) Len(obj Holder) int { return s.impl.Len(s.in(obj)) }

// Clear removes all of obj's elements.
func (s *SetVar[T]) Clear(obj Holder) { s.impl.Clear(s.in(obj)) }

// String names the property in messages.
func (s *SetVar[T]) String() string { return s.impl.String() }

func (s *SetVar[T]) in(obj Holder) *netbehaviour.Instance { return instanceOf(obj, s.impl.Owner()) }

func (s *SetVar[T]) property() netbehaviour.Property[[]T] { //nolint:unused // Called through Property.
	return s.impl
}

func (s *SetVar[T]) collection() netbehaviour.Collection[T, struct{}] { //nolint:unused // Called through Collection.
	return s.impl
}
