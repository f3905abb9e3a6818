//go:build !linux

package kcp2k

import "net"

// batch changes nothing where a system call moves one datagram.
func batch(udp *net.UDPConn) socket { return udp }
