package server

import (
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// carried is what a member's last entity left for its next. The server's lock guards it.
type carried struct {
	carryover *gas.Carryover // nil if there is nothing
	takenAt   time.Duration
	team      string
	rules     rules.Hash
}

// keepCarryover comes just before a leaver's entity is removed. One that never entered the world leaves what was kept before.
func (p *Player) keepCarryover() {
	if p.body == nil || p.identity.Player == "" {
		return
	}
	r, s := p.room, p.room.server
	kept := carried{carryover: r.world.Carryover(p.entity), takenAt: s.now(), team: p.team, rules: r.engine().Sealed.FullHash()}
	s.mu.Lock()
	defer s.mu.Unlock()
	p.connection.seat.member.carried = kept
}

// into returns what applies to a spawn in r now, or nil. A room that has opened again may have other rules.
func (c carried) into(r *Room) *gas.Carryover {
	if c.carryover == nil || c.rules != r.engine().Sealed.FullHash() {
		return nil
	}
	return c.carryover.After(r.server.now() - c.takenAt)
}
