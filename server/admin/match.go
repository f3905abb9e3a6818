package admin

import (
	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server"
)

type matchSummary struct {
	Phase       string          `json:"phase"`
	SecondsLeft *float64        `json:"secondsLeft,omitempty"`
	Round       int             `json:"round"`
	Sides       []sideSummary   `json:"sides"`
	Players     []playerSummary `json:"players"`
	Result      *resultSummary  `json:"result,omitempty"`
}

type sideSummary struct {
	Side      gas.EntityID     `json:"side"`
	Team      string           `json:"team,omitempty"`
	Score     attributes.Value `json:"score"`
	Wins      int              `json:"wins"`
	Out       bool             `json:"out,omitempty"`
	Objective string           `json:"objective,omitempty"`
}

type playerSummary struct {
	Entity  gas.EntityID `json:"entity,omitempty"`
	Side    gas.EntityID `json:"side,omitempty"`
	Ready   bool         `json:"ready,omitempty"`
	Benched bool         `json:"benched,omitempty"`
}

type resultSummary struct {
	Outcome string       `json:"outcome"`
	Cause   string       `json:"cause"`
	Side    gas.EntityID `json:"side,omitempty"`
	Team    string       `json:"team,omitempty"`
	GUID    uuid.UUID    `json:"guid"`
}

// matchOf returns nil for a room with no match.
func matchOf(room *server.Room) *matchSummary {
	m, exists := room.World().Match()
	if !exists {
		return nil
	}
	summary := &matchSummary{Phase: m.Phase.String(), Round: m.Round, Sides: []sideSummary{}, Players: []playerSummary{}}
	if m.Deadline != 0 {
		summary.SecondsLeft = new(m.TimeLeft.Seconds())
	}
	for _, side := range m.Scores {
		current, _ := gas.Match{Objectives: side.Objectives}.Objective()
		summary.Sides = append(summary.Sides, sideSummary{side.Entity, side.Team, side.Score, side.Wins, side.Out, current.Name})
	}
	for _, p := range m.Players {
		summary.Players = append(summary.Players, playerSummary{p.Entity, p.Side, p.Ready, p.Benched})
	}
	if r := m.Result; r.Outcome != gas.Undecided {
		summary.Result = &resultSummary{r.Outcome.String(), r.Cause.String(), r.Winner, r.Team, m.GUID}
	}
	return summary
}
