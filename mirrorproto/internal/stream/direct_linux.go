package stream

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// direct reads and writes a socket that never blocks. It keeps the system calls
// from the scheduler, which would wake its monitor thread for them.
type direct struct {
	raw     syscall.RawConn // nil for a connection that is no socket
	in, out transfer
	// The callbacks are made once, since each would be an allocation.
	onRead  func(fd uintptr) bool
	onWrite func(fd uintptr)
}

type transfer struct {
	b     []byte
	n     int
	errno syscall.Errno
}

func (t *transfer) call(trap, fd uintptr) {
	for t.errno = syscall.EINTR; t.errno == syscall.EINTR; {
		var n uintptr
		n, _, t.errno = syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(t.b))), uintptr(len(t.b)))
		t.n = max(int(n), 0)
	}
}

func (d *direct) open(conn net.Conn) {
	if socket, ok := conn.(syscall.Conn); ok {
		d.raw, _ = socket.SyscallConn() // nil after a failure
	}
	d.onWrite = func(fd uintptr) { d.out.call(syscall.SYS_WRITE, fd) }
	d.onRead = func(fd uintptr) bool {
		d.in.call(syscall.SYS_READ, fd)
		return d.in.errno != syscall.EAGAIN
	}
}

func (d *direct) usable() bool { return d.raw != nil }

// read is conn.Read, for one goroutine at a time.
func (d *direct) read(conn net.Conn, b []byte) (int, error) {
	if d.raw == nil || len(b) == 0 {
		return conn.Read(b)
	}
	d.in = transfer{b: b}
	err := d.raw.Read(d.onRead)
	switch d.in.b = nil; {
	case err != nil:
		return 0, err
	case d.in.errno != 0:
		return 0, &net.OpError{Op: "read", Net: "tcp", Source: conn.LocalAddr(), Addr: conn.RemoteAddr(), Err: os.NewSyscallError("read", d.in.errno)}
	case d.in.n == 0:
		return 0, io.EOF
	}
	return d.in.n, nil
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
