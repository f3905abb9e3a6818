package wire

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
)

func FuzzBasis(f *testing.F) {
	f.Add([]byte{7, 0x81, 0x02, 1})
	f.Add([]byte{7, 0})
	f.Fuzz(func(t *testing.T, body []byte) {
		basis, err := ParseBasis(body)
		if err != nil {
			require.ErrorContains(t, err, "malformed basis")
			return
		}
		var w bin.Coder
		codeBasis(&w, &basis)
		again, err := ParseBasis(w.Bytes())
		require.NoError(t, err)
		require.Equal(t, basis, again)
	})
}
