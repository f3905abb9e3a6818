package ruleset

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/conf"
	exprfile "github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const maxFormulaBytes = 2048

// formula compiles one formula's syntax tree. Its methods return an empty program after a fault.
type formula struct {
	*loader
	at    *node
	runes []rune
	// visits bounds the work: the parser shares the middle of a < b < c, so nested chains double the tree.
	visits int
}

func (l *loader) formula(n *node) rules.Program {
	f := formula{loader: l, at: n, runes: []rune(n.text)}
	if len(n.text) > maxFormulaBytes {
		return f.fail("the formula is longer than the limit of %d bytes", maxFormulaBytes)
	}
	if strings.Contains(n.text, "//") || strings.Contains(n.text, "/*") {
		// The parser would take the rest for a comment.
		return f.fail("a formula cannot hold // or /*; divide with floor(a / b), and comment with #")
	}
	if hint := l.percentOfPool(n.text); hint != "" {
		return f.fail("%s", hint)
	}
	tree, err := parseFormula(n.text)
	if err != nil {
		return f.fail("cannot read the formula %.60q: %s", n.text, explainSyntax(n.text, err))
	}
	return l.fitting(n, f.compile(tree.Node))
}

func parseFormula(text string) (*parser.Tree, error) {
	config := conf.CreateNew()
	config.Functions["count"] = nil // the parser's own takes a list and a predicate
	return parser.ParseWithConfig(text, config)
}

var loneEquals = regexp.MustCompile(`[^=!<>]=[^=]`)

var unitInFormula = regexp.MustCompile(`\b[0-9.]+ *(ms|s|m|ticks?)\b`)

func explainSyntax(text string, err error) string {
	switch syntax, located := errors.AsType[*exprfile.Error](err); {
	case strings.Contains(text, "%"):
		return percentHint
	case loneEquals.MatchString(text):
		return "compare with ==, <= or >="
	case unitInFormula.MatchString(text):
		return "numbers in a formula have no unit, and its times are in seconds"
	case strings.ContainsAny(text, "−–—×÷"):
		return "type the signs as - * and /"
	case located:
		return fmt.Sprintf("%.100s", strings.ReplaceAll(syntax.Message, "token EOF", "end"))
	}
	return err.Error()
}

const whatFormulasRead = "a formula reads source.X, target.X, aim.X, summoner.X, match.X, team.X, caller.X, event.magnitude, " +
	"level, held, hop, blocked, distance and behind"

const percentHint = "a formula has no %; write 25% as 0.25"

func (f *formula) fail(format string, args ...any) rules.Program {
	f.fault(f.at, "%s: %s", f.at.key, fmt.Sprintf(format, args...))
	return nil
}

func (f *formula) compile(tree ast.Node) rules.Program {
	f.visits++
	if f.visits > maxFormulaBytes {
		return f.fail("the formula is too long")
	}
	switch n := tree.(type) {
	case *ast.IntegerNode, *ast.FloatNode:
		return f.literal(n.Location())
	case *ast.BoolNode:
		return rules.Constant(rules.Truth(n.Value))
	case *ast.IdentifierNode:
		return f.identifier(n.Value)
	case *ast.MemberNode:
		return f.member(n)
	case *ast.UnaryNode:
		return unary(n.Operator, f.compile(n.Node))
	case *ast.BinaryNode:
		return f.binary(n.Operator, f.compile(n.Left), f.compile(n.Right))
	case *ast.ConditionalNode:
		return apply(rules.OpSelect, f.compile(n.Cond), f.compile(n.Exp1), f.compile(n.Exp2))
	case *ast.BuiltinNode:
		return f.function(n.Name, n.Arguments)
	case *ast.CallNode:
		return f.call(n)
	case *ast.StringNode:
		return f.fail("the text %.60q is not a number", n.Value)
	}
	return f.fail("%.60q uses something that formulas do not have", f.at.text)
}

// literal reads a number from the source text, because the parser has rounded it to a float.
func (f *formula) literal(at exprfile.Location) rules.Program {
	v, err := attributes.Parse(string(f.runes[at.From:at.To]))
	if err != nil {
		return f.fail("%v", err)
	}
	return rules.Constant(v)
}

func (f *formula) identifier(name string) rules.Program {
	if strings.EqualFold(name, "level") {
		return push(rules.OpLevel, 0)
	}
	if strings.EqualFold(name, "held") {
		return f.held()
	}
	if p := f.momentWord(name); len(p) > 0 {
		return p
	}
	if strings.EqualFold(name, "distance") {
		return between(rules.OpDistance, rules.Source, rules.Target)
	}
	if strings.EqualFold(name, "behind") {
		return behind()
	}
	if f.attributes.has(name) {
		return f.fail("say whose %s: %s", name, f.waysToRead(name))
	}
	if f.tags.has(name) {
		return f.unquotedTag(name)
	}
	return f.fail("unknown word %.60q; %s", name, whatFormulasRead)
}

// split returns the two halves of owner.name, with the owner in lower case.
func split(n *ast.MemberNode) (owner, name string) {
	left, isWord := n.Node.(*ast.IdentifierNode)
	right, isName := n.Property.(*ast.StringNode)
	if !isWord || !isName {
		return "", ""
	}
	return strings.ToLower(left.Value), right.Value
}

func (f *formula) member(n *ast.MemberNode) rules.Program {
	owner, name := split(n)
	switch who, isSubject := subjectNamed(owner); {
	case isSubject:
		return readOf(who, rules.OpAttr, f.attributeOf(who, name))
	case owner == "caller":
		if problem := identifier.problem(name); problem != "" {
			return f.fail("%s", problem)
		}
		return push(rules.OpCaller, f.intern(f.callers, f.at, name))
	case owner == "event" && strings.EqualFold(name, "magnitude"):
		return push(rules.OpCaller, rules.CallerMagnitude)
	}
	if f.tags.has(n.String()) {
		return f.unquotedTag(n.String())
	}
	return f.fail("cannot read %.60s; %s", n, whatFormulasRead)
}

func (f *formula) unquotedTag(name string) rules.Program {
	return f.fail("%s is a tag, which needs quotes, as in count(%[1]q) or source.has(%[1]q)", name)
}

func unary(operator string, operand rules.Program) rules.Program {
	switch operator {
	case "+":
		return operand
	case "-":
		return apply(rules.OpNeg, operand)
	}
	return apply(rules.OpNot, operand)
}

var operators = map[string]rules.Opcode{
	"+": rules.OpAdd, "-": rules.OpSub, "*": rules.OpMul, "/": rules.OpDiv,
	"<": rules.OpLess, "<=": rules.OpLessEq, "==": rules.OpEq,
	"&&": rules.OpAnd, "and": rules.OpAnd, "||": rules.OpOr, "or": rules.OpOr,
}

func (f *formula) binary(operator string, left, right rules.Program) rules.Program {
	switch operator {
	case ">":
		return apply(rules.OpLess, right, left)
	case ">=":
		return apply(rules.OpLessEq, right, left)
	case "!=":
		return apply(rules.OpNot, apply(rules.OpEq, left, right))
	case "%":
		return f.fail("%s", percentHint)
	}
	op, ok := operators[operator]
	if !ok {
		return f.fail("formulas have no operator %q", operator)
	}
	if v, constant := right.Const(); constant && v == 0 && op == rules.OpDiv {
		return f.fail("the formula divides by 0")
	}
	p := apply(op, left, right)
	if v, _ := p.Const(); v.Abs() == attributes.MaxValue {
		return f.fail("the formula's value is out of range")
	}
	return p
}

func (f *formula) call(n *ast.CallNode) rules.Program {
	switch callee := n.Callee.(type) {
	case *ast.IdentifierNode:
		return f.function(callee.Value, n.Arguments)
	case *ast.MemberNode:
		owner, name := split(callee)
		if who, ok := subjectNamed(owner); ok {
			return f.method(who, name, n.Arguments)
		}
	}
	return f.fail(`cannot call %.60s; did you mean source.has("Tag") or target.has("Tag")?`, n.Callee)
}

func quoted(arguments []ast.Node) (string, bool) {
	if len(arguments) == 1 {
		if text, ok := arguments[0].(*ast.StringNode); ok {
			return text.Value, true
		}
	}
	return "", false
}

type function struct {
	name        string
	op          rules.Opcode
	least, most int
	usage       string
}

var functions = []function{
	{name: "min", op: rules.OpMin, least: 2, most: rules.MaxProgram, usage: "min(a, b, ...)"},
	{name: "max", op: rules.OpMax, least: 2, most: rules.MaxProgram, usage: "max(a, b, ...)"},
	{name: "clamp", least: 3, most: 3, usage: "clamp(value, least, most)"},
	{name: "abs", op: rules.OpAbs, least: 1, most: 1, usage: "abs(value)"},
	{name: "floor", op: rules.OpFloor, least: 1, most: 1, usage: "floor(value)"},
	{name: "ceil", op: rules.OpCeil, least: 1, most: 1, usage: "ceil(value)"},
	{name: "random", least: 2, most: 2, usage: "random(least, most)"},
	{name: "byLevel", least: 1, most: rules.MaxLevel, usage: "byLevel(10, 20, ...)"},
	{name: "distance", op: rules.OpDistance, least: 2, most: 2, usage: "distance(source, aim)"},
	{name: "angle", op: rules.OpAngle, least: 2, most: 2, usage: "angle(source, target)"},
	{name: "count", op: rules.OpCount, least: 1, most: 2, usage: `count("Tag"), count(5) or count("Tag", 5)`},
	{name: "allies", op: rules.OpCount, least: 1, most: 2, usage: `allies("Tag"), allies(5) or allies("Tag", 5)`},
	{name: "enemies", op: rules.OpCount, least: 1, most: 2, usage: `enemies("Tag"), enemies(5) or enemies("Tag", 5)`},
	{name: "calculation", least: 1, most: 1, usage: `calculation("GoName")`},
}

func (f *formula) function(name string, arguments []ast.Node) rules.Program {
	i := slices.IndexFunc(functions, func(fn function) bool { return strings.EqualFold(fn.name, name) })
	if i < 0 {
		known := mapped(functions, func(fn function) string { return fn.name })
		return f.fail("unknown function %.60q%s", name, nameHint(name, known))
	}
	fn := functions[i]
	if len(arguments) < fn.least || len(arguments) > fn.most {
		return f.fail("write %s as %s", fn.name, fn.usage)
	}
	if fn.op.Measures() {
		return f.measure(fn, arguments)
	}
	if fn.op == rules.OpCount {
		return f.headcount(fn, arguments)
	}
	if fn.name == "calculation" {
		if goName, ok := quoted(arguments); ok && dottedName.problem(goName) == "" {
			return f.calculation(f.at, goName)
		}
		return f.fail("write %s as %s", fn.name, fn.usage)
	}
	return f.combine(fn, mapped(arguments, f.compile))
}

func (f *formula) combine(fn function, operands []rules.Program) rules.Program {
	switch {
	case fn.name == "clamp":
		// As with an attribute's bounds, the minimum wins if the two cross.
		return apply(rules.OpMax, apply(rules.OpMin, operands[0], operands[2]), operands[1])
	case fn.name == "random":
		return f.random(f.at, operands[0], operands[1])
	case fn.name == "byLevel":
		return f.perLevel(f.at, operands)
	case len(operands) == 1:
		return apply(fn.op, operands[0])
	}
	p := operands[0]
	for _, next := range operands[1:] {
		p = apply(fn.op, p, next)
	}
	return p
}
