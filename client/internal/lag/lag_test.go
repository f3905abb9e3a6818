package lag_test

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client/internal/lag"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	count    = 200
	interval = time.Second // longer than any delay but that of repeated loss
	ms       = time.Millisecond
)

// far is either end behind the link. Batch n is sent n intervals after start.
type far struct {
	mirrorproto.Conn
	multiplexed bool
	start       time.Time

	mu       sync.Mutex
	order    []byte
	delays   []time.Duration
	closedAt int // batches received by then
}

func (f *far) Multiplexed() bool { return f.multiplexed }
func (f *far) Close()            { f.Closed(nil) }

func (f *far) Send(ch mirrorproto.Channel, batch []byte) error {
	f.Receive(ch, batch)
	return nil
}

func (f *far) Receive(_ mirrorproto.Channel, batch []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.order = append(f.order, batch[0])
	f.delays = append(f.delays, time.Since(f.start)-time.Duration(batch[0])*interval)
}

func (f *far) Closed(error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closedAt = len(f.order)
}

// play sends batches both ways in virtual time, closes, and checks that nothing overtook.
func play(t *testing.T, link lag.Link, ch mirrorproto.Channel, multiplexed bool) (ends [2]*far) {
	synctest.Test(t, func(t *testing.T) {
		ends = [2]*far{{multiplexed: multiplexed, start: time.Now()}, {start: time.Now()}}
		var conn mirrorproto.Conn
		handler := lag.Wrap(link, func(c mirrorproto.Conn) mirrorproto.Handler { conn = c; return ends[1] })(ends[0])
		batch := []byte{0} // reused, as transports do
		for ; batch[0] < count; batch[0]++ {
			time.Sleep(time.Until(ends[0].start.Add(time.Duration(batch[0]) * interval)))
			require.NoError(t, conn.Send(ch, batch))
			handler.Receive(ch, batch)
		}
		conn.Close()
		handler.Closed(nil)
		time.Sleep(time.Hour)
		synctest.Wait()
	})
	for _, end := range ends {
		assert.True(t, slices.IsSorted(end.order))
		assert.Len(t, end.order, end.closedAt)
	}
	return ends
}

func TestLatencyIsHalfEachWay(t *testing.T) {
	for _, end := range play(t, lag.Link{Latency: 100 * ms}, mirrorproto.Reliable, true) {
		assert.Equal(t, slices.Repeat([]time.Duration{50 * ms}, count), end.delays)
	}
}

func TestJitterIsBoundedAndSeeded(t *testing.T) {
	link := lag.Link{Latency: 100 * ms, Jitter: 40 * ms, Seed: 3}
	ends := play(t, link, mirrorproto.Reliable, true)
	for _, end := range ends {
		assert.InDelta(t, 52*ms, slices.Min(end.delays), float64(2*ms))
		assert.InDelta(t, 88*ms, slices.Max(end.delays), float64(2*ms))
	}
	assert.NotEqual(t, ends[0].delays, ends[1].delays)
	assert.Equal(t, ends[0].delays, play(t, link, mirrorproto.Reliable, true)[0].delays)
	play(t, lag.Link{Jitter: 5 * interval}, mirrorproto.Reliable, true)
}

func TestLossDelaysWhatIsReliableAndDropsTheRest(t *testing.T) {
	link := lag.Link{Loss: 0.25}
	for _, ends := range [][2]*far{play(t, link, mirrorproto.Reliable, false), play(t, link, mirrorproto.Unreliable, true)} {
		require.Len(t, ends[0].order, count)
		late := slices.DeleteFunc(ends[0].delays, func(d time.Duration) bool { return d == 0 })
		assert.InDelta(t, count/4, len(late), 20)
		assert.Equal(t, 200*ms, slices.Min(late))
	}
	for _, end := range play(t, link, mirrorproto.Unreliable, false) {
		assert.InDelta(t, count*3/4, len(end.order), 20)
		assert.Zero(t, slices.Max(end.delays))
	}
}
