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

// Cooldown is the wait between two uses. The zero value is ready.
type Cooldown struct {
	// End is the first tick at which the cooldown is over.
	End Tick
	// Length is the length it was last started with.
	Length Tick
}

// Remaining returns the ticks until the cooldown is over, or 0.
func (c Cooldown) Remaining(now Tick) Tick { return c.End.until(now) }

// Wait returns the ticks until a request may run; 0 means now. A share in tol is a share of Length.
func (c Cooldown) Wait(now Tick, tol Tolerance) Tick {
	return c.End.minus(tol.Of(c.Length)).until(now)
}

// Start begins a cooldown. After an early use it counts from when the last one was due, so that casting early gains
// one tolerance in total and not one per cast. A negative length counts as 0.
func (c *Cooldown) Start(now, length Tick) {
	c.Length = max(length, 0)
	c.End = max(c.End, now).plus(c.Length)
}

// Shorten brings the end of a running cooldown forward, but not before now. A negative amount lengthens it.
// A cooldown that is over stays over.
func (c *Cooldown) Shorten(now, by Tick) {
	if c.End > now {
		c.End = max(c.End.minus(by), now)
	}
}

// Charges is a stock of uses that return one at a time. The caller keeps the limit, which is at least 1.
// The zero value is full.
type Charges struct {
	// Spent counts the charges that have yet to return. Early uses can take it past the limit.
	Spent int
	// Next is the tick at which the next charge returns, or 0 when full.
	Next Tick
	// Length is the time between returns.
	Length Tick
}

// Available returns the charges in stock as of the last [Charges.Refill].
func (c Charges) Available(limit int) int { return max(limit-c.Spent, 0) }

// Wait returns the ticks until a request may run; 0 means now. A share in tol is a share of Length.
// The answer is the same whether or not the charges that are due have been refilled.
func (c Charges) Wait(now Tick, limit int, tol Tolerance) Tick {
	if c.Spent < limit {
		return 0
	}
	// Charges that were used early have to return first.
	owed := attributes.FromInt(int64(c.Spent - limit))
	return c.Next.plus(c.Length.times(owed)).minus(tol.Of(c.Length)).until(now)
}

// Spend refills and then uses a charge, which the caller has cleared with [Charges.Wait]. A return that is under way
// keeps its tick; later ones take the new length, which counts as at least 1.
func (c *Charges) Spend(now, length Tick) {
	c.Refill(now)
	c.Length = max(length, 1)
	if c.Spent == 0 {
		c.Next = now.plus(c.Length)
	}
	c.Spent++
}

// Refill returns every charge that is due by now. Calling it late gives the same result as calling it on every tick.
func (c *Charges) Refill(now Tick) {
	if c.Spent <= 0 || now < c.Next {
		return
	}
	length := max(c.Length, 1)
	due := (now.minus(c.Next) / length).plus(1)
	if due >= Tick(c.Spent) {
		c.Spent, c.Next = 0, 0
		return
	}
	c.Spent -= int(due)
	c.Next = c.Next.plus((due - 1) * length).plus(length)
}

// Shorten brings the returns forward and then refills, so what the next has no use for goes to those after it.
// A negative amount delays them.
func (c *Charges) Shorten(now, by Tick) {
	c.Refill(now)
	if c.Spent > 0 {
		c.Next = c.Next.minus(by)
		c.Refill(now)
	}
}
