package bot

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var errNoMatch = errors.New("the game has no `match`, so the bots would wait in vain for one to end")

func hasMatch(r *gas.Rules) bool { return (*rules.Sealed)(r).Client().Match != nil }

// Match is how a match ended, or how it stood when the bots left it.
type Match struct {
	Room string `json:"room"`
	// Phase is "Over" if it has ended. It, Outcome and Cause have the names of [gas.MatchPhase], [gas.Outcome] and [gas.Cause].
	Phase   string `json:"phase"`
	Outcome string `json:"outcome"`
	Cause   string `json:"cause"`
	// Winner is the name of one of the Sides, or "".
	Winner string `json:"winner"`
	Sides  []Side `json:"sides"`
}

// Side is a team, or a player in a game with no teams.
type Side struct {
	// Name is the team's, or else the player's unit and entity id.
	Name  string  `json:"name"`
	Score float64 `json:"score"`
	// Wins counts rounds.
	Wins int `json:"wins"`
	// Objective is the text of the first that it has not done, or "".
	Objective string `json:"objective"`
}

func summarize(room string, m *gas.Match) Match {
	summary := Match{Room: room, Phase: m.Phase.String(), Outcome: gas.Undecided.String(), Cause: gas.NoCause.String(), Sides: []Side{}}
	over := m.Phase == gas.MatchOver // a pause has the result of a round
	if over {
		summary.Outcome, summary.Cause = m.Result.Outcome.String(), m.Result.Cause.String()
	}
	for _, s := range m.Scores {
		side := Side{Name: s.Team, Score: s.Score.Float64(), Wins: s.Wins}
		if s.Team == "" {
			side.Name = playerName(m, &s)
		}
		if current, open := (gas.Match{Objectives: s.Objectives}).Objective(); open {
			side.Objective = current.Text
		}
		if over && s.Entity == m.Result.Winner {
			summary.Winner = side.Name
		}
		summary.Sides = append(summary.Sides, side)
	}
	return summary
}

func playerName(m *gas.Match, side *gas.Side) string {
	i := slices.IndexFunc(m.Players, func(p gas.MatchPlayer) bool { return p.Side == side.Entity })
	if i < 0 || side.Player == 0 {
		return "a player who left"
	}
	return fmt.Sprintf("%s %d", m.Players[i].Unit, side.Player)
}

// matchKey is the same for all the bots that see one phase of a match.
type matchKey struct {
	room  string
	phase uuid.UUID
}

// match enters a match once, however many bots tell of it.
func (t *tally) match(room string, m *gas.Match) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if key := (matchKey{room, m.GUID}); !t.matches[key] {
		t.matches[key] = true
		t.report.Matches = append(t.report.Matches, summarize(room, m))
	}
}

// followMatch enters each match that ends. One that was over before the bot came is not its own.
func (m *member) followMatch() {
	match, exists := m.client.Match()
	over := match.Phase == gas.MatchOver
	if exists && over && m.inMatch {
		m.matches++
		m.tally.match(m.client.Room(), &match)
	}
	m.inMatch = exists && !over
}

// leaveMatch enters the match that the bot leaves unfinished, unless that is only the wait after one that has ended.
func (m *member) leaveMatch() {
	match, _ := m.client.Match()
	if m.inMatch && (m.matches == 0 || match.Round > 0) {
		m.tally.match(m.client.Room(), &match)
	}
}
