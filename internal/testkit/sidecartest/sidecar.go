// Package sidecartest stands in for Agones in tests: the sidecar's REST API, one GameServer, and the allocator.
//
// Like the real sidecar, it answers a change at once and applies it later to the GameServer as it is by then.
// It is stricter: a request that the published API does not describe fails the test.
package sidecartest

import (
	"maps"
	"strconv"
	"sync"
	"sync/atomic"
)

// Accepting is the label that Allocate selects on.
const Accepting = "agones.dev/sdk-accepting"

type Counter struct{ Count, Capacity int }

// GameServer is the record that Kubernetes would hold.
type GameServer struct {
	State    string
	Labels   map[string]string
	Counters map[string]Counter
	Deleted  bool

	// Allocations counts them, to vary the annotation that each one sets.
	Allocations int
}

// Fault is what goes wrong with a request.
type Fault int

const (
	None       Fault = iota
	Refuse           // it is answered with 503
	Hang             // it is never answered
	LoseAnswer       // it takes effect, and the connection breaks
)

// Sidecar is an http.Handler.
type Sidecar struct {
	fail func(format string, args ...any)

	mu       sync.Mutex
	stored   GameServer
	queued   writes
	paused   bool
	fault    func(route string) Fault
	calls    map[string]int
	changed  chan struct{} // closed and replaced on each change
	restarts atomic.Int64
}

// writes are what the sidecar has accepted and not yet applied.
type writes struct {
	state    string
	labels   map[string]string
	counters map[string]counterWrite
}

type counterWrite struct {
	count, capacity *int
	diff            int
}

// onto does not keep the count within the capacity.
func (w counterWrite) onto(c Counter) Counter {
	if w.capacity != nil {
		c.Capacity = *w.capacity
	}
	if w.count != nil {
		c.Count = *w.count
	}
	c.Count += w.diff
	return c
}

func (c Counter) clamped() Counter { return Counter{max(0, min(c.Count, c.Capacity)), c.Capacity} }

// New returns the sidecar of a GameServer that has just been scheduled, with the counters rooms and players.
// It calls fail for each request that is wrong.
func New(fail func(format string, args ...any)) *Sidecar {
	s := &Sidecar{fail: fail, calls: map[string]int{}, changed: make(chan struct{})}
	s.stored = GameServer{State: "Scheduled", Labels: map[string]string{}, Counters: map[string]Counter{"rooms": {0, 1}, "players": {0, 1}}}
	s.forget()
	return s
}

func (s *Sidecar) forget() {
	s.queued = writes{labels: map[string]string{}, counters: map[string]counterWrite{}}
}

func (s *Sidecar) announce() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// flush applies what is queued.
func (s *Sidecar) flush() {
	g, w := &s.stored, s.queued
	if s.paused || w.state == "" && len(w.labels)+len(w.counters) == 0 {
		return
	}
	ending := g.Deleted || g.State == "Shutdown" || g.State == "Unhealthy"
	if w.state != "" && !ending {
		g.State = w.state
		if w.state == "Allocated" {
			g.Allocations++
		}
	}
	maps.Copy(g.Labels, w.labels)
	for name, write := range w.counters {
		g.Counters[name] = write.onto(g.Counters[name]).clamped()
	}
	s.forget()
	s.announce()
}

// Get returns the GameServer, and a channel that closes when it next changes.
func (s *Sidecar) Get() (GameServer, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.stored
	g.Labels, g.Counters = maps.Clone(g.Labels), maps.Clone(g.Counters)
	return g, s.changed
}

// Edit changes the GameServer, as a controller would.
func (s *Sidecar) Edit(change func(*GameServer)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.stored)
	s.announce()
}

// Allocate does what deploy/allocation.yaml asks, and reports whether the GameServer matched.
func (s *Sidecar) Allocate() (ok bool) {
	s.Edit(func(g *GameServer) {
		rooms := g.Counters["rooms"]
		serving := (g.State == "Ready" || g.State == "Allocated") && !g.Deleted
		ok = serving && g.Labels[Accepting] == "true" && rooms.Count < rooms.Capacity
		if ok {
			rooms.Count++
			g.State, g.Counters["rooms"] = "Allocated", rooms
			g.Allocations++
		}
	})
	return ok
}

// Pause keeps the sidecar's writes from the GameServer, or lets them through again.
func (s *Sidecar) Pause(paused bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paused = paused
	s.flush()
}

// Restart loses the queued writes and ends the watches.
func (s *Sidecar) Restart() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.restarts.Add(1)
	s.paused = false
	s.forget()
	s.announce()
}

// Break has fault decide on each request, by a route such as "POST /ready". Nil mends it.
func (s *Sidecar) Break(fault func(route string) Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = fault
}

// Calls counts the requests for a route, failed ones too.
func (s *Sidecar) Calls(route string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[route]
}

type object = map[string]any

func (c Counter) encode() object {
	return object{"count": strconv.Itoa(c.Count), "capacity": strconv.Itoa(c.Capacity)}
}

func (g GameServer) encode() object {
	counters, annotations, deleted := object{}, object{}, "0"
	for name, c := range g.Counters {
		counters[name] = c.encode()
	}
	if g.Allocations > 0 {
		annotations["agones.dev/last-allocated"] = "2030-01-01T00:00:00." + strconv.Itoa(g.Allocations) + "1Z"
	}
	if g.Deleted {
		deleted = "1893456000"
	}
	return object{
		"object_meta": object{"name": "arena-1", "deletion_timestamp": deleted, "labels": maps.Clone(g.Labels), "annotations": annotations},
		"spec":        object{"health": object{"disabled": false, "period_seconds": 5, "failure_threshold": 3}},
		"status":      object{"state": g.State, "players": nil, "counters": counters, "lists": object{}},
	}
}
