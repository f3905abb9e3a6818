package server

import (
	"errors"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

var (
	errEnded  = wire.ErrRoomEnded
	errFailed = errors.New("the room ended because of an error on the server")
)

// End closes the room after the tick in progress, and disconnects its clients.
func (r *Room) End() { r.stop(errEnded) }

// Done returns a channel that is closed once the room has ended and its last hook has run.
func (r *Room) Done() <-chan struct{} { return r.done }

func (r *Room) stop(why error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopping == nil {
		r.stopping = why
		r.wake <- struct{}{}
	}
}

func (r *Room) stopped() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stopping
}

// endIfVacant ends a lasting room that nobody needs. The others end with their last player.
func (r *Room) endIfVacant(now time.Duration) {
	idle := r.listing.Policy().Idle
	switch {
	case r.server.lobby.Draining() && r.hasOnlyBystanders(now):
		r.stop(ErrDraining)
	case len(r.players.all) > 0:
		r.usedAt = now
	case r.server.lobby.Draining() && r.listing.CloseIfVacant():
		r.stop(ErrDraining)
	case idle > 0 && now-r.usedAt >= idle && r.listing.CloseIfVacant():
		r.stop(errEnded)
	}
}

// hasOnlyBystanders reports whether it has clients, who have all had the time to take part in the game, and never did.
func (r *Room) hasOnlyBystanders(now time.Duration) bool {
	mayPlay := func(p *Player) bool { return p.tookPart || now-p.enteredAt < r.server.config.LoginTimeout }
	all := r.players.all
	return len(all) > 0 && !slices.ContainsFunc(all, mayPlay) && len(all) == r.Taken()
}

func (r *Room) finish() {
	r.ended = true
	r.listing.Close()
	why := r.stopped()
	failed := errors.Is(why, errFailed)
	if errors.Is(why, errEnded) {
		r.guard(r.sendLastAudits)
	}
	arrivals, _ := r.collect()
	for _, a := range slices.Concat(r.players.awaited, arrivals) {
		a.Session.Dismiss(why)
	}
	for _, p := range slices.Clone(r.players.all) {
		r.dismiss(p, why, failed)
	}
	if r.begun && r.hooks.End != nil {
		r.guard(func() { r.hooks.End(r) })
	}
	// It says why in our own words only: a panic's could hold anything.
	r.guard(func() { r.journal.Close(why.Error()) })
	r.log.Info("room closed", "ticks", int64(r.world.Tick()))
	counters := tally.Of(r.server)
	counters.RoomsEnded.Add(1)
	if failed {
		counters.RoomsFailed.Add(1)
	}
	close(r.done)
}

// sendLastAudits comes before any hook of the end, while the world is as its clients last heard.
func (r *Room) sendLastAudits() {
	for _, p := range r.players.all {
		if p.presence != away && p.transfer == nil && p.viewer.SendLastAudit() {
			p.session.Flush(false)
		}
	}
}

// dismiss is for a room that ends. One that has failed runs no hook for its players.
func (r *Room) dismiss(p *Player, why error, failed bool) {
	if p.transfer == nil {
		p.session.Dismiss(why)
	}
	if !failed {
		r.guard(func() { r.players.runLeave(p) })
	}
	p.stage = left
	if !failed && r.hooks.Exit != nil {
		r.guard(func() { r.hooks.Exit(r, p) })
	}
	if p.body != nil {
		r.journal.Left(p.body.ID())
	}
	if p.transfer != nil {
		r.guard(p.viewer.DestroyAll)
	}
	r.players.unlist(p)
}
