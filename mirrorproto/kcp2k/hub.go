package kcp2k

import (
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto/internal/pace"
)

type urgency uint8

const (
	atOnce urgency = iota
	soon           // within updateInterval, or with the next tick while the reader is paced
)

// hub is one socket with its peers: many for a listener, one for a dialler. It has a goroutine to read
// and one to write, which both rest while it is paced and a server's ticks do their work.
//
// A write visits only the peers that asked, apart from the sweep. It does all that is due.
type hub struct {
	opts    Options
	socket  socket
	reader  reader
	wake    chan struct{}
	timer   *time.Timer
	stop    chan struct{}
	live    sync.WaitGroup // peers whose handlers have yet to be told
	running sync.WaitGroup

	handshakes handshakes // empty for a dialler

	mu     sync.Mutex // taken after a conn's
	closed bool
	peers  map[netip.AddrPort]*conn
	queues [2][]*conn // by urgency

	writing       sync.Mutex // taken before a conn's; guards what follows
	visiting      []*conn
	sender        sender
	tended, swept time.Time // when it last visited those who asked for soon, and all
}

func newHub(s socket, opts Options) *hub {
	h := &hub{
		opts: opts, socket: s, sender: sender{socket: s}, peers: map[netip.AddrPort]*conn{},
		wake: make(chan struct{}, 1), timer: time.NewTimer(sweepInterval), stop: make(chan struct{}),
	}
	h.reader = reader{socket: s, peers: h.count, timer: time.NewTimer(0)}
	return h
}

// start runs the hub until its close. The reader calls take for each datagram, and failed for each error.
func (h *hub) start(take func(packet), failed func(error)) {
	h.reader.take, h.reader.failed = take, failed
	h.running.Go(func() { h.reader.run(h.stop) })
	h.running.Go(h.runWriter)
}

func (h *hub) find(addr netip.AddrPort) *conn {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.peers[addr]
}

func (h *hub) count() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.peers)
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

func (h *hub) remove(c *conn) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.peers, c.addr)
	go func() {
		defer h.live.Done()
		c.tell()
	}()
}

// Poll implements [mirrorproto.Poller].
func (h *hub) Poll() (open bool) {
	h.reader.poll()
	return !h.reader.closed.Load()
}

// Flush implements [mirrorproto.Poller].
func (h *hub) Flush() {
	if !h.reader.pollable() || !h.writing.TryLock() {
		h.wakeWriter()
		return
	}
	defer h.writing.Unlock()
	h.write()
}

func (h *hub) wakeWriter() {
	select {
	case h.wake <- struct{}{}:
	default:
	}
}

func (h *hub) enqueue(c *conn, when urgency) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.queues[when] = append(h.queues[when], c)
	switch {
	case len(h.queues[when]) > 1: // the first has seen to it
	case h.reader.pace.Steady(): // a Flush will follow, or else the timer
	case when == atOnce:
		h.wakeWriter()
	default:
		h.timer.Reset(updateInterval)
	}
}

func (h *hub) runWriter() {
	for {
		select {
		case <-h.wake:
		case <-h.timer.C:
		case <-h.stop:
			return
		}
		h.writing.Lock()
		h.write()
		h.writing.Unlock()
	}
}

// write does what is due, and sets the timer for what is next.
func (h *hub) write() {
	now := time.Now()
	if now.Sub(h.swept) >= sweepInterval {
		h.sweep(now)
	}
	if h.sender.flush() {
		h.update(atOnce)
	}
	if now.Sub(h.tended) >= updateInterval && h.sender.flush() {
		h.tended = now
		h.update(soon)
	}
	h.setTimer(h.sender.flush())
}

func (h *hub) setTimer(allWritten bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case !allWritten:
		h.timer.Reset(retryInterval)
	case h.reader.pace.Steady():
		h.timer.Reset(pace.TakeOverAfter)
	case len(h.queues[atOnce]) > 0:
		h.timer.Reset(0)
	case len(h.queues[soon]) > 0:
		h.timer.Reset(updateInterval - time.Since(h.tended))
	default:
		h.timer.Reset(sweepInterval - time.Since(h.swept))
	}
}

func (h *hub) update(when urgency) {
	h.mu.Lock()
	h.visiting, h.queues[when] = h.queues[when], h.visiting[:0]
	h.mu.Unlock()
	now, paced := time.Now(), h.reader.pace.Steady()
	for _, c := range h.visiting {
		last := c.update(when, now, paced, &h.sender)
		if last || len(h.sender.packets) >= batchSize {
			h.sender.flush()
		}
		if last { // after the flush, since the socket may now close
			h.remove(c)
		}
	}
	clear(h.visiting)
}

func (h *hub) sweep(now time.Time) {
	h.swept = now
	h.mu.Lock()
	h.visiting = slices.AppendSeq(h.visiting[:0], maps.Values(h.peers))
	h.mu.Unlock()
	for _, c := range h.visiting {
		c.sweep(now)
	}
	h.handshakes.expire(now, h.opts.HandshakeTimeout)
	clear(h.visiting)
}

// closePeers closes every peer, and takes no more.
func (h *hub) closePeers() {
	h.mu.Lock()
	h.closed = true
	peers := slices.Collect(maps.Values(h.peers))
	h.mu.Unlock()
	for _, c := range peers {
		c.Close()
	}
	// The ticks may have stopped too, and an exit is not to wait for the takeover.
	h.timer.Reset(pace.MaxInterval)
	h.reader.timer.Reset(pace.MaxInterval)
}

// close waits until every peer's handler is told, and then ends the socket and both goroutines.
func (h *hub) close() error {
	h.live.Wait()
	h.reader.closed.Store(true)
	close(h.stop)
	defer h.running.Wait()
	return h.socket.Close()
}
