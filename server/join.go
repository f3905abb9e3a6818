package server

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/gas/wire"
)

// checkHello refuses wishes that the game cannot meet.
func (s *Server) checkHello(hello *wire.Hello) error {
	game := s.config.Game
	if hello.Unit != "" && !slices.Contains(game.Players, hello.Unit) {
		return fmt.Errorf("a player cannot be %q: the choices are %s", hello.Unit, strings.Join(game.Players, ", "))
	}
	if hello.Team != "" && !slices.Contains(game.Teams, hello.Team) {
		return fmt.Errorf("the game has no team %q", hello.Team)
	}
	return nil
}

func (s *Server) newLogin() (uuid.UUID, error) {
	s.mu.Lock() // Config.Random need not be safe for concurrent use
	defer s.mu.Unlock()
	return uuid.NewRandomFromReader(s.config.Random)
}

// spawn queues the player's entity. A second request is ignored, as by a stock server.
func (p *Player) spawn() error {
	if p.entity != 0 {
		return nil
	}
	r := p.room
	login, err := r.server.newLogin()
	if err != nil {
		return err
	}
	p.team = cmp.Or(p.hello.Team, r.smallestTeam())
	start := r.nextStart(p.team)
	unit := cmp.Or(p.hello.Unit, r.server.config.Game.Players[0])
	p.entity, err = r.world.Spawn(gas.Spawn{Unit: unit, Team: p.team, Position: start.Position, Facing: start.Facing, Login: login})
	if err != nil {
		return err
	}
	if r.owners[p.entity] = p; p.peer != nil {
		p.peer.Own(p.entity)
	}
	r.log.Info("player joined", "entity", p.entity, "unit", unit, "address", p.Address())
	return nil
}

func (r *Room) smallestTeam() string {
	teams := r.server.config.Game.Teams
	if len(teams) == 0 {
		return ""
	}
	size := func(team string) (n int) {
		for _, p := range r.players {
			if p.team == team {
				n++
			}
		}
		return n
	}
	return slices.MinFunc(teams, func(a, b string) int { return cmp.Compare(size(a), size(b)) })
}

// nextStart goes round the start positions that serve a team.
func (r *Room) nextStart(team string) ruleset.Start {
	starts := slices.DeleteFunc(slices.Clone(r.server.config.Game.Starts), func(s ruleset.Start) bool {
		return s.Team != "" && s.Team != team
	})
	if len(starts) == 0 {
		return ruleset.Start{}
	}
	r.joins[team]++
	return starts[(r.joins[team]-1)%len(starts)]
}
