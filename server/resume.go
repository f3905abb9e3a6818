package server

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// occupancy is a connection's hold on a seat. All but final is fixed before the room gets the connection.
type occupancy struct {
	seat     *seat
	token    wire.Token
	resuming bool
	// spendTicket uses up what the client logged in with, if that works only once.
	spendTicket func() error
	// final says that the connection was ended on purpose, by either side, and was not lost.
	final atomic.Bool
}

// goodbye takes in that the client leaves on purpose.
func (c *connection) goodbye() {
	c.final.Store(true)
	c.gone.Store(true)
	c.conn.Close()
	c.stopWaiting()
}

// oust ends a connection whose player has come again by another.
func (c *connection) oust() {
	if c.dismiss(errReplaced) {
		c.counters.countDrop(errReplaced)
	}
}

// Connected reports whether the player's client is there. It is false from
// the loss of a connection until another has taken its place; see Config.Grace.
func (p *Player) Connected() bool { return !p.absent && !p.left }

// arrive gives a connection the player of its seat, or a new one.
func (r *Room) arrive(c *connection) {
	p := c.seat.player
	switch {
	case p == nil:
		r.removeFormer(c.seat.member)
	case !p.connection.final.Load():
		p.takeOver(c)
		return
	case c.resuming: // it crossed a kick or a goodbye
		c.drop(errNoSeat)
		p.connection = c
		return
	default:
		r.remove(p)
	}
	c.seat.player = newPlayer(r, c)
	r.players = append(r.players, c.seat.player)
}

// removeFormer is for a player who went to another room, and is back before this one has seen it go.
func (r *Room) removeFormer(m *member) {
	i := slices.IndexFunc(r.players, func(p *Player) bool { return p.connection.seat.member == m })
	if i < 0 {
		return
	}
	former := r.players[i]
	former.connection.oust()
	r.remove(former)
}

func (p *Player) takeOver(c *connection) {
	r := p.room
	p.connection.oust()
	p.suspend()
	if !c.resuming && p.peer != nil {
		// This client counts its requests from scratch, so it gets the entities as a new owner would.
		for _, o := range p.owned {
			r.replicator.Disown(o.id)
		}
		r.replicator.Remove(p.peer)
		p.peer = nil
	}
	if !c.resuming {
		p.identity = c.identity
	}
	p.connection, p.out, p.lapsesAt = c, mirrorproto.NewOutbox(c.conn), 0
	p.version, p.versionChecked, p.sentAt = r.server.config.Mirror, false, 0
	r.log.Info("player returned", "entity", p.entity, "address", p.Address())
}

// suspend forgets all that the client was told, so that the next is served as one that joins.
func (p *Player) suspend() {
	if p.peer != nil {
		p.peer.Suspend()
	}
	p.dropViews()
	for _, o := range p.owned {
		o.steering = steering{}
	}
	p.absent, p.ready, p.looked, p.started, p.greeted = true, false, false, false, false
	p.allowance = allowance{}
}

// waits reports whether the player has no connection, and its grace runs.
func (p *Player) waits() bool { return p.lapsesAt != 0 }

// mayReturn reports whether the client was lost, and has a login or a token to come back with.
func (p *Player) mayReturn() bool {
	c := p.connection
	return p.room.server.config.Grace > 0 && !c.final.Load() && (c.seat.id != "" || p.peer != nil && p.sent > 0)
}

// removeLeavers deals with the players whose connections have ended.
func (r *Room) removeLeavers(now time.Duration) {
	for i := 0; i < len(r.players); i++ {
		p := r.players[i]
		if !p.connection.gone.Load() {
			continue
		}
		if (!p.mayReturn() || p.waits() && now >= p.lapsesAt) && r.server.closeSeat(p.connection) {
			r.remove(p)
			i--
		} else if !p.waits() {
			p.suspend()
			p.lapsesAt = now + r.server.config.Grace
			r.log.Info("player lost its connection", "entity", p.entity, "address", p.Address())
		}
	}
}

// remove takes a player out of the room. Its seat is freed after the step.
func (r *Room) remove(p *Player) {
	p.leave()
	r.leavers = append(r.leavers, leaver{player: p, seat: p.connection.seat})
	r.players = slices.DeleteFunc(r.players, func(other *Player) bool { return other == p })
	r.index.byPlace = without(r.index.byPlace, p)
}
