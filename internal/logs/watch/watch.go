// Package watch lets our own packages follow a running room, with no public API on it.
package watch

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// Room is a *server.Room.
type Room interface{ hub() *Hub }

// Hub holds what a room and its watchers share. A room
// embeds it, so it has no exported field or method: the room uses a Publisher.
type Hub struct {
	header     record.Header
	extensions gas.Extensions
	players    atomic.Int32
	hasPending atomic.Bool // spares each tick the lock
	figures    atomic.Pointer[figures]

	mu      sync.Mutex
	pending []Subscription
	closed  bool
}

func (h *Hub) hub() *Hub { return h }

// Client is one connection's figures.
type Client struct {
	Entity core.EntityID
	Name   string
	// RoundTrip is 0 until it is known. It includes the wait for the client's next frame.
	RoundTrip      time.Duration
	Sent, Received int64 // bytes so far, without the transport's framing
	Relevant       []core.EntityID
}

type figures struct {
	tick    core.Tick
	clients []Client
}

// Players returns how many have joined a room and not left.
func Players(r Room) int { return int(r.hub().players.Load()) }

// Watcher reads a room's log as it is made, up to the room's end. Close detaches it.
type Watcher struct {
	io.ReadCloser
	// Extensions are the game's, for running the log again.
	Extensions gas.Extensions
	hub        *Hub
}

// Attach starts a log with a keyframe, before the room's next tick.
func Attach(r Room) (*Watcher, error) {
	w := &Watcher{hub: r.hub(), Extensions: r.hub().extensions}
	err := w.hub.add(true, func(head []byte) (log *logfile.Writer) {
		log, w.ReadCloser = logfile.NewPipe(head)
		return log
	})
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Copy is Attach for a log that the room's own goroutine writes to dst. Its clients see no difference.
func Copy(r Room, dst io.Writer) error {
	h := r.hub()
	return h.add(false, func(head []byte) *logfile.Writer {
		return logfile.NewWriter(dst, head, h.header.Rules.Full().TickRate)
	})
}

func (h *Hub) add(live bool, open func(head []byte) *logfile.Writer) error {
	head, err := h.header.Encode()
	if err != nil {
		return err
	}
	log := open(head)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return errors.New("the room has ended")
	}
	h.pending = append(h.pending, Subscription{Log: log, Live: live})
	h.hasPending.Store(true)
	return nil
}

// Clients returns the latest figures, which the room renews a few times a second. Do not change them.
func (w *Watcher) Clients() (core.Tick, []Client) {
	if s := w.hub.figures.Load(); s != nil {
		return s.tick, s.clients
	}
	return 0, nil
}
