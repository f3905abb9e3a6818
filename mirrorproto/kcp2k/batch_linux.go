package kcp2k

import (
	"encoding/binary"
	"net"
	"net/netip"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// batched moves many peers' datagrams in one system call. One goroutine reads
// it, and one calls writeBatch. golang.org/x/net would allocate an address for each datagram.
type batched struct {
	*net.UDPConn
	raw       syscall.RawConn
	in, out   vector
	buffers   [batchSize][readBuffer]byte
	next, end int // the datagrams of in that are yet to be read
}

// vector is the argument of recvmmsg or sendmmsg.
type vector struct {
	headers [batchSize]struct {
		unix.Msghdr
		size uint32
	}
	parts [batchSize]unix.Iovec
	names [batchSize]sockaddr

	from, to int // the headers to pass
	moved    int
	errno    syscall.Errno
	call     func(fd uintptr) (done bool)
}

func (v *vector) init(trap uintptr) {
	for i := range v.headers {
		h := &v.headers[i]
		h.Name, h.Namelen, h.Iov = &v.names[i][0], uint32(len(v.names[i])), &v.parts[i]
		h.SetIovlen(1)
	}
	// The socket never blocks, so the scheduler need not hear of the call.
	v.call = func(fd uintptr) bool {
		n, _, errno := unix.RawSyscall6(trap, fd, uintptr(unsafe.Pointer(&v.headers[v.from])), uintptr(v.to-v.from), 0, 0, 0)
		v.moved, v.errno = max(int(n), 0), errno
		return errno != unix.EAGAIN
	}
}

func batch(udp *net.UDPConn) socket {
	raw, err := udp.SyscallConn()
	if err != nil {
		return udp
	}
	s := &batched{UDPConn: udp, raw: raw}
	s.in.init(unix.SYS_RECVMMSG)
	s.out.init(unix.SYS_SENDMMSG)
	for i := range s.buffers {
		s.in.parts[i].Base = &s.buffers[i][0]
		s.in.parts[i].SetLen(readBuffer)
	}
	s.in.to = batchSize
	return s
}

func (s *batched) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	if s.next == s.end {
		if err := s.raw.Read(s.in.call); err != nil {
			return 0, netip.AddrPort{}, err
		} else if s.in.errno != 0 {
			return 0, netip.AddrPort{}, s.in.errno
		}
		s.next, s.end = 0, s.in.moved
	}
	i := s.next
	s.next++
	s.in.headers[i].Namelen = uint32(len(s.in.names[i]))
	return copy(b, s.buffers[i][:s.in.headers[i].size]), s.in.names[i].addrPort(), nil
}

func (s *batched) writeBatch(datagrams []outgoing) {
	v := &s.out
	for i, d := range datagrams {
		v.parts[i].Base = &d.data[0]
		v.parts[i].SetLen(len(d.data))
		v.names[i].set(d.to)
	}
	// A datagram that fails is passed over.
	for v.from, v.to = 0, len(datagrams); v.from < v.to; v.from += max(v.moved, 1) {
		if s.raw.Write(v.call) != nil {
			break
		}
	}
	clear(v.parts[:len(datagrams)])
}

// sockaddr is a sockaddr_in or a sockaddr_in6.
type sockaddr [unix.SizeofSockaddrInet6]byte

func (a *sockaddr) addrPort() netip.AddrPort {
	ip := netip.AddrFrom4([4]byte(a[4:]))
	if binary.NativeEndian.Uint16(a[:]) == unix.AF_INET6 {
		ip = netip.AddrFrom16([16]byte(a[8:]))
		if scope := binary.NativeEndian.Uint32(a[24:]); scope != 0 {
			ip = ip.WithZone(strconv.FormatUint(uint64(scope), 10))
		}
	}
	return netip.AddrPortFrom(ip, binary.BigEndian.Uint16(a[2:]))
}

// set takes what addrPort gave.
func (a *sockaddr) set(to netip.AddrPort) {
	*a = sockaddr{}
	binary.BigEndian.PutUint16(a[2:], to.Port())
	ip := to.Addr()
	if ip.Is4() {
		binary.NativeEndian.PutUint16(a[:], unix.AF_INET)
		*(*[4]byte)(a[4:]) = ip.As4()
		return
	}
	binary.NativeEndian.PutUint16(a[:], unix.AF_INET6)
	*(*[16]byte)(a[8:]) = ip.As16()
	if ip.Zone() != "" {
		scope, _ := strconv.ParseUint(ip.Zone(), 10, 32)
		binary.NativeEndian.PutUint32(a[24:], uint32(scope))
	}
}
