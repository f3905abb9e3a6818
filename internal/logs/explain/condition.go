package explain

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// question is a condition, and whom it was asked of.
type question struct {
	condition *rules.Instr // its first instruction
	entity    core.EntityID
}

// answer is how a question last came out.
type answer struct {
	met  bool
	step *node // its text follows a name
}

// tested keeps a condition's answer for whatever comes to turn on it.
func (t *tracer) tested(s *span, f *core.Evaluated) {
	v, complete := result(f)
	a := answer{met: complete && v != 0}
	switch named := t.spell(f.Program, nil); {
	case !complete:
		a.step = t.formula("did not meet a condition", f)
	case a.met:
		a.step = draft(Check, "met %s: %s is true", named, t.spell(f.Program, f.Results)).over(t.operands(f)...)
	default:
		a.step = draft(Check, "did not meet %s: %s is false", named, t.spell(f.Program, f.Results)).over(t.operands(f)...)
	}
	if t.answers == nil {
		t.answers = map[question]answer{}
	}
	t.answers[question{condition: &f.Program[0]}] = a
	tested := f.Source
	if f.Target != nil {
		tested = f.Target
		t.answers[question{&f.Program[0], tested.ID}] = a
	}
	if f.Use == core.ForBranch && a.met && tested != nil {
		s.at.attach(t.retold(a, tested))
	}
}

// retold drafts an answer as a sentence about e.
func (t *tracer) retold(a answer, e *core.Entity) *node {
	return a.step.redraft().as(Check).say("%s %s", t.who(e.ID), a.step.Text).about(e.ID, "")
}

// redraft copies a draft, which can be attached only once.
func (n *node) redraft() *node {
	again := &node{Step: n.Step}
	for _, kid := range n.kids {
		again.over(kid.redraft())
	}
	return again
}

// answered tells that e has just met a condition, or that it has not, if that is so.
func (t *tracer) answered(condition rules.Program, e *core.Entity, met bool) []*node {
	if len(condition) == 0 {
		return nil
	}
	if a, asked := t.answers[question{&condition[0], e.ID}]; asked && a.met == met {
		return []*node{t.retold(a, e)}
	}
	return nil
}

// unmetOwn tells that e has just failed its ability's own condition, whose target may be another.
func (t *tracer) unmetOwn(e *core.Entity, def *rules.Ability) []*node {
	if len(def.Require.When) == 0 {
		return nil
	}
	if a, asked := t.answers[question{condition: &def.Require.When[0]}]; asked && !a.met {
		return []*node{t.retold(a, e)}
	}
	return nil
}

// whySkipped says why an action passed over a recipient, as in "was dead", with the steps behind that.
func (t *tracer) whySkipped(s *span, f core.Skipped) (string, []*node) {
	action := &t.w.Rules.Actions[f.Action]
	switch f.Reason {
	case core.Chance:
		return fmt.Sprintf("was passed over by chance: the roll was %v, and had to be below %v", s.roll.Roll, s.roll.Chance), nil
	case core.MissingValue, core.DividedByZero:
		return "was passed over, since a formula has no value", s.failed
	}
	why := t.unfit(f.Source, f.Team, f.Entity, &action.Filter, false)
	if when := action.Filter.Require.When; len(when) > 0 && f.Reason == core.TargetTags {
		// With no recipient, the source was asked about nobody.
		if a, asked := t.answers[question{condition: &when[0]}]; asked && (why == "" || why == a.step.Text) {
			return a.step.Text, a.step.redraft().kids
		}
	}
	return why, nil
}

// countName spells a count. Its radius is "" for one in the whole world.
func (t *tracer) countName(in rules.Instr, radius string) string {
	name := map[rules.Relations]string{rules.Ally: "allies", rules.Enemy: "enemies"}[in.Among]
	if name == "" {
		name = "count"
	}
	switch {
	case in.Arg == rules.None:
		return fmt.Sprintf("%s(%s)", name, radius)
	case radius == "":
		return fmt.Sprintf("%s(%q)", name, t.tag(rules.TagID(in.Arg)))
	}
	return fmt.Sprintf("%s(%q, %s)", name, t.tag(rules.TagID(in.Arg)), radius)
}

// meets reports whether e meets a requirement that asks something, as far as that has just been tested.
func (t *tracer) meets(e *core.Entity, q rules.Requirement) bool {
	holds := len(q.When) == 0 || len(t.answered(q.When, e, true)) > 0
	return !q.Empty() && holds && len(t.unmet(e, q, core.Activation{})) == 0
}
