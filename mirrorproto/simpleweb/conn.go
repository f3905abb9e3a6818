package simpleweb

import (
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
)

// writeBuffers are borrowed for one message at a time, so a connection at rest holds none.
var writeBuffers sync.Pool

func newConn(ws *websocket.Conn, f stream.Framing, opts Options) *stream.Conn {
	ws.SetReadLimit(stream.MaxBatch)
	// By default gorilla answers with a pong, or with a Close that may be empty.
	ws.SetPingHandler(func(string) error { return nil })
	ws.SetCloseHandler(func(int, string) error { return nil })
	socket := ws.NetConn()
	if secure, ok := socket.(*tls.Conn); ok {
		socket = secure.NetConn()
	}
	return stream.New(socket.(*stream.Socket), f, opts.stream())
}

// framing carries one batch in each binary message.
type framing struct{ ws *websocket.Conn }

func (f framing) Read(deliver func([]byte)) error {
	kind, message, err := f.ws.NextReader()
	if err != nil {
		return readFault(err)
	}
	if kind != websocket.BinaryMessage {
		return errors.New("received a text message")
	}
	buf := stream.Buffers.Get().(*stream.Buffer)
	defer stream.Buffers.Put(buf)
	size := 0
	for err == nil {
		var n int
		n, err = message.Read(buf[size:])
		size += n
	}
	switch {
	case !errors.Is(err, io.EOF):
		return readFault(err)
	case size == 0:
		return errors.New("received an empty message")
	}
	deliver(buf[:size:size])
	return nil
}

func readFault(err error) error {
	switch {
	case websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway,
		websocket.CloseNoStatusReceived, websocket.CloseAbnormalClosure):
		return io.EOF
	case errors.Is(err, websocket.ErrReadLimit):
		return fmt.Errorf("received a message %w: limit %d bytes", mirrorproto.ErrTooLarge, stream.MaxBatch)
	}
	return err
}

func (f framing) Write(batch []byte) error {
	// NextWriter could end in an empty frame, which disconnects native clients.
	err := f.ws.WriteMessage(websocket.BinaryMessage, batch)
	if errors.Is(err, websocket.ErrCloseSent) { // the reader refused a frame, and will report why
		return nil
	}
	return err
}

// serverFraming writes its own frames, which need no mask. gorilla would
// allocate for each, and that would be most of a server's garbage.
type serverFraming struct{ framing }

func (f serverFraming) Write(batch []byte) error {
	const final, longLength = 0x80, 126
	buf := stream.Buffers.Get().(*stream.Buffer)
	defer stream.Buffers.Put(buf)
	frame := append(buf[:0], final|websocket.BinaryMessage, byte(min(len(batch), longLength)))
	if len(batch) >= longLength {
		frame = binary.BigEndian.AppendUint16(frame, uint16(len(batch)))
	}
	_, err := f.ws.NetConn().Write(append(frame, batch...))
	return err
}

// Goodbye sends a Close frame for browsers. Native clients ignore it, and
// notice the end of the stream. Errors mean that the peer has gone.
func (f framing) Goodbye() {
	frame := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	_ = f.ws.WriteControl(websocket.CloseMessage, frame, time.Now().Add(stream.CloseTimeout))
	if secure, ok := f.ws.NetConn().(*tls.Conn); ok {
		_ = secure.CloseWrite()
	}
}
