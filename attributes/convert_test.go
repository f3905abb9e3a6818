package attributes

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Value{
		"0.1": 1000, "-0.0001": -1, "+2": 20000, ".5": 5000, "1e3": 1000 * One, "1.50000000": 15000, "10e-5": 1,
		"0e999": 0, "922337203685477.5807": MaxValue, "-922337203685477.5807": MinValue,
	} {
		got, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range map[string]string{
		"": "not a number", "NaN": "not a number", "1,5": "not a number", "0x10": "not a number",
		".-5": "not a number", ".+5": "not a number",
		"0.00001": "at most 4 decimal places", "1e-999": "at most 4 decimal places",
		"1e999999999": "out of range", "922337203685477.5808": "out of range", "-922337203685477.5808": "out of range",
		strings.Repeat("9", 1000): "too long",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestFromDecimalJudgesHugeExponentsWithoutExpandingThem(t *testing.T) {
	_, err := FromDecimal(decimal.New(1, math.MaxInt32))
	assert.ErrorIs(t, err, errRange)
	_, err = FromDecimal(decimal.New(1, math.MinInt32))
	assert.ErrorIs(t, err, errPlaces)
}

func TestConversionsRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	shortest := regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d*[1-9])?$`)
	for range 5000 {
		v := randomValue(r)
		requireMeans(t, v.String(), v)
		require.Regexp(t, shortest, v.String())

		back, err := FromDecimal(v.Decimal())
		require.NoError(t, err)
		require.Equal(t, v, back)

		data, err := json.Marshal(v)
		require.NoError(t, err)
		require.Equal(t, v.String(), string(data))
		var decoded Value
		require.NoError(t, json.Unmarshal(data, &decoded))
		require.Equal(t, v, decoded)

		small := v % (1 << 50)
		back, err = FromFloat(small.Float64())
		require.NoError(t, err)
		require.Equal(t, small, back)
	}
}

func TestFromFloat(t *testing.T) {
	for f, want := range map[float64]Value{
		float64(float32(0.1)): 1000, 0.00004: 0, 0.00006: 1, -1.99996: -2 * One, 0.03125: 313, -0.03125: -313,
		922337203685477.5: MaxValue - 807,
	} {
		got, err := FromFloat(f)
		require.NoError(t, err)
		assert.Equal(t, want, got, f)
	}
	for _, f := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 922337203685477.625, -1e300} {
		_, err := FromFloat(f)
		assert.Error(t, err, f)
	}
}

func TestJSONKeepsTheValueOnNullAndOnErrors(t *testing.T) {
	v := One
	require.NoError(t, json.Unmarshal([]byte("null"), &v))
	for _, text := range []string{`"2"`, `true`, `[2]`, `0.00001`, `1e30`} {
		assert.Error(t, json.Unmarshal([]byte(text), &v), text)
	}
	assert.Equal(t, One, v)
}

var fuzzSeeds = []string{"0", "-1.5", "1e3", "1e999999999", "0.00001", "922337203685477.5807", ".-5", "null", `"1"`}

// requireMeans checks v against an independent reading of text.
func requireMeans(t *testing.T, text string, v Value) {
	t.Helper()
	if v == 0 { // big.Rat would expand a huge exponent
		text, _, _ = strings.Cut(strings.ToLower(text), "e")
	}
	want, ok := new(big.Rat).SetString(text)
	require.True(t, ok, "accepted %q", text)
	require.Zero(t, want.Cmp(big.NewRat(int64(v), Scale)), "%q gave %v", text, v)
}

func FuzzParse(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := Parse(text); err == nil {
			requireMeans(t, text, v)
		}
	})
}

func FuzzJSON(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var v *Value
		if err := json.Unmarshal([]byte(text), &v); err == nil && v != nil {
			requireMeans(t, strings.TrimSpace(text), *v)
		}
	})
}
