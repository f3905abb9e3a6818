package mirrorproto_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// stateOf returns a state whose component i is sizes[i] bytes of the value i.
func stateOf(sizes ...int) []byte {
	var w mirrorproto.Writer
	mirrorproto.WriteState(&w, 1<<len(sizes)-1, func(i int) { w.Raw(bytes.Repeat([]byte{byte(i)}, sizes[i])) })
	return w.Bytes()
}

func TestWriteState(t *testing.T) {
	require.Empty(t, stateOf())
	require.Equal(t, unhex("07"+"020000"+"00"+"0102"), stateOf(2, 0, 1))
	require.Equal(t, unhex("012c"), stateOf(300)[:2], "the safety byte wraps")

	var w mirrorproto.Writer
	require.Zero(t, testing.AllocsPerRun(10, func() {
		w.Reset()
		mirrorproto.WriteState(&w, 1<<63, func(i int) { w.Uint8(uint8(i)) })
	}))
	require.Equal(t, unhex("ff0000000000000080013f"), w.Bytes())
}

func TestReadState(t *testing.T) {
	const skip = -1
	for name, c := range map[string]struct {
		state []byte
		reads []int
		fault string
	}{
		"empty":                    {},
		"mask 0":                   {state: []byte{0}},
		"long component":           {state: stateOf(2, 300, 0), reads: []int{2, 300, 0}},
		"trailing bytes":           {state: append(stateOf(1), 9), reads: []int{1}},
		"skip":                     {state: stateOf(3, 200, 1), reads: []int{3, skip, 1}},
		"skip before 255 bytes":    {state: stateOf(3, 255), reads: []int{skip, 255}},
		"skip before 256 bytes":    {state: stateOf(3, 256), reads: []int{skip}, fault: "could be 3 or 259 bytes"},
		"skip of a long component": {state: stateOf(300), reads: []int{skip}, fault: "cannot be skipped"},
		"skip past the end":        {state: stateOf(3)[:3], reads: []int{skip}, fault: "unexpected EOF"},
		"too little read":          {state: stateOf(1, 3), reads: []int{1, 2}, fault: "component 1: read 2 bytes but its safety byte is 3"},
		"too much read":            {state: stateOf(1), reads: []int{2}, fault: "unexpected EOF"},
		"no safety byte":           {state: []byte{1}, fault: "component 0"},
		"cut mask":                 {state: []byte{0xff}, fault: "mask"},
	} {
		t.Run(name, func(t *testing.T) {
			calls := 0
			err := mirrorproto.ReadState(c.state, func(i int, r *mirrorproto.Reader) error {
				calls++
				if c.reads[i] == skip {
					r.Uint64() // what was read before giving up does not matter
					return mirrorproto.SkipComponent
				}
				for _, b := range r.Raw(c.reads[i]) {
					require.EqualValues(t, i, b)
				}
				return nil
			})
			require.Len(t, c.reads, calls)
			if c.fault == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.fault)
				require.NotErrorIs(t, err, mirrorproto.SkipComponent)
			}
		})
	}
	refusal := errors.New("refused")
	require.ErrorIs(t, mirrorproto.ReadState(stateOf(1), func(int, *mirrorproto.Reader) error { return refusal }), refusal)
	require.ErrorIs(t, mirrorproto.ReadState([]byte{1}, nil), io.ErrUnexpectedEOF)
}

func TestRoleNames(t *testing.T) {
	require.Equal(t, "NoRole", mirrorproto.NoRole.String())
	require.Equal(t, "ServerOnly", mirrorproto.ServerOnly.String())
	require.Equal(t, "Role(5)", mirrorproto.Role(5).String())
}

func FuzzReadState(f *testing.F) {
	f.Add(stateOf(1, 5, 1, 0))
	f.Fuzz(func(t *testing.T, state []byte) {
		last := -1
		_ = mirrorproto.ReadState(state, func(i int, r *mirrorproto.Reader) error {
			require.Greater(t, i, last)
			require.Less(t, i, 64)
			if last = i; i%2 == 1 {
				return mirrorproto.SkipComponent
			}
			r.Blob()
			return nil
		})
	})
}
