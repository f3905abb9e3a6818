package telepathy

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

func TestTheKernelHidesLittleOfAPeerThatTalksButDoesNotRead(t *testing.T) {
	socket, p := accepted(t, Options{MaxOutboxBytes: 2 * stream.MaxBatch})
	require.NoError(t, socket.SetReadBuffer(64<<10))
	sent := 0
	for batch := tt.Pattern(4096); p.Send(reliable, batch) == nil; sent += len(batch) {
		_, _ = socket.Write([]byte{0, 0, 0, 1, 7}) // fails once it is dropped
	}
	require.Equal(t, limit.Outbox, limit.KindOf(tt.Await(t, p.End)))
	require.Less(t, sent, 1<<20)
}

func TestABurstPassesTheOutboxsLimitButOnlySoFar(t *testing.T) {
	const size = 2 << 20
	socket, p := accepted(t, Options{WriteTimeout: time.Hour})
	require.NoError(t, socket.SetReadBuffer(64<<10))
	require.Equal(t, 4, tt.BurstsUntilFull(t, p.Conn, size))
	require.Equal(t, limit.Outbox, limit.KindOf(tt.Await(t, p.End)))
}
