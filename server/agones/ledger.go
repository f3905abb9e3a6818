package agones

import (
	"maps"
	"slices"
	"time"
)

// ledger works out what the rooms counter should be: the open rooms, plus those that have
// been allocated and wait for a player. An allocation does not say which room it is for,
// so it is known only as a rise in the counter. Where that leaves doubt the ledger counts
// too many, which costs a room's capacity for one hold; too few would overbook the server.
type ledger struct {
	hold time.Duration
	// expected is the least that the counter can be if nobody else has raised it.
	expected int
	// waiting holds when each allocation that has no room yet lapses, soonest first.
	waiting []time.Time
	// seen holds when each room was last open, for one hold.
	seen map[string]time.Time
}

// settle takes the names of the open rooms and the counter as read after them, and returns what it should be.
func (l *ledger) settle(now time.Time, open []string, count int) int {
	for range count - l.expected {
		l.waiting = append(l.waiting, now.Add(l.hold))
	}
	l.expected = count
	l.waiting = slices.DeleteFunc(l.waiting, func(lapses time.Time) bool { return !now.Before(lapses) })
	for _, name := range open {
		// A room that emptied and opened again must not take the place of another's allocation.
		if _, known := l.seen[name]; !known && len(l.waiting) > 0 {
			l.waiting = l.waiting[1:]
		}
		l.seen[name] = now
	}
	maps.DeleteFunc(l.seen, func(_ string, last time.Time) bool { return now.Sub(last) > l.hold })
	return len(open) + len(l.waiting)
}

// changed records a change that we sent. One that failed may have been applied all the same.
func (l *ledger) changed(diff int, err error) {
	if err == nil || diff < 0 {
		l.expected += diff
	}
}
