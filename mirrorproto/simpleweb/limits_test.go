package simpleweb_test

import (
	"bytes"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
)

// unfinished opens a socket and sends the start of a request.
func unfinished(t *testing.T, s *testServer) net.Conn {
	socket, err := net.Dial("tcp", s.Addr().String())
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	require.NoError(t, socket.SetDeadline(time.Now().Add(patience)))
	_, err = io.WriteString(socket, "GET / HTTP/1.1\r\nX-Slow: ")
	require.NoError(t, err)
	return socket
}

func requireClosed(t *testing.T, socket net.Conn) {
	_, err := io.ReadAll(socket)
	require.NotErrorIs(t, err, os.ErrDeadlineExceeded)
}

func TestUnfinishedHandshakesMakeWayForNewcomers(t *testing.T) {
	refused := make(chan string, 8)
	s := listen(t, simpleweb.Options{
		MaxHandshakes: 2, HandshakeTimeout: time.Hour, Refused: func(address string, _ error) { refused <- address },
	})
	_, playing := s.connect(t)
	oldest := unfinished(t, s)
	unfinished(t, s)
	for range 3 {
		s.connect(t)
	}
	requireClosed(t, oldest)
	require.Equal(t, oldest.LocalAddr().String(), await(t, refused))
	require.Empty(t, refused, "a finished handshake holds no place")
	require.NoError(t, playing.Send(mirrorproto.Reliable, []byte{1}))
}

func TestSlowHeadersRunOutOfTime(t *testing.T) {
	socket := unfinished(t, listen(t, simpleweb.Options{HandshakeTimeout: 50 * time.Millisecond}))
	var err error
	for pace := time.Tick(5 * time.Millisecond); err == nil; <-pace {
		_, err = io.WriteString(socket, "a")
	}
	require.NotErrorIs(t, err, os.ErrDeadlineExceeded)
}

func TestFramesThatCarryNothingAreBounded(t *testing.T) {
	const ping = 0x89
	s := listen(t, simpleweb.Options{})
	good, goodPeer := s.connect(t)
	for _, filler := range [][]byte{frame(ping, nil), frame(0, nil)} {
		client, p := s.connect(t)
		client.send(t, frame(firstFragment, pattern(1)))
		_, _ = client.Write(bytes.Repeat(filler, 50_000)) // it may be dropped halfway
		require.ErrorContains(t, await(t, p.closed), "no part of a batch")
	}
	for range 3000 {
		good.send(t, append(frame(ping, pattern(100)), frame(binaryFrame, pattern(9))...))
		require.Equal(t, pattern(9), await(t, goodPeer.batches))
	}
}
