package explain

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// maxLevelsShown bounds how much of a per-level table a formula spells out.
const maxLevelsShown = 8

func (t *tracer) operandName(in rules.Instr) string {
	r := t.w.Rules
	switch in.Op {
	case rules.OpSource:
		return "source." + t.attr(rules.AttrID(in.Arg))
	case rules.OpTarget:
		return "target." + t.attr(rules.AttrID(in.Arg))
	case rules.OpSourceTag:
		return fmt.Sprintf("source.has(%q)", t.tag(rules.TagID(in.Arg)))
	case rules.OpTargetTag:
		return fmt.Sprintf("target.has(%q)", t.tag(rules.TagID(in.Arg)))
	case rules.OpCaller:
		return "caller." + r.CallerValues[in.Arg]
	case rules.OpCalc:
		return fmt.Sprintf("calculation(%q)", r.Calculations[in.Arg])
	case rules.OpTable:
		table, more := r.Tables[in.Arg], ""
		if len(table) > maxLevelsShown {
			table, more = table[:maxLevelsShown], ", ..."
		}
		return "byLevel(" + list(table, ", ", core.Value.String) + more + ")"
	}
	return "level"
}

// operands drafts a step for each operand that has more to it than its value, and for each roll.
func (t *tracer) operands(f *core.Evaluated) (steps []*node) {
	var stack []core.Value
	for i, in := range f.Program {
		v, rest := f.Results[i], len(stack)-in.Op.Operands()
		if in.Op == rules.OpRandom {
			steps = append(steps, draft(Number, "the roll from %v to %v was %v", stack[rest], stack[rest+1], v).with("value", v))
		} else if in.Op == rules.OpCalc || !slices.Contains(f.Program[:i], in) {
			if step := t.operand(f, in, v); step != nil {
				steps = append(steps, step.say("%s = %v%s", t.operandName(in), v, step.Text).with("value", v))
			}
		}
		stack = append(stack[:rest], v)
	}
	return steps
}

// operand drafts the words that follow "name = value".
func (t *tracer) operand(f *core.Evaluated, in rules.Instr, v core.Value) *node {
	switch attr, tag := rules.AttrID(in.Arg), rules.TagID(in.Arg); in.Op {
	case rules.OpSource:
		if o := f.Launched; o != nil && slices.Contains(t.w.Rules.Objects[o.Def].Captures, attr) {
			return draft(Number, ", as captured at tick %d when %s was made", o.Born, t.w.Rules.Objects[o.Def].Name)
		}
		if f.Source == nil && v != 0 {
			return draft(Number, ", as it was when the source left")
		}
		return t.attribute(f.Source, attr)
	case rules.OpTarget:
		return t.attribute(f.Target, attr)
	case rules.OpSourceTag:
		return t.tagOperand(f.Source, tag, v)
	case rules.OpTargetTag:
		return t.tagOperand(f.Target, tag, v)
	case rules.OpTable:
		return draft(Number, ", at level %d", f.Level)
	case rules.OpCalc:
		return draft(Number, ", from Go code")
	}
	return nil
}

func (t *tracer) attribute(e *core.Entity, attr rules.AttrID) *node {
	switch {
	case e == nil:
		return draft(Number, ", as there is nobody to read it from")
	case !t.w.Has(e, attr):
		return draft(Number, ", as %s has no such attribute", t.who(e.ID))
	}
	parts := t.makeup(e, attr)
	if len(parts) == 0 {
		return draft(Number, ", %s's base", t.who(e.ID)).about(e.ID, t.attr(attr))
	}
	return draft(Number, ", %s's current value", t.who(e.ID)).about(e.ID, t.attr(attr)).over(parts...)
}

func (t *tracer) tagOperand(e *core.Entity, tag rules.TagID, v core.Value) *node {
	if v == 0 {
		return nil
	}
	if e == nil {
		return draft(Number, ", as it was when the source left")
	}
	return draft(Number, ", from %s", joined(t.givers(e, tag, core.Activation{}))).about(e.ID, t.tag(tag))
}
