package server_test

import (
	"bytes"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

// polledConn is a transport with one client, which moves nothing unless it is told to.
type polledConn struct {
	handler mirrorproto.Handler

	mu              sync.Mutex
	unread          []byte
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
	batch := c.unread
	c.unread = nil
	c.mu.Unlock()
	if batch != nil {
		c.handler.Receive(mirrorproto.Reliable, batch)
	}
	return true
}

func (c *polledConn) Flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.written, c.queued = append(c.written, c.queued...), nil
}

func (c *polledConn) arrive(messages ...mirrorproto.Message) {
	var batch mirrorproto.Writer
	batch.Float64(0)
	for _, m := range messages {
		var message mirrorproto.Writer
		message.Uint16(m.ID())
		m.Encode(&message)
		batch.VarUint(uint64(message.Len()))
		batch.Raw(message.Bytes())
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unread, c.arrived = batch.Bytes(), time.Now()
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
		conn.arrive(mirrorproto.Ping{}, mirrorproto.Ready{}, mirrorproto.AddPlayer{})
		time.Sleep(2 * tick)
		require.NotEmpty(t, conn.takeWritten())

		conn.arrive(mirrorproto.Ping{})
		time.Sleep(tick)
		var pongs []float64
		for _, batch := range conn.takeWritten() {
			for r := mirrorproto.ReadBatch(batch); r.Next(); {
				if r.ID() == mirrorproto.IDPong {
					var pong mirrorproto.Pong
					require.NoError(t, pong.Decode(r.Body()))
					pongs = append(pongs, pong.ErrorUnadjusted)
				}
			}
		}
		require.Equal(t, []float64{(4*tick + tick/5).Seconds()}, pongs, "the time of arrival, not of the tick")
	})
}
