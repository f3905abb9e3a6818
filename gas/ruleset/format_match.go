package ruleset

import "github.com/gasmirror/gasmirror/internal/engine/rules"

var startingValues = tableForm{names: identifier, of: anyNumber}

var matchForm = &record{name: "match", keys: []key{
	preset("players", oneTo(1<<16-1), "1", "The least number of players to start with."),
	preset("ready", flag, "false", "Each must say that it is ready."),
	preset("readyTime", duration, "1m", "Once enough are ready, how long the others may keep them waiting."),
	preset("countdown", duration, "3s", "The time from then to the start."),
	optional("time", duration, "The length of a round. The default is no limit."),
	preset("timeUp", wordForm{"best", "lose", "win"}, "best", "What happens then. With best, the highest score wins, and a tie or no score is a draw."),
	preset("rounds", oneTo(1000), "1", "The rounds that a side must win."),
	preset("pause", duration, "5s", "The time between rounds, and for which the result shows."),
	optional("attributes", startingValues, "The match's own attributes, with their starting values. Formulas read match.X."),
	optional("abilities", grants, "The match's own passive and triggered abilities."),
	optional("team", &record{name: "side", keys: []key{
		optional("attributes", startingValues, "Its attributes, with their starting values. Formulas read team.X."),
		optional("abilities", grants, "Its passive and triggered abilities."),
	}}, "What each side has: each team of players, or each player in a game with no teams."),
	optional("score", identifier, "The attribute of a side that is its score."),
	optional("win", condition, "A side wins the round when this becomes true for it."),
	optional("lose", condition, "A side is out when this becomes true for it. The last one left wins."),
	optional("objectives", tableForm{names: plainName, of: objectiveForm}, "What each side must do, in order. The last one wins the round."),
	optional("respawn", oneTiming, `The time from a player's death to its respawn, or "never". The default is its unit's.`),
	optional("keep", names, "The attributes, and the levels of abilities, that last from one round to the next."),
	optional("lateJoin", wordForm{"play", "wait", "refuse"},
		"What becomes of a player who comes during play. The default is play if players respawn, and otherwise wait."),
	preset("after", wordForm{"restart", "close"}, "restart", "What the room does when the match is over."),
}}

var objectiveForm = &record{name: "objective", keys: []key{
	optional("text", title, "What players are told. The default is its name."),
	optional("target", dottedName, "A tag on what to kill, use or reach. Players are told where one is."),
	optional("done", condition, "It is done when this is true. The default is that no enemy with the target tag lives."),
	optional("reach", size, "In place of done: it is done when a player is this near to a target."),
}}

// The fields that each unit of a match has. A side's go to the unit of the teams, or else to that of the players.
var (
	stateFields = []rules.MatchField{rules.FieldRound, rules.FieldDeadline, rules.FieldOutcome, rules.FieldCause, rules.FieldWinner}
	sideFields  = []rules.MatchField{
		rules.FieldWins, rules.FieldStanding, rules.FieldObjective, rules.FieldTarget, rules.FieldX, rules.FieldY, rules.FieldZ, rules.FieldArmed,
	}
	playerFields = []rules.MatchField{rules.FieldBody, rules.FieldUnit, rules.FieldReady, rules.FieldPresence}
)
