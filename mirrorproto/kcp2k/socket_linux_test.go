package kcp2k

import (
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheKernelsStampTellsWhenADatagramArrived(t *testing.T) {
	udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	s := listenerSocket(udp)
	defer s.Close()
	require.Positive(t, s.capacity())
	none, _ := s.read(false)
	require.Empty(t, none)

	// The kernel switches stamps on in the background, and until then stamps a datagram as it is read.
	self := s.LocalAddr().(*net.UDPAddr).AddrPort()
	require.Eventually(t, func() bool {
		start := time.Now().Add(-time.Microsecond) // the stamp's precision
		s.write([]packet{{addr: self, data: []byte{1}}})
		written := time.Now()
		packets, err := s.read(true)
		return err == nil && packets[0].arrived.After(start) && packets[0].arrived.Before(written)
	}, time.Minute, time.Millisecond)
}
