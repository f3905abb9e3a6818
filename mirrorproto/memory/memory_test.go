package memory_test

import (
	"net"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
	"github.com/gasmirror/gasmirror/mirrorproto/memory"
)

const reliable = mirrorproto.Reliable

// script runs receive for each batch. It has no lock, so -race reports calls that overlap.
type script struct {
	mirrorproto.Conn
	receive func(batch []byte)
	closed  []error
}

func (s *script) accept(c mirrorproto.Conn) mirrorproto.Handler {
	s.Conn = c
	return s
}

func (s *script) Receive(_ mirrorproto.Channel, batch []byte) { s.receive(batch) }
func (s *script) Closed(err error)                            { s.closed = append(s.closed, err) }

func TestSendDeliversBeforeItReturns(t *testing.T) {
	peers := tt.NewPeers()
	memory.Pipe(peers.Accept, peers.Accept)
	server, client := <-peers, <-peers
	require.NoError(t, client.Send(mirrorproto.Unreliable, []byte{1}))
	require.Len(t, server.Batches[mirrorproto.Unreliable], 1)
	require.Error(t, client.Send(reliable, nil))
	require.ErrorIs(t, client.Send(reliable, tt.Pattern(16385)), mirrorproto.ErrTooLarge)
	client.Close()
	client.Close()
	require.ErrorIs(t, server.Send(reliable, []byte{1}), net.ErrClosed)
	require.NoError(t, tt.Await(t, server.End))
	require.NoError(t, tt.Await(t, client.End))
}

func TestARefusalFromAcceptArrives(t *testing.T) {
	peers := tt.NewPeers()
	memory.Pipe(func(c mirrorproto.Conn) mirrorproto.Handler {
		batch := []byte("full")
		require.NoError(t, c.Send(reliable, batch))
		clear(batch)
		c.Close()
		return peers.Accept(c)
	}, peers.Accept)
	server, client := <-peers, <-peers
	require.NoError(t, tt.Await(t, server.End))
	require.NoError(t, tt.Await(t, client.End))
	require.Equal(t, [][]byte{[]byte("full")}, client.Rest(reliable))
}

func TestHandlersAnswerEachOther(t *testing.T) {
	var a, b script
	var seen []byte
	for _, s := range []*script{&a, &b} {
		var mu sync.Mutex
		s.receive = func(batch []byte) {
			require.True(t, mu.TryLock(), "Receive was entered twice")
			defer mu.Unlock()
			if seen = append(seen, batch[0]); batch[0] < 5 {
				require.NoError(t, s.Send(reliable, []byte{batch[0] + 1}))
			}
		}
	}
	memory.Pipe(a.accept, b.accept)
	require.NoError(t, a.Send(reliable, []byte{0}))
	require.Equal(t, []byte{0, 1, 2, 3, 4, 5}, seen)
}

func TestManySendersKeepTheirOrder(t *testing.T) {
	var next [4]byte
	var a, b script
	b.receive = func(batch []byte) {
		if next[batch[0]] == batch[1] {
			next[batch[0]]++
		}
	}
	memory.Pipe(a.accept, b.accept)
	var senders sync.WaitGroup
	for sender := range byte(len(next)) {
		senders.Go(func() {
			for i := range byte(250) {
				_ = a.Send(reliable, []byte{sender, i})
			}
		})
	}
	senders.Wait()
	require.Equal(t, [4]byte{250, 250, 250, 250}, next)
}

func TestAStuckHandlerFillsTheQueueAndIsToldLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		a, b := script{}, script{receive: func([]byte) { <-release }}
		memory.Pipe(a.accept, b.accept)
		go func() { _ = a.Send(reliable, []byte{1}) }()
		synctest.Wait()
		batch := tt.Pattern(16384)
		for range 2048 {
			require.NoError(t, a.Send(reliable, batch))
		}
		require.ErrorContains(t, a.Send(reliable, batch), "outbox is full")
		synctest.Wait()
		require.Empty(t, b.closed)
		close(release)
		synctest.Wait()
		require.Len(t, a.closed, 1)
		require.Len(t, b.closed, 1)
		require.ErrorContains(t, b.closed[0], "outbox is full")
	})
}
