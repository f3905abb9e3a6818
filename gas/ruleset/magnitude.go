package ruleset

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// magnitude compiles any way of writing an amount. Limits apply to what is known without running the game.
// The program is empty if n is absent or at fault.
func (l *loader) magnitude(n *node, limits numberForm) rules.Program {
	switch {
	case n.is(scalarNode):
		p := l.scalarMagnitude(n)
		if v, constant := p.Const(); constant && !limits.admits(l, n, v) {
			return nil
		}
		return p
	case n.is(listNode):
		return l.perLevel(n, collect(n, func(item *node) rules.Program { return l.magnitude(item, limits) }))
	case n.is(mapNode):
		return l.fitting(n, l.mapMagnitude(n, limits))
	}
	return nil
}

func (l *loader) scalarMagnitude(n *node) rules.Program {
	if !looksLikeNumber(n.text) {
		return l.formula(n)
	}
	if v, ok := l.number(n); ok {
		return rules.Constant(v)
	}
	return nil
}

func (l *loader) mapMagnitude(n *node, limits numberForm) rules.Program {
	var p rules.Program
	switch {
	case n.has("min"):
		if n.lacks("max") {
			l.fault(n, "%s needs the key \"max\" beside \"min\"", n.key)
		}
		p = l.random(n, l.magnitude(n.get("min"), limits), l.magnitude(n.get("max"), limits))
	case n.has("value"):
		p = l.magnitude(n.get("value"), limits)
	case n.get("calculation").is(scalarNode):
		p = l.calculation(n, n.get("calculation").text)
	}
	if n.lacks("min") {
		l.forbid(n, `needs "min" beside it`, "max")
	}
	if !n.get("predict").on() {
		return apply(rules.OpSecret, p)
	}
	return p
}

func (l *loader) random(n *node, least, most rules.Program) rules.Program {
	low, lowKnown := least.Const()
	if high, highKnown := most.Const(); lowKnown && highKnown && low > high {
		l.fault(n, "%s: the random range runs backward, from %s to %s", n.key, low, high)
	}
	return apply(rules.OpRandom, least, most)
}

func (l *loader) calculation(n *node, name string) rules.Program {
	return push(rules.OpCalc, l.intern(l.calculations, n, name))
}

// perLevel compiles a list with one constant for each level.
func (l *loader) perLevel(n *node, levels []rules.Program) rules.Program {
	values := make([]rules.Value, len(levels))
	for i, p := range levels {
		v, constant := p.Const()
		if !constant {
			if len(p) > 0 {
				l.fault(n, "%s: the value for level %d must be a constant; to scale by level, write byLevel(1, 2) * source.X", n.key, i+1)
			}
			return nil
		}
		values[i] = v
	}
	if len(values) == 1 {
		return levels[0]
	}
	if len(l.rules.Tables) == rules.MaxEntries {
		l.fault(n, "the game has more than the limit of %d per-level lists", rules.MaxEntries)
	}
	l.rules.Tables = append(l.rules.Tables, values)
	return push(rules.OpTable, len(l.rules.Tables)-1)
}

// wordyDuration matches a mistyped duration, such as "3 sec", which is better not explained as a formula.
var wordyDuration = regexp.MustCompile(`^` + digits + ` *\pL+$|^(?i:infinite|infinity|forever)$`)

// timing compiles a duration that may vary, to a program that gives ticks.
func (l *loader) timing(n *node, least rules.Tick) rules.Program {
	if n.is(listNode) {
		return l.perLevel(n, collect(n, func(item *node) rules.Program { return l.timing(item, least) }))
	}
	if !n.is(scalarNode) {
		return nil
	}
	if looksLikeNumber(n.text) || wordyDuration.MatchString(n.text) {
		return tickConstant(n, l.ticks(n, least))
	}
	seconds := l.formula(n)
	if v, constant := seconds.Const(); constant {
		return tickConstant(n, l.wholeTicks(n, v.Decimal().Mul(l.ticksPer("s")), least))
	}
	return l.fitting(n, apply(rules.OpMul, seconds, rules.Constant(attributes.FromInt(int64(l.rules.TickRate)))))
}

func tickConstant(n *node, ticks rules.Tick) rules.Program {
	if n.kind == spoiledNode {
		return nil
	}
	return rules.Constant(attributes.FromInt(int64(ticks)))
}

// fitting returns p if the machine can run it.
func (l *loader) fitting(n *node, p rules.Program) rules.Program {
	if err := p.Check(); err != nil {
		l.fault(n, "%s: %v (the limits are %d steps and %d values in hand)", n.key, err, rules.MaxProgram, rules.MaxDepth)
		return nil
	}
	return p
}

// push returns the program that reads entry id of a table, or an empty one for None.
func push(op rules.Opcode, id int) rules.Program {
	if id == rules.None {
		return nil
	}
	return rules.Program{{Op: op, Arg: int64(id)}}
}

// apply returns the program that runs op on the operands, worked out now if they are constant.
// An empty operand, which stands for a fault, gives an empty program.
func apply(op rules.Opcode, operands ...rules.Program) rules.Program {
	var values [3]rules.Value
	foldable := op != rules.OpRandom && op != rules.OpSecret
	for i, p := range operands {
		if len(p) == 0 {
			return nil
		}
		v, constant := p.Const()
		values[i], foldable = v, foldable && constant
	}
	if foldable {
		return rules.Constant(op.Apply(values[0], values[1], values[2]))
	}
	return append(slices.Concat(operands...), rules.Instr{Op: op})
}

const (
	digits          = `[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)`
	percentPattern  = `^` + digits + ` *%$`
	durationPattern = `^(` + digits + `) *(ms|s|m|ticks?)$`

	decimalCommaHint = "write numbers with a decimal point and no commas, as in 1.5 or 1500"
	wantDuration     = "a duration such as 1.5s, 1500ms, 2m or 9 ticks"
)

var (
	numberText   = regexp.MustCompile(`^` + digits + `(?:[eE][+-]?[0-9]+)?$|` + percentPattern)
	durationText = regexp.MustCompile(`(?i)` + durationPattern)
	notFinite    = regexp.MustCompile(`(?i)^[+-]?\.?(nan|inf|infinity)$`)
	decimalComma = regexp.MustCompile(`(?i)^[+-]?[0-9.]+,[0-9][0-9.,]* *(%|ms|s|m|ticks?)?$`)
)

func looksLikeNumber(text string) bool {
	return numberText.MatchString(text) || notFinite.MatchString(text)
}

// number reads a scalar that looksLikeNumber.
func (r *report) number(n *node) (attributes.Value, bool) {
	if notFinite.MatchString(n.text) {
		r.reject(n, "%s must be a finite number, not %s", n.key, n.text)
		return 0, false
	}
	text, percent := strings.CutSuffix(n.text, "%")
	v, err := attributes.Parse(strings.TrimSpace(text))
	switch {
	case err != nil:
		r.reject(n, "%s: %v", n.key, err)
	case !percent:
		return v, true
	case v%100 != 0:
		r.reject(n, "%s: %s is too precise: a percentage may have at most 2 decimal places", n.key, n.text)
	default:
		return v / 100, true
	}
	return 0, false
}

// ticks reads a duration, rounding up. An absent one is 0.
func (l *loader) ticks(n *node, least rules.Tick) rules.Tick {
	exact := l.exactTicks(n)
	if !n.is(scalarNode) {
		return 0
	}
	return l.wholeTicks(n, exact, least)
}

// period reads the time between beats, which need not be whole ticks. An absent one is 0.
func (l *loader) period(n *node) rules.Period {
	if l.ticks(n, 1) == 0 {
		return 0
	}
	// Rounding down keeps the beat that falls on an effect's last tick.
	p := rules.Period(l.exactTicks(n).Mul(decimal.NewFromInt(attributes.Scale)).IntPart())
	if p < rules.MinPeriod {
		l.warn(n, "%s is shorter than %v ticks, and counts as that", n.key, rules.Value(rules.MinPeriod))
	}
	return max(p, rules.MinPeriod)
}

// exactTicks reads a duration. One that is absent, or that it rejects, is 0.
func (l *loader) exactTicks(n *node) decimal.Decimal {
	if !n.is(scalarNode) {
		return decimal.Zero
	}
	parts := durationText.FindStringSubmatch(n.text)
	if zero, err := attributes.Parse(n.text); err == nil && zero == 0 {
		parts = []string{n.text, "0", "s"}
	}
	if parts == nil {
		if numberText.MatchString(n.text) && !strings.HasSuffix(n.text, "%") {
			l.reject(n, "%s needs a unit: %.20[2]ss, %.20[2]sms or %.20[2]s ticks", n.key, n.text)
		} else {
			l.mismatch(n, wantDuration)
		}
		return decimal.Zero
	}
	amount, err := attributes.Parse(parts[1])
	if err != nil {
		l.reject(n, "%s: %v", n.key, err)
		return decimal.Zero
	}
	return amount.Decimal().Mul(l.ticksPer(parts[2]))
}

func (l *loader) ticksPer(unit string) decimal.Decimal {
	rate := int64(l.rules.TickRate)
	switch strings.ToLower(unit) {
	case "ms":
		return decimal.New(rate, -3)
	case "s":
		return decimal.New(rate, 0)
	case "m":
		return decimal.New(rate*60, 0)
	}
	return decimal.New(1, 0)
}

// wholeTicks rounds a length up and checks its range.
func (l *loader) wholeTicks(n *node, exact decimal.Decimal, least rules.Tick) rules.Tick {
	switch {
	case exact.IsNegative():
		l.reject(n, "%s must not be negative", n.key)
	case exact.GreaterThan(decimal.New(int64(rules.MaxTicks), 0)):
		l.reject(n, "%s is longer than the limit of %d ticks", n.key, rules.MaxTicks)
	case exact.IsZero() && least > 0:
		l.reject(n, "%s must be longer than 0", n.key)
	default:
		return rules.Tick(exact.Ceil().IntPart())
	}
	return 0
}
