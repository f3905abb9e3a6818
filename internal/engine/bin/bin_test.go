package bin_test

import (
	"encoding/hex"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/bin"
)

// record uses every form.
type record struct {
	Number   uint64
	Optional int32
	Small    uint8
	Signed   int64
	A, B     bool
	Raw      [2]byte
	Text     string
	Values   []attributes.Value
}

func (r *record) code(c *bin.Coder) {
	c.Uvarint(&r.Number)
	bin.Range(c, &r.Optional, -1, 1000)
	bin.Uint(c, &r.Small)
	bin.Int(c, &r.Signed)
	c.Flags(&r.A, &r.B)
	c.Raw(r.Raw[:])
	c.String(&r.Text, 8)
	for i := range bin.List(c, &r.Values, 1<<30) {
		c.Value(&r.Values[i])
	}
}

func write(t testing.TB, r record) []byte {
	var c bin.Coder
	r.code(&c)
	require.NoError(t, c.Err())
	return c.Bytes()
}

func read(data []byte) (r record, err error) {
	c := new(bin.Coder).Read(data)
	r.code(c)
	return r, c.Finish()
}

var sample = record{Number: 300, Optional: -1, Small: 255, Signed: -2, B: true, Raw: [2]byte{1, 2}, Text: "é", Values: []attributes.Value{10000, -10000, 5000}}

func TestLayout(t *testing.T) {
	assert.Equal(t, "ac02"+"00"+"ff01"+"03"+"02"+"0102"+"02c3a9"+"03"+"04"+"02"+"a19c01", hex.EncodeToString(write(t, sample)))
}

func TestRoundTrips(t *testing.T) {
	edges := []attributes.Value{0, 1, -1, 1<<62 - 1, 1 << 62, -1 << 62, -1<<62 - 1, attributes.MaxValue, math.MinInt64, attributes.MaxValue.Floor()}
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		number := func() int64 { return int64(random.Uint64()) >> random.IntN(64) }
		want := record{
			Number: uint64(number()), Optional: random.Int32N(1002) - 1, Small: uint8(number()), Signed: number(), A: number() < 0, B: number() < 0,
			Values: append(edges, attributes.Value(number()), attributes.FromInt(number())),
		}
		got, err := read(write(t, want))
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func TestBadInput(t *testing.T) {
	for input, want := range map[string]string{
		"ffffffffffffffffff7f":       "longer than 64 bits",
		"00ea07":                     "1001 is outside -1 to 1000",
		"00008002":                   "256 is outside 0 to 255",
		"0000000004":                 "4 is outside 0 to 3",
		"0000000000000009":           "9 is outside 0 to 8",
		"0000000000000001ff00":       "not UTF-8",
		"0000000000000000000000":     "2 bytes are left over",
		"0000000000000000ffffffff03": "ends too early",
	} {
		data, err := hex.DecodeString(input)
		require.NoError(t, err)
		r, err := read(data)
		assert.ErrorContains(t, err, want, input)
		assert.Zero(t, cap(r.Values), "nothing is allocated for a length that the data cannot hold")
	}
	whole := write(t, sample)
	for n := range whole {
		_, err := read(whole[:n])
		assert.ErrorContains(t, err, "ends too early", "cut at %d", n)
	}
}

func TestAWriterChecksRangesToo(t *testing.T) {
	for _, r := range []record{{Optional: -2}, {Optional: 1001}, {Text: "nine long"}} {
		var c bin.Coder
		r.code(&c)
		assert.ErrorContains(t, c.Err(), "is outside")
	}
	c, index := new(bin.Coder), 0
	bin.Index(c, &index, 0)
	assert.Error(t, c.Err(), "an empty table has no index")
}

func FuzzCoder(f *testing.F) {
	f.Add(write(f, sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := read(data)
		require.LessOrEqual(t, len(r.Values), len(data))
		if err == nil {
			again, err := read(write(t, r))
			require.NoError(t, err)
			require.Equal(t, r, again)
		}
	})
}
