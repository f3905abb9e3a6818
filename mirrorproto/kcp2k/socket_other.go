//go:build !linux

package kcp2k

import "net"

func listenerSocket(udp *net.UDPConn) socket { return &plainSocket{udpConn: udp} }
