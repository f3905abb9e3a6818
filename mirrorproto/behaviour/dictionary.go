package behaviour

import (
	"iter"
	"maps"
)

// DictionaryVar is a SyncDictionary.
type DictionaryVar[K comparable, V any] struct{ collection[K, V] }

// SyncDictionary declares the next collection of t, a SyncDictionary<K, V>.
//
//go:noinline
func SyncDictionary[K comparable, V any](t *Type, key Codec[K], value Codec[V]) *DictionaryVar[K, V] {
	d := new(DictionaryVar[K, V])
	d.declare(t, formCollection, d.init(&dictionaryShape, key, value))
	return d
}

// Only limits who is told about d, and returns d. The others see it empty.
func (d *DictionaryVar[K, V]) Only(c Condition) *DictionaryVar[K, V] {
	d.setCondition(c)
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
