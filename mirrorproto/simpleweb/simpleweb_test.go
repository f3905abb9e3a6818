package simpleweb_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"io"
	"net"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
)

// peer records one end of a connection. A second Closed, or a Receive after
// Closed, panics on the closed channel.
type peer struct {
	mirrorproto.Conn
	batches chan []byte
	closed  chan error
}

func newPeer(c mirrorproto.Conn) *peer {
	return &peer{Conn: c, batches: make(chan []byte, 256), closed: make(chan error, 1)}
}

func (p *peer) Receive(_ mirrorproto.Channel, batch []byte) { p.batches <- bytes.Clone(batch) }

func (p *peer) Closed(err error) {
	close(p.batches)
	p.closed <- err
}

func await[T any](t testing.TB, ch <-chan T) (v T) {
	t.Helper()
	select {
	case v = <-ch:
	case <-time.After(patience):
		t.Fatal("timed out")
	}
	return v
}

type testServer struct {
	*simpleweb.Listener
	peers   chan *peer
	capture capture
}

func listen(t testing.TB, opts simpleweb.Options) *testServer {
	t.Helper()
	s := &testServer{peers: make(chan *peer, 1), capture: loadCapture(t)}
	var err error
	s.Listener, err = simpleweb.Listen("127.0.0.1:0", func(c mirrorproto.Conn) mirrorproto.Handler {
		p := newPeer(c)
		s.peers <- p
		return p
	}, opts)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

func (s *testServer) connect(t testing.TB) (*native, *peer) {
	t.Helper()
	client := dialTCP(t, s.Addr())
	client.handshake(t, s.capture)
	return client, await(t, s.peers)
}

func unhex(t *testing.T, s string) []byte {
	t.Helper()
	b, err := hex.DecodeString(s)
	require.NoError(t, err)
	return b
}

func TestCapturedSession(t *testing.T) {
	s := listen(t, simpleweb.Options{})
	client, p := s.connect(t)
	require.Equal(t, client.LocalAddr().String(), p.RemoteAddr())
	var want []byte
	for _, w := range s.capture.Wire[2:] { // after the handshake
		if w.Dir == "c2s" {
			client.send(t, unhex(t, w.Hex))
		} else {
			want = append(want, unhex(t, w.Hex)...)
		}
	}
	for _, b := range s.capture.Batches {
		if b.Dir == "c2s" {
			require.Equal(t, unhex(t, b.Hex), await(t, p.batches))
		} else {
			require.NoError(t, p.Send(mirrorproto.Reliable, unhex(t, b.Hex)))
		}
	}
	require.NotEmpty(t, want)
	got := make([]byte, len(want))
	_, err := io.ReadFull(client.in, got)
	require.NoError(t, err)
	require.Equal(t, want, got, "the same bytes as Mirror's server")
}

var sizes = []int{1, 125, 126, 127, 512, 4096, 5000, 9000, maxBatch - 1, maxBatch}

func TestEverySizeIsOneFrame(t *testing.T) {
	client, p := listen(t, simpleweb.Options{MaxOutboxBytes: 3 * maxBatch}).connect(t)
	require.Error(t, p.Send(mirrorproto.Reliable, nil))
	require.ErrorIs(t, p.Send(mirrorproto.Reliable, pattern(maxBatch+1)), mirrorproto.ErrTooLarge)
	for _, size := range sizes {
		client.send(t, frame(pingFrame, []byte("gets no pong")))
		client.send(t, frame(binaryFrame, pattern(size)))
		batch := await(t, p.batches)
		require.NoError(t, p.Send(mirrorproto.Unreliable, batch))
		clear(batch) // Send has its own copy
		client.expect(t, pattern(size))
	}
}

func TestBadMessageClosesOnlyItsConnection(t *testing.T) {
	s := listen(t, simpleweb.Options{})
	good, goodPeer := s.connect(t)
	for _, c := range []struct {
		cause string
		data  []byte
	}{
		{"too large", frame(binaryFrame, pattern(maxBatch+1))[:8]}, // the header is enough
		{"too large", slices.Concat(frame(firstFragment, pattern(maxBatch)), frame(lastFragment, pattern(1)))},
		{"empty", frame(binaryFrame, nil)},
		{"text", frame(textFrame, []byte("hi"))},
		{"MASK", []byte{binaryFrame, 1, 0}},
	} {
		client, p := s.connect(t)
		client.send(t, c.data)
		require.ErrorContains(t, await(t, p.closed), c.cause)
		require.Empty(t, p.batches)
		require.ErrorIs(t, p.Send(mirrorproto.Reliable, pattern(8)), net.ErrClosed)
	}
	good.send(t, slices.Concat(frame(firstFragment, pattern(9)[:4]), frame(lastFragment, pattern(9)[4:])))
	require.Equal(t, pattern(9), await(t, goodPeer.batches))
}

func TestOrdinaryGoodbyes(t *testing.T) {
	for name, leave := range map[string]func(*testing.T, *native){
		"end of stream": func(t *testing.T, n *native) { require.NoError(t, n.Close()) },
		"reset": func(t *testing.T, n *native) {
			require.NoError(t, n.SetLinger(0))
			require.NoError(t, n.Close())
		},
		"close frame": func(t *testing.T, n *native) {
			n.send(t, frame(closeFrame, nil))
			n.expectEOF(t)
		},
	} {
		t.Run(name, func(t *testing.T) {
			client, p := listen(t, simpleweb.Options{}).connect(t)
			leave(t, client)
			require.NoError(t, await(t, p.closed))
		})
	}
}

func TestCloseFlushesWhileTheClientKeepsTalking(t *testing.T) {
	client, p := listen(t, simpleweb.Options{}).connect(t)
	for i := range 50 {
		require.NoError(t, p.Send(mirrorproto.Reliable, pattern(maxBatch-i)))
	}
	p.Close()
	p.Close()
	require.ErrorIs(t, p.Send(mirrorproto.Reliable, pattern(8)), net.ErrClosed)
	for i := range 50 {
		client.send(t, frame(binaryFrame, pattern(20)))
		client.expect(t, pattern(maxBatch-i))
	}
	client.expectEOF(t)
	require.NoError(t, client.Close())
	require.NoError(t, await(t, p.closed))
	require.Empty(t, p.batches)
}

func TestStalledReaderIsDroppedAndOthersGoOn(t *testing.T) {
	for cause, opts := range map[string]simpleweb.Options{
		"outbox is full": {WriteTimeout: time.Hour},
		"write stalled":  {WriteTimeout: 300 * time.Millisecond, MaxOutboxBytes: 1 << 30},
	} {
		t.Run(cause, func(t *testing.T) {
			s := listen(t, opts)
			_, stalled := s.connect(t)
			client, p := s.connect(t)
			batch := pattern(maxBatch)
			// 16 MB is more than the kernel buffers.
			for i := 0; i < 1000 && stalled.Send(mirrorproto.Reliable, batch) == nil; i++ {
				require.NoError(t, p.Send(mirrorproto.Reliable, batch[:8]))
				client.expect(t, batch[:8])
			}
			require.ErrorContains(t, await(t, stalled.closed), cause)
			require.NoError(t, p.Send(mirrorproto.Reliable, batch))
			client.expect(t, batch)
		})
	}
}

func TestSilentPeersAreDropped(t *testing.T) {
	dialTCP(t, listen(t, simpleweb.Options{HandshakeTimeout: 20 * time.Millisecond}).Addr()).expectEOF(t)

	client, p := listen(t, simpleweb.Options{IdleTimeout: 20 * time.Millisecond}).connect(t)
	err := await(t, p.closed)
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	require.ErrorContains(t, err, "idle")
	client.expectEOF(t)
}

func TestOtherRequestsAreRefused(t *testing.T) {
	s := listen(t, simpleweb.Options{})
	foreign := strings.Replace(s.capture.Request, "\r\n", "\r\nOrigin: http://other.example\r\n", 1)
	require.Contains(t, dialTCP(t, s.Addr()).request(t, foreign), "403")
	require.Contains(t, dialTCP(t, s.Addr()).request(t, "GET / HTTP/1.1\r\nHost: x\r\n\r\n"), "400")
}

func TestBadOptionsAreNamed(t *testing.T) {
	for name, opts := range map[string]simpleweb.Options{
		"HandshakeTimeout": {HandshakeTimeout: -1},
		"IdleTimeout":      {IdleTimeout: -1},
		"WriteTimeout":     {WriteTimeout: -1},
		"MaxOutboxBytes":   {MaxOutboxBytes: 100},
	} {
		_, err := simpleweb.Listen("127.0.0.1:0", nil, opts)
		require.ErrorContains(t, err, name)
	}
}

func awaitNoGoroutineIn(t *testing.T, function string) {
	t.Helper()
	stacks := make([]byte, 1<<20)
	require.Eventually(t, func() bool {
		return !bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte(function))
	}, patience, time.Millisecond, "a goroutine is left in %s", function)
}

func TestListenerCloseLeavesNothingBehind(t *testing.T) {
	s := listen(t, simpleweb.Options{HandshakeTimeout: time.Hour, IdleTimeout: time.Hour})
	client, p := s.connect(t) // never hangs up, so the deadline has to end it
	awaitNoGoroutineIn(t, "net/http.(*conn).serve")
	dialTCP(t, s.Addr()) // never finishes its handshake
	require.NoError(t, p.Send(mirrorproto.Reliable, pattern(8)))

	require.NoError(t, s.Close())
	require.Len(t, p.closed, 1)
	require.NoError(t, <-p.closed)
	client.expect(t, pattern(8))
	client.expectEOF(t)
	awaitNoGoroutineIn(t, "simpleweb.(")
	awaitNoGoroutineIn(t, "stream.(")
	awaitNoGoroutineIn(t, "net/http.")
}

func TestDial(t *testing.T) {
	s := listen(t, simpleweb.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	var client *peer
	conn, err := simpleweb.Dial(ctx, "ws://"+s.Addr().String(), func(c mirrorproto.Conn) mirrorproto.Handler {
		client = newPeer(c)
		return client
	})
	cancel() // the connection outlives it
	require.NoError(t, err)
	require.True(t, conn.Multiplexed())
	require.Equal(t, 16373, conn.Limits(mirrorproto.Unreliable).MaxMessage())
	p := await(t, s.peers)
	for _, size := range sizes {
		require.NoError(t, conn.Send(mirrorproto.Reliable, pattern(size)))
		require.NoError(t, p.Send(mirrorproto.Reliable, await(t, p.batches)))
		require.Equal(t, pattern(size), await(t, client.batches))
	}
	require.NoError(t, conn.Send(mirrorproto.Reliable, pattern(8)))
	conn.Close()
	require.Equal(t, pattern(8), await(t, p.batches))
	require.NoError(t, await(t, p.closed))
	require.NoError(t, await(t, client.closed))
	awaitNoGoroutineIn(t, "stream.(*Conn)")
}

func TestDialStopsWhenCancelled(t *testing.T) {
	mute, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer mute.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		_, err := simpleweb.Dial(ctx, "ws://"+mute.Addr().String(), nil)
		result <- err
	}()
	socket, err := mute.Accept()
	require.NoError(t, err)
	defer socket.Close()
	_, err = socket.Read(make([]byte, 1))
	require.NoError(t, err)
	cancel()
	require.ErrorIs(t, await(t, result), context.Canceled)
}
