package kcp2k

import (
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
)

// meter counts a peer's datagrams, since acknowledgements and pings cost the
// shared reader time and never reach the handler. The sweep is its clock.
type meter struct {
	start   time.Time
	age     time.Duration
	arrived limit.Bucket
}

func (m *meter) refill(now time.Time) { m.age = max(m.age, now.Sub(m.start)) }

func (m *meter) take(perSecond int) bool {
	return m.arrived.Take(limit.Rate{Count: perSecond, Period: time.Second, Burst: 10 * time.Second}, m.age, 1)
}

// linger follows accept. If that has closed the connection, the peer gets time
// to hear why only while few others do. The caller holds calls.
func (c *conn) linger(turnedAway *atomic.Int32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != closing {
		return
	}
	c.countedIn = turnedAway
	if turnedAway.Add(1) > maxTurnedAway {
		c.flush(time.Now())
		c.end(nil)
	}
}
