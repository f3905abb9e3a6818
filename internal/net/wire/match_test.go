package wire

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzMatchReady(f *testing.F) {
	for _, body := range [][]byte{{}, {0}, {1}, {2}, {1, 0}} {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		ready, err := ParseMatchReady(body)
		var sent lastBody
		require.NoError(t, SendMatchReady(&sent, ready))
		require.Equal(t, string(sent) == string(body), err == nil)
	})
}
