package limit

import (
	"sync"
	"time"
)

// Throttle shares a rate among many, in the order that they ask. Any goroutine may use it.
type Throttle struct {
	PerSecond int

	mu     sync.Mutex
	freeAt time.Duration
}

// Reserve books n units, and returns how long the caller must wait before it uses them.
func (t *Throttle) Reserve(now time.Duration, n int) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	start := max(t.freeAt, now)
	t.freeAt = start + time.Duration(n)*time.Second/time.Duration(t.PerSecond)
	return start - now
}
