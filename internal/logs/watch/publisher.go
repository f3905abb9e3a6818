package watch

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// Publisher is the room's side of its Hub.
type Publisher Hub

// Subscription is a log that waits to be started. A live one wants the clients' figures too.
type Subscription struct {
	Log  *logfile.Writer
	Live bool
}

// Open must come before anyone else sees the room.
func (p *Publisher) Open(header record.Header, extensions gas.Extensions) {
	p.header, p.extensions = header, extensions
}

func (p *Publisher) Header() record.Header { return p.header }

func (p *Publisher) CountPlayers(more int32) { p.players.Add(more) }

// TakePending takes the logs that wait.
func (p *Publisher) TakePending() (pending []Subscription) {
	if !p.hasPending.Load() {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hasPending.Store(false)
	pending, p.pending = p.pending, nil
	return pending
}

// Publish hands over the clients' figures.
func (p *Publisher) Publish(tick core.Tick, clients []Client) {
	p.figures.Store(&figures{tick, clients})
}

// Close refuses later subscriptions.
func (p *Publisher) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
}
