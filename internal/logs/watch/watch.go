// Package watch records a running room, and lets our own packages follow it with no public API on the room.
package watch

import (
	"errors"
	"io"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

// Room is a *server.Room.
type Room interface{ openJournal() *Journal }

// Tap is embedded in a room, so it has no exported field or method.
type Tap struct{ tapped *Journal }

// NewTap returns the tap of a room with that journal.
func NewTap(j *Journal) Tap { return Tap{j} }

func (t Tap) openJournal() *Journal { return t.tapped }

// Client is one connection's figures.
type Client struct {
	Entity core.EntityID
	Name   string
	// RoundTrip is 0 until it is known. It includes the wait for the client's next frame.
	RoundTrip      time.Duration
	Sent, Received int64 // bytes so far, without the transport's framing
	Relevant       []core.EntityID
}

type report struct {
	tick    core.Tick
	clients []Client
}

// Players returns how many have joined a room and not left.
func Players(r Room) int { return int(r.openJournal().players.Load()) }

// LogPath returns the path of the file of a room that has ended, or "" if it began none.
func LogPath(r Room) string { return r.openJournal().path }

// Rules returns a room's, with their levels.
func Rules(r Room) *rules.Sealed { return r.openJournal().header.Rules }

// Watcher reads a room's log as it is made, up to the room's end. Close detaches it.
type Watcher struct {
	io.ReadCloser
	// Extensions are the game's, for running the log again.
	Extensions gas.Extensions
	journal    *Journal
}

// Attach starts a log with a keyframe, before the room's next tick.
func Attach(r Room) (*Watcher, error) {
	w := &Watcher{journal: r.openJournal(), Extensions: r.openJournal().extensions}
	err := w.journal.add(true, func(head []byte) (log *logfile.Writer) {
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
	j := r.openJournal()
	return j.add(false, func(head []byte) *logfile.Writer {
		return logfile.NewWriter(dst, head, j.header.Rules.Full().TickRate)
	})
}

func (j *Journal) add(live bool, open func(head []byte) *logfile.Writer) error {
	head, err := j.header.Encode()
	if err != nil {
		return err
	}
	log := open(head)
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.closed {
		return errors.New("the room has ended")
	}
	j.arrivals = append(j.arrivals, arrival{log, live})
	return nil
}

// Clients returns the latest figures, which the room renews a few times a second. Do not change them.
func (w *Watcher) Clients() (core.Tick, []Client) {
	if s := w.journal.report.Load(); s != nil {
		return s.tick, s.clients
	}
	return 0, nil
}
