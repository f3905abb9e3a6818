package rules

import (
	"fmt"
	"slices"
)

// A match is made of ordinary entities with no body: one for its state, one for each team that players may be on, and one
// for each player. A *side* is a team, or a player in a game with no teams. The loader makes up the units, attributes,
// tags and effects that are named here, and only for a game with a match.

// MaxObjectives leaves a side a bit for each of its conditions in one attribute.
const MaxObjectives = 32

// Match is how a game is won.
type Match struct {
	// Teams are those of the players. With none, each player is a side.
	Teams      []TeamID
	Players    int    // the least to start
	Ready      bool   // each must say so
	Rounds     int    // that a side must win
	Score      AttrID // of a side; optional
	Objectives []Objective

	// Terms is nil in a client's rules.
	Terms *Terms

	// Set by Link.
	StateUnit, TeamUnit, PlayerUnit UnitID
	Fields                          [len(MatchFields)]AttrID
	PhaseTags                       [len(MatchPhases)]TagID
}

type Objective struct {
	Name, Text string
	Target     TagID // optional
}

// Terms is the part of a match that only the server knows.
type Terms struct {
	ReadyTime, Countdown, Pause Tick
	Time                        Tick // of a round; 0 is no limit
	TimeUp                      TimeUp
	LateJoin                    LateJoin
	Closes                      bool // the room, after the match

	Win, Lose Program // optional
	Goals     []Goal  // by objective

	// Respawn is a player's, in ticks. If it is empty the unit's own holds, unless StaysDead.
	Respawn   Program
	StaysDead bool

	// These last from one round to the next.
	KeptAttrs     []AttrID
	KeptAbilities []AbilityID

	// Set by Link.
	PhaseEffects    [len(MatchPhases)]EffectID
	PhaseEvents     [len(MatchPhases)]TagID
	WonTag, LostTag TagID
	Ruling          AbilityID
}

// Goal says when an objective is done, by one of Done and Reach.
type Goal struct {
	Done  Program
	Reach Value // a player is this near to the target

	Event TagID // set by Link
}

// Conditions returns the formulas that decide a round.
func (t *Terms) Conditions() []Program {
	all := []Program{t.Win, t.Lose}
	for _, goal := range t.Goals {
		all = append(all, goal.Done)
	}
	return all
}

type TimeUp uint8

const (
	BestWins TimeUp = iota
	AllLose
	AllWin
)

type LateJoin uint8

const (
	LatePlays LateJoin = iota
	LateWaits
	LateRefused
)

type MatchPhase uint8

const (
	Waiting MatchPhase = iota
	Countdown
	Playing
	Pause
	Over
)

// MatchPhases names each phase's tag, which is also the name of the effect that grants it, and its event.
var MatchPhases = [...]struct{ Tag, Event string }{
	Waiting:   {"Match.Waiting", "Event.Match.Waiting"},
	Countdown: {"Match.Countdown", "Event.Match.Countdown"},
	Playing:   {"Match.Playing", "Event.Match.Started"},
	Pause:     {"Match.Pause", "Event.Match.Pause"},
	Over:      {"Match.Over", "Event.Match.Over"},
}

const (
	MatchStateUnit  = "Match.State"
	MatchTeamUnit   = "Match.Team"
	MatchPlayerUnit = "Match.Player"

	MatchWonEvent        = "Event.Match.Won"
	MatchLostEvent       = "Event.Match.Lost"
	MatchObjectivePrefix = "Event.Match.Objective."
	// MatchRuling is the ability that each change of phase and each finished objective is logged as.
	MatchRuling = "Match.Ruling"
)

// MatchField is an attribute in which the engine keeps a number of a match's.
type MatchField uint8

const (
	// Of the state.
	FieldRound    MatchField = iota
	FieldDeadline            // the tick at which the phase ends, or 0
	FieldOutcome             // of the last round
	FieldCause
	FieldWinner // a side

	// Of a side.
	FieldWins
	FieldStanding
	FieldObjective // how many are done
	FieldTarget    // of the present objective, or 0
	FieldX         // about where that is
	FieldY
	FieldZ
	FieldArmed // a bit for each condition that has been false in this round

	// Of a player.
	FieldBody
	FieldUnit // of the latest body, plus one
	FieldReady
	FieldPresence
)

// MatchFields names the attributes. No game's own has a dot.
var MatchFields = [...]string{
	FieldRound: "Match.Round", FieldDeadline: "Match.Deadline", FieldOutcome: "Match.Outcome", FieldCause: "Match.Cause",
	FieldWinner: "Match.Winner", FieldWins: "Match.Wins", FieldStanding: "Match.Standing", FieldObjective: "Match.Objective",
	FieldTarget: "Match.Target", FieldX: "Match.TargetX", FieldY: "Match.TargetY", FieldZ: "Match.TargetZ", FieldArmed: "Match.Armed",
	FieldBody: "Match.Body", FieldUnit: "Match.Unit", FieldReady: "Match.Ready", FieldPresence: "Match.Presence",
}

// SideUnit returns the unit of the entities that keep the scores.
func (m *Match) SideUnit() UnitID {
	if len(m.Teams) == 0 {
		return m.PlayerUnit
	}
	return m.TeamUnit
}

// Owns reports whether a unit is one of those that a match is made of. A nil match has none.
func (m *Match) Owns(unit UnitID) bool {
	return m != nil && (unit == m.StateUnit || unit == m.TeamUnit || unit == m.PlayerUnit)
}

// Keeps reports whether an attribute is one of the MatchFields. A nil match has none.
func (m *Match) Keeps(attr AttrID) bool { return m != nil && slices.Contains(m.Fields[:], attr) }

// linkMatch finds what the loader made up by its names.
func (r *Rules) linkMatch() (err error) {
	m := r.Match
	if m == nil {
		return nil
	}
	m.StateUnit = builtIn(r.UnitByName, MatchStateUnit, &err)
	m.TeamUnit = builtIn(r.UnitByName, MatchTeamUnit, &err)
	m.PlayerUnit = builtIn(r.UnitByName, MatchPlayerUnit, &err)
	for field, name := range MatchFields {
		m.Fields[field] = builtIn(r.AttrByName, name, &err)
	}
	for phase, names := range MatchPhases {
		m.PhaseTags[phase] = builtIn(r.TagByName, names.Tag, &err)
	}
	t := m.Terms
	if t == nil {
		return err
	}
	for phase, names := range MatchPhases {
		t.PhaseEffects[phase] = builtIn(r.EffectByName, names.Tag, &err)
		t.PhaseEvents[phase] = builtIn(r.TagByName, names.Event, &err)
	}
	for i, objective := range m.Objectives {
		t.Goals[i].Event = builtIn(r.TagByName, MatchObjectivePrefix+objective.Name, &err)
	}
	t.WonTag = builtIn(r.TagByName, MatchWonEvent, &err)
	t.LostTag = builtIn(r.TagByName, MatchLostEvent, &err)
	t.Ruling = builtIn(r.AbilityByName, MatchRuling, &err)
	return err
}

func builtIn[ID any](ids map[string]ID, name string, err *error) ID {
	id, found := ids[name]
	if !found {
		*err = fmt.Errorf("the rules have a match, but not %s", name)
	}
	return id
}

// stripMatch keeps the terms from clients.
func (r *Rules) stripMatch() {
	if r.Match != nil {
		r.Match.Terms = nil
	}
}

// IsRuling reports whether an ability is the one that a match's decisions are logged as. m may be nil.
func (m *Match) IsRuling(ability AbilityID) bool {
	return m != nil && m.Terms != nil && ability == m.Terms.Ruling
}

// Spatial reports whether it matters to the judging of a match where anyone is.
func (m *Match) Spatial() bool {
	hasTarget := slices.ContainsFunc(m.Objectives, func(o Objective) bool { return o.Target != None })
	return hasTarget || m.Terms.Win.Spatial() || m.Terms.Lose.Spatial() ||
		slices.ContainsFunc(m.Terms.Goals, func(g Goal) bool { return g.Done.Spatial() })
}

// MadeUp reports whether a name is that of a unit, attribute, effect or ability that the match is made of. A nil match has none.
func (m *Match) MadeUp(name string) bool {
	if m == nil {
		return false
	}
	isPhase := slices.ContainsFunc(MatchPhases[:], func(phase struct{ Tag, Event string }) bool { return phase.Tag == name })
	isUnit := name == MatchStateUnit || name == MatchTeamUnit || name == MatchPlayerUnit
	return isPhase || isUnit || name == MatchRuling || slices.Contains(MatchFields[:], name)
}
