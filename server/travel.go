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
	case p.journey != nil:
		return errors.New("the player is on its way to another room already")
	}
	var content uint64
	if p.hello != nil {
		content = p.hello.Content
	}
	j := &journey{wantsPlayer: p.hasPlayer()}
	err := p.seat.Move(room, content, lobby.Arrival{Session: p.session, Token: p.token, Resumes: p.resumes, Journey: j})
	if err == nil {
		p.journey = j
		p.room.players.travellers = append(p.room.players.travellers, p)
	}
	return err
}

// journey passes a client from one room to the next. The first has the session until it sets released.
type journey struct {
	released atomic.Bool

	traveller
	data        any
	wantsPlayer bool
}

// sendOff comes after the tick's messages, and lets go of those who move to another room.
func (ps *players) sendOff() {
	for len(ps.travellers) > 0 { // a hook may add to them
		p := ps.travellers[0]
		ps.travellers = ps.travellers[1:]
		if p.stage == left {
			continue
		}
		p.viewer.DestroyAll()
		ps.remove(p)
	}
}

// release is the last that a room does with the session of a player who moves on.
func (p *Player) release() {
	j := p.journey
	j.traveller = p.traveller
	j.data, j.wantsPlayer = p.Data, j.wantsPlayer || p.asked
	j.visit++
	if p.hello != nil {
		onward := p.hello.Onward(p.room.rules())
		j.hello = &onward
	}
	j.released.Store(true)
}

// admit takes in arrivals. One that its last room still holds waits, and so do later ones for its seat.
func (ps *players) admit(arrivals []lobby.Arrival) {
	arrivals, ps.awaited = slices.Concat(ps.awaited, arrivals), nil
	for _, a := range arrivals {
		j, _ := a.Journey.(*journey)
		behindAnother := slices.ContainsFunc(ps.awaited, func(other lobby.Arrival) bool { return other.Seat == a.Seat })
		if behindAnother || j != nil && !j.released.Load() {
			ps.awaited = append(ps.awaited, a)
		} else {
			ps.arrive(a)
		}
	}
}

// disembark gives a new player what it brought from its last room.
func (p *Player) disembark(j *journey) {
	p.traveller, p.Data, p.asked = j.traveller, j.data, j.wantsPlayer
	p.session.Link().Await(&p.arrival, nil)
	if p.hello != nil {
		p.greet(*p.hello)
	}
}

// isAboutObjects reports whether a message names a netId, which means something else in each room.
func isAboutObjects(id uint16) bool {
	switch id {
	case mirrorproto.IDCommand, mirrorproto.IDEntityState, mirrorproto.IDUnreliableBaseline, mirrorproto.IDUnreliableDelta:
		return true
	}
	return wire.IsRequest(id) || wire.IsBasis(id)
}
