package stream

import (
	"errors"
	"log/slog"
	"net"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
)

const (
	// acceptPause follows a failed accept, such as when file descriptors ran out.
	acceptPause = 50 * time.Millisecond
	// sendBuffer is what the kernel is asked to keep for a peer. Left alone it
	// grows to megabytes, which would hide one that has stopped reading.
	sendBuffer = 64 << 10
)

// Patient returns a listener whose Accept fails only once it is closed. It
// logs any other failure, and tries again.
func Patient(l net.Listener, log *slog.Logger) net.Listener {
	return &patient{Listener: l, log: log, start: time.Now()}
}

type patient struct {
	net.Listener
	log      *slog.Logger
	start    time.Time
	failures limit.Log
}

func (l *patient) Accept() (net.Conn, error) {
	for {
		socket, err := l.Listener.Accept()
		if tcp, ok := socket.(*net.TCPConn); ok {
			_ = tcp.SetWriteBuffer(sendBuffer) // a refusal leaves the system's default
		}
		if err == nil || errors.Is(err, net.ErrClosed) {
			return socket, err
		}
		l.failures.Warn(l.log, time.Since(l.start), "cannot accept connections for now", "err", err)
		time.Sleep(acceptPause)
	}
}
