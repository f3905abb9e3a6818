package agones

import (
	"context"
	"errors"
	"net/http"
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

// report is the server at one moment.
type report struct {
	server.Status
	rooms []string
}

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
	server := report{Status: r.server.Status()}
	for _, room := range r.server.Rooms() {
		server.rooms = append(server.rooms, room.Name())
	}
	g := new(gameServer)
	if err := r.sidecar.call(ctx, http.MethodGet, "/gameserver", nil, g); err != nil {
		return err
	}
	if g.ending() {
		r.ending()
		server.Draining = true
	}
	now := time.Now()
	r.observe(now, g)
	rooms, roomsErr := r.countRooms(ctx, now, server, g)
	if rooms > 0 {
		r.busyAt = now
	}
	idle := r.state == stateAllocated && now.Sub(r.busyAt) >= r.ledger.hold
	err := r.setAccepting(ctx, g, !server.Draining && !idle)
	if err == nil && !server.Draining {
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
	return errors.Join(roomsErr, err, r.countPlayers(ctx, now, server, g))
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

// countRooms returns how many rooms are open or waited for.
func (r *reconciler) countRooms(ctx context.Context, now time.Time, server report, g *gameServer) (int, error) {
	if _, ok := g.Status.Counters[roomsCounter]; !ok {
		return len(server.rooms), nil
	}
	c, err := r.sidecar.counter(ctx, roomsCounter)
	if err != nil {
		return len(server.rooms), err
	}
	capacity := server.MaxRooms
	if server.Draining {
		capacity = len(server.rooms) // so that an autoscaler sees nothing to spare here
	}
	rooms := r.ledger.settle(now, server.rooms, min(c.Count, server.MaxRooms))
	if c.Capacity != capacity {
		// The sidecar cuts the count down to the capacity, so the count is left to the next step.
		return rooms, r.sidecar.updateCounter(ctx, roomsCounter, "capacity", capacity)
	}
	// A difference, unlike a count, keeps an allocation that lands before the sidecar writes.
	if diff := min(rooms, capacity) - c.Count; diff != 0 {
		err = r.sidecar.updateCounter(ctx, roomsCounter, "countDiff", diff)
		r.ledger.changed(diff, err)
	}
	return rooms, err
}

// countPlayers writes at most once a period, however fast players come and go: each write reaches Kubernetes.
func (r *reconciler) countPlayers(ctx context.Context, now time.Time, server report, g *gameServer) error {
	c, ok := g.Status.Counters[playersCounter]
	seats := server.MaxRooms * server.Seats
	want := counter{Count: min(server.Players, seats), Capacity: seats}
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
