package server

import (
	"errors"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/match"
)

// matchHost ties a room's players and scenes to the director of its match. In a game with none, its methods do nothing.
type matchHost struct {
	room     *Room
	director *match.Director
	// resetting holds from a reset until after its Step. What an entity leaves in that time is of the old round.
	resetting bool

	// As of the last Step.
	stamp uint64
	phase gas.MatchPhase
	shut  bool
}

// readiness is what a player has said about the next match.
type readiness uint8

const (
	unsaid readiness = iota
	isReady
	notReady
)

// SetReady says for a player whether it is ready for the match, as its client can. That holds until a match starts.
// A plain Mirror client, which has no way to say so, counts as ready unless this says otherwise.
func (p *Player) SetReady(ready bool) {
	p.readiness = notReady
	if ready {
		p.readiness = isReady
	}
}

func (p *Player) takeMatchReady(body []byte) error {
	ready, err := wire.ParseMatchReady(body)
	if err != nil {
		return err
	}
	if p.hello == nil {
		return errors.New("it said that it is ready for the match before its hello")
	}
	p.SetReady(ready)
	return nil
}

// entrantID returns the entity that stands for the player in the match, or 0.
func (p *Player) entrantID() gas.EntityID {
	if p.entrant == nil {
		return 0
	}
	return p.entrant.ID
}

func (h *matchHost) open() {
	r := h.room
	h.director = match.New(r.engine(), r.Game().Seats)
	if h.director != nil {
		r.listing.ForgetCarryovers() // from an earlier room of its name
	}
}

func (h *matchHost) enter(p *Player) {
	if h.director != nil {
		p.entrant = h.director.Enter(p.identity.Player, p.Team())
	}
}

func (h *matchHost) leave(p *Player) {
	if h.director != nil {
		h.director.Leave(p.entrant)
	}
}

func (h *matchHost) changeScene() {
	if h.director != nil {
		h.director.Rearm()
	}
}

// unitChange returns the game's rule, which does not hold until a match has started.
func (r *Room) unitChange() ruleset.UnitChange {
	if d := r.match.director; d != nil && d.InLobby() {
		return ruleset.UnitChangeAlways
	}
	return r.Game().UnitChange
}

// admits reports whether a client may have a player now. If not, it watches a teammate until the next round.
func (h *matchHost) admits(p *Player) bool {
	if h.director == nil || h.resetting || h.director.Admit(p.entrant, p.seat.Bound()) {
		return true
	}
	for _, other := range h.room.players.all {
		if p.Team() != "" && other.Team() == p.Team() && other.playsItsUnit() {
			p.viewer.LookFrom(&other.body.subject)
			break
		}
	}
	p.watch()
	return false
}

func (h *matchHost) beforeStep() {
	if h.director == nil {
		return
	}
	h.report()
	switch move := h.director.Next(h.room.server.lobby.Draining()); move {
	case match.Play, match.Restart:
		h.reset(move)
	case match.Close:
		h.room.End()
	case match.Abandon:
		h.room.stop(ErrDraining)
	}
}

func (h *matchHost) report() {
	for _, p := range h.room.players.all {
		status := match.Status{
			Team: p.Team(), Connected: p.presence == present,
			Plays: p.next.pending() || p.body != nil && !p.body.destroyed(),
			Ready: p.readiness == isReady || p.readiness == unsaid && p.hello == nil,
		}
		if status.Plays {
			status.Body = p.Entity()
		}
		status.Spectates = h.room.Game().Spectators && p.ready && !p.hasPlayer() && !p.asked
		h.director.Report(p.entrant, status)
	}
}

// reset queues all that starts the room afresh. The world resets the players' entities where they are.
func (h *matchHost) reset(move match.Move) {
	r := h.room
	h.resetting = true
	r.listing.ForgetCarryovers()
	clear(r.scenes.started)
	benched := slices.DeleteFunc(slices.Clone(r.players.all), func(p *Player) bool { return !p.entrant.Benched() })
	if h.director.InLobby() {
		for _, p := range r.players.all {
			p.readiness = unsaid
		}
	}
	h.director.Prepare()
	for _, p := range r.players.all {
		h.lineUp(p, slices.Contains(benched, p))
	}
	h.report()
	h.director.Reset(move)
	for _, scene := range slices.Clone(r.scenes.loaded) {
		r.objects.destroy(scene.placed)
		scene.placed, scene.spawned = nil, nil
		if slices.Contains(r.scenes.loaded, scene) { // or else a hook has unloaded it
			r.scenes.populate(scene)
		}
	}
	if r.hooks.Reset != nil {
		r.hooks.Reset(r)
	}
	h.report()
}

// lineUp gives a player its start for the next round, and a player to one that has waited for it.
func (h *matchHost) lineUp(p *Player, benched bool) {
	r := h.room
	isPlaced := func(scene *loadedScene) bool { return slices.Contains(scene.placed, p.body.ID()) }
	switch {
	case benched:
		p.viewer.LookFrom(nil)
		p.asked = !p.ready // it gets its player once it is back, or has loaded the scene
		if p.ready {
			p.session.DropOn(r.players.addPlayer(p))
		}
	case p.next.waiting: // it enters at a start
	case p.body != nil && slices.ContainsFunc(r.scenes.loaded, isPlaced):
		r.players.removeBody(p) // its scene makes that anew
	case p.isEntity() && p.body.destroyed() && !p.next.pending():
		p.session.DropOn(r.players.respawn(p))
	case p.Entity() != 0:
		p.renewRespawnPoint()
	}
}

// afterStep adds the match's event to the tick's.
func (h *matchHost) afterStep() {
	h.resetting = false
	r := h.room
	stamp := r.engine().MatchStamp()
	if stamp == h.stamp {
		return
	}
	h.stamp = stamp
	m, _ := r.world.Match()
	r.events = append(r.events, gas.Event{Kind: gas.MatchChanged, Tick: r.world.Tick(), Entity: m.Entity})
	if shut := h.director.Shut(); shut != h.shut {
		h.shut = shut
		r.listing.Shut(shut)
	}
	if m.Phase != h.phase {
		h.phase = m.Phase
		h.logPhase(&m)
	}
}

func (h *matchHost) logPhase(m *gas.Match) {
	switch log, result := h.room.log, m.Result; m.Phase {
	case gas.MatchPlaying:
		log.Info("round started", "round", m.Round)
	case gas.MatchPause, gas.MatchOver:
		message := map[gas.MatchPhase]string{gas.MatchPause: "round over", gas.MatchOver: "match over"}[m.Phase]
		log.Info(message, "outcome", result.Outcome.String(), "cause", result.Cause.String(), "team", result.Team, "winner", result.Winner, "ruling", m.GUID)
	}
}
