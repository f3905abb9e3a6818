package server

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	reportsPerSecond = 4
	// maxRoundTrip passes over a pong that answers no ping of ours.
	maxRoundTrip = 30 // seconds
)

func (r *Room) admitWatchers() {
	for _, a := range r.publisher().TakePending() {
		if r.attach(a.Log); a.Live {
			r.watchers = append(r.watchers, a.Log)
			r.reportAt = 0
		}
	}
}

// turnAwayWatchers ends the logs of those who came after the last tick.
func (r *Room) turnAwayWatchers() {
	r.publisher().Close()
	for _, a := range r.publisher().TakePending() {
		a.Log.Close()
	}
}

// report gives watchers the clients' figures, and pings for the next. Nobody else pays for either.
func (r *Room) report() {
	now := r.world.Tick()
	if len(r.watchers) == 0 || now < r.reportAt {
		return
	}
	r.reportAt = now + gas.Tick(r.rules().TickRate()/reportsPerSecond)
	var clients []watch.Client
	for p := range r.Players() {
		relevant := make([]gas.EntityID, 0, len(p.views))
		for id, v := range p.views {
			if v.object.entity {
				relevant = append(relevant, id)
			}
		}
		slices.Sort(relevant)
		clients = append(clients, watch.Client{
			Entity: p.entity, Name: p.Name(), RoundTrip: p.roundTrip, Sent: p.sent, Received: p.connection.received.Load(), Relevant: relevant,
		})
		if p.waits() {
			continue
		}
		// It carries minus the time, since receipts count up from 1.
		if err := mirrorproto.Post(p.out, mirrorproto.Unreliable, mirrorproto.Ping{LocalTime: -p.out.Time}); err != nil {
			p.connection.drop(err)
		}
	}
	r.publisher().Publish(now, clients)
}

// timePong takes the answer to report's ping, and evens it out over the last few.
func (p *Player) timePong(pong *mirrorproto.Pong, arrived time.Duration) {
	if seconds := arrived.Seconds() + pong.LocalTime; seconds >= 0 && seconds < maxRoundTrip {
		sample := time.Duration(seconds * float64(time.Second))
		if p.roundTrip == 0 {
			p.roundTrip = sample
		}
		p.roundTrip += (sample - p.roundTrip) / 4
	}
}
