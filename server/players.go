package server

import (
	"slices"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
	"github.com/gasmirror/gasmirror/server/internal/session"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// maxFetched bounds the streams that a tick waits to have read. Those of later players are read as their
// batches arrive. No player moves back in the order, which would leave its reader waiting for the takeover.
const maxFetched = 100

// players are those of one room, from the arrival of a session until its seat is free.
type players struct {
	room   *Room
	all    []*Player // in the order that they came
	bySeat map[*lobby.Seat]*Player

	spawning map[gas.EntityID]*Player // whose entities are queued

	// What waits for its place in the tick.
	awaited  []lobby.Arrival // from rooms that have yet to let them go
	joining  []*Player
	leavers  []leaver
	waiting  []*Player
	outbound []*Player

	fetching sync.WaitGroup
}

// leaver is a player whose entity goes in the next Step, and may first be hit or finish a cast.
type leaver struct {
	*Player
	sceneChanges int // by then; after another, it has nothing to carry over
}

func newPlayers(r *Room) players {
	return players{room: r, bySeat: map[*lobby.Seat]*Player{}, spawning: map[gas.EntityID]*Player{}}
}

// arrive gives a session the player of its seat, or a new one.
func (ps *players) arrive(a lobby.Arrival) {
	p := ps.bySeat[a.Seat]
	switch {
	case p == nil:
		ps.removeFormer(a.Seat)
	case !p.session.Final():
		ps.takeOver(p, a)
		return
	case a.Resumes: // it crossed a kick or a goodbye
		a.Session.Drop(session.Because(tally.Refused, lobby.ErrNoSeat))
		p.session = a.Session
		return
	default:
		ps.remove(p)
	}
	ps.add(a)
}

func (ps *players) add(a lobby.Arrival) {
	r := ps.room
	p := &Player{room: r, seat: a.Seat, connection: connectionOf(a), enteredAt: r.server.now(), readyIn: -1}
	p.identity = a.Session.Identity()
	p.viewer = r.replicas.AddViewer(a.Session.Link(), p)
	p.viewer.SetTeam(p.Team())
	ps.bySeat[a.Seat] = p
	ps.all = append(ps.all, p)
	r.match.enter(p)
	if t, moved := a.Transfer.(*transfer); moved {
		p.restore(t)
	}
	if r.hooks.Enter != nil {
		r.hooks.Enter(r, p)
	}
}

// removeFormer is for a player who went to another room, and is back before this one has seen it go.
func (ps *players) removeFormer(seat *lobby.Seat) {
	if i := slices.IndexFunc(ps.all, func(p *Player) bool { return p.seat.SamePlayer(seat) }); i >= 0 {
		ps.all[i].session.Oust()
		ps.remove(ps.all[i])
	}
}

func (ps *players) takeOver(p *Player, a lobby.Arrival) {
	p.session.Oust()
	p.viewer.Suspend()
	p.viewer.Reconnect(a.Session.Link(), a.Resumes)
	if a.Resumes {
		a.Session.InheritScenes(p.session)
	} else {
		p.identity, p.hello, p.hasToken, p.asked = a.Session.Identity(), nil, false, false
	}
	p.connection, p.presence = connectionOf(a), returning
	ps.room.log.Info("player returned", "entity", p.Entity(), "address", p.Address())
}

// removeLeavers deals with the players whose connections have ended.
func (ps *players) removeLeavers(now time.Duration) {
	var gone []*Player
	for _, p := range ps.all {
		if p.session.Gone() && p.transfer == nil {
			gone = append(gone, p)
		}
	}
	for _, p := range gone {
		lapsed := p.presence == away && now >= p.lapsesAt
		switch {
		case (lapsed || !ps.mayReturn(p)) && p.seat.Close(p.session):
			ps.remove(p)
		case p.presence != away:
			p.viewer.Suspend()
			p.presence, p.ready, p.lapsesAt = away, false, now+ps.room.server.config.Grace
			ps.room.log.Info("player lost its connection", "entity", p.Entity(), "address", p.Address())
		}
	}
}

// mayReturn reports whether the client was lost, and has a login or a token to come back with.
func (ps *players) mayReturn(p *Player) bool {
	return ps.room.server.config.Grace > 0 && !p.session.Final() && (p.seat.LoggedIn() || p.hasToken)
}

// remove destroys what a player still owns, as Mirror does. Its seat is freed after the next Step.
func (ps *players) remove(p *Player) {
	r := ps.room
	ps.runLeave(p)
	p.stage = left
	if r.hooks.Exit != nil {
		r.hooks.Exit(r, p)
	}
	if id := p.Entity(); id != 0 {
		r.log.Info("player left", "entity", id, "address", p.Address())
	}
	// Asking now has the world keep the entity's last state, for after the step.
	p.keepCarryover()
	if p.body != nil {
		r.journal.Left(p.body.ID())
	}
	for _, s := range r.replicas.RemoveViewer(p.viewer) {
		objectOf(s).Destroy()
	}
	if p.body != nil && p.body.Owner() != p { // it had yet to change hands, and stays
		p.body.player = nil
	}
	ps.cancelSpawn(p)
	r.match.leave(p)
	ps.leavers = append(ps.leavers, leaver{p, r.scenes.changes})
	ps.unlist(p)
}

// unlist is the last that a room does with a player's session.
func (ps *players) unlist(p *Player) {
	ps.all = slices.DeleteFunc(ps.all, func(other *Player) bool { return other == p })
	if p.transfer != nil {
		p.release()
	}
}

// freeSeats comes after the step, and finishes with those who have left.
func (ps *players) freeSeats() {
	for _, l := range ps.leavers {
		p := l.Player
		if l.sceneChanges == ps.room.scenes.changes {
			p.keepCarryover()
		}
		if ps.bySeat[p.seat] != p { // it was taken over in the meantime
			continue
		}
		delete(ps.bySeat, p.seat)
		if roomClosed := p.seat.Free(); roomClosed {
			ps.room.End()
		}
	}
	ps.leavers = nil
}

// keepCarryover leaves what was kept before if the world has nothing of the entity.
func (p *Player) keepCarryover() {
	if p.body == nil || p.body.player != p || p.transfer != nil || p.room.match.resetting {
		return
	}
	if carryover := p.room.world.Carryover(p.body.ID()); carryover != nil {
		p.seat.Keep(carryover, p.body.subject.Team, p.room.scenes.key())
	}
}

// fetch returns once the sessions have what has arrived on their streams.
func (ps *players) fetch() {
	for _, p := range ps.all[:min(len(ps.all), maxFetched)] {
		p.session.Fetch(&ps.fetching)
	}
	ps.fetching.Wait()
}
