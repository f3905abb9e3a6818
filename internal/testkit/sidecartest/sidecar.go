// Package sidecartest stands in for Agones in tests: the sidecar's REST API, one GameServer, and the allocator.
//
// Like the real sidecar, it answers a change at once and applies it later to the GameServer as it is by then.
// It is stricter: a request that the published API does not describe fails the test.
package sidecartest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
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

// errRange is the one refusal that an honest client can meet, when an allocation comes between its read and its write.
var errRange = errors.New("the count would leave its range")

// states holds what each request leads to. The real GameServer passes through RequestReady on its way to Ready.
var states = map[string]string{"POST /ready": "Ready", "POST /allocate": "Allocated", "POST /shutdown": "Shutdown"}

func (s *Sidecar) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route, fault := r.Method+" "+r.URL.Path, None
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	s.mu.Lock()
	s.calls[route]++
	if s.fault != nil {
		fault = s.fault(route)
	}
	s.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	switch {
	case fault == Hang:
		<-r.Context().Done()
	case fault == Refuse:
		refuse(w, http.StatusServiceUnavailable, 14, "unavailable")
	case route == "GET /watch/gameserver":
		s.watch(w, r)
	default:
		answer, err := s.answer(route, r.Header.Get("Content-Type"), body)
		if err != nil && !errors.Is(err, errRange) {
			s.fail("the sidecar got %s %s: %v", route, body, err)
		}
		if fault == LoseAnswer {
			panic(http.ErrAbortHandler)
		}
		if err != nil {
			refuse(w, http.StatusInternalServerError, 2, err.Error())
			return
		}
		_ = json.NewEncoder(w).Encode(answer)
	}
}

// refuse answers with a gRPC status.
func refuse(w http.ResponseWriter, status, code int, message string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"code": code, "message": message, "details": []any{}})
}

func (s *Sidecar) watch(w http.ResponseWriter, r *http.Request) {
	lines := json.NewEncoder(w)
	for began := s.restarts.Load(); ; {
		g, changed := s.Get()
		if s.restarts.Load() != began {
			_ = lines.Encode(object{"error": object{"code": 14, "message": "restarting"}})
			return
		}
		_ = lines.Encode(object{"result": g.encode()})
		_ = http.NewResponseController(w).Flush()
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

func (s *Sidecar) answer(route, contentType string, body []byte) (object, error) {
	var fields map[string]string // so a number that is not in a string is an error
	method, path, _ := strings.Cut(route, " ")
	if method != http.MethodGet {
		if err := json.Unmarshal(body, &fields); err != nil || fields == nil || contentType != "application/json" {
			return nil, errors.New("the body must be a JSON object of strings")
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.flush()
	name, isCounter := strings.CutPrefix(path, "/v1beta1/counters/")
	switch {
	case route == "GET /gameserver":
		return s.stored.encode(), nil
	case route == "POST /health" && len(fields) == 0:
	case states[route] != "" && len(fields) == 0:
		s.queued.state = states[route]
	case route == "PUT /metadata/label" && len(fields) == 2 && fields["key"] != "" && fields["value"] != "":
		s.queued.labels["agones.dev/sdk-"+fields["key"]] = fields["value"]
	case isCounter && (method == http.MethodGet || method == http.MethodPatch && len(fields) == 1):
		return s.counter(name, fields)
	default:
		return nil, errors.New("no such call")
	}
	return object{}, nil
}

// counter queues the change in fields, if any, and returns the counter as it will be.
func (s *Sidecar) counter(name string, fields map[string]string) (object, error) {
	stored, ok := s.stored.Counters[name]
	if !ok {
		return nil, errors.New("no such counter")
	}
	write := s.queued.counters[name]
	for field, text := range fields {
		n, err := strconv.Atoi(text)
		switch {
		case err != nil:
			return nil, err
		case field == "capacity" && n >= 0:
			write.capacity = &n
		case field == "count":
			write.count, write.diff = &n, 0
		case field == "countDiff" && n != 0:
			write.diff += n
		default:
			return nil, fmt.Errorf("%s cannot be %d", field, n)
		}
		if c := write.onto(stored); field != "capacity" && c != c.clamped() {
			return nil, errRange
		}
		s.queued.counters[name] = write
	}
	answer := write.onto(stored).clamped().encode()
	answer["name"] = name
	return answer, nil
}
