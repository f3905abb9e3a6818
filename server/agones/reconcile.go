package agones

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/server"
)

const (
	roomsCounter   = "rooms"
	playersCounter = "players"
	// acceptingLabel is what allocations select on. The sidecar puts labelPrefix before it.
	acceptingLabel = "accepting"
	labelPrefix    = "agones.dev/sdk-"
	// allocatedAnnotation changes with every allocation.
	allocatedAnnotation = "agones.dev/last-allocated"
	// askAgain is how long a change of state may take to show before we take it for lost.
	askAgain = 10 * time.Second
)

// reconciler brings the GameServer into line with the server. Each step starts from what the
// sidecar says, so a step that fails, or a write that the sidecar loses, is mended by the next.
type reconciler struct {
	*agent
	ledger ledger

	state, allocation string    // as last seen
	busyAt            time.Time // when there was last a room or an allocation
	label             string    // as last sent
	asked             string    // the path of a change of state that has yet to show
	askedAt           time.Time
	playersAt         time.Time
}

// step reads the server first, and the GameServer after it.
func (r *reconciler) step(ctx context.Context) error {
	status := r.server.Status()
	var open []string
	for _, room := range r.server.Rooms() {
		open = append(open, room.Name())
	}
	g := new(gameServer)
	if err := r.sidecar.call(ctx, http.MethodGet, "/gameserver", nil, g); err != nil {
		return err
	}
	if g.ending() {
		r.ending()
		status.Draining = true
	}
	now := time.Now()
	r.observe(now, g)
	rooms, roomsErr := r.countRooms(ctx, now, status, open, g)
	if rooms > 0 {
		r.busyAt = now
	}
	idle := r.state == stateAllocated && now.Sub(r.busyAt) >= r.ledger.hold
	err := r.setAccepting(ctx, g, !status.Draining && !idle)
	if err == nil && !status.Draining {
		switch {
		case g.starting():
			err = r.ask(ctx, now, "/ready")
		case idle && g.Meta.Labels[labelPrefix+acceptingLabel] == "false":
			// Ready would overwrite an allocation, so it waits for the label to show. A GameServer
			// with that label shows every allocation that came before, and matches none after.
			err = r.ask(ctx, now, "/ready")
		case r.state == stateReady && rooms > 0:
			// A fleet may delete a Ready server at any time.
			err = r.ask(ctx, now, "/allocate")
		}
	}
	return errors.Join(roomsErr, err, r.countPlayers(ctx, now, status, g))
}

func (r *reconciler) observe(now time.Time, g *gameServer) {
	state, allocation := g.Status.State, g.Meta.Annotations[allocatedAnnotation]
	if state != r.state {
		r.log.Info("the GameServer has a new state", "name", g.Meta.Name, "state", state)
	}
	if state != r.state || allocation != r.allocation {
		r.state, r.allocation = state, allocation
		r.busyAt = now
		r.asked = ""
	}
}

// countRooms takes the names of the open rooms, and returns how many are open or waited for.
func (r *reconciler) countRooms(ctx context.Context, now time.Time, status server.Status, open []string, g *gameServer) (int, error) {
	if _, ok := g.Status.Counters[roomsCounter]; !ok {
		return len(open), nil
	}
	var c counter // with the changes that the sidecar has yet to write, which the GameServer lacks
	err := r.sidecar.call(ctx, http.MethodGet, "/v1beta1/counters/"+roomsCounter, nil, &c)
	if err != nil {
		return len(open), err
	}
	capacity := status.MaxRooms
	if status.Draining {
		capacity = len(open) // so that an autoscaler sees nothing to spare here
	}
	rooms := r.ledger.settle(now, open, min(c.Count, status.MaxRooms))
	if c.Capacity != capacity {
		// The sidecar cuts the count down to the capacity, so the count is left to the next step.
		return rooms, r.sidecar.updateCounter(ctx, roomsCounter, "capacity", capacity)
	}
	// A difference, unlike a count, keeps an allocation that lands before the sidecar writes.
	if diff := min(rooms, capacity) - c.Count; diff != 0 {
		err = r.sidecar.updateCounter(ctx, roomsCounter, "countDiff", diff)
		if err == nil || diff < 0 { // a change that failed may have been applied all the same
			r.ledger.expected += diff
		}
	}
	return rooms, err
}

// countPlayers writes at most once a period, however fast players come and go: each write reaches Kubernetes.
func (r *reconciler) countPlayers(ctx context.Context, now time.Time, status server.Status, g *gameServer) error {
	c, ok := g.Status.Counters[playersCounter]
	seats := status.MaxRooms * status.Seats
	want := counter{Count: min(status.Players, seats), Capacity: seats}
	if !ok || c == want || now.Sub(r.playersAt) < period {
		return nil
	}
	r.playersAt = now
	if c.Capacity != want.Capacity {
		if err := r.sidecar.updateCounter(ctx, playersCounter, "capacity", want.Capacity); err != nil {
			return err
		}
	}
	return r.sidecar.updateCounter(ctx, playersCounter, "count", want.Count)
}

func (r *reconciler) setAccepting(ctx context.Context, g *gameServer, accepting bool) error {
	value := strconv.FormatBool(accepting)
	if r.label == value && g.Meta.Labels[labelPrefix+acceptingLabel] == value {
		return nil
	}
	r.label = ""
	err := r.sidecar.call(ctx, http.MethodPut, "/metadata/label", fields{"key": acceptingLabel, "value": value}, nil)
	if err == nil {
		r.label = value
	}
	return err
}

// ask requests a change of state, sparingly: a second Ready could land on top of an allocation.
func (r *reconciler) ask(ctx context.Context, now time.Time, path string) error {
	if r.asked == path && now.Sub(r.askedAt) < askAgain {
		return nil
	}
	err := r.sidecar.post(ctx, path)
	if err == nil {
		r.asked, r.askedAt = path, now
	}
	return err
}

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
