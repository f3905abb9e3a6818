package behaviour

// SetVar is a SyncHashSet or SyncSortedSet.
type SetVar[T comparable] struct{ collection[T, struct{}] }

// SyncSet declares the next collection of t, a SyncHashSet<T> or SyncSortedSet<T>.
//
//go:noinline
func SyncSet[T comparable](t *Type, element Codec[T]) *SetVar[T] {
	s := new(SetVar[T])
	s.declare(t, formCollection, s.init(&setShape, element, absent[struct{}]()))
	return s
}

// Only limits who is told about s, and returns s. The others see it empty.
func (s *SetVar[T]) Only(c Condition) *SetVar[T] {
	s.setCondition(c)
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
