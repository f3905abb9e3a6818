package ruleset

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// This file is the part of formulas that asks about entities, other than for an attribute.

// method compiles a call such as source.has("Tag").
func (f *formula) method(who rules.Subject, name string, arguments []ast.Node) rules.Program {
	var op rules.Opcode
	var table *namespace
	var example string
	switch name = strings.ToLower(name); name {
	case "has":
		op, table, example = rules.OpTag, f.tags, "State.Dead"
	case "stacks":
		op, table, example = rules.OpStacks, f.effects, "Poison"
	case "level":
		op, table, example = rules.OpAbilityLevel, f.abilities, "Fireball"
	default:
		return f.fail(`cannot call %v.%.60s; did you mean %[1]v.has("Tag"), %[1]v.stacks("Effect") or %[1]v.level("Ability")?`, who, name)
	}
	argument, ok := quoted(arguments)
	if !ok {
		return f.fail(`%s takes one %s in quotes, as in %v.%[1]s(%[4]q)`, name, table.what, who, example)
	}
	return readOf(who, op, f.lookUp(table, f.at, argument))
}

func between(op rules.Opcode, from, to rules.Subject) rules.Program {
	return readOf(from, op, int(to))
}

// behind is true in the half of the plane at the target's back.
func behind() rules.Program {
	return apply(rules.OpLess, rules.Constant(attributes.FromInt(90)), between(rules.OpAngle, rules.Target, rules.Source))
}

// measure compiles distance(a, b) or angle(a, b).
func (f *formula) measure(fn function, arguments []ast.Node) rules.Program {
	var ends [2]rules.Subject
	for i, argument := range arguments {
		word, isWord := argument.(*ast.IdentifierNode)
		named := false
		if isWord {
			ends[i], named = subjectNamed(word.Value)
		}
		if !named {
			return f.fail("write %s as %s, with two of %s", fn.name, fn.usage, strings.Join(subjectNames(rules.Source), ", "))
		}
	}
	return between(fn.op, ends[0], ends[1])
}

// headcount compiles count, allies or enemies, which take a tag, a radius or both.
func (f *formula) headcount(fn function, arguments []ast.Node) rules.Program {
	in := rules.Instr{Op: rules.OpCount, Arg: rules.None}
	in.Among = map[string]rules.Relations{"count": rules.Ally | rules.Enemy, "allies": rules.Ally, "enemies": rules.Enemy}[fn.name]
	if tag, named := quoted(arguments[:1]); named {
		in.Arg = int64(f.lookUp(f.tags, f.at, tag))
		if in.Arg == rules.None {
			return nil
		}
		arguments = arguments[1:]
	}
	switch len(arguments) {
	case 0:
		return rules.Program{in}
	case 1:
		radius := f.compile(arguments[0])
		if v, constant := radius.Const(); constant && v <= 0 {
			return f.fail("the radius of %s must be more than 0", fn.name)
		}
		if len(radius) == 0 {
			return nil
		}
		in.Op = rules.OpCountNear
		return append(slices.Clone(radius), in)
	}
	return f.fail("write %s as %s", fn.name, fn.usage)
}
