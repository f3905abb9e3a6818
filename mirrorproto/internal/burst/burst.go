// Package burst lets a transport's outbox grow for frames that are far larger than usual.
package burst

const (
	// inARow is how many bursts may wait at once, as when an audit or a busy tick follows a join.
	inARow = 4
	// An outbox has drained once it holds no more than one part in drainedShare of its usual limit.
	drainedShare = 16
)

// Allowance is what an outbox may hold beyond its usual limit. It lasts from
// the announcement of a burst until that has been queued and the outbox has drained.
type Allowance struct {
	largest int // of the bursts since the outbox last drained
	coming  int // bytes announced and not yet queued
}

// Announce takes in that the next bytes to be queued are one burst.
func (a *Allowance) Announce(bytes int) {
	a.largest = max(a.largest, bytes)
	a.coming += bytes
}

// Limit returns the most that the outbox may hold with size more bytes. Call it once for each write.
func (a *Allowance) Limit(usual, queued, size int) int {
	if !a.Lasts(usual, queued) {
		a.largest = 0
	}
	a.coming = max(a.coming-size, 0)
	return usual + inARow*a.largest
}

// Lasts reports whether a burst is still on its way through the outbox.
func (a *Allowance) Lasts(usual, queued int) bool {
	return a.coming > 0 || a.largest > 0 && queued > usual/drainedShare
}
