package admin

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/logs/viewer"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
)

const (
	// maxWatchers bounds the work of running rooms again.
	maxWatchers = 16
	// writeTimeout drops a browser that has stopped reading.
	writeTimeout = 10 * time.Second
)

// inspectorPage holds no data. It and what it asks for are served on the requests' goroutines.
func inspectorPage(w http.ResponseWriter, _ *http.Request) {
	html, policy := viewer.LivePage()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
	fmt.Fprint(w, html)
}

func (a *api) listings(w http.ResponseWriter, _ *http.Request) {
	listings := []viewer.Listing{}
	for _, room := range a.server.Rooms() {
		listings = append(listings, viewer.Listing{Name: room.Name(), Players: watch.Players(room)})
	}
	writeJSON(w, http.StatusOK, listings)
}

// stream follows a room until it ends or the browser goes. A failure is an event too, since a page can read no other.
func (a *api) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for proxies
	if r.Method == http.MethodHead {
		return
	}
	// Sending fails only if the browser has gone.
	send := eventsTo(w)
	fail := func(format string, args ...any) {
		_ = send("end", viewer.End{Kind: "failed", Text: fmt.Sprintf(format, args...)})
	}
	select {
	case a.watchers <- struct{}{}:
		defer func() { <-a.watchers }()
	default:
		fail("The server already has %d watchers. Close one of their pages.", maxWatchers)
		return
	}
	name := r.URL.Query().Get("room")
	var watcher *watch.Watcher
	room := named(a.server.Rooms(), name)
	if room != nil {
		watcher, _ = watch.Attach(room) // fails only if it has just ended
	}
	if watcher == nil {
		fail("No room named %q is open.", name)
		return
	}
	defer watcher.Close()
	defer context.AfterFunc(r.Context(), func() { watcher.Close() })()
	meter := meter{watcher: watcher, send: send}
	_ = viewer.Stream(watcher, playback.Options{Extensions: watcher.Extensions, Levels: record.LevelsOf(watch.Rules(room))}, send, meter.report)
}

// level sends the page a level of any open room.
func (a *api) level(w http.ResponseWriter, r *http.Request) error {
	hash := r.URL.Query().Get("hash")
	for _, room := range a.server.Rooms() {
		for _, l := range watch.Rules(room).Levels() {
			if l.Hash().String() != hash {
				continue
			}
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Content-Encoding", "gzip")
			_ = viewer.WriteLevel(w, l) // fails only if the browser has gone
			return nil
		}
	}
	return failf(http.StatusNotFound, "no open room has the level %q", hash)
}

// eventsTo writes server-sent events. JSON has no line break, so no name can end one.
func eventsTo(w http.ResponseWriter) viewer.Send {
	control := http.NewResponseController(w)
	return func(event string, data any) error {
		encoded, err := json.Marshal(data)
		if err != nil {
			return err
		}
		// This replaces the http.Server's deadline for a whole response. A wrapped writer may not support it.
		_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
		if _, err := fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event, encoded); err != nil {
			return err
		}
		return control.Flush()
	}
}

// meter sends a page the figures of a room's clients, twice a second.
type meter struct {
	watcher *watch.Watcher
	send    viewer.Send

	// What it last sent.
	tick   gas.Tick
	totals map[gas.EntityID]watch.Client
}

func (m *meter) report(tickRate int) error {
	tick, clients := m.watcher.Clients()
	seconds := float64(tick-m.tick) / float64(tickRate)
	if seconds < 0.4 {
		return nil
	}
	figures := viewer.Clients{Tick: int64(tick), Clients: []viewer.Client{}}
	totals := map[gas.EntityID]watch.Client{}
	for _, c := range clients {
		shown := viewer.Client{
			Entity: c.Entity, Name: c.Name, RoundTripMs: float64(c.RoundTrip) / float64(time.Millisecond),
			Sent: c.Sent, Received: c.Received, Relevant: c.Relevant,
		}
		if before, ok := m.totals[c.Entity]; ok {
			shown.SendRate = float64(c.Sent-before.Sent) / seconds
			shown.ReceiveRate = float64(c.Received-before.Received) / seconds
		}
		figures.Clients = append(figures.Clients, shown)
		totals[c.Entity] = c
	}
	m.tick, m.totals = tick, totals
	return m.send("clients", figures)
}
