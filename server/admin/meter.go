package admin

import (
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/viewer"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
)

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
