package cooldowns

import "github.com/gasmirror/gasmirror/attributes"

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
