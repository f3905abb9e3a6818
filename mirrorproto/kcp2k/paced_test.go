package kcp2k

import (
	"net"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/pace"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

const (
	tick    = time.Second / 30
	backlog = 128 // in the smallest buffer that Linux grants by default
)

// pollableSocket is a fakeSocket that behaves as a listener's does on Linux.
type pollableSocket struct {
	*fakeSocket
	larger int  // bytes of its buffer past the smallest
	full   bool // its buffer takes no write; guarded by mu
}

func (s *pollableSocket) capacity() int { return backlog*datagramRoom + s.larger }

func (s *pollableSocket) read(wait bool) (packets []packet, err error) {
	select {
	case <-s.closed:
		return nil, net.ErrClosed
	default:
	}
	if wait {
		select {
		case p := <-s.in:
			packets = append(packets, p)
		case <-s.closed:
			return nil, net.ErrClosed
		}
	}
	for len(s.in) > 0 && len(packets) < batchSize {
		packets = append(packets, <-s.in)
	}
	return packets, nil
}

func (s *pollableSocket) setFull(full bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.full = full
}

func (s *pollableSocket) write(packets []packet) int {
	s.mu.Lock()
	full := s.full
	s.mu.Unlock()
	if full {
		return 0
	}
	_, _ = s.WriteToUDPAddrPort(packets[0].data, packets[0].addr)
	return 1
}

// ticking is a listener with one peer, just after a Poll of a server that ticks steadily.
type ticking struct {
	*network
	socket *pollableSocket
	client *raw
	peer   *tt.Peer
	poller mirrorproto.Poller
}

func whileTicking(t *testing.T, test func(*testing.T, *ticking)) {
	socket := new(pollableSocket)
	wrap := func(fake *fakeSocket) *pollableSocket {
		socket.fakeSocket = fake
		return socket
	}
	bubbleOn(t, Options{}, wrap, func(t *testing.T, n *network) {
		s := &ticking{network: n, socket: socket}
		s.client, s.peer = n.raw()
		s.poller = s.peer.Conn.(mirrorproto.Polled).Poller()
		for range 2 {
			s.nextTick()
			s.sendTimeSnapshot()
		}
		s.client.send(channelUnreliable, kindUnreliable, 0) // ends the reader's wait in the socket
		tt.Await(t, s.peer.Batches[unreliable])
		s.client.heard()
		test(t, s)
	})
}

func (s *ticking) nextTick() {
	time.Sleep(tick)
	require.True(s.t, s.poller.Poll())
}

func (s *ticking) sendTimeSnapshot() {
	require.NoError(s.t, s.peer.Send(unreliable, []byte{0}))
	s.poller.Flush()
}

func TestADatagramWaitsForThePollAndKeepsItsTimeOfArrival(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		sent := time.Now()
		s.client.push(kindReliable, 7)
		time.Sleep(tick)
		synctest.Wait()
		require.Empty(t, s.peer.Batches[reliable])
		s.poller.Poll()
		require.Len(t, s.peer.Batches[reliable], 1)
		require.Equal(t, sent, s.peer.Conn.(mirrorproto.Polled).Arrived())
	})
}

func TestAcknowledgementsShareTheTicksDatagram(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		s.client.push(kindReliable, 7)
		s.nextTick()
		s.poller.Flush() // another room's
		require.NoError(t, s.peer.Send(reliable, []byte{8}))
		require.Empty(t, s.client.heard())
		s.poller.Flush()
		datagrams := s.client.heard()
		require.Len(t, datagrams, 1)
		require.EqualValues(t, commandAck, datagrams[0][headerSize+4])
		segments, _ := dissect(t, datagrams)
		require.Equal(t, []piece{{data: []byte{kindReliable, 8}}}, segments)
	})
}

func TestAPeerThatTicksSendNothingIsStillAcknowledged(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		s.client.push(kindReliable, 7)
		for range 2 {
			s.nextTick()
			s.poller.Flush()
		}
		require.Len(t, s.client.heard(), 1)
	})
}

func TestALostSegmentIsSentAgainWhileTicking(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		require.NoError(t, s.peer.Send(reliable, []byte{8}))
		s.poller.Flush()
		require.Len(t, s.client.heard(), 1)
		for range 8 { // past KCP's first timeout
			s.nextTick()
			s.sendTimeSnapshot()
		}
		segments, _ := dissect(t, s.client.heard())
		require.Len(t, segments, 1)
	})
}

func TestTheListenerGoesOnByItselfWhenTicksStop(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		s.client.push(kindReliable, 7)
		require.NoError(t, s.peer.Send(reliable, []byte{8}))
		time.Sleep(pace.TakeOverAfter)
		require.NotEmpty(t, s.client.heard())
		require.Len(t, s.peer.Batches[reliable], 1)

		s.client.push(kindReliable, 9)
		require.Len(t, s.peer.Batches[reliable], 2, "at once")
	})
}

func TestAFullSocketDelaysNoFlushAndLosesNothing(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		s.socket.setFull(true)
		start := time.Now()
		for range 3 {
			s.sendTimeSnapshot()
		}
		require.Zero(t, time.Since(start))
		s.socket.setFull(false)
		time.Sleep(2 * retryInterval)
		require.Len(t, s.client.heard(), 3)
	})
}

func TestHeavyTrafficIsReadBetweenTicks(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		const perMillisecond = 100
		junk := packet{addr: netip.AddrPortFrom(netip.IPv6Loopback(), 999), data: []byte{0}}
		most := 0
		for ticks := range 3 {
			most = 0 // the first tick's is a surprise
			for range 33 {
				junk.arrived = time.Now()
				for range perMillisecond {
					s.server.in <- junk
				}
				most = max(most, len(s.server.in))
				time.Sleep(time.Millisecond)
				synctest.Wait()
			}
			require.True(t, s.poller.Poll(), ticks)
		}
		require.LessOrEqual(t, most, 2*backlog)
	})
}

func TestManyPeersAreReadOftenEvenAfterALull(t *testing.T) {
	peers := 1000
	r := reader{socket: new(pollableSocket), peers: func() int { return peers }}
	require.Equal(t, time.Millisecond, r.timeToFill(0, tick))
	peers = 10
	require.Greater(t, r.timeToFill(40, tick), pace.MaxInterval)
}

func TestALargeBufferIsReadOnlyBeforeTheTick(t *testing.T) {
	r := reader{socket: &pollableSocket{larger: socketBuffer}, peers: func() int { return 400 }}
	require.Greater(t, r.timeToFill(1300, tick), tick)
}

func TestAListenerThatClosesAfterTheLastTickWaitsForNoTakeover(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		s.nextTick()
		s.poller.Flush()
		start := time.Now()
		require.NoError(t, s.listener.Close())
		require.LessOrEqual(t, time.Since(start), pace.MaxInterval)
	})
}

func TestAListenerThatClosesWhileTicksGoOnWaitsForNoTakeover(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		start := time.Now()
		took := make(chan time.Duration, 1)
		go func() {
			_ = s.listener.Close()
			took <- time.Since(start)
		}()
		for open := true; open; s.poller.Flush() {
			time.Sleep(tick)
			open = s.poller.Poll()
		}
		require.LessOrEqual(t, tt.Await(t, took), pace.MaxInterval)
	})
}

func TestPollReportsAClosedListener(t *testing.T) {
	whileTicking(t, func(t *testing.T, s *ticking) {
		require.NoError(t, s.listener.Close())
		require.False(t, s.poller.Poll())
	})
}
