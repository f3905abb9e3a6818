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
	starts   map[string]int           // how many each team has used

	// What waits for its place in the tick.
	joining []*Player
	leavers []leaver

	fetching sync.WaitGroup
}

// leaver is a player that was removed in this tick. Its entity goes in the step, and may first be hit or finish a cast.
type leaver struct {
	player    *Player
	successor *Player // who is the same person, and has already asked for an entity
}

func newPlayers(r *Room) players {
	return players{room: r, bySeat: map[*lobby.Seat]*Player{}, spawning: map[gas.EntityID]*Player{}, starts: map[string]int{}}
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
	p = &Player{room: ps.room, seat: a.Seat, session: a.Session, token: a.Token, resumes: a.Resumes, identity: a.Session.Identity()}
	p.viewer = ps.room.replicas.AddViewer(a.Session.Link(), p)
	ps.bySeat[a.Seat] = p
	ps.all = append(ps.all, p)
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
	p.session, p.token, p.resumes = a.Session, a.Token, a.Resumes
	p.presence = returning
	if !a.Resumes {
		p.identity = a.Session.Identity()
	}
	ps.room.log.Info("player returned", "entity", p.entity, "address", p.Address())
}

// removeLeavers deals with the players whose connections have ended.
func (ps *players) removeLeavers(now time.Duration) {
	var gone []*Player
	for _, p := range ps.all {
		if p.session.Gone() {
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
			p.presence, p.lapsesAt = away, now+ps.room.server.config.Grace
			ps.room.log.Info("player lost its connection", "entity", p.entity, "address", p.Address())
		}
	}
}

// mayReturn reports whether the client was lost, and has a login or a token to come back with.
func (ps *players) mayReturn(p *Player) bool {
	hasToken := p.viewer.Predicts() && p.sent > 0
	return ps.room.server.config.Grace > 0 && !p.session.Final() && (p.seat.LoggedIn() || hasToken)
}

// remove destroys what a player still owns, as Mirror does. Its seat is freed after the step.
func (ps *players) remove(p *Player) {
	r := ps.room
	if p.stage == joined && r.hooks.Leave != nil {
		r.hooks.Leave(r, p)
	}
	// Asking now has the world keep the entity's last state, for after the step.
	p.keepCarryover()
	p.stage = left
	r.journal.Left(p.entity)
	for _, s := range r.replicas.RemoveViewer(p.viewer) {
		objectOf(s).Destroy()
	}
	if ps.spawning[p.entity] == p {
		delete(ps.spawning, p.entity)
		_ = r.world.Despawn(p.entity) // it is queued to spawn, so this cannot fail
	}
	if p.entity != 0 {
		r.log.Info("player left", "entity", p.entity, "address", p.Address())
	}
	ps.leavers = append(ps.leavers, leaver{player: p})
	ps.all = slices.DeleteFunc(ps.all, func(other *Player) bool { return other == p })
}

// freeSeats comes after the step, and finishes with those who have left.
func (ps *players) freeSeats() {
	leavers := ps.leavers
	ps.leavers = nil
	for _, l := range leavers {
		seat := l.player.seat
		l.player.keepCarryover()
		if ps.bySeat[seat] != l.player { // it was taken over in the meantime
			continue
		}
		delete(ps.bySeat, seat)
		if roomClosed := seat.Free(); roomClosed {
			ps.room.End()
		}
	}
	for _, l := range leavers {
		if p := l.successor; p != nil && p.stage != left {
			if err := ps.spawn(p); err != nil {
				p.session.Drop(err)
			}
		}
	}
}

// keepCarryover leaves what was kept before if the entity never entered the world.
func (p *Player) keepCarryover() {
	if p.body != nil && p.identity.Player != "" {
		p.seat.Keep(p.room.world.Carryover(p.entity), p.team)
	}
}

// fetch returns once the sessions have what has arrived on their streams.
func (ps *players) fetch() {
	for _, p := range ps.all[:min(len(ps.all), maxFetched)] {
		p.session.Fetch(&ps.fetching)
	}
	ps.fetching.Wait()
}
