package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// Thought is what a brain decided, in words.
type Thought struct {
	Brain string `json:"brain"`
	Doing string `json:"doing"`
	// Enemy names it, with its threat.
	Enemy string `json:"enemy,omitempty"`
	// Rules are those that were passed over, and the one that acts with the groups that it is in, in the brain's order.
	Rules []RuleOutcome `json:"rules,omitempty"`
}

// RuleOutcome is what came of one rule of a brain.
type RuleOutcome struct {
	// Number is such as 3, or 3.1 for the first in that group.
	Number string `json:"number"`
	Rule   string `json:"rule"`
	Acts   bool   `json:"acts,omitempty"`
	// Why is the reason that it was passed over, or else its condition, with the values that were read.
	Why string `json:"why,omitempty"`
}

// String returns one line.
func (o RuleOutcome) String() string {
	text := "rule " + o.Number + ", " + o.Rule
	if o.Acts {
		text += ", acts"
	}
	if o.Why != "" {
		text += ": " + o.Why
	}
	return text
}

// ruleNumber counts from 1 within each group.
func ruleNumber(b *rules.Brain, index int) (number string) {
	for i, count := 0, 1; ; {
		switch end := b.Rules[i].End; {
		case i == index:
			return number + strconv.Itoa(count)
		case end > index:
			number, i, count = number+strconv.Itoa(count)+".", i+1, 1
		default:
			i, count = end, count+1
		}
	}
}

// OfThought explains a thought, or returns nil if w lacks its entity or that has no brain. The values are those that w has now.
func OfThought(w *core.World, thought *record.Thought, name func(core.EntityID) string) *Thought {
	e := w.Entity(thought.Entity)
	if e == nil || w.Rules.BrainOf(e.Unit) == nil {
		return nil
	}
	x := thoughtExplainer{tracer: tracer{w: w, name: name}, body: e, brain: w.Rules.BrainOf(e.Unit)}
	out := &Thought{Brain: x.brain.Name, Doing: thought.Doing(w.Rules, x.brain, name)}
	switch {
	case thought.Taunted:
		out.Enemy = fmt.Sprintf("%s, who taunts it; threat %v", name(thought.Enemy), thought.Threat)
	case thought.Enemy != 0:
		out.Enemy = fmt.Sprintf("%s, with threat %v", name(thought.Enemy), thought.Threat)
	}
	for i := range x.brain.Rules {
		if outcome, tried := x.outcome(thought, i); tried {
			outcome.Number, outcome.Rule = ruleNumber(x.brain, i), record.RuleText(w.Rules, &x.brain.Rules[i])
			out.Rules = append(out.Rules, outcome)
		}
	}
	return out
}

type thoughtExplainer struct {
	tracer
	body  *core.Entity
	brain *rules.Brain
}

func (x *thoughtExplainer) outcome(t *record.Thought, index int) (_ RuleOutcome, tried bool) {
	rule := &x.brain.Rules[index]
	inside := func(i int) bool { return i > index && i < rule.End }
	if i := slices.IndexFunc(t.Passed, func(p record.Pass) bool { return p.Rule == index }); i >= 0 {
		return RuleOutcome{Why: x.passedOver(rule, t.Passed[i])}, true
	}
	switch {
	case t.HasRule() && t.Rule == index:
		return RuleOutcome{Acts: true, Why: x.condition(rule, t.Target, "is met")}, true
	case t.HasRule() && inside(t.Rule), slices.ContainsFunc(t.Passed, func(p record.Pass) bool { return inside(p.Rule) }):
		return RuleOutcome{Acts: t.HasRule() && inside(t.Rule), Why: x.condition(rule, t.Enemy, "is met")}, true
	}
	return RuleOutcome{}, false
}

func (x *thoughtExplainer) passedOver(rule *rules.BrainRule, pass record.Pass) string {
	whom := "the place"
	if pass.Target != 0 {
		whom = x.name(pass.Target)
	}
	switch pass.Why {
	case record.Nobody:
		return x.nobody(rule)
	case record.Unmet:
		return x.condition(rule, pass.Target, "is not met")
	case record.Refused:
		return x.refusal(rule, pass)
	case record.OutOfReach:
		return whom + " is out of reach or sight from where it must stand"
	case record.Unreachable:
		return "it has found no way to " + whom
	case record.Content:
		return map[rules.Deed]string{
			rules.Follow: "it is near enough to " + whom, rules.KeepAway: "it is far enough from " + whom, rules.Patrol: "it has walked to the end",
		}[rule.Deed]
	}
	return map[record.Why]string{
		record.NoEnemy: "it has no enemy", record.Immobile: "its speed is 0", record.Cornered: "it is cornered",
		record.Running: "that is running already", record.Busy: "it is busy with another ability", record.Held: "a rule above keeps it in place",
	}[pass.Why]
}

func (x *thoughtExplainer) nobody(rule *rules.BrainRule) string {
	switch {
	case rule.Deed == rules.Patrol:
		return "it has no points to walk"
	case rule.Deed == rules.Seek && rule.On == rules.OnAlly:
		return "no living ally has that tag"
	case rule.Deed == rules.Seek:
		return "no living enemy has that tag"
	case rule.On == rules.OnSummoner:
		return "it has no summoner"
	}
	return "no ally is near"
}

func (x *thoughtExplainer) refusal(rule *rules.BrainRule, pass record.Pass) string {
	text := "it would be refused: " + gas.Reason(pass.Reason).String()
	if pass.Target != 0 && pass.Target != x.body.ID {
		text = fmt.Sprintf("at %s %s", x.name(pass.Target), text)
	}
	if rule.Deed != rules.Cast {
		return text
	}
	if wait, reason := x.w.Wait(x.body, rule.Ability); reason == pass.Reason && wait < rules.MaxTicks {
		text += ", for " + x.time(wait) + " more"
	}
	return text
}

// condition gives a rule's as it was written, and each thing that it read.
func (x *thoughtExplainer) condition(rule *rules.BrainRule, target core.EntityID, verdict string) string {
	if len(rule.When) == 0 {
		return ""
	}
	text := rule.WhenText + " " + verdict
	if target != 0 && (rule.On != rules.OnEnemy || rule.Deed == rules.Seek) && target != x.body.ID {
		text += " for " + x.name(target)
	}
	var values []string
	for _, read := range readsOf(rule.When) {
		v, reason := x.w.Ask(read, x.body, x.w.Entity(target))
		if value := x.spell(read, nil) + " = " + length(v); reason == core.OK && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return text
	}
	return text + ": " + strings.Join(values, ", ")
}

// readsOf returns the parts of a formula that read the world.
func readsOf(p rules.Program) (reads []rules.Program) {
	var starts []int // of the values on the stack
	for i, in := range p {
		start, rest := i, len(starts)-in.Op.Operands()
		if in.Op.Operands() > 0 {
			start = starts[rest]
		}
		starts = append(starts[:rest], start)
		if in.Op == rules.OpCountNear || in.Op.Operands() == 0 && in.Op != rules.OpConst {
			reads = append(reads, p[start:i+1])
		}
	}
	return reads
}

// noteCasts keeps the thoughts of a tick that ask for abilities in the next.
func (t *tracer) noteCasts(f *playback.Frame) {
	clear(t.casters)
	for i := range f.Thoughts {
		thought := &f.Thoughts[i]
		if thought.Activity != record.Casting {
			continue
		}
		if words := OfThought(f.World, thought, t.name); words != nil {
			rule := &f.World.Rules.BrainOf(f.World.Entity(thought.Entity).Unit).Rules[thought.Rule]
			t.casters[caster{thought.Entity, rule.Ability}] = words
		}
	}
}

type caster struct {
	entity  core.EntityID
	ability rules.AbilityID
}

// credit says why a brain has made a request, if one has.
func (t *tracer) credit(asked *node, r *core.Request) {
	thought := t.casters[caster{r.Entity, r.Ability}]
	if thought == nil || r.Stop {
		return
	}
	chose := asked.add(Asked, "its brain, %s, chose that", thought.Brain)
	if thought.Enemy != "" {
		chose.add(Check, "its enemy was %s", thought.Enemy)
	}
	for _, outcome := range thought.Rules {
		chose.add(Check, "%v", outcome)
	}
}
