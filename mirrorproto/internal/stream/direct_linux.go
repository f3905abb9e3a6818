package stream

import (
	"io"
	"net"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gasmirror/gasmirror/mirrorproto/internal/pace"
)

// direct reads and writes a socket that never blocks, and has the kernel note when bytes arrive.
// It makes its own system calls: the library's recvmsg allocates, which doubles a server's heap
// within seconds, and its calls wake the scheduler's monitor thread.
type direct struct {
	raw     syscall.RawConn // nil for a connection that is no socket, and before Linux 5.1
	in, out transfer
	arrived time.Time // the last byte that was read
	quiet   bool
	part    unix.Iovec
	stamp   pace.Stamp
	// The callbacks are made once, since each would be an allocation.
	onRead  func(fd uintptr) bool
	onWrite func(fd uintptr)
}

type transfer struct {
	b     []byte
	n     int
	errno syscall.Errno
}

func (d *direct) open(conn net.Conn) {
	if socket, ok := conn.(syscall.Conn); ok {
		d.raw, _ = socket.SyscallConn() // nil after a failure
	}
	if d.raw != nil && !d.setOption(unix.SO_TIMESTAMP_NEW, 1) {
		d.raw = nil
	}
	d.onRead, d.onWrite = d.receive, d.send
}

func (d *direct) usable() bool { return d.raw != nil }

func (d *direct) setOption(name, value int) (ok bool) {
	_ = d.raw.Control(func(fd uintptr) { ok = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, name, value) == nil })
	return ok
}

// setQuiet says whether reads return at once. Go's poller would still wake a thread
// for each arrival, so a quiet socket tells it of nothing less than the largest batch.
func (d *direct) setQuiet(quiet bool) {
	switch {
	case quiet && !d.quiet:
		d.setOption(unix.SO_RCVLOWAT, MaxBatch)
	case !quiet && d.quiet:
		d.setOption(unix.SO_RCVLOWAT, 1)
	}
	d.quiet = quiet
}

// read is conn.Read, for one goroutine at a time. On a quiet socket it may return nothing.
func (d *direct) read(conn net.Conn, b []byte) (int, error) {
	if d.raw == nil {
		return conn.Read(b)
	}
	d.in = transfer{b: b}
	err := d.raw.Read(d.onRead)
	switch d.in.b = nil; {
	case err != nil || d.in.errno == unix.EAGAIN:
		return 0, err
	case d.in.errno != 0:
		return 0, &net.OpError{Op: "read", Net: "tcp", Source: conn.LocalAddr(), Addr: conn.RemoteAddr(), Err: os.NewSyscallError("read", d.in.errno)}
	case d.in.n == 0:
		return 0, io.EOF
	}
	return d.in.n, nil
}

func (d *direct) receive(fd uintptr) (done bool) {
	d.part.Base = unsafe.SliceData(d.in.b)
	d.part.SetLen(len(d.in.b))
	message := unix.Msghdr{Iov: &d.part, Iovlen: 1}
	d.stamp.Expect(&message)
	n, _, errno := syscall.RawSyscall(unix.SYS_RECVMSG, fd, uintptr(unsafe.Pointer(&message)), 0)
	d.in.n, d.in.errno, d.arrived = int(n), errno, d.stamp.Time(time.Now())
	return d.quiet || errno != unix.EAGAIN
}

// tryWrite returns how much of b the kernel took at once. It leaves a failure for the flusher to meet.
func (d *direct) tryWrite(b []byte) int {
	if d.raw == nil {
		return 0
	}
	d.out = transfer{b: b}
	_ = d.raw.Control(d.onWrite)
	d.out.b = nil
	return d.out.n
}

func (d *direct) send(fd uintptr) {
	n, _, _ := syscall.RawSyscall(unix.SYS_WRITE, fd, uintptr(unsafe.Pointer(unsafe.SliceData(d.out.b))), uintptr(len(d.out.b)))
	d.out.n = max(int(n), 0)
}
