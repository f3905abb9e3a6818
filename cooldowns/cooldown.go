package cooldowns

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
