package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Values are the caller values that an activation, effect or object holds. The first Count entries of each array are
// in use, in order of name, and the rest are zero, so that equal sets compare equal.
type Values struct {
	Count uint8
	// A client has as Hidden all that it was not sent or cannot work out.
	Secrecy [rules.MaxCallerValues]Secrecy
	Names   [rules.MaxCallerValues]uint16 // in Rules.CallerValues
	Of      [rules.MaxCallerValues]Value
}

// CallerValue is one entry of Values.
type CallerValue struct {
	Name    int // in Rules.CallerValues
	Value   Value
	Secrecy Secrecy
}

func (v *Values) at(i int) CallerValue { return CallerValue{int(v.Names[i]), v.Of[i], v.Secrecy[i]} }

func (v *Values) find(name int) (int, bool) {
	return slices.BinarySearch(v.Names[:v.Count], uint16(name))
}

// All yields the entries in order of name.
func (v *Values) All(yield func(CallerValue) bool) {
	for i := range int(v.Count) {
		if !yield(v.at(i)) {
			return
		}
	}
}

// Get returns a public 0 for a value that is not set.
func (v *Values) Get(name int) (_ CallerValue, set bool) {
	if i, set := v.find(name); set {
		return v.at(i), true
	}
	return CallerValue{Name: name}, false
}

// Put sets a value, and reports whether there was room for it.
func (v *Values) Put(entry CallerValue) bool {
	i, set := v.find(entry.Name)
	if !set {
		if v.Count == rules.MaxCallerValues {
			return false
		}
		v.Count++
		copy(v.Names[i+1:], v.Names[i:])
		copy(v.Of[i+1:], v.Of[i:])
		copy(v.Secrecy[i+1:], v.Secrecy[i:])
	}
	v.Names[i] = uint16(entry.Name)
	v.Of[i] = entry.Value
	v.Secrecy[i] = entry.Secrecy
	return true
}

// inherit adds those of outer that v does not set. If they do not all fit, it adds only those named in keeps.
func (v *Values) inherit(outer *Values, keeps []int) {
	all, kept := *v, *v
	fits := true
	for entry := range outer.All {
		if _, set := v.find(entry.Name); set {
			continue
		}
		fits = fits && all.Put(entry)
		if slices.Contains(keeps, entry.Name) {
			kept.Put(entry)
		}
	}
	*v = all
	if !fits {
		*v = kept
	}
}
