package simpleweb

import (
	"container/list"
	"net"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
)

// handshakes bounds the sockets that have yet to finish TLS and the upgrade.
// When it is full the oldest goes, so that idle sockets cannot lock newcomers out.
type handshakes struct {
	most    int
	start   time.Time
	refused func(address string, why error)

	mu        sync.Mutex
	addresses limit.Addresses
	queue     list.List // of net.Conn, oldest first
	// places is by the *net.TCPAddr of RemoteAddr, which a socket shares only with what wraps it.
	places map[net.Addr]*list.Element
}

func newHandshakes(opts Options) *handshakes {
	return &handshakes{
		most: opts.MaxHandshakes, start: time.Now(), refused: opts.Refused,
		addresses: limit.Addresses{Most: opts.MaxHandshakesPerAddress}, places: map[net.Addr]*list.Element{},
	}
}

// begin counts a new socket. It returns one that must go for that, and why.
func (h *handshakes) begin(socket net.Conn) (loser net.Conn, why error) {
	source := limit.Source(socket.RemoteAddr().String())
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.addresses.Take(source, time.Since(h.start)); err != nil {
		return socket, limit.Handshakes.Errorf("before the handshake: %w", err)
	}
	if h.queue.Len() >= h.most {
		loser = h.queue.Front().Value.(net.Conn)
		why = limit.Handshakes.Errorf("it was the oldest of %d unfinished handshakes", h.most)
		h.forget(loser)
	}
	h.places[socket.RemoteAddr()] = h.queue.PushBack(socket)
	return loser, why
}

// end follows an upgrade or a failure.
func (h *handshakes) end(socket net.Conn) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.forget(socket)
}

func (h *handshakes) forget(socket net.Conn) {
	if place := h.places[socket.RemoteAddr()]; place != nil {
		h.queue.Remove(place)
		h.addresses.Release(limit.Source(socket.RemoteAddr().String()))
		delete(h.places, socket.RemoteAddr())
	}
}

// gate is a listener of *stream.Socket, each of which counts as a handshake.
type gate struct {
	net.Listener
	handshakes *handshakes
}

func (g gate) Accept() (net.Conn, error) {
	for {
		socket, err := g.Listener.Accept()
		if err != nil {
			return nil, err
		}
		loser, why := g.handshakes.begin(socket)
		if loser != nil {
			_ = loser.Close()
			g.handshakes.refused(loser.RemoteAddr().String(), why)
		}
		if loser != socket {
			return stream.NewSocket(socket), nil
		}
	}
}
