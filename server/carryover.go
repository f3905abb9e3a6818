package server

import (
	"slices"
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

// leaver is a player that was removed in this tick. Its entity goes in the step, and may first be hit or finish a cast.
type leaver struct {
	player    *Player
	seat      *seat
	successor *Player // who is the same person, and has already asked for an entity
}

// step runs the world, and then finishes with those who have left.
func (r *Room) step() {
	r.stepWorld()
	leavers := r.leavers
	r.leavers = nil
	for _, l := range leavers {
		l.player.keepCarryover(l.seat.member)
		// A seat that was taken over in the meantime lives on.
		if l.seat.player == l.player && r.server.unseat(l.seat) {
			r.End()
		}
	}
	for _, l := range leavers {
		if p := l.successor; p != nil && !p.left {
			if err := p.spawn(); err != nil {
				p.connection.drop(err)
			}
		}
	}
}

// awaitsFormer reports whether p's former entity is still in the world. If so, p spawns after the step.
func (p *Player) awaitsFormer() bool {
	leavers := p.room.leavers
	i := slices.IndexFunc(leavers, func(l leaver) bool { return l.seat.member == p.connection.seat.member })
	if i >= 0 {
		leavers[i].successor = p
	}
	return i >= 0
}

// keepCarryover comes before a leaver's entity is despawned, which has the world keep its last state, and again
// after that step. An entity that never entered the world leaves what was kept before.
func (p *Player) keepCarryover(m *member) {
	if p.body == nil || p.identity.Player == "" {
		return
	}
	r, s := p.room, p.room.server
	kept := carried{carryover: r.world.Carryover(p.entity), takenAt: s.now(), team: p.team, rules: r.engine().Sealed.FullHash()}
	s.mu.Lock()
	defer s.mu.Unlock()
	m.carried = kept
}

// into returns what applies to a spawn in r now, or nil. A room that has opened again may have other rules.
func (c carried) into(r *Room) *gas.Carryover {
	if c.carryover == nil || c.rules != r.engine().Sealed.FullHash() {
		return nil
	}
	return c.carryover.After(r.server.now() - c.takenAt)
}
