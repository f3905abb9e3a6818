package kcp2k

import (
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	// socketBuffer is Mirror's choice. The kernel may grant less.
	socketBuffer = 7 << 20
	// readBuffer is larger than any valid datagram, so that a cut one stays invalid.
	readBuffer = 2048
)

// socket is the part of *net.UDPConn in use.
type socket interface {
	ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error)
	LocalAddr() net.Addr
	Close() error
}

func enlargeBuffers(s *net.UDPConn) {
	// A refusal leaves the system's default, which only loses more of a burst.
	_ = s.SetReadBuffer(socketBuffer)
	_ = s.SetWriteBuffer(socketBuffer)
}

type urgency uint8

const (
	atOnce urgency = iota
	soon           // within updateInterval
)

// hub is the update loop of a listener's peers, or of a dialler's one. It
// visits only those that asked, apart from the sweep.
type hub struct {
	opts  Options
	wake  chan struct{}
	timer *time.Timer // runs while a peer waits for soon
	stop  chan struct{}
	live  sync.WaitGroup // peers whose handlers have yet to be told

	handshakes handshakes // empty for a dialler

	mu     sync.Mutex // taken after a conn's
	closed bool
	peers  map[netip.AddrPort]*conn
	queues [2][]*conn // by urgency

	// The loop's scratch space.
	visiting []*conn
	sender   sender
}

func newHub(opts Options) *hub {
	return &hub{
		opts: opts, wake: make(chan struct{}, 1), timer: time.NewTimer(updateInterval),
		stop: make(chan struct{}), peers: map[netip.AddrPort]*conn{},
	}
}

func (h *hub) find(addr netip.AddrPort) *conn {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.peers[addr]
}

func (h *hub) add(c *conn) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.closed {
		h.peers[c.addr] = c
		h.live.Add(1)
	}
	return !h.closed
}

func (h *hub) enqueue(c *conn, when urgency) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch h.queues[when] = append(h.queues[when], c); {
	case len(h.queues[when]) > 1: // the first has seen to it
	case when == soon:
		h.timer.Reset(updateInterval)
	default:
		select {
		case h.wake <- struct{}{}:
		default:
		}
	}
}

func (h *hub) run() {
	sweeps := time.NewTicker(sweepInterval)
	defer sweeps.Stop()
	for {
		select {
		case <-h.wake:
			h.update(atOnce)
		case <-h.timer.C:
			h.update(soon)
		case <-sweeps.C:
			h.sweep()
		case <-h.stop:
			return
		}
	}
}

func (h *hub) update(when urgency) {
	h.mu.Lock()
	h.visiting, h.queues[when] = h.queues[when], h.visiting[:0]
	h.mu.Unlock()
	for _, c := range h.visiting {
		if h.sender.visit(c, when) {
			h.sender.flush() // its socket may close once it is removed
			h.remove(c)
		}
	}
	h.sender.flush()
	clear(h.visiting)
}

func (h *hub) remove(c *conn) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.peers, c.addr)
	go func() {
		defer h.live.Done()
		c.tell()
	}()
}

func (h *hub) sweep() {
	h.mu.Lock()
	h.visiting = slices.AppendSeq(h.visiting[:0], maps.Values(h.peers))
	h.mu.Unlock()
	now := time.Now()
	for _, c := range h.visiting {
		c.sweep(now)
	}
	h.handshakes.expire(now, h.opts.HandshakeTimeout)
	clear(h.visiting)
}

// close closes every peer, waits until their handlers are told and stops the loop.
func (h *hub) close() {
	h.mu.Lock()
	h.closed = true
	peers := slices.Collect(maps.Values(h.peers))
	h.mu.Unlock()
	for _, c := range peers {
		c.Close()
	}
	h.live.Wait()
	close(h.stop)
}
