package level

import "github.com/gasmirror/gasmirror/internal/engine/space"

// whole is the end of a segment, as a share of its length. One share is less than a step, however long the segment.
const whole Value = 1 << 32

// A span is part of a segment, in shares of its length.
type span struct{ enter, exit Value }

var nowhere = span{enter: whole, exit: -1}

func (s span) empty() bool { return s.enter > s.exit }

// where returns the part of s in which a quantity is not negative, given its values at the segment's two ends.
func (s span) where(first, last Value) span {
	switch {
	case first < 0 && last < 0:
		return nowhere
	case first < 0:
		s.enter = max(s.enter, space.MulDiv(whole, -first, last-first))
	case last < 0:
		s.exit = min(s.exit, space.MulDiv(whole, first, first-last))
	}
	return s
}

type segment struct{ from, to Vec }

func (s segment) at(share Value) Vec { return space.Lerp(s.from, s.to, int64(share), int64(whole)) }

// inBox returns the part that is within margin of a box, seen from above.
func (s segment) inBox(low, high Vec, margin Value) span {
	return span{exit: whole}.
		where(s.from.X-low.X+margin, s.to.X-low.X+margin).
		where(high.X-s.from.X+margin, high.X-s.to.X+margin).
		where(s.from.Z-low.Z+margin, s.to.Z-low.Z+margin).
		where(high.Z-s.from.Z+margin, high.Z-s.to.Z+margin)
}
