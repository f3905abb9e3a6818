package client_test

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
	"github.com/gasmirror/gasmirror/server"
)

// flaky is a server whose connections a test can break.
type flaky struct {
	server *server.Server
	down   atomic.Bool // it closes new connections

	mu    sync.Mutex
	conns []*mutable
}

type mutable struct {
	mirrorproto.Conn
	muted atomic.Bool
}

func (m *mutable) Send(ch mirrorproto.Channel, batch []byte) error {
	if m.muted.Load() {
		return nil
	}
	return m.Conn.Send(ch, batch)
}

func newFlaky(t *testing.T) *flaky {
	game, err := ruleset.Parse(`{version: 1, players: [Hero], units: {Hero: {assetId: 1, abilities: [Wave]}}, abilities: {Wave: {}}}`)
	require.NoError(t, err)
	s, err := server.New(server.Config{Game: game, Grace: 20 * time.Second, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return &flaky{server: s}
}

func (f *flaky) accept(conn mirrorproto.Conn) mirrorproto.Handler {
	f.mu.Lock()
	defer f.mu.Unlock()
	m := &mutable{Conn: conn}
	if f.conns = append(f.conns, m); f.down.Load() {
		conn.Close()
	}
	return f.server.Accept(m)
}

func (f *flaky) made() []*mutable {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.conns
}

// verdictOf casts, lets meanwhile break something, and runs frames until the verdict.
func verdictOf(t *testing.T, c *client.Client, meanwhile func()) gas.Reason {
	guid, err := c.Activate("Wave", gas.Target{})
	require.NoError(t, err)
	meanwhile()
	for ctx := patient(t); ; {
		events, err := c.Next(ctx)
		require.NoError(t, err)
		for _, ev := range events {
			if ev.GUID == guid && (ev.Kind == gas.Accepted || ev.Kind == gas.Refused) {
				return ev.Reason
			}
		}
	}
}

// listenOnEachTransport returns the addresses to dial, by their schemes.
func listenOnEachTransport(t *testing.T, accept func(mirrorproto.Conn) mirrorproto.Handler) map[string]string {
	web, err := simpleweb.Listen("127.0.0.1:0", accept, simpleweb.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = web.Close() })
	udp, err := kcp2k.Listen("127.0.0.1:0", accept, kcp2k.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = udp.Close() })
	tcp, err := telepathy.Listen("127.0.0.1:0", accept, telepathy.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = tcp.Close() })
	return map[string]string{"ws": "ws://" + web.Addr().String(), "kcp": "kcp://" + udp.Addr().String(), "tcp": "tcp://" + tcp.Addr().String()}
}

func TestADialledClientReturnsOverEachTransport(t *testing.T) {
	f := newFlaky(t)
	for _, address := range listenOnEachTransport(t, f.accept) {
		c, err := client.Dial(patient(t), address, client.Options{})
		require.NoError(t, err)
		self := c.Self().ID()
		assert.Equal(t, gas.Disconnected, verdictOf(t, c, f.made()[len(f.made())-1].Close), address)
		assert.Equal(t, gas.OK, verdictOf(t, c, func() {}), address)
		assert.Equal(t, self, c.Self().ID(), address)
		assert.Equal(t, 1, c.Stats().Reconnects, address)
		c.Close()
	}
}

func TestSilenceCountsAsALoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFlaky(t)
		c, err := client.Local(t.Context(), f.accept, client.Options{})
		require.NoError(t, err)
		defer c.Close()
		start := time.Now()
		assert.Equal(t, gas.OK, verdictOf(t, c, func() { f.made()[0].muted.Store(true) }))
		assert.InDelta(t, 5, time.Since(start).Seconds(), 0.5)
	})
}

func TestAttemptsSlowDownAndEndWithTheGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFlaky(t)
		c, err := client.Local(t.Context(), f.accept, client.Options{})
		require.NoError(t, err)
		f.down.Store(true)
		f.made()[0].Close()
		start, frames := time.Now(), 0
		for ; err == nil; frames++ {
			_, err = c.Next(t.Context())
		}
		require.ErrorIs(t, err, client.ErrDisconnected)
		assert.InDelta(t, 20, time.Since(start).Seconds(), 0.2)
		assert.InDelta(t, 20*30, frames, 5, "frames go on meanwhile")
		assert.InDelta(t, 19, len(f.made()), 7)
	})
}
