package stream

import (
	"bytes"
	"io"
	"net"
	"testing"

	"github.com/stretchr/testify/require"

	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

func connectedSocket(t *testing.T) (*Socket, net.Conn) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer l.Close()
	far, err := net.Dial("tcp", l.Addr().String())
	require.NoError(t, err)
	t.Cleanup(func() { far.Close() })
	near, err := l.Accept()
	require.NoError(t, err)
	t.Cleanup(func() { near.Close() })
	require.NoError(t, near.(*net.TCPConn).SetWriteBuffer(128<<10))
	require.NoError(t, far.(*net.TCPConn).SetReadBuffer(128<<10))
	s := NewSocket(near)
	New(s, nil, Config{WriteTimeout: tt.Patience, MaxOutboxBytes: 4 << 20})
	return s, far
}

// Each burst is more than the kernel takes, so writes are cut and go on in the outbox.
func TestWritesKeepTheirOrderThroughTheOutbox(t *testing.T) {
	s, far := connectedSocket(t)
	for burst := range 3 {
		var want []byte
		for i := range 100 {
			b := tt.Pattern(MaxBatch - 7*i - burst)
			want = append(want, b...)
			_, err := s.Write(b)
			require.NoError(t, err)
		}
		require.NotEmpty(t, s.next(0))
		if burst == 2 {
			s.finish()
		}
		got := make([]byte, len(want))
		_, err := io.ReadFull(far, got)
		require.NoError(t, err)
		require.True(t, bytes.Equal(want, got))
		s.flusher.Wait()
		require.Nil(t, s.outbox, "it holds nothing at rest")
	}
	_, err := far.Read(make([]byte, 1))
	require.ErrorIs(t, err, io.EOF)
}
