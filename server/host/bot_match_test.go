package host

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/client/bot"
)

func TestAMatchIsToldInOneLine(t *testing.T) {
	heroes := []bot.Side{{Name: "Heroes", Objective: "Slay the king"}}
	teams := []bot.Side{{Name: "Red", Score: 3, Wins: 2}, {Name: "Blue", Score: 1.5, Wins: 1}}
	for want, match := range map[string]bot.Match{
		"Red won as the last side left":                              {Phase: "Over", Outcome: "Won", Cause: "ByLosing", Winner: "Red"},
		"still waiting for players":                                  {Phase: "Waiting", Sides: heroes},
		`not over yet (Heroes: at "Slay the king")`:                  {Phase: "Playing", Sides: heroes},
		`lost by the condition to lose (Heroes: at "Slay the king")`: {Phase: "Over", Outcome: "Lost", Cause: "ByLosing", Sides: heroes},
		"A\ufffd[2J won by forfeit":                                  {Phase: "Over", Outcome: "Won", Cause: "ByForfeit", Winner: "A\x1b[2J"},

		"Red won when time was up (Red: score 3, rounds 2; Blue: score 1.5, rounds 1)": {
			Phase: "Over", Outcome: "Won", Cause: "ByTime", Winner: "Red", Sides: teams,
		},
	} {
		match.Room = "room-1"
		assert.Equal(t, want+", in room-1", describeMatch(&match))
	}
}
