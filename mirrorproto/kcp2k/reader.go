package kcp2k

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// maxPollInterval is the slowest pace that is kept to: 20 ticks a second, with some jitter.
	maxPollInterval = 60 * time.Millisecond
	// takeOverAfter is when the goroutines go on if ticks have stopped. Go may wake for a
	// timer though it has been put off, so one much sooner would cost a wake-up in most ticks.
	takeOverAfter = 100 * time.Millisecond
	// backlog is how many datagrams should gather between reads. Linux's default buffer holds
	// two to four times as many, and a tick is not held up for long by reading them.
	backlog = 128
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
	closed atomic.Bool

	reading sync.Mutex // held while it waits in the socket, too
	readAt  time.Time

	mu         sync.Mutex
	polled     time.Time
	pacedUntil time.Time
}

// run lasts until the socket is closed.
func (r *reader) run() {
	for !r.closed.Load() {
		prompt := !r.socket.pollable() || !r.paced()
		if !prompt {
			<-r.timer.C
		}
		r.reading.Lock()
		r.drain(prompt)
		r.reading.Unlock()
	}
}

// poll has nothing to read if the goroutine is at it.
func (r *reader) poll() {
	r.notePoll()
	if r.socket.pollable() && r.reading.TryLock() {
		defer r.reading.Unlock()
		r.drain(false)
	}
}

func (r *reader) notePoll() {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	if steady := now.Sub(r.polled) < maxPollInterval; steady {
		r.pacedUntil = now.Add(maxPollInterval)
	}
	r.polled = now
}

func (r *reader) paced() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return time.Until(r.pacedUntil) > 0
}

// drain takes what had arrived when it began, and sets the timer.
func (r *reader) drain(wait bool) {
	start, count := time.Now(), 0
	for more := true; more; wait = false {
		packets, err := r.socket.read(wait)
		if errors.Is(err, net.ErrClosed) {
			r.closed.Store(true)
		} else if err != nil {
			r.failed(err)
		}
		for _, p := range packets {
			r.take(p)
		}
		count += len(packets)
		more = len(packets) == batchSize && !packets[batchSize-1].arrived.After(start)
	}
	r.timer.Reset(min(timeToFill(r.peers(), count, start.Sub(r.readAt)), takeOverAfter))
	r.readAt = start
}

// timeToFill returns how soon a backlog may gather: at the peers' usual rate, or at the latest one.
func timeToFill(peers, datagrams int, elapsed time.Duration) time.Duration {
	usual := backlog * time.Second / time.Duration(max(peers, 1)*peerRate)
	if datagrams == 0 {
		return usual
	}
	return min(usual, backlog*min(elapsed, time.Second)/time.Duration(datagrams))
}
