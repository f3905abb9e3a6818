package explain

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

// byMatch is the origin of a ruling.
const byMatch = "match"

// enterMatch takes the spans of a match, and passes over the others.
func (t *tracer) enterMatch(s *span) {
	switch of := s.of.(type) {
	case core.Ruling:
		s.spot = t.abilitySpot(of.Activation, t.w.Rules.Match.Terms.Ruling)
		if s.story != nil {
			s.story.head.Origin = byMatch
		}
	case core.Meeting:
		text := t.met(of)
		s.story.highlight("%s", text)
		s.at = s.at.add(Cause, "%s", text).about(of.Side.ID, "")
	case core.Resetting:
		// The stories of what it ends tell of that. Its own would hold little else.
		s.spot = spot{by: s.by, what: of.Why}
	}
}

func (t *tracer) met(m core.Meeting) string {
	side := t.who(m.Side.ID)
	switch m.Condition {
	case core.WinCondition:
		return side + " met the condition to win"
	case core.LoseCondition:
		return side + " met the condition to lose"
	}
	objective := m.Condition - core.FirstObjective
	text := fmt.Sprintf("%s did the objective %s", side, t.w.Rules.Match.Objectives[objective].Name)
	if reach := t.w.Rules.Match.Terms.Goals[objective].Reach; reach != 0 {
		text += fmt.Sprintf(", as a player came within %v of its target", reach)
	}
	return text
}

// noteMatch reports whether a fact was one of a match's, which it has then told.
func (t *tracer) noteMatch(s *span, fact any) bool {
	switch fact := fact.(type) {
	case core.Event:
		return t.matchEvent(s, &fact)
	case core.Evaluated:
		_, cited := s.of.(core.Meeting)
		if cited && s.story != nil {
			s.at.attach(t.formula("the condition", &fact))
		}
		return cited
	case core.Forfeited:
		text := "all the players of " + t.who(fact.Side.ID) + " had left"
		s.story.highlight("%s", text)
		s.at.add(Cause, "%s", text).about(fact.Side.ID, "")
	case core.Compared:
		t.compared(s, fact.Sides)
	case core.PhaseBegun:
		t.phaseBegun(s, fact.Phase)
	case core.Truced:
		s.story.highlight("the match was not in play")
		s.at.add(Miss, "a step did not reach %s, since the match was not in play", t.who(fact.Entity.ID)).about(fact.Entity.ID, "")
	default:
		return false
	}
	return true
}

// matchEvent leaves out the engine's own numbers and effects, and tells once of an event that a ruling sends to many.
func (t *tracer) matchEvent(s *span, ev *core.Event) (told bool) {
	m := t.w.Rules.Match
	_, ruling := s.of.(core.Ruling)
	switch {
	case m == nil:
		return false
	case ev.Kind == core.AttributeChanged:
		return m.Keeps(rules.AttrID(ev.Def))
	case ev.Kind == core.EffectRemoved:
		return slices.Contains(m.Terms.PhaseEffects[:], rules.EffectID(ev.Def))
	case ev.Kind != core.Signal || !ruling:
		return false
	}
	tag, e := t.tag(rules.TagID(ev.Def)), t.w.Entity(ev.Entity)
	ofResult := tag == rules.MatchWonEvent || tag == rules.MatchLostEvent
	switch {
	case e == t.w.Match.State:
		s.at.add(Event, "sent %s to everyone", tag).about(e.ID, tag)
	case ofResult && t.w.OfMatch(e):
		s.at.add(Event, "sent %s to %s", tag, t.who(e.ID)).about(e.ID, tag)
	}
	return true
}

func (t *tracer) compared(s *span, sides []*core.Entity) {
	if t.w.Rules.Match.Score == rules.None {
		s.at.add(Check, "%d sides were level, and the match has no score to tell them apart", len(sides))
		return
	}
	step := s.at.add(Check, "the best %s of %d sides decides", t.attr(t.w.Rules.Match.Score), len(sides))
	for _, side := range sides {
		step.add(Number, "%s has %v", t.who(side.ID), t.w.ScoreOf(side)).about(side.ID, "").with("value", t.w.ScoreOf(side))
	}
}

func (t *tracer) phaseBegun(s *span, phase rules.MatchPhase) {
	if s.story == nil {
		return
	}
	m, _ := playback.MatchOf(t.w)
	text := playback.DescribePhase(&m, gas.MatchPhase(phase), t.who)
	s.story.highlights = append([]string{text}, s.story.highlights...)
	step := s.at.add(Phase, "%s", text)
	if m.Deadline != 0 {
		step.add(Timing, "the phase is to end at tick %d", m.Deadline).with("end", whole(m.Deadline))
	}
	if m.RoundsToWin > 1 && m.Result.Outcome == gas.Won {
		wins := t.w.Field(t.w.Entity(m.Result.Winner), rules.FieldWins)
		step.add(Number, "it has won %s, of the %d that it takes", count(wins, "round"), m.RoundsToWin)
	}
}
