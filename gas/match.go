package gas

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// MatchChanged reports that something in [View.Match] is different, other than the time left. Entity is the match's.
// A room and a client each raise at most one at a time, after their other events.
const MatchChanged = EventKind(core.MatchChanged)

// Match is how a room's match stands. It is a copy, which later ticks leave as it is.
type Match struct {
	// Entity has the match's own attributes, and its phase as a tag.
	Entity EntityID
	Phase  MatchPhase
	// Deadline is the tick at which the phase ends, or 0 if nothing times it. TimeLeft is then 0 too.
	Deadline Tick
	TimeLeft time.Duration
	// Round counts from 1, and is 0 before the first. A side needs RoundsToWin of them.
	Round, RoundsToWin int
	// LeastPlayers is how many it takes to start, and NeedsReady whether each must say that it is ready.
	LeastPlayers int
	NeedsReady   bool

	// Scores has each team that players may be on, or each player in a game with no teams.
	Scores  []Side
	Players []MatchPlayer
	// Objectives are in their order. Their progress is that of the client's own side, or else of the first.
	Objectives []Objective
	// Result is that of the last round during a pause, and of the match when it is over.
	Result Result
	// GUID is the activation that began the phase, which "gasmirror replay explain" takes.
	GUID uuid.UUID

	// Self is the client's own entry of Players. It is zero on a server, and for a spectator.
	Self MatchPlayer
}

// MatchPhase is a stage of a match.
type MatchPhase uint8

// The phases. Pause is between rounds.
const (
	MatchWaiting   = MatchPhase(rules.Waiting)
	MatchCountdown = MatchPhase(rules.Countdown)
	MatchPlaying   = MatchPhase(rules.Playing)
	MatchPause     = MatchPhase(rules.Pause)
	MatchOver      = MatchPhase(rules.Over)
)

// String returns the phase as one word, such as "Playing".
func (p MatchPhase) String() string {
	return wordOf("MatchPhase", p, "Waiting", "Countdown", "Playing", "Pause", "Over")
}

// Side is a team, or a player in a game with no teams.
type Side struct {
	// Entity has the attributes that the game's files give a team.
	Entity EntityID
	Team   string   // empty in a game with no teams
	Player EntityID // only in such a game: the player's entity, if it has one
	Score  attributes.Value
	Wins   int // of rounds
	// Out says that it has lost this round.
	Out        bool
	Objectives []Objective
}

// MatchPlayer is one who plays in a match, or waits to.
type MatchPlayer struct {
	// ID stays the same when the player changes its unit, and is never 0.
	ID EntityID
	// Entity is the player's, which may be out of view, or 0 while it has none.
	Entity     EntityID
	Unit, Team string
	Side       EntityID // the Entity of its entry of Scores
	Ready      bool
	// Benched says that it came late, and waits for the next round.
	Benched bool
}

// Objective is a step toward winning a round.
type Objective struct {
	Name, Text string
	// Target is a tag on what to kill, use or reach, or empty.
	Target string
	// Current marks the first that is not Done.
	Done, Current bool
	// Entity is a target of the current objective, which may be out of view, or 0. Place is within 2 units of it.
	Entity EntityID
	Place  Vec
}

// Result is how a round or a match ended.
type Result struct {
	Outcome Outcome
	Cause   Cause
	// Winner is the Entity of the side that has Won, and Team that side's team.
	Winner EntityID
	Team   string
}

// Outcome says whether anyone won.
type Outcome uint8

// The outcomes.
const (
	Undecided = Outcome(core.Undecided)
	Won       = Outcome(core.Won)
	Drawn     = Outcome(core.Drawn)
	Lost      = Outcome(core.Lost) // by all who took part
)

// String returns the name of the constant.
func (o Outcome) String() string { return wordOf("Outcome", o, "Undecided", "Won", "Drawn", "Lost") }

// Cause says what ended a round.
type Cause uint8

// The causes.
const (
	NoCause      = Cause(core.NoCause)
	ByWinning    = Cause(core.ByWinning) // the condition to win
	ByObjectives = Cause(core.ByObjectives)
	ByLosing     = Cause(core.ByLosing) // the condition to lose
	ByTime       = Cause(core.ByTime)
	ByForfeit    = Cause(core.ByForfeit) // all of a side's players left
	ByServer     = Cause(core.ByServer)  // [World.EndMatch]
)

// String returns the name of the constant.
func (c Cause) String() string {
	return wordOf("Cause", c, "NoCause", "ByWinning", "ByObjectives", "ByLosing", "ByTime", "ByForfeit", "ByServer")
}

func wordOf[T ~uint8](kind string, n T, words ...string) string {
	if int(n) >= len(words) {
		return fmt.Sprintf("%s(%d)", kind, uint8(n))
	}
	return words[n]
}

// Objective returns the current one of Objectives, or false if all are done.
func (m Match) Objective() (Objective, bool) {
	if o := core.Find(m.Objectives, func(o *Objective) bool { return o.Current }); o != nil {
		return *o, true
	}
	return Objective{}, false
}

// Won reports whether the client's own side is the winner of the Result.
func (m Match) Won() bool { return m.Result.Outcome == Won && m.Result.Winner == m.Self.Side }

// As returns the match as the player with that ID has it.
func (m Match) As(player EntityID) Match {
	if p := core.Find(m.Players, func(p *MatchPlayer) bool { return p.ID == player }); p != nil {
		m.Self = *p
	}
	if side := core.Find(m.Scores, func(s *Side) bool { return s.Entity == m.Self.Side }); side != nil {
		m.Objectives = side.Objectives
	}
	return m
}

// InPlay is false only between the rounds of a match, and before and after them.
func (v *View) InPlay() bool { return v.engine().InPlay() }

// OfMatch reports whether it is one of the entities with no body that a match is made of.
func (c AbilitySystemComponent) OfMatch() bool { return read(c, (*core.World).OfMatch) }

// Match returns how the match stands, or false if there is none.
func (v *View) Match() (Match, bool) {
	w := v.engine()
	state := w.Match.State
	if state == nil {
		return Match{}, false
	}
	def := w.Rules.Match
	m := Match{
		Entity: state.ID, Phase: MatchPhase(w.MatchPhase()), Deadline: Tick(w.Field(state, rules.FieldDeadline)),
		Round: int(w.Field(state, rules.FieldRound)), RoundsToWin: def.Rounds, LeastPlayers: def.Players, NeedsReady: def.Ready,
		Result: resultOf(w), GUID: w.GUID(w.PhaseActivation()),
	}
	m.TimeLeft = v.Rules().Duration(min(max(m.Deadline-w.Tick, 0), rules.MaxTicks))
	for _, side := range w.Sides() {
		if w.PresenceOf(side) < core.Spectating || w.StandingOf(side) != core.Absent {
			m.Scores = append(m.Scores, sideOf(w, side))
		}
	}
	for _, player := range w.Match.Players {
		if w.PresenceOf(player) < core.Spectating {
			m.Players = append(m.Players, matchPlayerOf(w, player))
		}
	}
	if len(m.Scores) > 0 {
		m.Objectives = m.Scores[0].Objectives
	}
	return m, true
}

func resultOf(w *core.World) Result {
	state := w.Match.State
	r := Result{
		Outcome: Outcome(w.Field(state, rules.FieldOutcome)), Cause: Cause(w.Field(state, rules.FieldCause)),
		Winner: EntityID(w.Field(state, rules.FieldWinner)),
	}
	if winner := w.Entity(r.Winner); winner != nil {
		r.Team = w.Rules.Teams[winner.Team]
	}
	return r
}

func sideOf(w *core.World, e *core.Entity) Side {
	side := Side{
		Entity: e.ID, Team: w.Rules.Teams[e.Team], Player: w.BodyID(e), Score: w.ScoreOf(e),
		Wins: int(w.Field(e, rules.FieldWins)), Out: w.StandingOf(e) >= core.Out,
	}
	done := int(w.Field(e, rules.FieldObjective))
	for i, def := range w.Rules.Match.Objectives {
		o := Objective{Name: def.Name, Text: def.Text, Done: i < done, Current: i == done}
		if def.Target != rules.None {
			o.Target = w.Rules.Tags[def.Target].Name
		}
		if o.Current {
			o.Entity, o.Place = EntityID(w.Field(e, rules.FieldTarget)), Vec(w.TargetPlace(e))
		}
		side.Objectives = append(side.Objectives, o)
	}
	return side
}

func matchPlayerOf(w *core.World, e *core.Entity) MatchPlayer {
	p := MatchPlayer{
		ID: e.ID, Entity: w.BodyID(e), Team: w.Rules.Teams[e.Team],
		Ready: w.Field(e, rules.FieldReady) != 0, Benched: w.PresenceOf(e) == core.Benched,
	}
	if unit := w.Field(e, rules.FieldUnit) - 1; unit >= 0 && unit < int64(len(w.Rules.Units)) {
		p.Unit = w.Rules.Units[unit].Name
	}
	if side := w.SideOf(e); side != nil {
		p.Side = side.ID
	}
	return p
}

// Match returns how the match stands, or false if there is none. Only a room's world has one.
func (w *World) Match() (Match, bool) { return w.View().Match() }

// EndMatch ends the match in the next tick, whatever its rounds and scores, unless it is over by then.
// With the outcome [Won], name the side by its Team or as the Winner, which may also be the entity of one of its players.
func (w *World) EndMatch(result Result) error {
	engine := w.engine()
	if engine.Match.State == nil {
		return errors.New("the world has no match")
	}
	order := core.MatchOrder{Kind: core.OrderEnd, Outcome: core.Outcome(result.Outcome)}
	var err error
	switch result.Outcome {
	case Won:
		order.Entity, err = sideNamed(engine, result)
	case Drawn, Lost:
	default:
		err = fmt.Errorf("a match ends as Won, Drawn or Lost, not as %v", result.Outcome)
	}
	return w.queue(&core.Input{Kind: core.InputMatch, Subject: engine.Match.State.ID, Match: order}, err)
}

// checkNotOfMatch keeps game code from taking a match apart.
func (w *World) checkNotOfMatch(id EntityID) error {
	if w.engine().Rules.Match == nil {
		return nil
	}
	if unit, exists := w.engine().ExpectedUnit(id); exists {
		return checkUnit(w.engine().Rules, unit)
	}
	return nil
}

func checkUnit(r *rules.Rules, unit rules.UnitID) error {
	if r.Match.Owns(unit) {
		return fmt.Errorf("entities of %s are part of the match, which alone adds and removes them", r.Units[unit].Name)
	}
	return nil
}

func sideNamed(w *core.World, result Result) (EntityID, error) {
	var ofPlayer *core.Entity
	if player := w.PlayerOf(result.Winner); player != nil {
		ofPlayer = w.SideOf(player)
	}
	for _, side := range w.Sides() {
		if side == ofPlayer || side.ID == result.Winner || result.Team != "" && result.Team == w.Rules.Teams[side.Team] {
			return side.ID, nil
		}
	}
	return 0, fmt.Errorf("the winner must be a side of the match, and %s is none", cmp.Or(result.Team, fmt.Sprint("entity ", result.Winner)))
}
