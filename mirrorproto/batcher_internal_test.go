package mirrorproto

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBatcherHoldsNothingBetweenFlushes(t *testing.T) {
	b := NewBatcher(Limits{MaxBatch: 16384, Threshold: 16384})
	for _, size := range []int{16000, 20} {
		require.NoError(t, b.Add(1, 7, make([]byte, size)))
		require.Greater(t, b.Len(), size)
		require.Less(t, b.Len(), size+20, "nothing is left of the last")
		require.NoError(t, b.Flush(func([]byte) error { return nil }))
		require.Nil(t, b.queue)
	}
}
