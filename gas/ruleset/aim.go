package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// recipientUse is an authored action, with whether it goes to its source although something else was aimed at.
type recipientUse struct {
	action    rules.Action
	at        *node
	turnsBack bool
}

// warnOfTargetAsCaster finds the formulas whose target is the caster, where a designer may have meant the aim.
// It leaves out an effect that also goes to others, whose target is surely meant as its recipient.
func (l *loader) warnOfTargetAsCaster() {
	toOthers := map[rules.EffectID]bool{}
	for _, use := range l.recipientUses {
		if use.action.Kind == rules.ApplyEffect && !use.turnsBack {
			toOthers[use.action.Effect] = true
		}
	}
	for _, use := range l.recipientUses {
		a := &use.action
		if !use.turnsBack {
			continue
		}
		formulas := append(formulasOf(a.Varying), a.Filter.Require.When, a.Chance)
		formulas = append(formulas, mapped(a.Values, func(v rules.Assignment) rules.Program { return v.Value })...)
		if a.Kind == rules.ApplyEffect && a.Effect != rules.None && !toOthers[a.Effect] {
			formulas = append(formulas, readOnce(l.rules.Effects[a.Effect])...)
		}
		if slices.ContainsFunc(slices.Concat(formulas...), func(in rules.Instr) bool { return in.Mentions(rules.Target) }) {
			l.warn(use.at, "this action goes to the caster, so in its formulas and its effect's, target is the caster too; "+
				"for what was aimed at, write aim, as in aim.X or distance(source, aim), and for the caster, source")
		}
	}
}

// readOnce returns those of an effect's formulas that could read the aim.
func readOnce(e rules.Effect) []rules.Program {
	e.Ongoing, e.Removal = rules.Requirement{}, rules.Requirement{}
	e.Modifiers = slices.DeleteFunc(slices.Clone(e.Modifiers), func(m rules.Modifier) bool { return m.Live })
	return e.Formulas()
}
