package kcp2k

import (
	"encoding/binary"
	"net/netip"
	"strconv"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gasmirror/gasmirror/mirrorproto/internal/pace"
)

// vector is the argument of recvmmsg or sendmmsg. Every wrapper of those calls allocates an
// address for each datagram, and that garbage would add half to a server's memory.
type vector struct {
	headers [batchSize]struct {
		unix.Msghdr
		size uint32
	}
	slots [batchSize]struct {
		part  unix.Iovec
		stamp pace.Stamp
		name  sockaddr
	}

	call         func(fd uintptr) // made once, since each would be an allocation
	count, moved uintptr
	errno        syscall.Errno
}

func (v *vector) init(trap uintptr) {
	for i := range batchSize {
		h, slot := &v.headers[i], &v.slots[i]
		h.Name, h.Namelen, h.Iov = &slot.name[0], uint32(len(slot.name)), &slot.part
		h.SetIovlen(1)
	}
	// The call never blocks, so the scheduler need not hear of it.
	v.call = func(fd uintptr) {
		v.moved, _, v.errno = unix.RawSyscall6(trap, fd, uintptr(unsafe.Pointer(&v.headers)), v.count, unix.MSG_DONTWAIT, 0, 0)
	}
}

// move reads or writes up to count datagrams, and returns how many. It does not wait for any.
func (v *vector) move(socket syscall.RawConn, count int) (int, error) {
	v.count = uintptr(count)
	switch err := socket.Control(v.call); {
	case err != nil || v.errno == unix.EAGAIN:
		return 0, err
	case v.errno != 0:
		return 0, v.errno
	}
	return int(v.moved), nil
}

// offer sets up the i-th datagram of a write.
func (v *vector) offer(i int, p packet) {
	slot := &v.slots[i]
	slot.part.Base = &p.data[0]
	slot.part.SetLen(len(p.data))
	slot.name.set(p.addr)
}

// expect sets up the i-th datagram of a read.
func (v *vector) expect(i int, buffer []byte) {
	h, slot := &v.headers[i], &v.slots[i]
	slot.part.Base = &buffer[0]
	slot.part.SetLen(len(buffer))
	slot.stamp.Expect(&h.Msghdr)
	h.Namelen = uint32(len(slot.name))
}

// received returns the i-th datagram of a read that has just ended.
func (v *vector) received(i int, buffer []byte, now time.Time) packet {
	slot := &v.slots[i]
	return packet{addr: slot.name.addrPort(), data: buffer[:v.headers[i].size], arrived: slot.stamp.Time(now)}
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
