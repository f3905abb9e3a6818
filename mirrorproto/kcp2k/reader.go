package kcp2k

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto/internal/pace"
)

const (
	// datagramRoom is what a datagram is given of a socket's buffer. One takes a quarter to a half of that.
	datagramRoom = 3328
	// maxBacklog bounds the datagrams that gather between reads, since a tick waits while they are read.
	maxBacklog = 2048
	// peerRate is the datagrams that a stock client sends in a second, with a margin.
	peerRate = 128
)

// reader reads a socket, in one of two states:
//
//   - Prompt: its goroutine waits in the socket, and takes each datagram as it arrives.
//   - Paced: the callers of poll do the reading. Its goroutine reads only in between, and only
//     if so many datagrams are to be expected that the socket's buffer could overflow.
//
// It is paced for as long as poll is called steadily. A socket that is not pollable is read promptly even then.
type reader struct {
	socket socket
	peers  func() int
	take   func(packet)
	failed func(error) // for one datagram
	timer  *time.Timer // for the goroutine's next read
	pace   pace.Pace
	closed atomic.Bool

	reading sync.Mutex // held while it waits in the socket, too
	readAt  time.Time
}

func (r *reader) pollable() bool { return r.socket.capacity() > 0 }

// run lasts until the hub closes, which also ends both of its waits: by stop, and by closing the socket.
func (r *reader) run(stop <-chan struct{}) {
	for !r.closed.Load() {
		prompt := !r.pollable() || !r.pace.Steady()
		if !prompt {
			select {
			case <-r.timer.C:
			case <-stop:
			}
		}
		r.reading.Lock()
		r.drain(prompt)
		r.reading.Unlock()
	}
}

// poll has nothing to read if the goroutine is at it.
func (r *reader) poll() {
	r.pace.Note()
	if r.pollable() && r.reading.TryLock() {
		defer r.reading.Unlock()
		r.drain(false)
	}
}

// drain takes what had arrived when it began, and sets the timer.
func (r *reader) drain(wait bool) {
	start, count := time.Now(), 0
	for more := true; more; wait = false {
		packets, err := r.socket.read(wait)
		if err != nil {
			r.failed(err)
		}
		for _, p := range packets {
			r.take(p)
		}
		count += len(packets)
		more = len(packets) == batchSize && !packets[batchSize-1].arrived.After(start)
	}
	next := r.timeToFill(count, start.Sub(r.readAt))
	if tickIsSooner := next > pace.MaxInterval; tickIsSooner {
		next = pace.TakeOverAfter
	}
	r.timer.Reset(next)
	r.readAt = start
}

// timeToFill returns how soon a backlog may gather: at the peers' usual rate, or at the latest one.
func (r *reader) timeToFill(datagrams int, elapsed time.Duration) time.Duration {
	backlog := time.Duration(min(max(r.socket.capacity()/datagramRoom, 1), maxBacklog))
	usual := backlog * time.Second / time.Duration(max(r.peers(), 1)*peerRate)
	if datagrams == 0 {
		return usual
	}
	return min(usual, backlog*min(elapsed, time.Second)/time.Duration(datagrams))
}
