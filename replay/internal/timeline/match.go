package timeline

import (
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

// retell gives a line about one of a match's own entities the words of the match, and reports whether it says enough to be listed.
func (r *Reader) retell(w *core.World, ev *core.Event, l *Line) bool {
	if !ofMatch(w, ev) {
		return true
	}
	e, name := w.Entity(ev.Entity), ev.Name(w.Rules)
	switch objective, isObjective := strings.CutPrefix(name, rules.MatchObjectivePrefix); {
	case ev.Kind == core.Signal && e == w.Match.State && isObjective:
		l.Kind, l.Name, l.Text = "Objective", objective, r.names(ev.Other)+" did the objective "+objective
		return true
	case ev.Kind == core.EffectApplied && e == w.Match.State && ev.Key.Activation == w.PhaseActivation():
		m, _ := playback.MatchOf(w)
		l.Kind, l.Name, l.Text = "Match", m.Phase.String(), playback.DescribePhase(&m, m.Phase, r.names)
		return true
	}
	routine := ev.Kind == core.EntityAdded || name == rules.MatchRuling || ev.Kind == core.EffectRemoved && strings.HasPrefix(name, "Match.")
	return r.All || !routine && !small(ev)
}

// ofMatch reports whether retell decides if an event is listed.
func ofMatch(w *core.World, ev *core.Event) bool {
	e := w.Entity(ev.Entity)
	return e != nil && w.OfMatch(e)
}

// DescribeIn is Describe for an event of a world's last tick. It says what a ruling decided, if that was a new phase.
func DescribeIn(w *core.World, names Names, ev *core.Event) Line {
	l := Describe(w.Rules, names, ev, nil)
	if m, exists := playback.MatchOf(w); exists && ev.Key.Activation == w.PhaseActivation() && ev.IsVerdict() {
		l.Kind, l.Name, l.Text = "Match", m.Phase.String(), playback.DescribePhase(&m, m.Phase, names)
	}
	return l
}
