package stream

import (
	"net"
	"os"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/pace"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

const tick = time.Second / 30

// pairs is a framing whose batches are two bytes, or what there is.
type pairs struct{ socket *Socket }

func (pairs) Write([]byte) error { return nil }
func (pairs) Goodbye()           {}

func (f pairs) Read(deliver func([]byte)) error {
	batch := make([]byte, 2)
	n, err := f.socket.Read(batch)
	if n > 0 {
		deliver(batch[:n])
	}
	return err
}

// fetched is a connection whose reader rests. It is on a Unix socket, where a write has arrived when it returns.
type fetched struct {
	pacedConn
	far     net.Conn
	peer    *tt.Peer
	batches chan []byte
}

func whileFetching(t *testing.T, test func(*testing.T, *fetched)) {
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	require.NoError(t, err)
	var ends [2]net.Conn
	for i, fd := range fds {
		file := os.NewFile(uintptr(fd), "end")
		ends[i], err = net.FileConn(file)
		require.NoError(t, err)
		require.NoError(t, file.Close())
	}
	synctest.Test(t, func(t *testing.T) {
		socket := NewSocket(ends[0])
		f := &fetched{pacedConn: pacedConn{New(socket, pairs{socket}, Config{IdleTimeout: tt.Patience})}, far: ends[1]}
		defer f.far.Close()
		f.peer = tt.NewPeers().Accept(f).(*tt.Peer)
		f.batches = f.peer.Batches[mirrorproto.Reliable]
		f.nextTick()
		f.nextTick()
		go f.Run(f.peer)
		f.send(t, 0) // ends the reader's wait in the socket
		f.peer.Next(t)
		synctest.Wait()
		test(t, f)
		f.Close()
	})
}

func (f *fetched) send(t *testing.T, bytes ...byte) {
	_, err := f.far.Write(bytes)
	require.NoError(t, err)
}

func (f *fetched) nextTick() {
	time.Sleep(tick)
	var done sync.WaitGroup
	f.Fetch(&done)
	done.Wait()
}

func TestBatchesWaitForTheFetch(t *testing.T) {
	whileFetching(t, func(t *testing.T, f *fetched) {
		f.nextTick() // with nothing to read
		synctest.Wait()
		f.send(t, 1, 2, 3, 4)
		synctest.Wait()
		require.Empty(t, f.batches)
		f.nextTick()
		require.Len(t, f.batches, 2)
	})
}

func TestAReaderGoesOnByItselfWhenFetchesStop(t *testing.T) {
	whileFetching(t, func(t *testing.T, f *fetched) {
		start := time.Now()
		for b := range byte(2) {
			f.send(t, b)
			require.Equal(t, []byte{b}, f.peer.Next(t))
			require.Equal(t, pace.TakeOverAfter, time.Since(start))
		}
	})
}

func TestAFloodHoldsUpNoFetch(t *testing.T) {
	whileFetching(t, func(t *testing.T, f *fetched) {
		count := cap(f.batches) + 1 // so that the handler blocks
		f.send(t, make([]byte, 2*count)...)
		f.nextTick()
		require.GreaterOrEqual(t, len(f.batches), maxFetchReads)
		for range count {
			f.peer.Next(t)
		}
	})
}

func TestAnEndingConnectionWaitsForNoFetch(t *testing.T) {
	whileFetching(t, func(t *testing.T, f *fetched) {
		start := time.Now()
		f.Close()
		f.send(t, 1)
		require.NoError(t, f.far.Close())
		require.NoError(t, tt.Await(t, f.peer.End))
		require.Zero(t, time.Since(start))
	})
}

func TestAFetchNoticesThatThePeerHasLeft(t *testing.T) {
	whileFetching(t, func(t *testing.T, f *fetched) {
		require.NoError(t, f.far.Close())
		f.nextTick()
		synctest.Wait()
		require.Len(t, f.peer.End, 1)
	})
}

func TestAQuietSocketGivesItsBytesWithTheirTimeOfArrival(t *testing.T) {
	s, far := connectedSocket(t)
	buffer := make([]byte, 16)
	s.direct.setQuiet(true)
	// The kernel switches stamps on in the background.
	require.Eventually(t, func() bool {
		start := time.Now().Add(-time.Microsecond) // the stamp's precision
		_, _ = far.Write([]byte{1})
		written := time.Now()
		n, _ := s.direct.read(s.Conn, buffer)
		return n > 0 && s.direct.arrived.After(start) && s.direct.arrived.Before(written)
	}, tt.Patience, time.Millisecond)

	s.direct.setQuiet(false)
	require.NoError(t, s.SetReadDeadline(time.Now().Add(tt.Patience)))
	for range 100 { // of which some come while the read waits
		go func() { _, _ = far.Write([]byte{2}) }()
		n, err := s.direct.read(s.Conn, buffer[:1])
		require.NoError(t, err)
		require.Equal(t, 1, n)
	}
}
