package kcp2k

import (
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestARepeatedHelloGetsTheSameCookieAcrossATurn(t *testing.T) {
	const timeout = 4 * time.Second
	var h handshakes
	start, addr := time.Unix(1000, 0), netip.MustParseAddrPort("192.0.2.1:5000")
	h.expire(start, timeout)
	first := h.offer(addr)

	h.expire(start.Add(timeout), timeout)
	require.Equal(t, first, h.offer(addr))

	h.expire(start.Add(timeout*3/2), timeout)
	late := h.offer(addr)
	h.expire(start.Add(2*timeout), timeout)
	require.True(t, h.redeem(addr, late), "a cookie lasts at least half a turn")
	require.False(t, h.redeem(addr, first))
}
