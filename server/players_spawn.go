package server

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
)

// addPlayer answers a ready client that has asked for its player. One that has a player is ignored, as by a stock server.
func (ps *players) addPlayer(p *Player) error {
	r := ps.room
	switch {
	case p.hasPlayer():
	case r.hooks.AddPlayer != nil:
		r.hooks.AddPlayer(r, p)
	case p.Unit() != "":
		return ps.respawn(p)
	}
	return nil
}

func (p *Player) hasPlayer() bool { return p.body != nil || p.coming != 0 || p.waiting }

// respawn gives a player an entity for its role, which carries on from its last.
// That one can be hit or finish a cast until the Step removes it, so the new one waits for that.
func (ps *players) respawn(p *Player) error {
	r := ps.room
	if p.waiting {
		return nil
	}
	ps.cancelSpawn(p)
	if p.body != nil && r.world.Entity(p.body.ID()).Exists() {
		p.keepCarryover() // which has the world keep its last state
		p.body.Destroy()
	} else if !slices.ContainsFunc(ps.leavers, func(leaver *Player) bool { return leaver.seat.SamePlayer(p.seat) }) {
		return ps.enter(p)
	}
	p.waiting = true
	ps.waiting = append(ps.waiting, p)
	return nil
}

// spawnWaiting comes after the Step, and after the leavers have kept what they carry over.
func (ps *players) spawnWaiting() {
	for _, p := range ps.waiting {
		if p.waiting {
			p.waiting = false
			p.keepCarryover()
			p.session.DropOn(ps.enter(p))
		}
	}
	ps.waiting = nil
}

func (ps *players) enter(p *Player) error {
	r := ps.room
	entry, err := p.seat.Enter(r.scenes.key())
	if err != nil {
		return err
	}
	start := r.NextStart(entry.Team)
	if entry.Displaced {
		entry.Carryover = entry.Carryover.At(start.Position, start.Facing)
	}
	return ps.spawn(p, gas.Spawn{
		Unit: entry.Unit, Team: entry.Team, Position: start.Position, Facing: start.Facing, Login: entry.Login, Carryover: entry.Carryover,
	})
}

// spawn queues a player's entity, which takes the place of any player that it has.
func (ps *players) spawn(p *Player, s gas.Spawn) error {
	id, err := ps.room.world.Spawn(s)
	if err != nil {
		return err
	}
	ps.cancelSpawn(p)
	p.setRole(lobby.Role{Unit: s.Unit, Team: s.Team})
	p.coming, ps.spawning[id] = id, p
	p.viewer.Expect(id)
	if p.body != nil && p.body.subject.Entity != nil {
		p.body.Destroy()
	}
	return nil
}

// cancelSpawn calls off an entity that has yet to enter the world.
func (ps *players) cancelSpawn(p *Player) {
	p.waiting = false
	if p.coming != 0 {
		delete(ps.spawning, p.coming)
		_ = ps.room.world.Despawn(p.coming) // it is queued to spawn, so this cannot fail
		p.coming = 0
	}
}

// embody gives a new object to the player who waits for it.
func (ps *players) embody(p *Player, o *Object) {
	delete(ps.spawning, o.ID())
	if former := p.body; former != nil && former.subject.Entity == nil {
		former.Destroy()
	}
	p.coming = 0
	p.setBody(o)
	p.seat.Keep(nil, "", "")
	ps.joining = append(ps.joining, p)
}

// joinAll lets in the players whose entities have spawned in this tick.
func (ps *players) joinAll() {
	for _, p := range ps.joining {
		if p.body != nil { // an earlier one's hook may have taken it
			ps.join(p)
		}
	}
	ps.joining = nil
}

// join follows each new body. Only the first since it had none runs the hook.
func (ps *players) join(p *Player) {
	r := ps.room
	if prefab := r.Game().PlayerStatePrefab; prefab != "" && p.state == nil {
		p.state = r.objects.newShared(prefab)
		p.state.player, p.state.subject.Team = p, p.Team()
		r.objects.add(p.state, p)
	}
	p.SetName(cmp.Or(p.name, p.identity.Name))
	p.watch()
	if p.stage == seated {
		p.stage = joined
		r.log.Info("player joined", "entity", p.Entity(), "unit", p.body.name, "address", p.Address())
		if r.hooks.Join != nil {
			r.hooks.Join(r, p)
		}
	}
	// After the hook, so that a name given there is the first on record.
	if p.body != nil && p.body.subject.Entity != nil {
		r.journal.Joined(p.body.ID(), p.Name())
	}
}

// disembody leaves a client with no player. It still owns the object.
func (ps *players) disembody(p *Player) {
	ps.runLeave(p)
	ps.cancelSpawn(p)
	p.setBody(nil)
}

func (ps *players) runLeave(p *Player) {
	if r := ps.room; p.stage == joined {
		p.stage = leaving
		if r.hooks.Leave != nil {
			r.hooks.Leave(r, p)
		}
		p.stage = seated
	}
}

// leaveScene comes before the room's objects are destroyed for another scene.
func (ps *players) leaveScene() {
	for _, p := range ps.all {
		if p.body == nil || !p.body.survives || p.body.subject.Gone() {
			ps.disembody(p)
		}
	}
	for _, p := range ps.all {
		ps.cancelSpawn(p)
		p.viewer.LeaveScene(survives)
		p.viewer.LookFrom(nil)
		p.session.ForgetScene()
		p.ready, p.watches = false, p.body != nil
	}
}

// enterScene puts the players that have survived at the new scene's starts.
func (ps *players) enterScene() {
	r := ps.room
	for _, p := range ps.all {
		if id := p.Entity(); id != 0 {
			start := r.NextStart(p.Team())
			_ = r.world.Teleport(id, start.Position, start.Facing) // fails only if it has been destroyed
		}
	}
}
