package simpleweb

import (
	"net"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/limit"
)

type socketFrom struct {
	net.Conn
	addr net.Addr
}

func (s socketFrom) RemoteAddr() net.Addr { return s.addr }

func from(address string) net.Conn {
	return socketFrom{addr: net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address))}
}

func TestOneAddressHoldsFewHandshakes(t *testing.T) {
	h := newHandshakes(Options{MaxHandshakesPerAddress: 2}.withDefaults())
	first, third := from("[2001:db8::1]:1"), from("[2001:db8::3]:1")
	for _, socket := range []net.Conn{first, from("[2001:db8::2]:1"), from("[2001:db8:1::1]:1")} {
		_, err := h.begin(socket)
		require.NoError(t, err)
	}
	loser, err := h.begin(third)
	require.Equal(t, third, loser)
	require.Equal(t, limit.Handshakes, limit.KindOf(err))
	h.end(first)
	_, err = h.begin(third)
	require.NoError(t, err)
}
