package mirrorproto

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBatcherLetsGoOfABurstsBuffer(t *testing.T) {
	b := newBatcher(Limits{MaxBatch: 16384, Threshold: 16384})
	tick := func(size int) int {
		require.NoError(t, b.Add(1, 7, make([]byte, size)))
		require.NoError(t, b.Flush(func([]byte) error { return nil }))
		return cap(b.out.buf)
	}
	require.Greater(t, tick(16000), 16000, "kept in case the load lasts")
	require.LessOrEqual(t, tick(20), smallBuffer)
}
