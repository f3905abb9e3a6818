package viewer

import (
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

// Match is how a match stands, from Tick until the next.
type Match struct {
	Tick     int64  `json:"tick"`
	Entity   uint32 `json:"entity"`
	Phase    string `json:"phase"`
	Deadline int64  `json:"deadline,omitempty"`
	Round    int    `json:"round,omitempty"`
	// About is a few words on who is ready, or on the result. They follow the name of the Winner, if there is one.
	About  string `json:"about,omitempty"`
	Winner uint32 `json:"winner,omitempty"`
	GUID   string `json:"guid,omitempty"` // of the ruling that began the phase
	Sides  []Side `json:"sides,omitempty"`
}

// Side is a team, or a player in a game with none.
type Side struct {
	Entity    uint32   `json:"entity"`
	Score     *float64 `json:"score,omitempty"` // if the match has one
	Wins      string   `json:"wins,omitempty"`  // if it has rounds
	Out       bool     `json:"out,omitempty"`
	Objective string   `json:"objective,omitempty"`
}

// addMatch notes the match at the start of a segment, and when it changes.
func (b *builder) addMatch(w *core.World) {
	stamp := w.MatchStamp()
	if stamp == 0 || stamp == b.matchStamp && len(b.segment.Matches) > 0 {
		return
	}
	b.matchStamp = stamp
	m, _ := playback.MatchOf(w)
	shown := Match{
		Tick: int64(w.Tick), Entity: uint32(m.Entity), Phase: m.Phase.String(), Deadline: int64(m.Deadline), Round: m.Round,
		About: aboutMatch(&m), Winner: uint32(m.Result.Winner), GUID: guidText(m.GUID),
	}
	for _, side := range m.Scores {
		row := Side{Entity: uint32(side.Entity), Out: side.Out}
		if w.Rules.Match.Score != rules.None {
			row.Score = new(side.Score.Float64())
		}
		if m.RoundsToWin > 1 {
			row.Wins = fmt.Sprintf("%d of %d rounds", side.Wins, m.RoundsToWin)
		}
		if current, open := (gas.Match{Objectives: side.Objectives}).Objective(); open && m.Round > 0 {
			row.Objective = current.Text
		}
		shown.Sides = append(shown.Sides, row)
	}
	b.segment.Matches = append(b.segment.Matches, shown)
}

func aboutMatch(m *gas.Match) string {
	if m.Phase > gas.MatchCountdown {
		return playback.DescribeResult(m.Result, m.Phase, m.Round, func(core.EntityID) string { return "" })
	}
	ready := 0
	for _, p := range m.Players {
		if p.Entity != 0 && (p.Ready || !m.NeedsReady) {
			ready++
		}
	}
	return fmt.Sprintf("%d of %d players ready; it takes %d", ready, len(m.Players), m.LeastPlayers)
}

func unitsOf(r *rules.Rules) []Unit {
	units := each(r.Units, unitOf)
	for id := range units {
		units[id].OfMatch = r.Match.Owns(rules.UnitID(id))
	}
	return units
}
