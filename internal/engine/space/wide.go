package space

import "math/bits"

// wide is a signed number of 128 bits, which holds a product of three distances exactly.
type wide struct {
	high int64
	low  uint64
}

func product(a, b value) wide {
	high, low := bits.Mul64(uint64(a), uint64(b))
	// A negative factor was read as 2^64 more than it is.
	return wide{high: int64(high) - int64(a>>63&b) - int64(b>>63&a), low: low}
}

func (n wide) add(m wide) wide {
	low, carry := bits.Add64(n.low, m.low, 0)
	return wide{high: n.high + m.high + int64(carry), low: low}
}

func (n wide) sign() int {
	switch {
	case n.high < 0:
		return -1
	case n == wide{}:
		return 0
	}
	return 1
}

func (n wide) abs() wide {
	if n.high >= 0 {
		return n
	}
	return wide{high: ^n.high, low: ^n.low}.add(wide{low: 1})
}

// share returns length*part/whole, for a part of a positive whole.
func share(length value, part, whole wide) value {
	shift := bits.Len64(uint64(whole.high)<<1 | whole.low>>63)
	narrow := func(n wide) value { return value(uint64(n.high)<<(64-shift) | n.low>>shift) }
	return MulDiv(length, narrow(part), narrow(whole))
}

// exactDot multiplies the raw integers.
func (v Vec) exactDot(w Vec) wide {
	return product(v.X, w.X).add(product(v.Y, w.Y)).add(product(v.Z, w.Z))
}
