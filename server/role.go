package server

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/net/wire"
)

// role is what a player plays in a room. The server's lock guards all in this file.
type role struct{ team, unit string }

// roleFor decides a client's role in r, or refuses it. m is what the room knows of that player, or nil.
// In hello, the login's team and unit have replaced the wishes.
func (r *Room) roleFor(m *member, c *connection, hello *wire.Hello) (role, error) {
	if err := r.catalog.checkFit(hello); err != nil {
		return role{}, because(droppedRefused, err)
	}
	team, err := r.teamFor(m, c.identity.Team, hello.Team)
	if err != nil {
		return role{}, because(droppedRefused, err)
	}
	unit, err := r.unitFor(m, c.identity.Unit, hello.Unit)
	return role{team: team, unit: unit}, because(droppedRefused, err)
}

// teamFor puts the login's order first, then the team that the player has played on, then its wish.
func (r *Room) teamFor(m *member, ordered, wished string) (string, error) {
	returning := m != nil && m.played && slices.Contains(r.game().PlayerTeams, m.team)
	if ordered != "" {
		if returning && ordered != m.team && r.binds(m) {
			return "", fmt.Errorf("this player is on team %q in room %q, and cannot change to %q", m.team, r.name, ordered)
		}
		return ordered, nil
	}
	team := wished
	if returning || m != nil && wished == "" && m.seats > 0 {
		team = m.team
	}
	switch {
	case team == "":
		return r.smallestTeam(m), nil
	case !r.hasPlace(team, m):
		return "", fmt.Errorf("team %q is full in room %q", team, r.name)
	}
	return team, nil
}

// unitFor keeps a player to its unit while the room binds it: a pool that one unit lacks would come back full with the other.
func (r *Room) unitFor(m *member, ordered, wished string) (string, error) {
	returning := m != nil && m.played && slices.Contains(r.game().Players, m.unit)
	switch {
	case !returning:
		return cmp.Or(wished, r.game().Players[0]), nil
	case !r.binds(m):
		return cmp.Or(wished, m.unit), nil
	case ordered != "" && ordered != m.unit:
		return "", fmt.Errorf("this player is a %s in room %q, and cannot change to %s", m.unit, r.name, ordered)
	}
	return m.unit, nil
}

// binds reports whether m is in this very room, or has only just left it.
func (r *Room) binds(m *member) bool {
	sameRoom := r.roster.room == r && m.opening == r.roster.openings
	return m.seats > 0 || sameRoom && r.server.now()-m.leftAt < briefAbsence
}

// hasPlace reports whether m is on a team already, or may join it within its share of the seats.
func (r *Room) hasPlace(team string, m *member) bool {
	teams := len(r.game().PlayerTeams)
	if teams == 0 || m != nil && m.seats > 0 && m.team == team {
		return true
	}
	share := (r.game().Seats + teams - 1) / teams
	return r.teamSize(team, m) < share
}

func (r *Room) smallestTeam(without *member) string {
	teams := r.game().PlayerTeams
	if len(teams) == 0 {
		return ""
	}
	return slices.MinFunc(teams, func(a, b string) int { return cmp.Compare(r.teamSize(a, without), r.teamSize(b, without)) })
}

func (r *Room) teamSize(team string, without *member) (size int) {
	for _, st := range r.seats {
		if st.member != without && st.member.team == team {
			size++
		}
	}
	return size
}

// takeWishes is for a hello that may have come after the seat was given, but before the player's entity.
func (s *Server) takeWishes(c *connection, hello *wire.Hello) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	st := c.seat
	if st.latest != c {
		return nil // a later login decides
	}
	role, err := st.room.roleFor(st.member, c, hello)
	if err == nil {
		st.member.role = role
	}
	return err
}
