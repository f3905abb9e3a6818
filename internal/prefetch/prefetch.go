// Package prefetch asks the processor for memory that is about to be used.
//
// By a room's next tick, the other rooms and the kernel have pushed it out of the
// cache. Asked for together, its parts arrive in about the time that one would take.
// A request changes nothing, reads nothing and cannot fault, even for nil.
package prefetch

import "unsafe"

// Few returns the start of list: more than a small room's worth would push the first out again.
func Few[T any](list []T) []T { return list[:min(len(list), MaxItems)] }

const MaxItems = 16

// Value asks for *p.
func Value[T any](p *T) { lines(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Slice asks for the elements of s, and the place after them.
func Slice[T any](s []T) {
	if cap(s) > 0 {
		lines(unsafe.Pointer(unsafe.SliceData(s)), min(uintptr(len(s)+1)*unsafe.Sizeof(s[0]), maxBytes))
	}
}

// maxBytes bounds a request. Through a longer run, the processor reads ahead by itself.
const maxBytes = 2048
