package match

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Entrant is a client in a room with a match. It has an entity of its own, which outlasts its bodies.
type Entrant struct {
	ID       core.EntityID
	login    string
	presence core.Presence
	status   Status

	// As the world was last told.
	team rules.TeamID
	told core.MatchOrder
}

// Status is what the room knows of an entrant.
type Status struct {
	Team string
	// Body is its player's entity, or 0. During a change of unit it may not exist.
	Body core.EntityID
	// Plays says that it has a player, and Spectates that nobody waits for it to get one.
	Plays, Spectates bool
	Connected, Ready bool
}

// Enter returns the entrant for a client that has come. One that logs in again has its old one, if that has a score.
func (d *Director) Enter(login, team string) *Entrant {
	for _, e := range d.entrants {
		if login != "" && e.login == login && e.presence == core.Gone {
			e.presence = core.Seated
			return e
		}
	}
	e := &Entrant{login: login, team: d.world.Rules.TeamByName[team]}
	e.ID = d.spawn(d.def.PlayerUnit, e.team)
	d.entrants = append(d.entrants, e)
	return e
}

// Leave keeps an entrant that is a side until the match is over, for as many as the room has seats.
func (d *Director) Leave(e *Entrant) {
	entity := d.world.Entity(e.ID)
	hasScore := len(d.def.Teams) == 0 && entity != nil && d.world.StandingOf(entity) != core.Absent
	if !hasScore {
		d.forget(e)
		return
	}
	e.presence = core.Gone
	d.Report(e, Status{})
	// It goes to the back, so that the longest gone is the first to be forgotten.
	d.entrants = append(slices.DeleteFunc(d.entrants, func(other *Entrant) bool { return other == e }), e)
	gone := slices.DeleteFunc(slices.Clone(d.entrants), func(other *Entrant) bool { return other.presence != core.Gone || d.hasWon(other) })
	if len(gone) > d.seats {
		d.forget(gone[0])
	}
}

func (d *Director) hasWon(e *Entrant) bool {
	return core.EntityID(d.world.Field(d.world.Match.State, rules.FieldWinner)) == e.ID
}

func (d *Director) forget(e *Entrant) {
	d.entrants = slices.DeleteFunc(d.entrants, func(other *Entrant) bool { return other == e })
	d.world.Queue(&core.Input{Kind: core.InputDespawn, Subject: e.ID})
}

// Admit reports whether an entrant may have a player now, and else benches it.
// carriesOn says that it left in this round, and comes back as it was, dead or alive.
func (d *Director) Admit(e *Entrant, carriesOn bool) bool {
	if d.InLobby() || d.def.Terms.LateJoin == rules.LatePlays || e.presence == core.Active || carriesOn {
		return true
	}
	e.presence = core.Benched
	return false
}

// Benched reports whether it has asked for a player, and waits for the next round.
func (e *Entrant) Benched() bool { return e.presence == core.Benched }

// Report tells the world of any change in how an entrant stands.
func (d *Director) Report(e *Entrant, status Status) {
	e.status = status
	if status.Plays {
		e.presence = core.Active
	}
	if team := d.world.Rules.TeamByName[status.Team]; team != e.team && e.presence != core.Gone {
		e.team = team
		d.world.Queue(&core.Input{Kind: core.InputTeam, Subject: e.ID, Team: team})
	}
	order := core.MatchOrder{Kind: core.OrderEnrol, Entity: status.Body, Presence: e.presence, Ready: status.Ready && status.Connected}
	if status.Spectates && e.presence == core.Seated {
		order.Presence = core.Spectating
	}
	if order != e.told {
		e.told = order
		d.world.Queue(&core.Input{Kind: core.InputMatch, Subject: e.ID, Match: order})
	}
}
