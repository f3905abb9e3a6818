package playback

import (
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// matchName names one of the entities that a match is made of, and else gives "".
func (p *Player) matchName(id core.EntityID) string {
	w := p.log.World()
	e := w.Entity(id)
	switch {
	case e == nil || !w.OfMatch(e):
		return ""
	case e.Unit == w.Rules.Match.StateUnit:
		return "the match"
	case e.Unit == w.Rules.Match.TeamUnit:
		return "team " + w.Rules.Teams[e.Team]
	case p.Players()[w.BodyID(e)] != "":
		return "player " + p.Players()[w.BodyID(e)]
	}
	return fmt.Sprintf("player %d", id)
}

// MatchOf returns how a world's match stands, or false if it has none.
func MatchOf(w *core.World) (gas.Match, bool) { return (*gas.View)(w.Seal()).Match() }

var causes = map[gas.Cause]string{
	gas.ByWinning: "by the condition to win", gas.ByObjectives: "by the last objective", gas.ByLosing: "by the condition to lose",
	gas.ByTime: "as the time was up", gas.ByForfeit: "as the players of a side had left", gas.ByServer: "as the server said",
}

// DescribeResult puts a result into words, such as "team Red won the match by the last objective". It is empty if there is none.
func DescribeResult(result gas.Result, phase gas.MatchPhase, round int, name func(core.EntityID) string) string {
	what := "the match"
	if phase != gas.MatchOver {
		what = fmt.Sprintf("round %d", round)
	}
	switch result.Outcome {
	case gas.Won:
		if result.Cause == gas.ByLosing {
			return fmt.Sprintf("%s won %s as the last side left", name(result.Winner), what)
		}
		return fmt.Sprintf("%s won %s %s", name(result.Winner), what, causes[result.Cause])
	case gas.Drawn:
		return fmt.Sprintf("%s was drawn %s", what, causes[result.Cause])
	case gas.Lost:
		return fmt.Sprintf("%s was lost %s", what, causes[result.Cause])
	}
	return ""
}

// DescribePhase says what a phase begins with.
func DescribePhase(m *gas.Match, phase gas.MatchPhase, name func(core.EntityID) string) string {
	switch phase {
	case gas.MatchWaiting:
		return "the match waited for its players"
	case gas.MatchCountdown:
		return "the countdown began"
	case gas.MatchPlaying:
		return fmt.Sprintf("round %d began", m.Round)
	}
	return DescribeResult(m.Result, phase, m.Round, name)
}
