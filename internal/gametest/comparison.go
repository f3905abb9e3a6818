package gametest

import (
	"cmp"
	"fmt"
	"regexp"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// comparison is what a number must be, such as 5, >= 5 or 5..10.
type comparison struct {
	operator string
	// low and high are the same but for a range. For times they are nanoseconds.
	low, high int64
}

var comparisonPattern = regexp.MustCompile(`^(?:([<>]=?|[!=]?=) ?)?(\S+?)(?: ?\.\. ?(\S+))?$`)

func parseComparison(text string, ofTimes bool) (comparison, error) {
	parts := comparisonPattern.FindStringSubmatch(text)
	if parts == nil || parts[1] != "" && parts[3] != "" {
		return comparison{}, fmt.Errorf("%q is not a comparison such as 5, >= 5 or 5..10", text)
	}
	parse := func(word string) (int64, error) {
		if ofTimes {
			d, err := parseTime(word, maxTime)
			return int64(d), err
		}
		v, err := parseNumber(word)
		return int64(v), err
	}
	low, badLow := parse(parts[2])
	high, badHigh := parse(cmp.Or(parts[3], parts[2]))
	if err := cmp.Or(badLow, badHigh); err != nil {
		return comparison{}, err
	}
	if low > high {
		return comparison{}, fmt.Errorf("nothing lies in %s: the lower end comes first", text)
	}
	return comparison{operator: parts[1], low: low, high: high}, nil
}

func (c comparison) admits(n int64) bool {
	switch c.operator {
	case "<":
		return n < c.low
	case "<=":
		return n <= c.low
	case ">":
		return n > c.low
	case ">=":
		return n >= c.low
	case "!=":
		return n != c.low
	}
	return c.low <= n && n <= c.high
}

func (c comparison) number(v attributes.Value) finding {
	return finding{holds: c.admits(int64(v)), got: v.String()}
}

func (c comparison) count(n int) finding { return c.number(attributes.FromInt(int64(n))) }

// timeLeft compares whole ticks, so that a time is read as in the game's files.
func (r *runner) timeLeft(c comparison, left gas.Tick) finding {
	left = max(left, 0)
	c.low, c.high = int64(r.ticks(time.Duration(c.low))), int64(r.ticks(time.Duration(c.high)))
	return finding{holds: c.admits(int64(left)), got: timeText(r.rules().Duration(left))}
}
