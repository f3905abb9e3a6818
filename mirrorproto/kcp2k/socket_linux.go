package kcp2k

import (
	"cmp"
	"encoding/binary"
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"
)

const (
	// stampSize is that of 64-bit seconds and microseconds.
	stampSize = 16
	// maxAge bounds what a stamp can claim, since it is by the wall clock, which may be set.
	maxAge = time.Second
)

// stampedSocket moves many datagrams in one system call, and has the kernel note when each arrived.
// It is kept out of Go's poller, which wakes a thread for every datagram even if nobody is reading.
type stampedSocket struct {
	file   fileConn
	batch  *ipv4.PacketConn // whose batches serve IPv6 too
	closed atomic.Bool

	in      [batchSize]ipv4.Message
	packets []packet

	writing   sync.Mutex
	out       [batchSize]ipv4.Message
	addresses [batchSize]net.UDPAddr
	ips       [batchSize][net.IPv6len]byte
}

// fileConn shows a file to package ipv4 as the UDPConn, now closed, that it was copied from.
type fileConn struct {
	*net.UDPConn
	copy *os.File
}

func (c fileConn) SyscallConn() (syscall.RawConn, error) { return c.copy.SyscallConn() }

func listenerSocket(udp *net.UDPConn) socket {
	file, err := copyStamped(udp)
	if err != nil { // as before Linux 5.1
		return &plainSocket{udpConn: udp}
	}
	_ = udp.Close()
	s := &stampedSocket{file: fileConn{udp, file}}
	s.batch = ipv4.NewPacketConn(s.file)
	for i := range batchSize {
		s.in[i] = ipv4.Message{Buffers: [][]byte{make([]byte, readBuffer)}, OOB: make([]byte, unix.CmsgSpace(stampSize))}
		s.out[i] = ipv4.Message{Buffers: make([][]byte, 1), Addr: &s.addresses[i]}
	}
	return s
}

// copyStamped switches stamps on, and returns the socket as a blocking file, which Go does not poll.
func copyStamped(udp *net.UDPConn) (*os.File, error) {
	raw, err := udp.SyscallConn()
	if err != nil {
		return nil, err
	}
	var copied int
	controlErr := raw.Control(func(fd uintptr) {
		if err = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_TIMESTAMP_NEW, 1); err == nil {
			copied, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0)
		}
	})
	if err := cmp.Or(controlErr, err); err != nil {
		return nil, err
	}
	_ = unix.SetNonblock(copied, false) // fails only for a bad descriptor
	return os.NewFile(uintptr(copied), "udp"), nil
}

func (s *stampedSocket) read(wait bool) ([]packet, error) {
	flags := unix.MSG_DONTWAIT
	if wait {
		flags = unix.MSG_WAITFORONE
	}
	n, err := s.batch.ReadBatch(s.in[:], flags)
	if s.closed.Load() {
		return nil, net.ErrClosed
	}
	if err != nil {
		return nil, err
	}
	now := time.Now()
	s.packets = s.packets[:0]
	for i := range n {
		m := &s.in[i]
		s.packets = append(s.packets, packet{
			addr:    m.Addr.(*net.UDPAddr).AddrPort(),
			data:    m.Buffers[0][:m.N],
			arrived: now.Add(-age(m.OOB[:m.NN], now)),
		})
	}
	return s.packets, nil
}

// age reads a datagram's stamp, which is its only control message.
func age(control []byte, now time.Time) time.Duration {
	if len(control) != unix.CmsgSpace(stampSize) {
		return 0
	}
	stamp := control[unix.CmsgLen(0):]
	seconds, micros := binary.NativeEndian.Uint64(stamp), binary.NativeEndian.Uint64(stamp[8:])
	arrived := time.UnixMicro(int64(seconds*1e6 + micros))
	return min(max(now.Sub(arrived), 0), maxAge)
}

func (s *stampedSocket) write(packets []packet) int {
	s.writing.Lock()
	defer s.writing.Unlock()
	packets = packets[:min(len(packets), batchSize)]
	for i, p := range packets {
		s.ips[i] = p.addr.Addr().As16()
		s.addresses[i] = net.UDPAddr{IP: s.ips[i][:], Port: int(p.addr.Port()), Zone: p.addr.Addr().Zone()}
		s.out[i].Buffers[0] = p.data
	}
	sent, err := s.batch.WriteBatch(s.out[:len(packets)], unix.MSG_DONTWAIT)
	if errors.Is(err, unix.EAGAIN) {
		return 0
	}
	return max(sent, 1)
}

func (*stampedSocket) pollable() bool { return true }

func (s *stampedSocket) LocalAddr() net.Addr { return s.file.LocalAddr() }

// Close shuts the socket down first, which alone ends a read that waits.
func (s *stampedSocket) Close() error {
	s.closed.Store(true)
	_ = unix.Shutdown(int(s.file.copy.Fd()), unix.SHUT_RDWR) // it works, yet reports that there is no connection
	return s.file.copy.Close()
}
