package watch

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// Clerk is the room's side of its Desk.
type Clerk Desk

// Arrival is a log that waits to be started. A live one wants the clients' figures too.
type Arrival struct {
	Log  *logfile.Writer
	Live bool
}

// Open must come before anyone else sees the room.
func (c *Clerk) Open(header record.Header, extensions gas.Extensions) {
	c.header, c.extensions = header, extensions
}

func (c *Clerk) Header() record.Header { return c.header }

func (c *Clerk) CountPlayers(more int32) { c.players.Add(more) }

// Arrivals takes the logs that wait.
func (c *Clerk) Arrivals() (arrivals []Arrival) {
	if !c.called.Load() {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.called.Store(false)
	arrivals, c.arrivals = c.arrivals, nil
	return arrivals
}

// Post hands over the clients' figures.
func (c *Clerk) Post(tick core.Tick, clients []Client) { c.sheet.Store(&sheet{tick, clients}) }

// Close turns away later arrivals.
func (c *Clerk) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
}
