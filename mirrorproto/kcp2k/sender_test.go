package kcp2k

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	tt "github.com/gasmirror/gasmirror/mirrorproto/internal/transporttest"
)

// Real sockets, with more peers and more datagrams than one system call takes.
func TestBatchedDatagramsReachTheirOwnPeers(t *testing.T) {
	accepted := tt.NewPeers()
	l, err := Listen("localhost:0", accepted.Accept, Options{})
	require.NoError(t, err)
	defer func() { require.NoError(t, l.Close()) }()

	var clients, servers [batchSize + 8]*tt.Peer
	for i := range clients {
		address := l.hubs[i/3%len(l.hubs)].socket.LocalAddr()
		dialled := tt.NewPeers()
		_, err := Dial(t.Context(), address.String(), dialled.Accept)
		require.NoError(t, err)
		clients[i], servers[i] = <-dialled, tt.Await(t, accepted)
		require.Equal(t, clients[i].Conn.(*conn).hub.socket.LocalAddr().String(), servers[i].RemoteAddr())
	}
	size := func(i int) int { return 1 + i*i*i/2 }
	for i := range clients {
		require.NoError(t, servers[i].Send(mirrorproto.Reliable, tt.Pattern(size(i))))
		require.NoError(t, clients[i].Send(mirrorproto.Reliable, tt.Pattern(i+1)))
	}
	for i := range clients {
		require.Equal(t, tt.Pattern(size(i)), clients[i].Next(t))
		require.Equal(t, tt.Pattern(i+1), servers[i].Next(t))
		servers[i].Close()
		require.NoError(t, tt.Await(t, clients[i].End))
	}
}
