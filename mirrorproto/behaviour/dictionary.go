package behaviour

import (
	"iter"

	"github.com/gasmirror/gasmirror/internal/netbehaviour"
)

// DictionaryVar is a SyncDictionary.
type DictionaryVar[K comparable, V any] struct {
	impl *netbehaviour.DictionaryVar[K, V]
}

// SyncDictionary declares the next collection of t, a SyncDictionary<K, V>.
//
//go:noinline
func SyncDictionary[K comparable, V any](t *Type, key Codec[K], value Codec[V]) *DictionaryVar[K, V] {
	return &DictionaryVar[K, V]{netbehaviour.SyncDictionary(t.impl(), netbehaviour.Codec[K](key), netbehaviour.Codec[V](value))}
}

// Only limits who is told about d, and returns d. The others see it empty.
func (d *DictionaryVar[K, V]) Only(c Condition) *DictionaryVar[K, V] {
	d.impl.Only(netbehaviour.Condition(c))
	return d
}

// Limit replaces the default of 4096 elements, and returns d.
func (d *DictionaryVar[K, V]) Limit(entries int) *DictionaryVar[K, V] {
	d.impl.Limit(entries)
	return d
}

// Get returns a copy of obj's dictionary.
func (d *DictionaryVar[K, V]) Get(obj Holder) map[K]V { return d.impl.Get(d.in(obj)) }

// All walks obj's entries, which must not change meanwhile. Unlike a map's,
// their order is the same whenever the operations were.
func (d *DictionaryVar[K, V]) All(obj Holder) iter.Seq2[K, V] { return d.impl.All(d.in(obj)) }

// Lookup returns the value under key, and whether there is one.
func (d *DictionaryVar[K, V]) Lookup(obj Holder, key K) (value V, ok bool) {
	return d.impl.Lookup(d.in(obj), key)
}

// Set adds or replaces an entry; an equal one is no change. It returns false,
// and does nothing, for a new key at the limit.
func (d *DictionaryVar[K, V]) Set(obj Holder, key K, value V) bool {
	return d.impl.Set(d.in(obj), key, value)
}

// Remove removes an entry, and reports whether it was there.
func (d *DictionaryVar[K, V]) Remove(obj Holder, key K) bool {
	return d.impl.Remove(d.in(obj), key)
}

// Len returns the number of elements that obj has.
func (d *DictionaryVar[K, V]) Len(obj Holder) int { return d.impl.Len(d.in(obj)) }

// Clear removes all of obj's elements.
func (d *DictionaryVar[K, V]) Clear(obj Holder) { d.impl.Clear(d.in(obj)) }

// String names the property in messages.
func (d *DictionaryVar[K, V]) String() string { return d.impl.String() }

func (d *DictionaryVar[K, V]) in(obj Holder) *netbehaviour.Instance {
	return instanceOf(obj, d.impl.Owner())
}

func (d *DictionaryVar[K, V]) property() netbehaviour.Property[map[K]V] { //nolint:unused // Called through Property.
	return d.impl
}

func (d *DictionaryVar[K, V]) collection() netbehaviour.Collection[K, V] { //nolint:unused // Called through Collection.
	return d.impl
}
