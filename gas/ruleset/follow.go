package ruleset

import (
	"cmp"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// This file checks the formulas that the engine follows: it must be told of every change to what they read.

// unfollowable says what an instruction reads that nothing reports changes of, and what to do instead.
func unfollowable(in rules.Instr) (what, instead string) {
	switch {
	case in.Op.Measures() || in.Op == rules.OpCountNear:
		return "where anyone stands", "ask in the require of an action that a pulse runs, or use an area's onEnter and onLeave"
	case in.Mentions(rules.Aim):
		return "aim", `pass what you need of it in the action's "values", and read caller.X`
	case in.Op == rules.OpRandom:
		return "a roll", `roll once in an action's "values" or "chance"`
	case in.Op == rules.OpCalc:
		return "a calculation", "have an effect with a period put its result in an attribute"
	case in.Op == rules.OpHop || in.Op == rules.OpBlocked:
		return "hop or blocked", `pass it in the action's "values", and read caller.X`
	}
	return "", ""
}

// checkFollowed refuses a condition that could change with nothing to say so.
func (l *loader) checkFollowed(n *node, what string, p rules.Program) {
	for _, in := range p {
		if read, instead := unfollowable(in); read != "" {
			l.fault(n, "%s is tested again when what it reads changes, and cannot follow %s; %s", what, read, instead)
			return
		}
	}
}

// checkLater checks what a lasting effect works out after its application.
func (l *loader) checkLater(e *rules.Effect, n *node) {
	l.checkFollowed(n.get("ongoing"), "ongoing", e.Ongoing.When)
	l.checkFollowed(n.get("removeWhen"), "removeWhen", e.Removal.When)
	l.checkOngoing(e, n.get("ongoing"))
	noAim := func(at *node, p rules.Program) {
		if slices.ContainsFunc(p, func(in rules.Instr) bool { return in.Mentions(rules.Aim) }) {
			l.fault(at, `this is worked out again later, when there is no aim; pass what you need of it in the action's "values", and read caller.X`)
		}
	}
	for i, m := range e.Modifiers {
		if !m.Live {
			continue
		}
		at := n.get("modifiers").items[i]
		noAim(at, m.Magnitude)
		if n.lacks("period") && m.Magnitude.Spatial() {
			l.fault(at, "a live magnitude that depends on where anyone stands needs a period: nothing else says when to work it out again")
		}
	}
	if n.has("period") {
		noAim(n.get("lifesteal"), e.Lifesteal.Share)
		for _, change := range e.Cooldowns {
			noAim(n.get("cooldowns"), slices.Concat(change.Ticks, change.Share))
		}
	}
}

// checkOngoing finds an effect that would switch itself on and off without end.
func (l *loader) checkOngoing(e *rules.Effect, n *node) {
	for _, in := range e.Ongoing.When {
		if in.Of != rules.Target {
			continue
		}
		changes := func(m rules.Modifier) bool { return int64(m.Attr) == in.Arg }
		if in.Op == rules.OpAttr && e.Contributes() && slices.ContainsFunc(e.Modifiers, changes) {
			l.fault(n, "ongoing reads %s, which effect %s changes while it is on, so it would switch itself off; use require, or a period", l.attributes.names[in.Arg], e.Name)
			return
		}
		if in.Op == rules.OpTag && l.rules.AnyIs(e.Grants, []rules.TagID{rules.TagID(in.Arg)}) {
			l.fault(n, "ongoing reads %s, which effect %s grants while it is on, so it would switch itself off; use require", l.tags.names[in.Arg], e.Name)
			return
		}
	}
}

// checkWallCondition allows only what every client knows of the wall's own entity.
func (l *loader) checkWallCondition(n *node, p rules.Program, cooldowns []rules.TagID) {
	unknown := func(in rules.Instr) bool {
		read, _ := unfollowable(in)
		switch {
		case read != "", in.Of > rules.Target:
			return true
		case in.Op == rules.OpAttr:
			return l.rules.Attributes[in.Arg].Visibility != rules.Everyone
		case in.Op == rules.OpTag:
			return l.rules.AnyIs(cooldowns, []rules.TagID{rules.TagID(in.Arg)})
		}
		return in.Op == rules.OpAbilityLevel || in.Op == rules.OpCount || in.Op == rules.OpCaller
	}
	if slices.ContainsFunc(p, unknown) {
		l.fault(n, "every client must know whether the wall stands, so this may read only its own entity's tags, stacks and "+
			"attributes that everyone is sent; for anything else, have an effect with ongoing grant a tag")
	}
}

// compileTriggerCondition makes a trigger's condition one of its ability's checks, and the trigger itself if it stands alone.
func (l *loader) compileTriggerCondition(a *rules.Ability, n *node) {
	alone := !slices.ContainsFunc(triggerKinds, n.has)
	if n.is(mapNode) && alone && n.lacks("when") {
		l.fault(n, "trigger needs one of the keys %s", choices(append(slices.Clone(triggerKinds), "when")))
	}
	when := l.condition(n.get("when"))
	if len(when) == 0 {
		return
	}
	if len(a.Require.When) == 0 {
		a.Require.When = when
	} else {
		a.Require.When = l.fitting(n, apply(rules.OpAnd, when, a.Require.When))
	}
	if !alone {
		return
	}
	a.Trigger = rules.Trigger{On: rules.OnCondition, When: when, Excess: l.excess(n.get("when"))}
	l.checkFollowed(n, "a trigger with no event", when)
	ofTarget := func(in rules.Instr) bool { return in.Mentions(rules.Target) }
	switch _, constant := when.Const(); {
	case when.Uses(rules.OpCaller):
		l.fault(n, `a trigger with no event has no event.magnitude or caller value; add "event"`)
	case a.Target.Kind != rules.TargetSelf && slices.ContainsFunc(when, ofTarget):
		l.fault(n, `a trigger with no event has no target until it fires; read source, or move this to the target's "require"`)
	case constant:
		l.warn(n, "this condition never changes, so it fires at most once, when the ability is gained")
	}
}

// excess compiles by how much a condition's thresholds are passed: the sum of a - b over each a > b or a >= b that it needs.
func (l *loader) excess(n *node) rules.Program {
	tree, _ := parseFormula(n.text)
	f := formula{loader: l, at: n, runes: []rune(n.text)}
	var sum func(ast.Node) rules.Program
	sum = func(tree ast.Node) rules.Program {
		binary, _ := tree.(*ast.BinaryNode)
		switch operator := cmp.Or(binary, &ast.BinaryNode{}).Operator; operator {
		case ">", ">=":
			return apply(rules.OpSub, f.compile(binary.Left), f.compile(binary.Right))
		case "&&", "and":
			left, right := sum(binary.Left), sum(binary.Right)
			if len(left) == 0 || len(right) == 0 {
				return slices.Concat(left, right)
			}
			return apply(rules.OpAdd, left, right)
		}
		return nil
	}
	return l.fitting(n, sum(tree.Node))
}
