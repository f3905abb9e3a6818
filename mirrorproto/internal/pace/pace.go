// Package pace is what the transports share that keep to a server's ticks.
package pace

import (
	"sync"
	"time"
)

const (
	// MaxInterval is the slowest pace that is kept to: 20 ticks a second, with some jitter.
	MaxInterval = 60 * time.Millisecond
	// TakeOverAfter is when a transport goes on by itself if ticks have stopped. Go wakes for
	// a timer though it has been put off, and at 100 ms those wake-ups are a tenth of what a small room costs.
	TakeOverAfter = 500 * time.Millisecond
)

// Pace tells whether ticks are coming. Any goroutine may call its methods.
type Pace struct {
	mu          sync.Mutex
	first, last time.Time // of the ticks since the last long pause
}

// Note takes in a tick.
func (p *Pace) Note() {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.Sub(p.last) >= MaxInterval {
		p.first = now
	}
	p.last = now
}

// Steady reports whether the next tick is to be expected soon. A brief run may be many slow rooms in a row.
func (p *Pace) Steady() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.last.Sub(p.first) >= MaxInterval/2 && time.Since(p.last) < MaxInterval
}
