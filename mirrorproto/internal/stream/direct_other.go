//go:build !linux

package stream

import "net"

// direct has no short cut on this system: every write goes through the outbox.
type direct struct{}

func (*direct) open(net.Conn) {}

func (*direct) read(conn net.Conn, b []byte) (int, error) { return conn.Read(b) }

func (*direct) tryWrite([]byte) int { return 0 }

func (*direct) usable() bool { return false }
