package core

// The entries of the state's lists are large, so these hand out pointers where package slices would copy each one.

// Index returns where the first match is, or -1.
func Index[T any](list []T, matches func(*T) bool) int {
	for i := range list {
		if matches(&list[i]) {
			return i
		}
	}
	return -1
}

// Find returns the first match, or nil.
func Find[T any](list []T, matches func(*T) bool) *T {
	if i := Index(list, matches); i >= 0 {
		return &list[i]
	}
	return nil
}

func sweep[T any](list []T, gone func(*T) bool) []T {
	kept := 0
	for i := range list {
		if gone(&list[i]) {
			continue
		}
		if kept != i {
			list[kept] = list[i]
		}
		kept++
	}
	return list[:kept]
}

// AppendTight is append, but grows a short list only by what it needs: such lists are most of a player's memory.
func AppendTight[T any](list []T, more ...T) []T {
	const short = 16
	size := len(list) + len(more)
	if size > cap(list) && size <= short {
		list = append(make([]T, 0, size), list...)
	}
	return append(list, more...)
}

func take[T any](spare *[]*T) *T {
	n := len(*spare)
	if n == 0 {
		return new(T)
	}
	item := (*spare)[n-1]
	*spare = (*spare)[:n-1]
	return item
}
