package ruleset

import (
	"regexp"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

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
