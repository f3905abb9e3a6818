package mirrorproto_test

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	mp "github.com/gasmirror/gasmirror/mirrorproto"
)

type primitiveCase struct {
	Name, Type                string
	Value, Decoded, Quantized any
	Precision                 float32
	Packed                    uint32
	Hex                       hexBytes
}

func TestPrimitiveVectors(t *testing.T) {
	for _, c := range loadCases[primitiveCase](t, "primitives.json") {
		t.Run(c.Name, func(t *testing.T) {
			switch c.Type {
			case "compressed_quaternion":
				require.Equal(t, c.Packed, mp.CompressQuaternion(quaternion(c.Value)))
				want, got := quaternion(c.Decoded), mp.DecompressQuaternion(c.Packed)
				require.InDeltaSlice(t, []float32{want.X, want.Y, want.Z, want.W}, []float32{got.X, got.Y, got.Z, got.W}, 1e-6)
				checkBothWays(t, "fixed_uint32", c.Packed, c.Hex)
			case "quantize":
				steps := integer[int64](c.Quantized)
				require.Equal(t, steps, mp.Quantize(f32(c.Value), c.Precision))
				require.Equal(t, f32(c.Decoded), mp.Dequantize(steps, c.Precision))
				checkBothWays(t, "long", steps, c.Hex)
			default:
				checkBothWays(t, c.Type, c.Value, c.Hex)
			}
		})
	}
}

// checkBothWays also checks that every truncation of wire is refused.
func checkBothWays(t *testing.T, typeName string, json any, wire []byte) {
	t.Helper()
	c := codecFor(typeName)
	value := c.parse(json)
	var w mp.Writer
	c.write(&w, value)
	require.NoError(t, w.Err())
	require.Equal(t, wire, w.Bytes())

	r := mp.NewReader(wire)
	require.Equal(t, value, c.read(r))
	require.NoError(t, r.Err())
	require.Zero(t, r.Len())

	for n := range wire {
		r.Reset(wire[:n])
		c.read(r)
		require.ErrorIs(t, r.Err(), io.ErrUnexpectedEOF, "first %d bytes", n)
	}
}

func TestReaderRefusesBadValuesAndStaysFailed(t *testing.T) {
	for _, c := range []struct{ typeName, hex, want string }{
		{"uint", "fc0000000001", "does not fit in a uint"},
		{"int", "fc0000000001", "does not fit in an int"},
		{"int", "fc0100000001", "does not fit in an int"},
		{"string", "0200ff", "UTF-8"},
		{"bytes", "ffffffffffffffffff", "need 18446744073709551614 bytes"},
		{"int[]", "fbffffff7f", "need 2147483646 bytes"},
	} {
		r := mp.NewReader(unhex(c.hex + "07"))
		codecFor(c.typeName).read(r)
		assert.Zero(t, r.Uint8())
		assert.Nil(t, r.Blob())
		assert.ErrorContains(t, r.Err(), c.want)
	}
}

func TestReaderAcceptsOverlongVarUint(t *testing.T) {
	assert.EqualValues(t, 5, mp.NewReader(unhex("ff0500000000000000")).VarUint())
}

func TestWriterRefusesTextThatClientsReject(t *testing.T) {
	var w mp.Writer
	w.Text("\xff")
	require.ErrorContains(t, w.Err(), "UTF-8")
	w.Reset()
	longest := strings.Repeat("a", 65534)
	w.Text(longest)
	require.NoError(t, w.Err())
	require.Equal(t, longest, mp.NewReader(w.Bytes()).Text())
	w.Text(longest + "a")
	require.ErrorContains(t, w.Err(), "65535 bytes")
}

func TestNullBehaviourHasNoComponentIndex(t *testing.T) {
	var w mp.Writer
	w.Behaviour(0, 9)
	w.Behaviour(300, 2)
	require.Equal(t, unhex("00000000"+"2c01000002"), w.Bytes())
	r := mp.NewReader(w.Bytes())
	for _, want := range [][2]uint32{{0, 0}, {300, 2}} {
		netID, component := r.Behaviour()
		assert.Equal(t, want, [2]uint32{netID, uint32(component)})
	}
}

func TestQuantizeSaturates(t *testing.T) {
	assert.EqualValues(t, int64(math.MaxInt64), mp.Quantize(1e30, 0.01))
	assert.EqualValues(t, int64(math.MinInt64), mp.Quantize(-1e30, 0.01))
	assert.Zero(t, mp.Quantize(float32(math.NaN()), 0.01))
}

func FuzzReader(f *testing.F) {
	var codecs []codec
	for _, c := range loadCases[primitiveCase](f, "primitives.json") {
		if c.Decoded == nil {
			f.Add(uint16(len(codecs)), []byte(c.Hex))
			codecs = append(codecs, codecFor(c.Type))
		}
	}
	f.Fuzz(func(t *testing.T, which uint16, data []byte) {
		c := codecs[int(which)%len(codecs)]
		r := mp.NewReader(data)
		value := c.read(r)
		if r.Err() != nil {
			require.Zero(t, r.Len())
			return
		}
		var first, second mp.Writer
		c.write(&first, value)
		require.LessOrEqual(t, first.Len(), len(data)-r.Len())
		c.write(&second, c.read(mp.NewReader(first.Bytes())))
		require.Equal(t, first.Bytes(), second.Bytes())
	})
}

func FuzzDecompressQuaternion(f *testing.F) {
	f.Add(uint32(0))
	f.Add(uint32(3757571583))
	f.Fuzz(func(t *testing.T, packed uint32) {
		q := mp.DecompressQuaternion(packed)
		require.InDelta(t, 1, q.X*q.X+q.Y*q.Y+q.Z*q.Z+q.W*q.W, 1e-6)
	})
}
