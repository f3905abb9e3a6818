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
type Room interface{ desk() *Desk }

// Desk is where a room and its watchers leave things for each other. A room
// embeds it, so it has no exported field or method: the room uses a Clerk.
type Desk struct {
	header     record.Header
	extensions gas.Extensions
	players    atomic.Int32
	called     atomic.Bool // there are arrivals
	sheet      atomic.Pointer[sheet]

	mu       sync.Mutex
	arrivals []Arrival
	closed   bool
}

func (d *Desk) desk() *Desk { return d }

// Client is one connection's figures.
type Client struct {
	Entity core.EntityID
	Name   string
	// RoundTrip is 0 until it is known. It includes the wait for the client's next frame.
	RoundTrip      time.Duration
	Sent, Received int64 // bytes so far, without the transport's framing
	Relevant       []core.EntityID
}

type sheet struct {
	tick    core.Tick
	clients []Client
}

// Players returns how many have joined a room and not left.
func Players(r Room) int { return int(r.desk().players.Load()) }

// Watcher reads a room's log as it is made, up to the room's end. Close detaches it.
type Watcher struct {
	io.ReadCloser
	// Extensions are the game's, for running the log again.
	Extensions gas.Extensions
	desk       *Desk
}

// Attach starts a log with a keyframe, before the room's next tick.
func Attach(r Room) (*Watcher, error) {
	w := &Watcher{desk: r.desk(), Extensions: r.desk().extensions}
	err := w.desk.add(true, func(head []byte) (log *logfile.Writer) {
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
	d := r.desk()
	return d.add(false, func(head []byte) *logfile.Writer {
		return logfile.NewWriter(dst, head, d.header.Rules.Full().TickRate)
	})
}

func (d *Desk) add(live bool, open func(head []byte) *logfile.Writer) error {
	head, err := d.header.Encode()
	if err != nil {
		return err
	}
	log := open(head)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return errors.New("the room has ended")
	}
	d.arrivals = append(d.arrivals, Arrival{Log: log, Live: live})
	d.called.Store(true)
	return nil
}

// Clients returns the latest figures, which the room renews a few times a second. Do not change them.
func (w *Watcher) Clients() (core.Tick, []Client) {
	if s := w.desk.sheet.Load(); s != nil {
		return s.tick, s.clients
	}
	return 0, nil
}
