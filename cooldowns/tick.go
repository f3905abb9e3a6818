// Package cooldowns decides when an ability may be used again: cooldowns, charges, and the tolerance that lets a
// request run slightly early without raising the rate of use.
//
// The types are plain values with no clock: the caller passes the current tick, which is never negative. Nothing here
// locks, so a value belongs to one goroutine at a time.
package cooldowns

import "github.com/gasmirror/gasmirror/attributes"

// Tick is a time, or a length of time, in simulation steps.
type Tick int64

// plus saturates, so that an absurd length means "never" and does not wrap into the past.
func (t Tick) plus(u Tick) Tick { return Tick(attributes.Value(t).Add(attributes.Value(u))) }

func (t Tick) minus(u Tick) Tick { return Tick(attributes.Value(t).Sub(attributes.Value(u))) }

// times scales t, cut toward zero and saturating.
func (t Tick) times(factor attributes.Value) Tick { return Tick(attributes.Value(t).Mul(factor)) }

// until returns the ticks from now to t, or 0 once t has come.
func (t Tick) until(now Tick) Tick { return max(t.minus(now), 0) }

// Tolerance says how early a request may run. The two parts add up, and neither may be negative.
type Tolerance struct {
	// Ticks is a fixed allowance.
	Ticks Tick
	// Share is an allowance in proportion to the length waited for: 0.1 is a tenth.
	Share attributes.Value
}

// Of returns the allowance for a wait of the given length, rounded down.
func (t Tolerance) Of(length Tick) Tick { return t.Ticks.plus(length.times(t.Share)) }
