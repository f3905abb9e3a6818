package telepathy

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"os"
	"slices"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

const reliable = mirrorproto.Reliable

// accepted returns a bare socket to a new listener, and the listener's end of it.
func accepted(t *testing.T, opts Options) (*net.TCPConn, *tt.Peer) {
	peers := tt.NewPeers()
	l, err := Listen("127.0.0.1:0", peers.Accept, opts)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, l.Close()) })
	socket, err := net.Dial("tcp", l.Addr().String())
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	require.NoError(t, socket.SetDeadline(time.Now().Add(tt.Patience)))
	return socket.(*net.TCPConn), tt.Await(t, peers)
}

// dialled is accepted with the roles swapped.
func dialled(t *testing.T) (*net.TCPConn, *tt.Peer) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer l.Close()
	peers := tt.NewPeers()
	_, err = Dial(t.Context(), l.Addr().String(), peers.Accept)
	require.NoError(t, err)
	socket, err := l.Accept()
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	require.NoError(t, socket.SetDeadline(time.Now().Add(tt.Patience)))
	return socket.(*net.TCPConn), <-peers
}

func TestCapturedSession(t *testing.T) {
	c := tt.Load(t, "session_telepathy.json")
	c.CheckMessages(t)
	c.Batches = c.Batches[:len(c.Batches)-1] // the client had gone, so it is not on the wire
	replay := func(socket *net.TCPConn, p *tt.Peer, in, out string) {
		for _, packet := range c.Packets(in) {
			_, err := socket.Write(packet)
			require.NoError(t, err)
		}
		for _, batch := range c.Sent(out, reliable) {
			require.NoError(t, p.Send(reliable, batch))
		}
		require.NoError(t, socket.CloseWrite())
		written, err := io.ReadAll(socket)
		require.NoError(t, err)
		require.Equal(t, slices.Concat(c.Packets(out)...), written, "the same bytes as Mirror's")
		require.NoError(t, tt.Await(t, p.End))
		require.Equal(t, c.Sent(in, reliable), p.Rest(reliable))
	}
	socket, p := accepted(t, Options{})
	replay(socket, p, tt.ToServer, tt.ToClient)
	socket, p = dialled(t)
	replay(socket, p, tt.ToClient, tt.ToServer)
}

func TestEverySizeIsFlushedByClose(t *testing.T) {
	servers, clients := tt.NewPeers(), tt.NewPeers()
	l, err := Listen("127.0.0.1:0", servers.Accept, Options{})
	require.NoError(t, err)
	conn, err := Dial(t.Context(), l.Addr().String(), clients.Accept)
	require.NoError(t, err)
	server, client := tt.Await(t, servers), <-clients
	require.ErrorIs(t, conn.Send(reliable, tt.Pattern(16385)), mirrorproto.ErrTooLarge)
	var want [][]byte
	for _, size := range []int{1, 508, 509, 512, 16383, 16384, 16384, 2} {
		want = append(want, tt.Pattern(size))
		require.NoError(t, conn.Send(mirrorproto.Unreliable, tt.Pattern(size)))
		require.NoError(t, server.Send(reliable, server.Next(t)))
	}
	require.NoError(t, l.Close())
	require.NoError(t, l.Close())
	require.Len(t, server.End, 1)
	require.NoError(t, tt.Await(t, client.End))
	require.Equal(t, want, client.Rest(reliable))
}

func TestBadLengthsDisconnect(t *testing.T) {
	for head, cause := range map[string]string{"\x00\x00\x00\x00": "empty", "\x00\x00\x40\x01": "too large", "GET ": "transport Telepathy?"} {
		socket, p := accepted(t, Options{})
		_, err := io.WriteString(socket, head)
		require.NoError(t, err)
		require.ErrorContains(t, tt.Await(t, p.End), cause)
	}
}

func TestSilentAndStalledPeersAreDropped(t *testing.T) {
	_, p := accepted(t, Options{IdleTimeout: 20 * time.Millisecond})
	require.ErrorIs(t, tt.Await(t, p.End), os.ErrDeadlineExceeded)

	for cause, opts := range map[string]Options{
		"outbox is full": {WriteTimeout: time.Hour},
		"write stalled":  {WriteTimeout: 100 * time.Millisecond, MaxOutboxBytes: 1 << 30},
	} {
		_, p = accepted(t, opts)
		batch := tt.Pattern(stream.MaxBatch)
		for range 1000 { // 16 MB is more than the kernel buffers
			_ = p.Send(reliable, batch)
		}
		require.ErrorContains(t, tt.Await(t, p.End), cause)
	}
}

// FuzzFrames requires the batches that are read, framed again, to be the start of the input.
func FuzzFrames(f *testing.F) {
	for _, packet := range tt.Load(f, "session_telepathy.json").Packets(tt.ToServer)[:4] {
		f.Add(packet)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		in := framing{in: bufio.NewReader(iotest.OneByteReader(bytes.NewReader(data)))}
		var again []byte
		for err := error(nil); err == nil; {
			err = in.Read(func(batch []byte) {
				require.NotEmpty(t, batch)
				require.LessOrEqual(t, len(batch), stream.MaxBatch)
				again = append(binary.BigEndian.AppendUint32(again, uint32(len(batch))), batch...)
			})
		}
		require.True(t, bytes.HasPrefix(data, again))
	})
}
