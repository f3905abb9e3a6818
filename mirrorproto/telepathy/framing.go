package telepathy

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
)

func newConn(conn net.Conn, config stream.Config) *stream.Conn {
	socket := stream.NewSocket(conn)
	return stream.New(socket, framing{socket: socket, in: bufio.NewReaderSize(socket, stream.ReadBufferSize)}, config)
}

type framing struct {
	socket net.Conn
	in     *bufio.Reader
}

func (f framing) Read(deliver func([]byte)) error {
	head, err := f.in.Peek(stream.LengthSize)
	if err != nil {
		return err
	}
	size := binary.BigEndian.Uint32(head)
	switch {
	case size == 0:
		return errors.New("received an empty message")
	case size > stream.MaxBatch:
		return fmt.Errorf("received a message %w: %d bytes, limit %d; is the client's transport Telepathy?",
			mirrorproto.ErrTooLarge, size, stream.MaxBatch)
	}
	_, _ = f.in.Discard(stream.LengthSize) // they are buffered
	buf := stream.Buffers.Get().(*stream.Buffer)
	defer stream.Buffers.Put(buf)
	batch := buf[:size:size]
	if _, err = io.ReadFull(f.in, batch); errors.Is(err, io.ErrUnexpectedEOF) {
		return io.EOF // a client may quit in the middle of a write
	} else if err != nil {
		return err
	}
	deliver(batch)
	return nil
}

func (f framing) Write(batch []byte) error {
	buf := stream.Buffers.Get().(*stream.Buffer)
	defer stream.Buffers.Put(buf)
	_, err := f.socket.Write(append(binary.BigEndian.AppendUint32(buf[:0], uint32(len(batch))), batch...))
	return err
}

// Goodbye has nothing to send: the end of the stream says it.
func (framing) Goodbye() {}
