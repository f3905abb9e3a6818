package host

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
)

var causeWords = map[string]string{
	gas.ByWinning.String():    "by the condition to win",
	gas.ByObjectives.String(): "by its objectives",
	gas.ByLosing.String():     "by the condition to lose",
	gas.ByTime.String():       "when time was up",
	gas.ByForfeit.String():    "by forfeit",
	gas.ByServer.String():     "by the server's order",
}

// describeMatch returns one line, such as "Red won when time was up (Red: score 3; Blue: score 1), in room-1".
func describeMatch(m *bot.Match) string {
	var text string
	switch {
	case m.Phase == gas.MatchWaiting.String():
		text = "still waiting for players"
	case m.Phase != gas.MatchOver.String():
		text = "not over yet"
	case m.Winner != "" && m.Cause == gas.ByLosing.String():
		text = m.Winner + " won as the last side left"
	case m.Winner != "":
		text = fmt.Sprintf("%s won %s", m.Winner, causeWords[m.Cause])
	default:
		text = strings.ToLower(m.Outcome) + " " + causeWords[m.Cause]
	}
	if standings := describeSides(m); standings != "" {
		text += " (" + standings + ")"
	}
	// The names are the server's, and go to a terminal.
	return strings.Map(keepGraphic, text+", in "+m.Room)
}

func keepGraphic(r rune) rune {
	if unicode.IsGraphic(r) {
		return r
	}
	return unicode.ReplacementChar
}

// describeSides gives only what tells the sides apart, and the objectives that were left.
func describeSides(m *bot.Match) string {
	scored := slices.ContainsFunc(m.Sides, func(s bot.Side) bool { return s.Score != 0 })
	inRounds := slices.ContainsFunc(m.Sides, func(s bot.Side) bool { return s.Wins > 1 || s.Wins > 0 && s.Name != m.Winner })
	var sides []string
	for _, s := range m.Sides {
		var facts []string
		if scored {
			facts = append(facts, fmt.Sprint("score ", s.Score))
		}
		if inRounds {
			facts = append(facts, fmt.Sprint("rounds ", s.Wins))
		}
		if s.Objective != "" && m.Winner == "" && m.Phase != gas.MatchWaiting.String() {
			facts = append(facts, fmt.Sprintf("at %q", s.Objective))
		}
		if len(facts) > 0 {
			sides = append(sides, s.Name+": "+strings.Join(facts, ", "))
		}
	}
	return strings.Join(sides, "; ")
}
