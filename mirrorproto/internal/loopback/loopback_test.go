package loopback_test

import (
	"context"
	"io"
	"net"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/loopback"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
)

type listener interface {
	io.Closer
	Addr() net.Addr
}

func TestEveryTransportServesBothFamilies(t *testing.T) {
	if !loopback.HasIPv6() {
		t.Skip("this machine has no ::1")
	}
	t.Run("kcp2k", func(t *testing.T) { bothFamilies(t, kcp2k.Listen, kcp2k.Dial, "") })
	t.Run("telepathy", func(t *testing.T) { bothFamilies(t, telepathy.Listen, telepathy.Dial, "") })
	t.Run("simpleweb", func(t *testing.T) { bothFamilies(t, simpleweb.Listen, simpleweb.Dial, "ws://") })
}

func bothFamilies[L listener, O any](
	t *testing.T, listen func(string, mirrorproto.Accept, O) (L, error),
	dial func(context.Context, string, mirrorproto.Accept) (mirrorproto.Conn, error), scheme string,
) {
	for _, addr := range []string{"localhost:0", ":0"} {
		servers, clients := tt.NewPeers(), tt.NewPeers()
		l, err := listen(addr, servers.Accept, *new(O))
		require.NoError(t, err)
		_, port, _ := net.SplitHostPort(l.Addr().String())
		for _, host := range []string{"127.0.0.1", "::1"} {
			conn, err := dial(t.Context(), scheme+net.JoinHostPort(host, port), clients.Accept)
			require.NoError(t, err)
			server, client := tt.Await(t, servers), <-clients
			from, _, _ := net.SplitHostPort(server.RemoteAddr())
			require.Equal(t, host, from)
			require.NoError(t, server.Send(mirrorproto.Reliable, tt.Pattern(5000)))
			require.Equal(t, tt.Pattern(5000), client.Next(t))
			conn.Close()
			require.NoError(t, tt.Await(t, server.End))
		}
		require.NoError(t, l.Close())
	}
}

func TestAPortTakenInOneFamilyIsAnError(t *testing.T) {
	taken, err := net.Listen("tcp", "[::1]:0")
	if err != nil {
		t.Skip("this machine has no ::1")
	}
	defer taken.Close()
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	_, err = loopback.Listen("tcp", "localhost:"+port, net.Listen, net.Listener.Addr)
	require.ErrorContains(t, err, port)
}
