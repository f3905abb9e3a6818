package kcp2k

import (
	"cmp"
	"net"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// stampedSocket moves many datagrams in one system call, and has the kernel note when each arrived.
// It is kept out of Go's poller, which wakes a thread for every datagram even if nobody is reading.
type stampedSocket struct {
	file    *os.File
	raw     syscall.RawConn
	local   net.Addr
	granted int

	in      vector
	buffers [batchSize][readBuffer]byte
	packets []packet

	writing sync.Mutex
	out     vector
}

func listenerSocket(udp *net.UDPConn) socket {
	file, err := copyStamped(udp)
	if err != nil { // as before Linux 5.1
		return &plainSocket{udpConn: udp}
	}
	_ = udp.Close()
	s := &stampedSocket{file: file, local: udp.LocalAddr()}
	s.raw, _ = file.SyscallConn()                                                      // fails only for a nil file
	s.granted, _ = unix.GetsockoptInt(int(file.Fd()), unix.SOL_SOCKET, unix.SO_RCVBUF) // fails only for a bad descriptor
	s.in.init(unix.SYS_RECVMMSG)
	s.out.init(unix.SYS_SENDMMSG)
	for i := range batchSize {
		s.in.expect(i, s.buffers[i][:])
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
	if wait {
		_ = s.raw.Control(awaitDatagram) // the read meets any failure too
	}
	n, err := s.in.move(s.raw, batchSize)
	now := time.Now()
	s.packets = s.packets[:0]
	for i := range n {
		s.packets = append(s.packets, s.in.received(i, s.buffers[i][:], now))
		s.in.expect(i, s.buffers[i][:])
	}
	return s.packets, err
}

func awaitDatagram(fd uintptr) {
	const forever = -1
	_, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, forever)
}

func (s *stampedSocket) write(packets []packet) int {
	s.writing.Lock()
	defer s.writing.Unlock()
	packets = packets[:min(len(packets), batchSize)]
	for i, p := range packets {
		s.out.offer(i, p)
	}
	sent, err := s.out.move(s.raw, len(packets))
	if err != nil {
		return 1 // the first is lost
	}
	return sent
}

func (s *stampedSocket) capacity() int { return s.granted }

func (s *stampedSocket) LocalAddr() net.Addr { return s.local }

// Close shuts the socket down first, which alone ends a read that waits.
func (s *stampedSocket) Close() error {
	_ = unix.Shutdown(int(s.file.Fd()), unix.SHUT_RDWR) // it works, yet reports that there is no connection
	return s.file.Close()
}
