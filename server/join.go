package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// checkHello refuses a client that was built for other content, and wishes that the game cannot meet.
func (c *connection) checkHello(catalog *catalog, hello *wire.Hello) error {
	if !catalog.sameContent(hello) {
		// If this fails, the connection is closed already.
		_ = c.sendNow(func(out *mirrorproto.Outbox) error { return wire.SendLayout(out, catalog.layout) })
	}
	return because(droppedRefused, catalog.checkFit(hello))
}

func (c *catalog) sameContent(hello *wire.Hello) bool {
	return hello.Content == 0 || c.game.Content == 0 || hello.Content == c.game.Content
}

func (c *catalog) checkFit(hello *wire.Hello) error {
	game := c.game
	if !c.sameContent(hello) {
		return fmt.Errorf("the client and the server have different exports of the Unity project (%016x and %016x): update the older",
			hello.Content, game.Content)
	}
	if hello.Unit != "" && !slices.Contains(game.Players, hello.Unit) {
		return fmt.Errorf("a player cannot be %q: the choices are %s", hello.Unit, strings.Join(game.Players, ", "))
	}
	if hello.Team != "" && !slices.Contains(game.Teams, hello.Team) {
		return fmt.Errorf("the game has no team %q", hello.Team)
	}
	if hello.Team != "" && !slices.Contains(game.PlayerTeams, hello.Team) {
		return fmt.Errorf("a player cannot be on team %q: the choices are %s", hello.Team, strings.Join(game.PlayerTeams, ", "))
	}
	return nil
}

// beginPlay fixes a member's role, and returns a copy of the member with the login id for its entity.
func (s *Server) beginPlay(m *member) (member, uuid.UUID, error) {
	s.mu.Lock() // also for Config.Random, which need not be safe for concurrent use
	defer s.mu.Unlock()
	m.played = true
	login, err := uuid.NewRandomFromReader(s.config.Random)
	return *m, login, err
}

// spawn queues the player's entity. A second request is ignored, as by a stock server.
func (p *Player) spawn() error {
	if p.entity != 0 || p.awaitsFormer() {
		return nil
	}
	r := p.room
	m, login, err := r.server.beginPlay(p.connection.seat.member)
	if err != nil {
		return err
	}
	p.team, p.unit = m.team, m.unit
	start, carryover := r.nextStart(p.team), m.carried.into(r)
	p.entity, err = r.world.Spawn(gas.Spawn{
		Unit: p.unit, Team: p.team, Position: start.Position, Facing: start.Facing, Login: login, Carryover: carryover,
	})
	if err != nil {
		return err
	}
	if carryover != nil && m.carried.team != p.team { // its old place may be among its new enemies
		_ = r.world.Teleport(p.entity, start.Position, start.Facing) // it is queued to spawn there, so this cannot fail
	}
	if r.spawning[p.entity] = p; p.peer != nil {
		p.peer.Own(p.entity)
	}
	r.log.Info("player joined", "entity", p.entity, "unit", p.unit, "address", p.Address())
	return nil
}

func (p *Player) takeHello(body []byte) error {
	c := p.connection
	hello, err := wire.ParseHello(body)
	switch {
	case err != nil:
		return err
	case hello.Resumes() != c.resuming:
		return errors.New("a hello that resumes must come before Ready and AddPlayer")
	case !c.resuming:
		hello = c.overrule(hello)
		if err := c.checkHello(p.room.catalog, &hello); err != nil {
			return err
		}
		if err := p.room.server.takeWishes(c, &hello); err != nil {
			return err
		}
	}
	p.greet(hello)
	return nil
}

// greet starts our messages. The hello may come at any time, also after the spawns.
func (p *Player) greet(hello wire.Hello) {
	if version, err := mirrorproto.ParseVersion(hello.Mirror); err == nil {
		p.version = version
	} else if hello.Mirror != "" {
		p.room.warnOnce("version", "a client has a Mirror release that is not supported, and is served as the server's setting says: "+
			"build it with v96.11.0 or v96.0.1", "client", hello.Mirror, "setting", p.version)
	}
	if p.peer == nil {
		p.addPeer(hello)
	}
	if p.connection.resuming {
		p.peer.Resume(hello)
	}
	p.peer.Offer(p.connection.token, p.room.server.config.Grace)
}

func (p *Player) addPeer(hello wire.Hello) {
	p.peer = p.room.replicator.Add(hello, p.room.name)
	p.peer.Allow = p.allowCast
	p.peer.Pace()
	if p.room.spawning[p.entity] == p {
		p.peer.Own(p.entity)
	}
	for _, o := range p.owned {
		if o.entity {
			p.peer.Own(o.id)
		}
	}
	p.greeted = len(p.views) > 0
}

// checkVersion compares the release that the client is served as with what its time snapshots show.
func (p *Player) checkVersion() {
	size := p.connection.snapshotBytes.Load()
	if p.versionChecked = size != 0; size == 0 || (size == 1) == (p.version == mirrorproto.V96_0_1) {
		return
	}
	likely := mirrorproto.V96_11_0
	if size == 1 {
		likely = mirrorproto.V96_0_1
	}
	advice := "start the server with --mirror " + likely.String() + " (Config.Mirror in Go)"
	if p.peer != nil {
		advice = "have the client's hello name " + likely.String()
	}
	p.room.warnOnce("mismatch", "a client runs another Mirror release than it is served as, so remote calls and movement will fail: "+advice,
		"address", p.Address(), "served", p.version)
}

func (p *Player) join() {
	r := p.room
	if prefab := r.game().PlayerStatePrefab; prefab != "" {
		p.state = r.newSharedObject(prefab)
		p.state.owner, p.state.team, p.owned = p, p.team, append(p.owned, p.state)
		r.announce(p.state)
	}
	p.SetName(cmp.Or(p.name, p.identity.Name))
	if p.joined = true; r.server.config.Hooks.Join != nil {
		r.server.config.Hooks.Join(r, p)
	}
	p.list()
}

// leave destroys what the player still owns, as Mirror does.
func (p *Player) leave() {
	r := p.room
	if leave := r.server.config.Hooks.Leave; p.joined && leave != nil {
		leave(r, p)
	}
	p.keepCarryover(p.connection.seat.member)
	p.joined, p.left = false, true
	p.unlist()
	r.runHandovers()
	if p.peer != nil {
		r.replicator.Remove(p.peer)
		p.peer = nil
	}
	p.dropViews()
	for _, o := range slices.Clone(p.owned) {
		o.Destroy()
	}
	if r.spawning[p.entity] == p {
		delete(r.spawning, p.entity)
		_ = r.world.Despawn(p.entity) // it is queued to spawn, so this cannot fail
	}
	if p.entity != 0 {
		r.log.Info("player left", "entity", p.entity, "address", p.Address())
	}
}

// nextStart goes round the start positions that serve a team.
func (r *Room) nextStart(team string) ruleset.Start {
	starts := slices.DeleteFunc(slices.Clone(r.game().Starts), func(s ruleset.Start) bool {
		return s.Team != "" && s.Team != team
	})
	if len(starts) == 0 {
		return ruleset.Start{}
	}
	r.joins[team]++
	return starts[(r.joins[team]-1)%len(starts)]
}
