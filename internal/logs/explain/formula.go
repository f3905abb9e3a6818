package explain

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// evaluated files a formula under what it is for.
func (t *tracer) evaluated(s *span, f *core.Evaluated) {
	if f.Effect != nil && f.Use == core.ForModifier {
		t.refreshed(s, f)
		return
	}
	if f.Use == core.ForCondition || f.Use == core.ForTrigger || f.Use == core.ForBranch {
		t.tested(s, f)
	}
	if s.story == nil {
		return
	}
	v, complete := result(f)
	if !complete {
		s.failed = []*node{t.formula("a formula", f)}
	}
	if f.Failure == core.MissingValue && s.effect != nil {
		s.effect.missing = t.w.Rules.CallerValues[f.Program[len(f.Results)].Arg]
	}
	switch f.Use {
	case core.ForCost:
		if f.Index == 0 {
			s.costs = nil
		}
		s.costs = append(s.costs, t.formula("cost", f))
		s.unpriced = !complete
	case core.ForValue:
		t.assign(f.Key, t.formula("caller."+t.w.Rules.CallerValues[f.Index], f))
	case core.ForSize:
		t.sized(s, f)
	case core.ForDuration:
		s.duration = t.unlessPlain("duration in ticks", f)
	case core.ForCooldown:
		if _, shortening := s.of.(core.Shortening); shortening {
			s.at.attach(t.formula([]string{"by ticks", "by a share of what is left"}[f.Index%2], f))
		} else {
			s.cooldowns = append(s.cooldowns, t.formula("length in ticks", f))
		}
	case core.ForModifier:
		s.effect.magnitudes[f.Index] = v
		s.at.attach(t.formula(t.modifier(s.effect.def, f.Index), f))
	case core.ForSpawn:
		t.spawnFormula(s, f)
	case core.ForShield:
		s.at.attach(t.formula("shield", f))
	case core.ForLifesteal:
		if complete {
			s.at.add(Number, "lifesteal: %v%% of the %v that %s lost", v.Mul(whole(100)), s.effect.result.Abs(), t.who(f.Target.ID)).attach(t.unlessPlain("share", f)...)
		}
	case core.ForChance, core.ForActionChance:
		s.at.attach(t.unlessPlain("chance", f)...)
	case core.ForCritical:
		if f.Index == 0 {
			s.at.attach(t.unlessPlain("critical chance", f)...)
		} else {
			s.effect.multiplier = v
			s.at.attach(t.formula("critical multiplier", f))
		}
	}
}

// refreshed tells a live magnitude that has changed. The engine reads them again far more often.
func (t *tracer) refreshed(in *span, f *core.Evaluated) {
	v, complete := result(f)
	if !complete || v == f.Effect.Magnitudes[f.Index] {
		return
	}
	at := t.instanceSpot(f.Effect).at
	if !at.live() {
		return
	}
	step := t.formula(t.modifier(&t.w.Rules.Effects[f.Effect.Def], f.Index), f)
	if _, executing := in.of.(core.Executing); executing && in.effect.key == f.Effect.Key {
		in.at.attach(step)
	} else {
		at.repeat(Phase, "a live magnitude changed").attach(step)
	}
}

// assign keeps a formula for the step that the action with this key is about to make.
func (t *tracer) assign(key core.Key, formula *node) {
	if key != t.assignee {
		t.assigned, t.assignee = nil, key
	}
	t.assigned = append(t.assigned, formula)
}

// takeAssigned returns the caller values that the action with this key has set.
func (t *tracer) takeAssigned(key core.Key) (assigned []*node) {
	if key == t.assignee {
		assigned, t.assigned = t.assigned, nil
	}
	return assigned
}

func result(f *core.Evaluated) (v core.Value, complete bool) {
	if f.Failure != core.OK {
		return 0, false
	}
	return f.Results[len(f.Results)-1], true
}

func (t *tracer) unlessPlain(label string, f *core.Evaluated) []*node {
	if step := t.formula(label, f); !step.constant {
		return []*node{step}
	}
	return nil
}

// formula drafts "label: formula = formula with its operands = result", over a step for each operand.
func (t *tracer) formula(label string, f *core.Evaluated) *node {
	v, complete := result(f)
	if _, constant := f.Program.Const(); constant {
		step := draft(Number, "%s: %v", label, v).with("value", v)
		step.constant = true
		return step
	}
	named := t.spell(f.Program, nil)
	if f.Failure == core.DividedByZero {
		return draft(Number, "%s: %s = %s divides by 0", label, named, t.spell(f.Program, f.Results)).over(t.operands(f)...)
	}
	if !complete {
		return draft(Number, "%s: %s has no value, since %s was not supplied", label, named, t.operandName(f.Program[len(f.Results)]))
	}
	text := label + ": " + named
	if filled := t.spell(f.Program, f.Results); filled != v.String() {
		text += " = " + filled
	}
	return draft(Number, "%s = %v", text, v).with("value", v).over(t.operands(f)...)
}

// term is part of a formula as text. The higher its rank, the tighter it binds.
type term struct {
	text string
	rank int
}

const (
	rankSelect = iota
	rankOr
	rankAnd
	rankCompare
	rankSum
	rankProduct
	rankPrefix
	rankAtom
)

var (
	infixes = map[rules.Opcode]term{
		rules.OpOr: {"||", rankOr}, rules.OpAnd: {"&&", rankAnd},
		rules.OpLess: {"<", rankCompare}, rules.OpLessEq: {"<=", rankCompare}, rules.OpEq: {"==", rankCompare},
		rules.OpAdd: {"+", rankSum}, rules.OpSub: {"-", rankSum}, rules.OpMul: {"*", rankProduct}, rules.OpDiv: {"/", rankProduct},
	}
	prefixes  = map[rules.Opcode]string{rules.OpNeg: "-", rules.OpNot: "!"}
	functions = map[rules.Opcode]string{
		rules.OpAbs: "abs", rules.OpFloor: "floor", rules.OpCeil: "ceil", rules.OpMin: "min", rules.OpMax: "max", rules.OpRandom: "random",
	}
)

// atLeast puts brackets round a term that binds more loosely than rank.
func (t term) atLeast(rank int) string {
	if t.rank < rank {
		return "(" + t.text + ")"
	}
	return t.text
}

func number(v core.Value) term {
	if v < 0 {
		return term{v.String(), rankPrefix}
	}
	return term{v.String(), rankAtom}
}

// spell writes a program as a formula. With results, operands and rolls are written as their values.
func (t *tracer) spell(p rules.Program, results []core.Value) string {
	var stack []term
	for i, in := range p {
		rest := len(stack) - in.Op.Operands()
		args := stack[rest:]
		var next term
		switch infix, isInfix := infixes[in.Op]; {
		case in.Op == rules.OpConst:
			next = number(core.Value(in.Arg))
		case results != nil && (len(args) == 0 || in.Op == rules.OpRandom || in.Op == rules.OpCountNear):
			next = number(results[i])
		case in.Op == rules.OpCountNear:
			next = term{t.countName(in, args[0].text), rankAtom}
		case len(args) == 0:
			next = term{t.operandName(in), rankAtom}
		case in.Op == rules.OpSecret:
			next = args[0]
		case in.Op == rules.OpSelect:
			next = term{fmt.Sprintf("%s ? %s : %s", args[0].atLeast(rankOr), args[1].atLeast(rankOr), args[2].text), rankSelect}
		case isInfix:
			next = term{args[0].atLeast(infix.rank) + " " + infix.text + " " + args[1].atLeast(infix.rank+1), infix.rank}
		case prefixes[in.Op] != "":
			next = term{prefixes[in.Op] + args[0].atLeast(rankAtom), rankPrefix}
		default:
			inside := list(args, ", ", func(arg term) string { return arg.text })
			next = term{functions[in.Op] + "(" + inside + ")", rankAtom}
		}
		stack = append(stack[:rest], next)
	}
	return stack[0].text
}

// maxLevelsShown bounds how much of a per-level table a formula spells out.
const maxLevelsShown = 8

func (t *tracer) operandName(in rules.Instr) string {
	r := t.w.Rules
	switch in.Op {
	case rules.OpAttr:
		return in.Of.String() + "." + t.attr(rules.AttrID(in.Arg))
	case rules.OpTag:
		return fmt.Sprintf("%v.has(%q)", in.Of, t.tag(rules.TagID(in.Arg)))
	case rules.OpHop:
		return "hop"
	case rules.OpBlocked:
		return "blocked"
	case rules.OpStacks:
		return fmt.Sprintf("%v.stacks(%q)", in.Of, r.Effects[in.Arg].Name)
	case rules.OpAbilityLevel:
		return fmt.Sprintf("%v.level(%q)", in.Of, r.Abilities[in.Arg].Name)
	case rules.OpDistance:
		return fmt.Sprintf("distance(%v, %v)", in.Of, rules.Subject(in.Arg))
	case rules.OpAngle:
		return fmt.Sprintf("angle(%v, %v)", in.Of, rules.Subject(in.Arg))
	case rules.OpCount:
		return t.countName(in, "")
	case rules.OpCaller:
		if int(in.Arg) == r.Held {
			return "held"
		}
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
	case rules.OpAttr:
		if in.Of != rules.Source {
			return t.attribute(f.Subjects[in.Of], attr)
		}
		if o := f.Launched; o != nil && slices.Contains(t.w.Rules.Objects[o.Def].Captures, attr) {
			return draft(Number, ", as captured at tick %d when %s was made", o.Born, t.w.Rules.Objects[o.Def].Name)
		}
		if f.Source == nil && v != 0 {
			return draft(Number, ", as it was when the source left")
		}
		return t.attribute(f.Source, attr)
	case rules.OpTag:
		return t.tagOperand(f.Subjects[in.Of], tag, v)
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
