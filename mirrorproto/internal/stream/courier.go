package stream

import "sync"

// maxHeld is the largest write that waits for a courier. It holds a small room's usual batch.
const maxHeld = 256

// courier makes the small writes of many sockets in a row. A room that made its
// own would have its code pushed out of the processor by the kernel's, tick after tick.
// None of these writes waits, so no peer holds up another.
type courier struct {
	mu             sync.Mutex
	waiting, spare []*Socket
	running        bool
}

func (c *courier) add(s *Socket) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waiting = append(c.waiting, s); !c.running {
		c.running = true
		go c.run()
	}
}

// run lasts until no socket waits.
func (c *courier) run() {
	for round := c.next(); len(round) > 0; round = c.next() {
		for _, s := range round {
			s.deliver()
		}
		clear(round)
	}
}

func (c *courier) next() []*Socket {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiting, c.spare = c.spare[:0], c.waiting
	c.running = len(c.spare) > 0
	return c.spare
}
