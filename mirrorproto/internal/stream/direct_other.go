//go:build !linux

package stream

import (
	"net"
	"time"
)

// direct has no short cut on this system: every write goes through the outbox.
type direct struct{ arrived time.Time }

func (*direct) open(net.Conn) {}

func (*direct) setQuiet(bool) {}

func (*direct) read(conn net.Conn, b []byte) (int, error) { return conn.Read(b) }

func (*direct) tryWrite([]byte) int { return 0 }

func (*direct) usable() bool { return false }
