package server_test

import (
	"bytes"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

// polledConn is a transport with one client, which moves nothing unless it is told to.
type polledConn struct {
	handler mirrorproto.Handler

	mu              sync.Mutex
	unread          [][]byte
	arrived         time.Time
	queued, written [][]byte
}

func (*polledConn) Close()                       {}
func (*polledConn) Multiplexed() bool            { return false }
func (*polledConn) RemoteAddr() string           { return "polled" }
func (c *polledConn) Poller() mirrorproto.Poller { return c }
func (c *polledConn) Arrived() time.Time         { return c.arrived }

func (*polledConn) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: 1194, Threshold: 1194}
}

func (c *polledConn) Send(_ mirrorproto.Channel, batch []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queued = append(c.queued, bytes.Clone(batch))
	return nil
}

func (c *polledConn) Poll() bool {
	c.mu.Lock()
	batches := c.unread
	c.unread = nil
	c.mu.Unlock()
	for _, batch := range batches {
		c.handler.Receive(mirrorproto.Reliable, batch)
	}
	return true
}

func (c *polledConn) Flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.written, c.queued = append(c.written, c.queued...), nil
}

func stampedBatch(sentAt float64, messages ...mirrorproto.Message) []byte {
	var batch mirrorproto.Writer
	batch.Float64(sentAt)
	for _, m := range messages {
		var message mirrorproto.Writer
		message.Uint16(m.ID())
		m.Encode(&message)
		batch.VarUint(uint64(message.Len()))
		batch.Raw(message.Bytes())
	}
	return batch.Bytes()
}

func (c *polledConn) arrive(sentAt float64, messages ...mirrorproto.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unread, c.arrived = append(c.unread, stampedBatch(sentAt, messages...)), time.Now()
}

// pongs returns the times of arrival that those written since the last call report.
func (c *polledConn) pongs(t *testing.T) (arrivals []float64) {
	for _, batch := range c.takeWritten() {
		for r := mirrorproto.ReadBatch(batch); r.Next(); {
			if r.ID() == mirrorproto.IDPong {
				var pong mirrorproto.Pong
				require.NoError(t, pong.Decode(r.Body()))
				arrivals = append(arrivals, pong.LocalTime+pong.ErrorUnadjusted)
			}
		}
	}
	return arrivals
}

func (c *polledConn) takeWritten() [][]byte {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	written := c.written
	c.written = nil
	return written
}

func TestATickReadsAndWritesAPolledTransportThoughAnotherRoomIsStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := server.New(testConfig(t))
		require.NoError(t, err)
		defer s.Close()
		stuck, err := s.ReserveRoom("stuck", 0)
		require.NoError(t, err)
		release := make(chan struct{})
		defer close(release)
		stuck.Do(func(*server.Room) { <-release })
		_, err = s.OpenRoom("open")
		require.NoError(t, err)

		conn := new(polledConn)
		conn.handler = s.Accept(conn)
		time.Sleep(2*tick + tick/5)
		conn.arrive(0, mirrorproto.Ping{}, mirrorproto.Ready{}, mirrorproto.AddPlayer{})
		time.Sleep(2 * tick)
		require.NotEmpty(t, conn.takeWritten())

		conn.arrive(0, mirrorproto.Ping{})
		time.Sleep(tick)
		require.Equal(t, []float64{(4*tick + tick/5).Seconds()}, conn.pongs(t), "the time of arrival, not of the tick")
	})
}

// pacedConn is a stream that is read only when it is told to.
type pacedConn struct {
	mirrorproto.Conn
	stream *polledConn
}

func (c pacedConn) Fetch(done *sync.WaitGroup) { done.Go(func() { c.stream.Poll() }) }
func (c pacedConn) Arrived() time.Time         { return c.stream.arrived }

func TestATickReadsItsStreamsAndTellsWhenEachPingArrived(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := server.New(testConfig(t))
		require.NoError(t, err)
		defer s.Close()
		stream := new(polledConn)
		stream.handler = s.Accept(pacedConn{stream, stream})
		stream.arrive(0, mirrorproto.Ready{}, mirrorproto.AddPlayer{})
		stream.Poll()

		const clientClock, frame = 100, tick / 2
		time.Sleep(2*tick + tick/5)
		stream.arrive(clientClock, mirrorproto.Ping{LocalTime: clientClock})
		time.Sleep(frame)
		stream.arrive(clientClock+frame.Seconds(), mirrorproto.TimeSnapshot{})
		time.Sleep(frame)
		stream.Flush()
		require.InDeltaSlice(t, []float64{(2*tick + tick/5).Seconds()}, stream.pongs(t), 1e-6)
	})
}

func TestAGrowingRoomGoesOnReadingItsFirstStreams(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := testConfig(t)
		game := *config.Game
		game.Seats = 101
		config.Game = &game
		s, err := server.New(config)
		require.NoError(t, err)
		defer s.Close()
		streams := make([]polledConn, game.Seats)
		for i := range streams {
			stream := &streams[i]
			stream.handler = s.Accept(pacedConn{stream, stream})
			stream.arrive(0, mirrorproto.Ready{})
			stream.Poll()
		}
		require.Len(t, s.Rooms(), 1)
		time.Sleep(2*tick + tick/2)
		for i, fetched := range map[int]int{0: 1, 100: 0} {
			streams[i].arrive(0, mirrorproto.Ping{})
			time.Sleep(tick)
			streams[i].Flush()
			require.Len(t, streams[i].pongs(t), fetched, i)
		}
	})
}

func TestRoomsTickInShiftsOfTen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ticked sync.Map
		start := time.Now()
		config := testConfig(t)
		config.Hooks.Tick = func(r *server.Room, _ []gas.Event) { ticked.Store(r.Name(), time.Since(start)) }
		s, err := server.New(config)
		require.NoError(t, err)
		defer s.Close()
		for i := range 11 {
			_, err := s.OpenRoom(strconv.Itoa(i))
			require.NoError(t, err)
			synctest.Wait()
		}
		time.Sleep(3*tick + tick/2)
		at := func(room string) time.Duration {
			when, _ := ticked.Load(room)
			return when.(time.Duration)
		}
		require.Equal(t, at("0"), at("9"))
		require.Equal(t, 1500*time.Microsecond, at("10")-at("0"))
	})
}
