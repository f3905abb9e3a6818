package simpleweb_test

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	patience = 20 * time.Second
	maxBatch = 16384

	// First bytes of a frame.
	binaryFrame, textFrame, closeFrame, pingFrame = 0x82, 0x81, 0x88, 0x89
	firstFragment, lastFragment                   = 0x02, 0x80
)

// capture is a recorded session between Mirror's own client and server.
type capture struct {
	Request  string `json:"http_request"`
	Response string `json:"http_response"`
	Wire     []struct{ Dir, Hex string }
	Batches  []struct{ Dir, Hex string }
}

func loadCapture(t testing.TB) (c capture) {
	t.Helper()
	data, err := os.ReadFile("../../testdata/mirror/session_simpleweb.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &c))
	return c
}

// native is a raw TCP client that is as strict as Mirror's.
type native struct {
	*net.TCPConn
	in *bufio.Reader
}

func dialTCP(t testing.TB, addr net.Addr) *native {
	t.Helper()
	socket, err := net.Dial("tcp", addr.String())
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	require.NoError(t, socket.SetDeadline(time.Now().Add(patience)))
	return &native{TCPConn: socket.(*net.TCPConn), in: bufio.NewReader(socket)}
}

func (n *native) send(t testing.TB, data []byte) {
	t.Helper()
	_, err := n.Write(data)
	require.NoError(t, err)
}

// request returns the head of the response.
func (n *native) request(t testing.TB, request string) (head string) {
	t.Helper()
	n.send(t, []byte(request))
	for !strings.HasSuffix(head, "\r\n\r\n") {
		line, err := n.in.ReadString('\n')
		require.NoError(t, err)
		head += line
	}
	return head
}

var acceptLine = regexp.MustCompile(`(?i)Sec-WebSocket-Accept: \S+\r\n`)

func (n *native) handshake(t testing.TB, c capture) {
	t.Helper()
	head := n.request(t, c.Request)
	require.Less(t, len(head), 1000)
	require.Equal(t, acceptLine.FindString(c.Response), acceptLine.FindString(head))
}

// next returns the next batch. Like Mirror v96.11.0 it skips Close frames.
func (n *native) next() ([]byte, error) {
	var head [2]byte
	if _, err := io.ReadFull(n.in, head[:]); err != nil {
		return nil, err
	}
	kind, size := head[0], uint16(head[1])
	if size == 126 {
		if err := binary.Read(n.in, binary.BigEndian, &size); err != nil {
			return nil, err
		}
	}
	if kind != binaryFrame && kind != closeFrame || head[1] > 126 || size == 0 || size > maxBatch {
		return nil, fmt.Errorf("frame %x of %d bytes would disconnect Mirror", head, size)
	}
	payload := make([]byte, size)
	if _, err := io.ReadFull(n.in, payload); err != nil {
		return nil, err
	}
	if kind == closeFrame {
		return n.next()
	}
	return payload, nil
}

func (n *native) expect(t testing.TB, want []byte) {
	t.Helper()
	got, err := n.next()
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func (n *native) expectEOF(t testing.TB) {
	t.Helper()
	_, err := n.next()
	require.ErrorIs(t, err, io.EOF)
}

// frame builds a client's masked frame.
func frame(kind byte, payload []byte) []byte {
	out := []byte{kind, 0x80 | byte(min(len(payload), 126))}
	if len(payload) >= 126 {
		out = binary.BigEndian.AppendUint16(out, uint16(len(payload)))
	}
	mask := []byte{1, 2, 3, 4}
	out = append(out, mask...)
	for i, b := range payload {
		out = append(out, b^mask[i%4])
	}
	return out
}

func pattern(size int) []byte {
	b := make([]byte, size)
	for i := range b {
		b[i] = byte(size + i*7)
	}
	return b
}
