package server

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
)

// nextBody is the entity that is to be a client's player. It is in one of these states:
//
//   - None: the zero value.
//   - Waiting, for the Step to remove the entity that it carries on from. One that carries on from none skips this.
//   - Queued to spawn, with an id. Once it has an object it is the player, and there is no next one.
type nextBody struct {
	waiting bool
	atStart bool // the scene changed while it waited
	id      gas.EntityID
}

func (n nextBody) pending() bool { return n.waiting || n.id != 0 }

// addPlayer answers a ready client that has asked for its player. One that has a player is ignored, as by a stock server.
func (ps *players) addPlayer(p *Player) error {
	r := ps.room
	switch {
	case p.hasPlayer(), !r.match.admits(p):
	case r.hooks.AddPlayer != nil:
		r.hooks.AddPlayer(r, p)
	case p.Unit() != "":
		return ps.respawn(p)
	}
	return nil
}

func (p *Player) hasPlayer() bool { return p.body != nil || p.next.pending() }

// isEntity reports whether its player is an entity, or was one until it was destroyed.
func (p *Player) isEntity() bool { return p.body != nil && p.body.subject.Entity != nil }

// respawn gives a player an entity for its role, which carries on from its last.
// That one can be hit or finish a cast until the Step removes it, so the new one waits for that.
func (ps *players) respawn(p *Player) error {
	r := ps.room
	if p.next.waiting {
		return nil
	}
	ps.cancelSpawn(p)
	if p.body != nil && r.world.Entity(p.body.ID()).Exists() {
		p.keepCarryover() // which has the world keep its last state
		p.body.Destroy()
	} else if !slices.ContainsFunc(ps.leavers, func(l leaver) bool { return l.seat.SamePlayer(p.seat) }) {
		return ps.enter(p)
	}
	p.next.waiting = true
	ps.waiting = append(ps.waiting, p)
	return nil
}

// spawnWaiting comes after the Step, and after the leavers have kept what they carry over.
func (ps *players) spawnWaiting() {
	for _, p := range ps.waiting {
		next := p.next
		if !next.waiting {
			continue
		}
		p.next = nextBody{}
		p.keepCarryover()
		p.session.DropOn(ps.enter(p))
		if next.atStart {
			p.putAtStart()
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
	if comesBack := !p.isEntity(); comesBack && entry.Displaced {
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
	p.next.id, ps.spawning[id] = id, p
	p.viewer.Expect(id)
	if p.isEntity() {
		p.body.Destroy()
	}
	return nil
}

// cancelSpawn calls off an entity that has yet to enter the world.
func (ps *players) cancelSpawn(p *Player) {
	if id := p.next.id; id != 0 {
		delete(ps.spawning, id)
		_ = ps.room.world.Despawn(id) // fails only if the game has despawned it
	}
	p.next = nextBody{}
}

// assignBody gives a new object to the player who waits for it.
func (ps *players) assignBody(p *Player, o *Object) {
	delete(ps.spawning, o.ID())
	if p.isEntity() {
		o.survives = p.body.survives
	} else if p.body != nil {
		p.body.Destroy()
	}
	p.next = nextBody{}
	p.setBody(o)
	p.seat.Keep(nil, "", "")
	ps.joining = append(ps.joining, p)
}

// joinAll lets in the players whose entities have spawned in this tick.
func (ps *players) joinAll() {
	for _, p := range ps.joining {
		ps.join(p)
	}
	ps.joining = nil
}

// join follows each new body. Only the first since it had none runs the hook.
func (ps *players) join(p *Player) {
	r := ps.room
	if prefab := r.Game().PlayerStatePrefab; prefab != "" && p.state == nil && p.body != nil {
		p.state = r.objects.newShared(prefab)
		p.state.player, p.state.subject.Team = p, p.Team()
		r.objects.add(p.state, p)
	}
	if p.body == nil { // a hook has taken it
		return
	}
	p.SetName(cmp.Or(p.name, p.identity.Name))
	p.watch()
	if p.stage == seated {
		p.stage, p.tookPart = joined, true
		r.log.Info("player joined", "entity", p.Entity(), "unit", p.body.name, "address", p.Address())
		if r.hooks.Join != nil {
			r.hooks.Join(r, p)
		}
	}
	// After the hook, so that a name given there is the first on record.
	if p.isEntity() {
		r.journal.Joined(p.body.ID(), p.Name())
	}
}

// removeBody leaves a client with no player. It still owns the object.
func (ps *players) removeBody(p *Player) {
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
