package admin_test

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

// arriving makes a request look as if it came to that address, from the same one.
func arriving(r *http.Request, ip net.IP) *http.Request {
	r.RemoteAddr = net.JoinHostPort(ip.String(), "1")
	return r.WithContext(context.WithValue(r.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: ip}))
}

func local(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Host = "localhost"
		next.ServeHTTP(w, arriving(r, net.IPv6loopback))
	})
}

// port is the admin port of an arena on the real clock, or in a bubble on that one's.
type port struct {
	*server.Server
	t       testing.TB
	handler http.Handler
}

func newPort(t testing.TB, config server.Config, options admin.Options) *port {
	var err error
	config.Game, err = ruleset.Load(arena.Files)
	require.NoError(t, err)
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	s, err := server.New(config)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return &port{Server: s, t: t, handler: local(admin.Handler(s, options))}
}

// call takes a method and a path, as in "GET /healthz".
func call(handler http.Handler, route, body string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(route, " ")
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, httptest.NewRequest(method, path, strings.NewReader(body)))
	return w
}

// expect checks the status code, and that the answer has some text, in which ' stands for a quote within a string.
func (p *port) expect(route, body string, code int, text string) *httptest.ResponseRecorder {
	p.t.Helper()
	w := call(p.handler, route, body)
	assert.Equal(p.t, code, w.Code, "%s %.80s: %s", route, body, w.Body)
	assert.Contains(p.t, w.Body.String(), strings.ReplaceAll(text, "'", `\"`), "%s %.80s", route, body)
	return w
}

func TestReadinessFailsWhileDraining(t *testing.T) {
	p := newPort(t, server.Config{}, admin.Options{})
	p.expect("GET /readyz", "", http.StatusOK, `{"status":"ok"}`)
	require.NoError(t, p.Drain(t.Context()))
	p.expect("GET /readyz", "", http.StatusServiceUnavailable, `{"status":"draining"}`)
	p.expect("HEAD /healthz", "", http.StatusOK, "")
	p.expect("GET /metrics", "", http.StatusOK, "\ngasmirror_draining 1\n")
	p.expect("POST /api/rooms", "", http.StatusServiceUnavailable, "shutting down")
}

func TestAStuckRoomFailsHealthAndHoldsUpNoRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPort(t, server.Config{}, admin.Options{})
		room, err := p.OpenRoom("stuck")
		require.NoError(t, err)
		release := make(chan struct{})
		block := func() {
			room.Do(func(*server.Room) { <-release })
			time.Sleep(time.Second)
		}
		block()
		p.expect("GET /healthz", "", http.StatusOK, "ok")
		p.expect("GET /api/rooms/stuck", "", http.StatusGatewayTimeout, "did not answer in 5s")
		p.expect("POST /api/rooms/stuck/kick", `{"entity":1}`, http.StatusGatewayTimeout, "nothing was done")
		p.expect("GET /healthz", "", http.StatusServiceUnavailable, `{"status":"stalled"}`)
		p.expect("GET /api/rooms", "", http.StatusOK, `"stalled":true`)
		p.expect("GET /metrics", "", http.StatusOK, "\ngasmirror_stalled_rooms 1\n")

		release <- struct{}{}
		time.Sleep(time.Second)
		p.expect("GET /healthz", "", http.StatusOK, "ok")
		block()
		p.expect("DELETE /api/rooms/stuck", "", http.StatusAccepted, "")
		time.AfterFunc(time.Second, func() { close(release) })
		p.expect("GET /api/rooms/stuck", "", http.StatusNotFound, "has ended")
	})
}

func TestWrongRoutes(t *testing.T) {
	p := newPort(t, server.Config{}, admin.Options{})
	p.expect("GET /rooms", "", http.StatusNotFound, "nearest: '/api/rooms'")
	p.expect("POST /healthz", "", http.StatusMethodNotAllowed, "only GET")
	assert.Equal(t, "GET, POST", p.expect("PUT /api/rooms", "", http.StatusMethodNotAllowed, `{"error":`).Header().Get("Allow"))
}
