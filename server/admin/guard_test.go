package admin_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

func TestWhoGetsIn(t *testing.T) {
	const token, in, forbidden, unknown = "open-sesame", 0, http.StatusForbidden, http.StatusUnauthorized
	s := newPort(t, server.Config{}, admin.Options{}).Server
	open, locked := admin.Options{}, admin.Options{Token: token}
	loopback, private := net.IPv4(127, 0, 0, 1), net.IPv4(192, 0, 2, 1)
	bearer := "Authorization: Bearer " + token

	for name, c := range map[string]struct {
		options            admin.Options
		at                 net.IP
		host, headers      string
		data, page, probes int
	}{
		"a program":            {open, loopback, "127.0.0.1:9", "", in, in, in},
		"no host":              {open, loopback, "", "", in, in, in},
		"the address bar":      {open, loopback, "LocalHost:9", "Sec-Fetch-Site: none", in, in, in},
		"the page itself":      {open, net.IPv6loopback, "[::1]:9", "Origin: http://[::1]:9|Sec-Fetch-Site: same-origin", in, in, in},
		"another machine":      {open, private, "localhost:9", "", forbidden, forbidden, in},
		"an unknown address":   {open, nil, "localhost:9", "", forbidden, forbidden, in},
		"a proxy":              {open, loopback, "localhost:9", "X-Forwarded-For: 192.0.2.1", forbidden, forbidden, in},
		"a name for loopback":  {open, loopback, "other.test:9", "Sec-Fetch-Site: same-origin", forbidden, forbidden, in},
		"a name like loopback": {open, loopback, "127.0.0.1.other.test", "", forbidden, forbidden, in},
		"a sibling site":       {open, loopback, "localhost:9", "Sec-Fetch-Site: same-site", forbidden, forbidden, forbidden},
		"a form on a port":     {open, loopback, "localhost:9", "Origin: http://localhost:8", forbidden, forbidden, forbidden},
		"a file":               {open, loopback, "localhost:9", "Origin: null", forbidden, forbidden, forbidden},

		"the token":            {locked, private, "game.test:9", bearer + "|Origin: http://game.test:9", in, in, in},
		"the token by a proxy": {locked, loopback, "game.test", "Authorization: bearer " + token + "|Via: 1.1 edge", in, in, in},
		"a kubelet":            {locked, private, "192.0.2.1:9", "", unknown, in, in},
		"no token on loopback": {locked, loopback, "localhost:9", "", unknown, in, in},
		"an empty token":       {locked, private, "game.test", "Authorization: Bearer ", unknown, in, in},
		"a longer token":       {locked, private, "game.test", bearer + "x", unknown, in, in},
		"another scheme":       {locked, private, "game.test", "Authorization: Basic " + token, unknown, in, in},
		"another site":         {locked, private, "game.test", bearer + "|Sec-Fetch-Site: cross-site", forbidden, forbidden, forbidden},
	} {
		routes := map[string]int{"GET /": c.page, "GET /healthz": c.probes, "GET /readyz": c.probes}
		for _, route := range []string{
			"GET /inspect/rooms", "GET /inspect/stream", "GET /metrics", "GET /debug/pprof/", "GET /debug/pprof/threadcreate", "GET /other",
			"GET /api/rooms", "POST /api/rooms", "DELETE /api/rooms/a", "POST /api/rooms/a/kick", "POST /api/rooms/a/effects", "POST /api/reload",
		} {
			routes[route] = c.data
		}
		for route, want := range routes {
			method, path, _ := strings.Cut(route, " ")
			r, w := httptest.NewRequest(method, path, strings.NewReader("not JSON")), httptest.NewRecorder()
			if r.Host = c.host; c.at != nil {
				r = arriving(r, c.at)
			}
			for header := range strings.SplitSeq(c.headers, "|") {
				key, value, _ := strings.Cut(header, ": ")
				r.Header.Set(key, value)
			}
			admin.Handler(s, c.options).ServeHTTP(w, r) // a new one, which has seen no wrong token
			got := in
			if w.Code == forbidden || w.Code == unknown {
				got = w.Code
			}
			assert.Equal(t, want, got, "%s, %s", name, route)
			assert.Regexp(t, "^default-src 'none';.* frame-ancestors 'none'$", w.Header().Get("Content-Security-Policy"))
			assert.NotContains(t, w.Body.String(), token)
		}
	}
}
