package agones

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sidecartest"
	"github.com/gasmirror/gasmirror/server"
)

const (
	hold     = 30 * time.Second
	maxRooms = 4
	seats    = 3
)

// rig is a real server beside the stand-in sidecar, in virtual time, with HTTP over pipes.
type rig struct {
	*sidecartest.Sidecar
	t        *testing.T
	server   *server.Server
	network  pipes
	log      lockedText
	endings  atomic.Int32
	shutdown func() error
}

// simulate runs test with a server that has yet to start reporting.
func simulate(t *testing.T, test func(*testing.T, *rig)) {
	t.Helper()
	t.Parallel()
	game, err := ruleset.Load(fstest.MapFS{"game.yaml": {Data: []byte("version: 1\ntickRate: 10\nseats: 3\nplayers: [A]\nunits: {A: {assetId: 1}}\n")}})
	require.NoError(t, err)
	synctest.Test(t, func(t *testing.T) {
		s, err := server.New(server.Config{Game: game, Limits: server.Limits{Rooms: maxRooms}, Logger: slog.New(slog.DiscardHandler)})
		require.NoError(t, err)
		r := &rig{Sidecar: sidecartest.New(t.Errorf), t: t, server: s}
		r.network.accepted, r.network.closed = make(chan net.Conn), make(chan struct{})
		web := &http.Server{Handler: r.Sidecar}
		go func() { _ = web.Serve(&r.network) }()
		defer web.Close()
		defer func() { _ = r.shutdown() }()
		defer s.Close()
		test(t, r)
	})
}

func (r *rig) start() {
	options := Options{Hold: hold, OnShutdown: func() { r.endings.Add(1) }, Logger: slog.New(slog.NewTextHandler(&r.log, nil))}
	r.shutdown = start(r.server, options, "http://sidecar", &http.Transport{DialContext: r.network.dial})
	r.pass(period)
}

// pass lets virtual time go by.
func (r *rig) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) allocate() {
	r.t.Helper()
	require.True(r.t, r.Allocate())
	synctest.Wait()
}

func (r *rig) open(name string) *server.Room {
	r.t.Helper()
	room, err := r.server.OpenRoom(name)
	require.NoError(r.t, err)
	r.pass(period)
	return room
}

func (r *rig) end(room *server.Room) {
	room.End()
	r.pass(2 * period)
}

func (r *rig) now() sidecartest.GameServer {
	g, _ := r.Get()
	return g
}

func (r *rig) expect(state string, rooms int, why ...any) {
	r.t.Helper()
	g := r.now()
	assert.Equal(r.t, []any{state, rooms}, []any{g.State, g.Counters["rooms"].Count}, why...)
}

// breakNext spoils one request for a route.
func (r *rig) breakNext(route string, fault sidecartest.Fault) {
	r.Break(func(asked string) (f sidecartest.Fault) {
		if asked == route {
			f, fault = fault, sidecartest.None
		}
		return f
	})
}

// pipes is a net.Listener with no socket.
type pipes struct {
	accepted chan net.Conn
	closed   chan struct{}
	down     atomic.Bool
	dials    atomic.Int32
}

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	if p.dials.Add(1); p.down.Load() {
		return nil, syscall.ECONNREFUSED
	}
	near, far := net.Pipe()
	select {
	case p.accepted <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.accepted:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	close(p.closed)
	return nil
}

func (p *pipes) Addr() net.Addr { return &net.UnixAddr{} }

type lockedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) count(part string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Count(l.text.String(), part)
}
