package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
)

var errNoMatch = errors.New(`the game has no "match"`)

func (r *runner) match() (gas.Match, error) {
	if m, exists := r.world.Match(); exists {
		return m, nil
	}
	if !r.game.hasMatch {
		return gas.Match{}, errNoMatch
	}
	return gas.Match{}, absentf("the match has not been set up yet")
}

func (r *runner) ready(a arguments) error {
	if !r.game.hasMatch {
		return errNoMatch
	}
	r.finishesOnArrival(a.client)
	return a.client.SetReady(a.word("on|off") != "off")
}

// matchEntity takes the words for the entities of a match: match, a team's name, or a.team for the side of the client a.
func (r *runner) matchEntity(word string) (id gas.EntityID, isOne bool, err error) {
	name, ofClient := strings.CutSuffix(word, ".team")
	if word != "match" && !ofClient && !slices.Contains(r.game.loaded.PlayerTeams, word) {
		return 0, false, nil
	}
	if word != "match" {
		side, err := r.side(name)
		return side.Entity, true, err
	}
	m, err := r.match()
	return m.Entity, true, err
}

// side returns that of a team or a client.
func (r *runner) side(name string) (gas.Side, error) {
	m, err := r.match()
	if err != nil {
		return gas.Side{}, err
	}
	team, player := name, gas.EntityID(0)
	if !slices.Contains(r.game.loaded.PlayerTeams, name) {
		p, err := r.player(name)
		if err != nil {
			return gas.Side{}, err
		}
		if p.seated == nil {
			return gas.Side{}, absentf("%s has not joined", name)
		}
		team, player = p.seated.Team(), r.entities[name]
	}
	for _, side := range m.Scores {
		if side.Team == team && (team != "" || side.Player == player) {
			return side, nil
		}
	}
	return gas.Side{}, absentf("%s is not in the match", name)
}

// ofMatch makes a fact of the match, which the activation that began its phase explains.
func ofMatch(read func(*runner, *gas.Match, arguments) (finding, error)) func(*runner, arguments) (finding, error) {
	return func(r *runner, a arguments) (finding, error) {
		m, err := r.match()
		if err != nil {
			return finding{}, err
		}
		found, err := read(r, &m, a)
		found.topic.guid = m.GUID
		return found, err
	}
}

func (r *runner) standing(m *gas.Match) string {
	text := m.Phase.String()
	if m.Result.Outcome != gas.Undecided {
		text += ", " + m.Result.Outcome.String() + " " + m.Result.Cause.String()
	}
	if objective, open := m.Objective(); open && m.Phase == gas.MatchPlaying {
		text += ", at the objective " + objective.Name
	}
	return text
}

func (r *runner) isInPhase(m *gas.Match, a arguments) (finding, error) {
	return finding{holds: m.Phase.String() == a.words[0], got: r.standing(m)}, nil
}

func (r *runner) hasResult(m *gas.Match, a arguments) (finding, error) {
	return finding{holds: m.Result.Outcome.String() == a.words[0], got: r.standing(m)}, nil
}

func (*runner) round(m *gas.Match, a arguments) (finding, error) {
	return a.comparison.count(m.Round), nil
}

func (r *runner) matchTime(m *gas.Match, a arguments) (finding, error) {
	return r.timeLeft(a.comparison, m.Deadline-r.world.Tick()), nil
}

func (r *runner) isAtObjective(m *gas.Match, a arguments) (finding, error) {
	objective, open := m.Objective()
	return finding{holds: open && objective.Name == a.words[0], got: r.standing(m)}, nil
}

func (r *runner) isWinner(m *gas.Match, a arguments) (finding, error) {
	side, err := r.side(a.words[0])
	found := finding{holds: m.Result.Outcome == gas.Won && m.Result.Winner == side.Entity, got: r.standing(m)}
	if i := slices.IndexFunc(m.Scores, func(s gas.Side) bool { return s.Entity == m.Result.Winner }); i >= 0 {
		found.got += ", by " + cmp.Or(m.Result.Team, r.entityName(m.Scores[i].Player))
	}
	return found, err
}

func (r *runner) roundsWon(_ *gas.Match, a arguments) (finding, error) {
	side, err := r.side(a.words[0])
	return a.comparison.count(side.Wins), err
}

// noteRound counts the units afresh when a round begins, since the game's NPCs then come anew.
func (r *runner) noteRound() {
	m, _ := r.world.Match()
	playing := m.Phase == gas.MatchPlaying
	if playing && !r.playing {
		r.resets++
		for unit, ids := range r.appeared {
			r.appeared[unit] = nil
			for _, id := range ids {
				if r.world.Entity(id).Exists() {
					r.noteAppearance(unit, id)
				}
			}
		}
	}
	r.playing = playing
}

func (r *runner) noteAppearance(unit string, id gas.EntityID) {
	r.appeared[unit] = append(r.appeared[unit], id)
	r.ordinals[id] = fmt.Sprintf("%s#%d", unit, len(r.appeared[unit]))
}
