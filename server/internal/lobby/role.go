package lobby

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/auth"
)

// Role is what a player plays in a room.
type Role struct{ Team, Unit string }

// CheckFit refuses a client that was built for other content, and wishes that the game cannot meet.
func CheckFit(game *ruleset.Game, hello *wire.Hello) error {
	switch {
	case !SameContent(game, hello):
		return fmt.Errorf("the client and the server have different exports of the Unity project (%016x and %016x): update the older",
			hello.Content, game.Content)
	case hello.Unit != "" && hello.Unit != wire.AnyUnit && !slices.Contains(game.Players, hello.Unit):
		return fmt.Errorf("a player cannot be %q: the choices are %s", hello.Unit, strings.Join(game.Players, ", "))
	case hello.Team != "" && !slices.Contains(game.Teams, hello.Team):
		return fmt.Errorf("the game has no team %q", hello.Team)
	case hello.Team != "" && !slices.Contains(game.PlayerTeams, hello.Team):
		return fmt.Errorf("a player cannot be on team %q: the choices are %s", hello.Team, strings.Join(game.PlayerTeams, ", "))
	}
	return nil
}

// SameContent reports whether a client may have been built from the game's export of the Unity project.
func SameContent(game *ruleset.Game, hello *wire.Hello) bool {
	return hello.Content == 0 || game.Content == 0 || hello.Content == game.Content
}

// roleFor decides a client's role in r, or refuses it. m is what the room knows of that player, or nil.
// In hello, the login's team and unit have replaced the wishes.
func (r *Room) roleFor(m *member, identity auth.Identity, hello *wire.Hello) (Role, error) {
	if err := CheckFit(r.Game(), hello); err != nil {
		return Role{}, err
	}
	team, err := r.teamFor(m, identity.Team, hello.Team)
	if err != nil {
		return Role{}, err
	}
	wished := hello.Unit
	if wished == wire.AnyUnit {
		wished = r.rarestUnit(team, m)
	}
	unit, err := r.unitFor(m, identity.Unit, wished)
	return Role{team, unit}, err
}

// teamFor puts the login's order first, then the team that the player has played on, then its wish.
func (r *Room) teamFor(m *member, ordered, wished string) (string, error) {
	returning := m != nil && m.played && (r.sameOpening(m) || slices.Contains(r.Game().PlayerTeams, m.Team))
	switch {
	case ordered == "":
	case !returning || !r.binds(m):
		return ordered, nil
	case ordered == m.Team || ordered == m.ordered.Team:
		return m.Team, nil
	default:
		return "", fmt.Errorf("this player is on team %q in room %q, and cannot change to %q", m.Team, r.name, ordered)
	}
	team := wished
	seated := m != nil && m.seats > 0
	if returning || seated && wished == "" {
		team = m.Team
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
	returning := m != nil && m.played && (r.binds(m) || slices.Contains(r.Game().Players, m.Unit))
	switch {
	case !returning:
		return cmp.Or(wished, cmp.Or(r.Game().Players...)), nil
	case !r.binds(m):
		return cmp.Or(wished, m.Unit), nil
	case ordered != "" && ordered != m.Unit && ordered != m.ordered.Unit:
		return "", fmt.Errorf("this player is a %s in room %q, and cannot change to %s", m.Unit, r.name, ordered)
	}
	return m.Unit, nil
}

// binds reports whether m is in this very room, or has only just left it.
func (r *Room) binds(m *member) bool {
	return m.seats > 0 || r.sameOpening(m) && r.lobby.config.Now()-m.leftAt < briefAbsence
}

// sameOpening reports whether m was last in this very room, and not in an earlier one of its name.
func (r *Room) sameOpening(m *member) bool {
	return r.roster.room == r && m.opening == r.roster.openings
}

func (m *member) noteOrder(login auth.Identity) {
	m.ordered = Role{Team: cmp.Or(login.Team, m.ordered.Team), Unit: cmp.Or(login.Unit, m.ordered.Unit)}
}

// hasPlace reports whether m is on a team already, or may join it within its share of the seats.
func (r *Room) hasPlace(team string, m *member) bool {
	teams := len(r.Game().PlayerTeams)
	if teams == 0 || m != nil && m.seats > 0 && m.Team == team {
		return true
	}
	share := (r.Game().Seats + teams - 1) / teams
	return r.teamSize(team, m) < share
}

func (r *Room) smallestTeam(without *member) string {
	teams := r.Game().PlayerTeams
	if len(teams) == 0 {
		return ""
	}
	return slices.MinFunc(teams, func(a, b string) int { return cmp.Compare(r.teamSize(a, without), r.teamSize(b, without)) })
}

// rarestUnit returns the first of the units that the fewest of a team play.
func (r *Room) rarestUnit(team string, without *member) string {
	units := r.Game().Players
	if len(units) == 0 {
		return ""
	}
	players := map[string]int{}
	for _, st := range r.seats {
		if !st.moved && st.member != without && st.member.Team == team {
			players[st.member.Unit]++
		}
	}
	return slices.MinFunc(units, func(a, b string) int { return cmp.Compare(players[a], players[b]) })
}

func (r *Room) teamSize(team string, without *member) (size int) {
	for _, st := range r.seats {
		if !st.moved && st.member != without && st.member.Team == team {
			size++
		}
	}
	return size
}
