package poll

import "time"

const (
	// Rooms tick in shifts of shiftRooms, which come shiftSpacing apart. That is a little less than
	// a shift of small rooms takes, since the processor's caches would go cold in a pause.
	shiftRooms, shiftSpacing = 10, 1500 * time.Microsecond
	// maxWait is how long a room waits for another's read. Past that it ticks with what it has.
	maxWait = 10 * time.Millisecond
	// maxNap is the longest sleep that need not end early when a room is to stop.
	maxNap = 50 * time.Millisecond
)

// Turn is one room's place among those of a group. It belongs to the room's goroutine.
type Turn struct {
	group  *Group
	place  int
	timer  *time.Timer
	kernel kernelTimer
}

// Join returns the first turn that is free.
func (g *Group) Join() *Turn {
	g.mu.Lock()
	defer g.mu.Unlock()
	place := 0
	for g.places[place] {
		place++
	}
	g.places[place] = true
	return &Turn{group: g, place: place, timer: time.NewTimer(0)}
}

// Leave frees the turn.
func (t *Turn) Leave() {
	t.kernel.close()
	g := t.group
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.places, t.place)
}

// Shift returns how long after the first turn this one comes.
func (t *Turn) Shift(tick time.Duration) time.Duration {
	return time.Duration(t.place/shiftRooms) * shiftSpacing % tick
}

// Sleep returns after d. It may return sooner, once wake has a value.
func (t *Turn) Sleep(d time.Duration, wake <-chan struct{}) {
	until := time.Now().Add(d)
	// A Go timer wakes three threads twice each, which is a tenth of what a small room costs. The kernel's
	// wakes only one thread, so it is for a lone room. A server with nothing to poll may be in a test's fake time.
	if pollers, turns := t.group.members(); turns == 1 && len(pollers) > 0 && 0 < d && d <= maxNap {
		t.kernel.sleep(d)
	}
	left := time.Until(until)
	if left <= 0 {
		return
	}
	t.timer.Reset(left)
	select {
	case <-t.timer.C:
	case <-wake:
	}
}

// Read returns once the handlers have what had arrived when a tick was due. One room reads for all.
func (t *Turn) Read(due time.Duration, now func() time.Duration) {
	for {
		others := t.group.read(due, now)
		if others == nil {
			return
		}
		t.timer.Reset(maxWait)
		select {
		case <-others:
		case <-t.timer.C:
			return
		}
	}
}
