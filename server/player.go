package server

import (
	"errors"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

// Player is a client in a room. It belongs to the room's goroutine.
type Player struct {
	// Data is for the game's own state.
	Data any

	room       *Room
	connection *connection
	out        *mirrorproto.Outbox
	identity   auth.Identity
	peer       *wire.Peer // nil for a plain Mirror client

	version        mirrorproto.Version
	versionChecked bool

	sentAt          float64 // the stamp of its latest batch
	pings, pingedAt float64
	roundTrip       time.Duration // measured only while the room is watched
	sent            int64         // bytes

	// absent lasts from the loss of a connection until the next asks for its player.
	absent   bool
	lapsesAt time.Duration // while it has no connection

	ready        bool
	entity       gas.EntityID
	unit, team   string
	name         string
	body, state  *Object
	owned        []*Object
	joined, left bool
	listed       bool // logs and watchers know of it

	views map[gas.EntityID]*view
	// looked says that its first views are open, and started that they have been sent.
	looked, started bool
	fickle          []*view
	greeted         bool // its hello came in this tick, after its first views
	allowance

	// What waits to be sent.
	entering, queue []*view
	leaving         []departure
	calls           []*call

	spareViews, closedViews []*view
}

func newPlayer(r *Room, c *connection) *Player {
	return &Player{
		room: r, connection: c, identity: c.identity, out: mirrorproto.NewOutbox(c.conn),
		version: r.server.config.Mirror, views: map[gas.EntityID]*view{},
	}
}

// Object returns the object of the player's entity, or nil before it has joined.
func (p *Player) Object() *Object { return p.body }

// State returns the player's object of the game's playerStatePrefab, or nil if there is none.
func (p *Player) State() *Object { return p.state }

// Entity returns the id of the player's entity.
func (p *Player) Entity() gas.EntityID { return p.entity }

// Identity returns what the login said of the player. With no login it is empty.
func (p *Player) Identity() auth.Identity { return p.identity }

// Address returns the client's network address.
func (p *Player) Address() string { return p.connection.conn.RemoteAddr() }

// Kick disconnects the player, who is told the reason and gets no grace.
func (p *Player) Kick(reason string) { p.connection.drop(because(droppedKicked, errors.New(reason))) }

// receive handles what the client has sent since the last tick.
func (p *Player) receive(now time.Duration) {
	if p.waits() {
		return
	}
	p.out.Time = now.Seconds()
	for m := range p.connection.inbox.Drain() {
		p.sentAt = max(p.sentAt, m.Sent)
		if err := p.handle(m); err != nil {
			p.connection.drop(err)
			return
		}
	}
	p.probe(now)
	for _, o := range p.owned {
		o.steer()
	}
	if p.ready && !p.versionChecked {
		p.checkVersion()
	}
}

func (p *Player) handle(m inbox.Message) error {
	switch {
	case m.ID == mirrorproto.IDPing:
		return answerPing(p.out, m)
	case m.ID == mirrorproto.IDPong:
		return p.takePong(m)
	case m.ID == mirrorproto.IDReady:
		p.ready = true
		return nil
	case m.ID == mirrorproto.IDAddPlayer:
		p.ready, p.absent = true, false
		return p.spawn()
	case wire.IsHello(m.ID):
		return p.takeHello(m.Body)
	case wire.IsBasis(m.ID):
		return p.takeBasis(m)
	case wire.IsReceipt(m.ID):
		p.room.server.spendToken(p.connection)
		return nil
	case wire.Owns(m.ID) && p.peer != nil:
		return p.peer.Receive(m.ID, m.Body)
	}
	return p.handleRemote(m)
}

// send writes the tick's messages in the order that clients rely on.
func (p *Player) send() {
	if p.waits() {
		p.calls = nil
		return
	}
	var err error
	if p.peer != nil {
		err = p.peer.FlushSnapshots(p.out)
	}
	err = errors.Join(err, p.sendSpawns())
	p.sendCalls()
	err = errors.Join(err, p.sendUpdates())
	if p.peer != nil && err == nil {
		err = p.peer.FlushChanges(p.out)
	}
	err = errors.Join(err, p.sendDepartures(), p.sendPings())
	p.recycleViews()
	if p.ready && p.room.snapshotDue() {
		err = errors.Join(err, mirrorproto.Post(p.out, mirrorproto.Unreliable, mirrorproto.TimeSnapshot{ScaledTime: p.out.Time}))
	}
	if err != nil {
		p.connection.drop(err)
		return
	}
	// A connection that cannot take more closes itself, and gives the cause to Closed.
	sent, _ := p.out.Flush()
	p.sent += int64(sent)
	p.room.sent += sent
	p.charge(sent)
}

// snapshotDue thins the time snapshots to the game's send rate.
func (r *Room) snapshotDue() bool {
	rate, tickRate := gas.Tick(r.game().SendRate), gas.Tick(r.rules().TickRate())
	return rate == 0 || r.world.Tick()*rate%tickRate < rate
}
