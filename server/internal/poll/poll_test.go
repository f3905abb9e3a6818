package poll

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// transport is its own one connection.
type transport struct {
	mirrorproto.Conn
	takes          time.Duration
	closed         bool
	polls, flushes atomic.Int32 // that have ended
}

func (t *transport) Poller() mirrorproto.Poller { return t }
func (t *transport) Arrived() time.Time         { return time.Now() }
func (t *transport) Flush()                     { t.flushes.Add(1) }

func (t *transport) Poll() bool {
	time.Sleep(t.takes)
	t.polls.Add(1)
	return !t.closed
}

func TestOneReadServesEveryRoomOfATick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Group
		socket := &transport{takes: time.Millisecond}
		g.Add(socket)
		g.Add(socket)
		g.Add(struct{ mirrorproto.Conn }{})
		go g.Read(1)
		synctest.Wait()
		for range 2 { // a room that wakes during the read, and one that wakes after it
			g.Read(1)
			require.EqualValues(t, 1, socket.polls.Load())
		}
		g.Read(2)
		require.EqualValues(t, 2, socket.polls.Load())
	})
}

func TestAStuckReadHoldsUpOtherRoomsOnlyBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Group
		g.Add(&transport{takes: time.Hour})
		go g.Read(1)
		synctest.Wait()
		start := time.Now()
		g.Read(2)
		require.Equal(t, maxWait, time.Since(start))
		time.Sleep(time.Hour)
	})
}

func TestAClosedTransportIsForgotten(t *testing.T) {
	var g Group
	open, closed := new(transport), &transport{closed: true}
	g.Add(closed)
	g.Add(open)
	g.Read(1)
	g.Write()
	require.EqualValues(t, 1, open.flushes.Load())
	require.Zero(t, closed.flushes.Load())
}
