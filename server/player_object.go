package server

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
)

// Object returns the client's player: Mirror's local player there. It is nil while the client has none.
// One that the game has destroyed remains until it is replaced, and meanwhile the client cannot ask for another.
func (p *Player) Object() *Object { return p.body }

// Entity returns the id of the player's entity, which may be queued to spawn, or 0 if it has none.
func (p *Player) Entity() gas.EntityID {
	if p.next.id == 0 && p.isEntity() {
		return p.body.ID()
	}
	return p.next.id
}

// Unit returns the unit that it plays, or would play if it asked for a player now.
func (p *Player) Unit() string { return p.seat.Role().Unit }

// Team returns its team, or "".
func (p *Player) Team() string { return p.seat.Role().Team }

// SetUnit makes it an entity of that unit. With no player, it enters at a start in the next tick. One that is an entity already is
// replaced a tick later, where it stands, and carries on as a player does that comes back: its cooldowns and effects stay.
func (p *Player) SetUnit(unit string) error {
	if err := p.checkUnit(unit); err != nil {
		return err
	}
	p.seat.SetRole(lobby.Role{Unit: unit, Team: p.Team()})
	return p.room.players.respawn(p)
}

// Spawn makes a new entity its player in the next tick, and destroys the one that it has. An empty unit or team is the player's own.
func (p *Player) Spawn(s gas.Spawn) error {
	role := p.seat.Role()
	if s.Unit == "" {
		s.Unit = role.Unit
	}
	if s.Team == "" {
		s.Team = role.Team
	}
	if err := p.checkUnit(s.Unit); err != nil {
		return err
	}
	entry, err := p.seat.Enter("")
	if err != nil {
		return err
	}
	s.Login = entry.Login
	return p.room.players.spawn(p, s)
}

func (p *Player) checkUnit(unit string) error {
	if game := p.room.Game(); game.UnitPrefabs[unit] == "" {
		return fmt.Errorf("the game has no unit %q with a prefab%s", unit, suggest.DidYouMean(unit, game.Players))
	}
	return p.checkMayGain()
}

// checkMayGain refuses a player that would be taken away again at once.
func (p *Player) checkMayGain() error {
	switch {
	case p.stage == left:
		return errLeft
	case p.room.scenes.busy:
		return errors.New("the room is changing its scenes: give the client its player afterwards, as in Hooks.Ready")
	case p.stage == leaving:
		return errors.New("the client is losing its player: give it another after Hooks.Leave")
	}
	return nil
}

// SetObject makes an object of the room its player and its own, or for nil leaves it with none, so that it may ask for another.
// It still owns its former player: destroy that, or give it away.
func (p *Player) SetObject(o *Object) error {
	if o == nil && p.stage != left {
		p.room.players.removeBody(p)
		return nil
	}
	switch err := p.checkMayGain(); {
	case err != nil:
		return err
	case o.room != p.room || o.destroyed():
		return errGone
	case o == p.state:
		return errors.New("a player's state cannot be its player too")
	case o.subject.Prefab == nil:
		return fmt.Errorf("%s has no prefab, and Mirror needs one for a player", o.name)
	case o.player != nil && o.player != p:
		return errors.New("the object is another client's player or state")
	}
	p.room.players.cancelSpawn(p)
	if o != p.body {
		p.setBody(o)
	}
	p.room.players.join(p)
	return nil
}

// SetTeam moves it to one of the game's teams, however full, with its entity and its state. The entity stays where it is.
// If either team has starts of its own, it respawns at one of the new team's.
func (p *Player) SetTeam(team string) error {
	if p.stage == left {
		return errLeft
	}
	if teams := p.room.Game().Teams; !slices.Contains(teams, team) {
		return fmt.Errorf("the game has no team %q%s", team, suggest.DidYouMean(team, teams))
	}
	former := p.Team()
	p.setRole(lobby.Role{Unit: p.Unit(), Team: team})
	if p.Entity() == 0 {
		return nil
	}
	_ = p.room.world.SetTeam(p.Entity(), team) // fails only if it has been destroyed
	if scenes := &p.room.scenes; !slices.Equal(scenes.starts(former), scenes.starts(team)) {
		p.renewRespawnPoint()
	}
	return nil
}

func (p *Player) setRole(role lobby.Role) {
	p.seat.SetRole(role)
	p.viewer.SetTeam(role.Team)
	for _, o := range []*Object{p.body, p.state} {
		if o != nil && o.subject.Entity == nil {
			o.subject.SetTeam(role.Team)
		}
	}
}

// Watch has the client sent the room, with or without a player, as seen from an object. With nil, or once that
// is gone, it sees from its player. With neither, it sees what no distance or wall hides, or all if the game has spectators.
func (p *Player) Watch(o *Object) error {
	switch {
	case p.stage == left:
		return errLeft
	case o == nil:
		p.viewer.LookFrom(nil)
	case o.room != p.room || o.subject.Gone():
		return errGone
	default:
		p.viewer.LookFrom(&o.subject)
	}
	p.watch()
	return nil
}

// setBody takes nil for none.
func (p *Player) setBody(o *Object) {
	if former := p.body; former != nil {
		former.player = nil
		p.room.journal.Left(former.ID())
	}
	p.body = o
	if o == nil {
		p.viewer.SetBody(nil)
		return
	}
	o.player = p
	p.viewer.SetBody(&o.subject)
	if o.subject.Entity == nil {
		o.subject.SetTeam(p.Team())
	}
}
