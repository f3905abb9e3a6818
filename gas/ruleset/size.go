package ruleset

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

var coneAngle = numberForm{min: step, max: angle.max}

// size compiles a number that a formula may give. It returns the constant, or else lists the formula and returns the
// most that it can give. An absent one is 0.
func (l *loader) size(n *node, limits numberForm, kind rules.Size, varying *[]rules.Varying) rules.Value {
	return l.vary(l.magnitude(n, limits), kind, varying)
}

// count is size for a whole number.
func (l *loader) count(n *node, most int64, kind rules.Size, varying *[]rules.Varying) int {
	return int(l.size(n, oneTo(most), kind, varying).Int())
}

// span is size for a length of time.
func (l *loader) span(n *node, least rules.Tick, kind rules.Size, varying *[]rules.Varying) rules.Tick {
	return rules.Tick(l.vary(l.timing(n, least), kind, varying).Int())
}

func (l *loader) vary(p rules.Program, kind rules.Size, varying *[]rules.Varying) rules.Value {
	most, formula := l.split(p, kind)
	if len(formula) > 0 {
		*varying = append(*varying, rules.Varying{Size: kind, Formula: formula})
	}
	return most
}

// split returns the most that p can give as a size, and p unless it is a constant.
func (l *loader) split(p rules.Program, kind rules.Size) (most rules.Value, formula rules.Program) {
	if v, constant := p.Const(); constant || len(p) == 0 {
		return v, nil
	}
	if byLevel := len(p) == 1 && p[0].Op == rules.OpTable; byLevel {
		furthest := slices.MaxFunc(l.rules.Tables[p[0].Arg], func(a, b rules.Value) int { return cmp.Compare(a.Abs(), b.Abs()) })
		return kind.Fit(max(furthest.Abs(), attributes.One)), p // not 0, which stands for none
	}
	return kind.Fit(attributes.MaxValue), p
}

func (l *loader) compileShape(n *node, varying *[]rules.Varying) space.Shape {
	if n.has("sphere") {
		return space.Shape{Kind: space.Sphere, Radius: l.size(n.get("sphere"), size, rules.SizeRadius, varying)}
	}
	kind, sizes, radius := space.Cone, n.get("cone"), size
	if n.has("box") {
		kind, sizes = space.Box, n.get("box")
	} else if n.has("ray") {
		kind, sizes, radius = space.Ray, n.get("ray"), distance
	}
	return space.Shape{
		Kind:   kind,
		Radius: l.size(sizes.get("radius"), radius, rules.SizeRadius, varying),
		Angle:  l.size(sizes.get("angle"), coneAngle, rules.SizeAngle, varying),
		Length: l.size(sizes.get("length"), size, rules.SizeLength, varying),
		Width:  l.size(sizes.get("width"), size, rules.SizeWidth, varying),
		Height: l.size(sizes.get("height"), size, rules.SizeHeight, varying),
	}
}

// compileStock reads the most charges, which belong to the entity and not to any one request.
func (l *loader) compileStock(a *rules.Ability, n *node) {
	most, formula := l.split(l.magnitude(n, oneTo(rules.MaxStacks)), rules.SizeCharges)
	a.Charges, a.ChargesFormula = int(most.Int()), formula
	if formula.Uses(rules.OpCaller) || formula.Uses(rules.OpRandom) {
		l.fault(n, "the max of charges is the same for every use, so it can neither read a caller value or held, nor be random")
	}
}

func formulasOf(lists ...[]rules.Varying) []rules.Program {
	return mapped(slices.Concat(lists...), func(v rules.Varying) rules.Program { return v.Formula })
}
