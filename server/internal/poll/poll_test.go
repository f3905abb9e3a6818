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

// clock is the time since it was made.
func clock() func() time.Duration {
	start := time.Now()
	return func() time.Duration { return time.Since(start) }
}

func TestOneReadServesEveryRoomThatWasDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, now := NewGroup(), clock()
		socket := &transport{takes: time.Millisecond}
		g.Add(socket)
		g.Add(socket)
		g.Add(struct{ mirrorproto.Conn }{})
		time.Sleep(2 * time.Nanosecond)
		go g.Join().Read(1, now)
		synctest.Wait()
		for range 2 { // a room that wakes during the read, and one that wakes after it
			g.Join().Read(2, now)
			require.EqualValues(t, 1, socket.polls.Load())
		}
	})
}

func TestARoomThatFallsDueDuringAReadReadsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, now := NewGroup(), clock()
		socket := &transport{takes: time.Millisecond}
		g.Add(socket)
		time.Sleep(time.Nanosecond)
		go g.Join().Read(1, now)
		time.Sleep(time.Nanosecond)
		g.Join().Read(2, now)
		require.EqualValues(t, 2, socket.polls.Load())
	})
}

func TestAStuckReadHoldsUpOtherRoomsOnlyBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, now := NewGroup(), clock()
		g.Add(&transport{takes: time.Hour})
		go g.Join().Read(1, now)
		synctest.Wait()
		g.Join().Read(2, now)
		require.Equal(t, maxWait, now())
		time.Sleep(time.Hour)
	})
}

func TestAClosedTransportIsForgotten(t *testing.T) {
	g := NewGroup()
	open, closed := new(transport), &transport{closed: true}
	g.Add(closed)
	g.Add(open)
	g.Join().Read(1, clock())
	g.Write()
	require.EqualValues(t, 1, open.flushes.Load())
	require.Zero(t, closed.flushes.Load())
}

func TestANewRoomFillsTheEarliestShift(t *testing.T) {
	const tick = 2*shiftSpacing + 1
	g := NewGroup()
	var turns []*Turn
	shifts := map[time.Duration]int{}
	for i := range 3*shiftRooms + 1 {
		turns = append(turns, g.Join())
		shifts[turns[i].Shift(tick)]++
	}
	want := map[time.Duration]int{0: shiftRooms, shiftSpacing: shiftRooms, 2 * shiftSpacing: shiftRooms, shiftSpacing - 1: 1}
	require.Equal(t, want, shifts, "the fourth is in the next tick")
	turns[shiftRooms].Leave()
	turns[3].Leave()
	require.Zero(t, g.Join().Shift(tick))
	require.Equal(t, shiftSpacing, g.Join().Shift(tick))
}

func TestASleepLastsItsTimeUnlessItIsWoken(t *testing.T) {
	for _, pollers := range []int{0, 1} { // with one, a lone room tries the kernel's timer
		synctest.Test(t, func(t *testing.T) {
			g, now := NewGroup(), clock()
			for range pollers {
				g.Add(new(transport))
			}
			turn, wake := g.Join(), make(chan struct{}, 1)
			defer turn.Leave()
			turn.Sleep(time.Millisecond, wake)
			require.Equal(t, time.Millisecond, now())
			wake <- struct{}{}
			turn.Sleep(time.Hour, wake)
			require.Equal(t, time.Millisecond, now())
		})
	}
}
