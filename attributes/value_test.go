package attributes

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var edges = []Value{0, 1, -1, One - 1, One, One + 1, -One, MaxValue, MaxValue - 1, MinValue, MinValue + 1, MaxValue / One}

// randomValue spreads its values over every order of magnitude.
func randomValue(r *rand.Rand) Value {
	if r.IntN(6) == 0 {
		return edges[r.IntN(len(edges))]
	}
	return max(Value(r.Uint64())>>r.IntN(64), MinValue)
}

func num(text string) Value { return cut(decimal.RequireFromString(text)) }

// cut is the oracle's rounding: toward zero, then saturated.
func cut(d decimal.Decimal) Value {
	limit := decimal.NewFromInt(math.MaxInt64)
	return Value(decimal.Min(decimal.Max(d.Shift(4), limit.Neg()), limit).IntPart())
}

func TestArithmeticMatchesDecimal(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		v, w := randomValue(r), randomValue(r)
		a, b := decimal.New(int64(v), -4), decimal.New(int64(w), -4)
		require.Equal(t, cut(a.Add(b)), v.Add(w), "%v + %v", a, b)
		require.Equal(t, cut(a.Sub(b)), v.Sub(w), "%v - %v", a, b)
		require.Equal(t, cut(a.Mul(b)), v.Mul(w), "%v * %v", a, b)
		if w != 0 {
			quotient, _ := a.QuoRem(b, 4)
			require.Equal(t, cut(quotient), v.Div(w), "%v / %v", a, b)
		}
		require.Equal(t,
			[]Value{cut(a.Neg()), cut(a.Abs()), cut(a.Floor()), cut(a.Ceil()), cut(decimal.NewFromInt(int64(v)))},
			[]Value{v.Neg(), v.Abs(), v.Floor(), v.Ceil(), FromInt(int64(v))}, "%v", a)
		require.Equal(t, a.IntPart(), v.Int())
	}
}

func TestDivisionByZeroSaturates(t *testing.T) {
	assert.Equal(t, MaxValue, Value(1).Div(0))
	assert.Equal(t, MinValue, Value(-1).Div(0))
	assert.Zero(t, Value(0).Div(0))
}

func TestTheIntegerBelowMinValueIsHarmless(t *testing.T) {
	v := Value(math.MinInt64)
	assert.Equal(t, []Value{MaxValue, MaxValue, MaxValue, MaxValue, MaxValue},
		[]Value{v.Neg(), v.Abs(), v.Mul(v), v.Div(-One), One.Sub(v)})
	assert.Equal(t, []Value{MinValue, MinValue, MinValue, MinValue, MinValue},
		[]Value{v.Add(0), v.Add(v), v.Mul(One), v.Floor(), FromInt(math.MinInt64)})
	assert.Equal(t, num("-922337203685477"), v.Ceil())
	assert.Equal(t, "-922337203685477.5808", v.String())
}

func BenchmarkDamageFormula(b *testing.B) {
	power, factor, bonus, armor := num("37.25"), num("1.5"), num("10"), num("1.3")
	b.Run("fixed", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			power.Mul(factor).Add(bonus).Div(armor)
		}
	})
	b.Run("decimal", func(b *testing.B) {
		power, factor, bonus, armor := power.Decimal(), factor.Decimal(), bonus.Decimal(), armor.Decimal()
		b.ReportAllocs()
		for b.Loop() {
			power.Mul(factor).Truncate(4).Add(bonus).QuoRem(armor, 4)
		}
	})
}
