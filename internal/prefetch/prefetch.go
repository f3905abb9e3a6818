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

// Between asks for the fields of a struct from one up to a later one.
func Between[T, U any](from *T, to *U) {
	lines(unsafe.Pointer(from), min(uintptr(unsafe.Pointer(to))-uintptr(unsafe.Pointer(from)), maxBytes))
}

// Slice asks for the elements of s, and the place after them.
func Slice[T any](s []T) {
	if cap(s) > 0 {
		lines(unsafe.Pointer(unsafe.SliceData(s)), min(uintptr(len(s)+1)*unsafe.Sizeof(s[0]), maxBytes))
	}
}

// Boxed asks for the start of what an interface value points to.
func Boxed(v any) { lines((*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1], 1) }

// Deep is a value that knows its own parts. Depth counts pointers from it, and each is asked for before the next.
type Deep interface{ Prefetch(depth int) }

// Depths is how many a [Deep] is asked for.
const Depths = 2

// maxBytes bounds a request. Through a longer run, the processor reads ahead by itself.
const maxBytes = 2048
