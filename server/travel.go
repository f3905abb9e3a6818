package server

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
)

// MoveTo sends the client to the room with that name at the end of the tick, on the same connection. A room that is not
// open is opened, as a private one, and "" is any other public room. If there is no seat, it fails and the client stays.
//
// There it is a new Player with the same Data, name and identity, and where they fit the same unit and team.
// If it had a player here, it asks for one there.
func (p *Player) MoveTo(room string) error {
	switch {
	case p.stage == left || p.room.ended || p.session.Final():
		return errLeft
	case p.transfer != nil:
		return errors.New("the player is on its way to another room already")
	}
	var content uint64
	if p.hello != nil {
		content = p.hello.Content
	}
	t := &transfer{wantsPlayer: p.hasPlayer()}
	err := p.seat.Move(room, content, lobby.Arrival{Session: p.session, Token: p.token, Resumes: p.resumes, Transfer: t})
	if err == nil {
		p.transfer = t
		p.room.players.outbound = append(p.room.players.outbound, p)
	}
	return err
}

// transfer passes a client from one room to the next. The first has the session until it sets released.
type transfer struct {
	released atomic.Bool

	profile
	data        any
	wantsPlayer bool
}

// transferAll comes after the tick's messages, and lets go of those who move to another room.
func (ps *players) transferAll() {
	for len(ps.outbound) > 0 { // a hook may add to them
		p := ps.outbound[0]
		ps.outbound = ps.outbound[1:]
		if p.stage == left {
			continue
		}
		p.viewer.DestroyAll()
		ps.remove(p)
	}
}

// release hands the session to the next room.
func (p *Player) release() {
	t := p.transfer
	t.profile = p.profile
	t.data, t.wantsPlayer = p.Data, t.wantsPlayer || p.asked
	t.visit++
	p.session.Link().Cancel(&p.arrival)
	if p.hello != nil {
		onward := p.hello.Onward(p.room.rules())
		t.hello = &onward
	}
	t.released.Store(true)
}

// admit takes in arrivals. One that its last room still holds waits, and so do later ones of its player.
func (ps *players) admit(arrivals []lobby.Arrival) {
	arrivals, ps.awaited = slices.Concat(ps.awaited, arrivals), nil
	for _, a := range arrivals {
		t, _ := a.Transfer.(*transfer)
		behindAnother := slices.ContainsFunc(ps.awaited, func(other lobby.Arrival) bool { return other.Seat.SamePlayer(a.Seat) })
		if behindAnother || t != nil && !t.released.Load() {
			ps.awaited = append(ps.awaited, a)
		} else {
			ps.arrive(a)
		}
	}
}

// restore gives a new player what it brought from its last room.
func (p *Player) restore(t *transfer) {
	p.profile, p.Data, p.asked = t.profile, t.data, t.wantsPlayer
	p.session.Link().Await(&p.arrival, nil)
	if p.hello != nil {
		p.greet(*p.hello)
	}
	if p.presence == away {
		p.viewer.Suspend()
	}
}

// isAboutObjects reports whether a message names a netId, which means something else in each room.
func isAboutObjects(id uint16) bool {
	switch id {
	case mirrorproto.IDCommand, mirrorproto.IDEntityState, mirrorproto.IDUnreliableBaseline, mirrorproto.IDUnreliableDelta:
		return true
	}
	return wire.IsRequest(id) || wire.IsBasis(id) || wire.IsUnreliable(id)
}
