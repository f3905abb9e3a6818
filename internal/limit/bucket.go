package limit

import "time"

// Rate allows Count units in each Period, and lets Burst of that time be saved up.
type Rate struct {
	Count         int
	Period, Burst time.Duration
}

// Bucket is one client's use of a Rate. The zero value is full. It has no lock,
// and reads no clock: its times are since any start, and not negative.
type Bucket struct {
	fullAt time.Duration
}

// Take spends n units if they are all there.
func (b *Bucket) Take(r Rate, now time.Duration, n int) bool {
	after := *b
	after.charge(r, now, n)
	if after.fullAt-now > r.Burst {
		return false
	}
	*b = after
	return true
}

// charge spends n units, on credit if they are not there.
func (b *Bucket) charge(r Rate, now time.Duration, n int) {
	b.fullAt = max(b.fullAt, now) + time.Duration(n)*r.Period/time.Duration(r.Count)
}

// wait returns how long it is until one unit is there.
func (b Bucket) wait(r Rate, now time.Duration) time.Duration {
	b.charge(r, now, 1)
	return max(b.fullAt-now-r.Burst, 0)
}
