package server

import (
	"errors"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

// Player is a client in a room. It belongs to the room's goroutine.
type Player struct {
	// Data is for the game's own state.
	Data any

	room       *Room
	connection *connection
	out        *mirrorproto.Outbox
	hello      wire.Hello
	peer       *wire.Peer // nil for a plain Mirror client

	ready  bool
	entity gas.EntityID
	team   string
	joined bool
	sight  sight
}

func newPlayer(r *Room, c *connection) *Player {
	return &Player{room: r, connection: c, out: mirrorproto.NewOutbox(c.conn)}
}

// Entity returns the id of the player's entity.
func (p *Player) Entity() gas.EntityID { return p.entity }

// Address returns the client's network address.
func (p *Player) Address() string { return p.connection.conn.RemoteAddr() }

// Kick disconnects the player, who is told the reason.
func (p *Player) Kick(reason string) { p.connection.drop(errors.New(reason)) }

// receive handles what the client has sent since the last tick.
func (p *Player) receive(now time.Duration) {
	p.out.Time = now.Seconds()
	for m := range p.connection.inbox.Drain() {
		if err := p.handle(m); err != nil {
			p.connection.drop(err)
			return
		}
	}
}

func (p *Player) handle(m inbox.Message) (err error) {
	switch {
	case m.ID == mirrorproto.IDPing:
		return answerPing(p.out, m)
	case m.ID == mirrorproto.IDReady:
		p.ready = true
		return nil
	case m.ID == mirrorproto.IDAddPlayer:
		p.ready = true
		return p.spawn()
	case wire.IsHello(m.ID):
		if p.hello, err = wire.ParseHello(m.Body); err == nil {
			p.greet()
		}
		return err
	case wire.Owns(m.ID) && p.peer != nil:
		return p.peer.Receive(m.ID, m.Body)
	}
	return checkUnused(m)
}

// greet starts our messages. The hello may come at any time, also after the spawns.
func (p *Player) greet() {
	p.peer = p.room.replicator.Add(p.hello, p.room.name)
	if p.room.owners[p.entity] == p {
		p.peer.Own(p.entity)
	}
	p.sight.greeted = true
}

func (p *Player) leave() {
	r := p.room
	if leave := r.server.config.Hooks.Leave; p.joined && leave != nil {
		leave(r, p)
	}
	p.joined = false
	if p.peer != nil {
		r.replicator.Remove(p.peer)
	}
	if p.entity != 0 {
		// This fails only if game code has removed the entity already.
		_ = r.world.Despawn(p.entity)
		r.log.Info("player left", "entity", p.entity, "address", p.Address())
	}
}

// send writes the tick's messages in the order that clients rely on.
func (p *Player) send() {
	var err error
	if p.peer != nil {
		err = p.peer.FlushSnapshots(p.out)
	}
	err = errors.Join(err, p.sendSpawns())
	if p.peer != nil && err == nil {
		err = p.peer.FlushChanges(p.out)
	}
	err = errors.Join(err, p.sendDestroys())
	if p.ready {
		err = errors.Join(err, mirrorproto.Post(p.out, mirrorproto.Unreliable, mirrorproto.TimeSnapshot{ScaledTime: p.out.Time}))
	}
	if err != nil {
		p.connection.drop(err)
		return
	}
	// A connection that cannot take more closes itself, and gives the cause to Closed.
	_, _ = p.out.Flush()
}
