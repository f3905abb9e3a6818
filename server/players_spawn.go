package server

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// spawn queues a player's entity. A second request is ignored, as by a stock server.
func (ps *players) spawn(p *Player) error {
	if p.entity != 0 {
		return nil
	}
	if i := slices.IndexFunc(ps.leavers, func(l leaver) bool { return l.player.seat.SamePlayer(p.seat) }); i >= 0 {
		ps.leavers[i].successor = p // its former entity is in the world until the step
		return nil
	}
	entry, err := p.seat.Enter()
	if err != nil {
		return err
	}
	world, start := ps.room.world, ps.nextStart(entry.Team)
	p.team, p.unit = entry.Team, entry.Unit
	p.entity, err = world.Spawn(gas.Spawn{
		Unit: p.unit, Team: p.team, Position: start.Position, Facing: start.Facing, Login: entry.Login, Carryover: entry.Carryover,
	})
	if err != nil {
		return err
	}
	if entry.ChangedTeam { // its old place may be among its new enemies
		_ = world.Teleport(p.entity, start.Position, start.Facing) // it is queued to spawn there, so this cannot fail
	}
	ps.spawning[p.entity] = p
	p.viewer.Team = p.team
	p.viewer.SetBody(p.entity)
	ps.room.log.Info("player joined", "entity", p.entity, "unit", p.unit, "address", p.Address())
	return nil
}

// nextStart goes round the start positions that serve a team.
func (ps *players) nextStart(team string) ruleset.Start {
	starts := slices.DeleteFunc(slices.Clone(ps.room.Game().Starts), func(s ruleset.Start) bool {
		return s.Team != "" && s.Team != team
	})
	if len(starts) == 0 {
		return ruleset.Start{}
	}
	next := ps.starts[team] % len(starts)
	ps.starts[team]++
	return starts[next]
}

// embody gives an entity's new object to the player whose entity that is, and returns the player, or nil.
func (ps *players) embody(o *Object) *Player {
	p := ps.spawning[o.ID()]
	if p != nil {
		delete(ps.spawning, o.ID())
		p.body = o
		ps.joining = append(ps.joining, p)
	}
	return p
}

// join lets in the players whose entities have spawned in this tick.
func (ps *players) join() {
	r := ps.room
	for _, p := range ps.joining {
		if prefab := r.Game().PlayerStatePrefab; prefab != "" {
			p.state = r.objects.newShared(prefab)
			p.state.subject.Team = p.team
			r.objects.add(p.state, p)
		}
		p.SetName(cmp.Or(p.name, p.identity.Name))
		p.stage = joined
		if p.presence == present {
			p.viewer.Watch()
		}
		if r.hooks.Join != nil {
			r.hooks.Join(r, p)
		}
		// After the hook, so that a name given there is the first on record.
		r.journal.Joined(p.entity, p.Name())
	}
	ps.joining = nil
}
