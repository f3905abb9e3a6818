package client_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/encryption"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/server"
)

func TestAnEncryptedClientResumes(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	game, err := ruleset.Load(arena.Files)
	require.NoError(t, err)
	s, err := server.New(server.Config{Game: game, Grace: time.Minute, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	defer s.Close()
	key, err := encryption.GenerateKey()
	require.NoError(t, err)
	accept, err := s.AcceptEncrypted(key)
	require.NoError(t, err)
	conns := make(chan mirrorproto.Conn, 10)
	listener, err := kcp2k.Listen("127.0.0.1:0", func(conn mirrorproto.Conn) mirrorproto.Handler {
		conns <- conn
		return accept(conn)
	}, kcp2k.Options{})
	require.NoError(t, err)
	defer listener.Close()

	c, err := client.Dial(ctx, "kcp://"+listener.Addr().String(), client.Options{Fingerprints: []string{key.Fingerprint()}})
	require.NoError(t, err)
	defer c.Close()
	player := c.Self().ID()
	(<-conns).Close()
	for c.Stats().Reconnects == 0 {
		_, err := c.Next(ctx)
		require.NoError(t, err)
	}
	require.Equal(t, player, c.Self().ID())
}
