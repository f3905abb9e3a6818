package attributes

import (
	"errors"
	"fmt"
	"math"
	"regexp"

	"github.com/shopspring/decimal"
)

const (
	places = 4
	// maxDigits is the length of MaxValue as a raw integer.
	maxDigits = 19
	// maxTextBytes keeps parsing quick: reading a big integer takes quadratic time.
	maxTextBytes = 256
)

var (
	numberSyntax = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

	errRange  = errors.New("out of range: a number must be between -922337203685477.5807 and 922337203685477.5807")
	errPlaces = errors.New("too precise: a number may have at most 4 decimal places")
)

// FromDecimal converts d exactly. It fails if d is out of range or has more than four decimal places, not counting
// trailing zeros.
func FromDecimal(d decimal.Decimal) (Value, error) {
	// The exponent is judged before any power of ten is built, since that could take gigabytes.
	switch shift := int64(d.Exponent()) + places; {
	case d.IsZero():
		return 0, nil
	case shift >= maxDigits:
		return 0, errRange
	case -shift > int64(d.Coefficient().BitLen()), !d.Shift(places).IsInteger():
		return 0, errPlaces
	case d.Abs().GreaterThan(MaxValue.Decimal()):
		return 0, errRange
	}
	return Value(d.Shift(places).IntPart()), nil
}

// Parse reads a number such as "-12.5" or "1e3" exactly, under the rules of [FromDecimal].
func Parse(text string) (Value, error) {
	if len(text) > maxTextBytes {
		return 0, fmt.Errorf("%.20q... is too long for a number", text)
	}
	if !numberSyntax.MatchString(text) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	d, err := decimal.NewFromString(text)
	if err != nil {
		return 0, fmt.Errorf("the exponent of %s is out of range", text)
	}
	v, err := FromDecimal(d)
	if err != nil {
		return 0, fmt.Errorf("%s is %w", text, err)
	}
	return v, nil
}

// FromFloat rounds f to the nearest value, halves away from zero. It refuses NaN, infinity and anything out of range.
func FromFloat(f float64) (Value, error) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, fmt.Errorf("%v is not a finite number", f)
	}
	if math.Abs(f) > largestFloat {
		return 0, fmt.Errorf("%v is %w", f, errRange)
	}
	// Scaling only the fraction keeps large numbers exact.
	whole, fraction := math.Modf(f)
	return Value(whole)*One + Value(math.Round(fraction*Scale)), nil
}

// largestFloat is the last float64 below MaxValue; floats of this size are 0.125 apart.
const largestFloat = 922337203685477.5

// Decimal returns v exactly.
func (v Value) Decimal() decimal.Decimal { return decimal.New(int64(v), -places) }

// Float64 returns v approximately, for display and for positions on the wire.
func (v Value) Float64() float64 { return float64(v) / Scale }

// String returns the shortest exact decimal form, with no exponent.
func (v Value) String() string { return v.Decimal().String() }

// MarshalJSON writes v as an exact JSON number.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalJSON reads a JSON number under the rules of [Parse]. A null or an error leaves v as it was.
func (v *Value) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	parsed, err := Parse(string(data))
	if err != nil {
		return err
	}
	*v = parsed
	return nil
}
