package admin_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/server/admin"
)

func TestOtherWebPagesAreRefused(t *testing.T) {
	handler := admin.Handler(newRig(t).Server)
	loopback, private := net.IPv4(127, 0, 0, 1), net.IPv4(192, 0, 2, 1)
	for name, c := range map[string]struct {
		local              net.IP
		host, origin, site string
		refused            bool
	}{
		"a program":            {local: loopback, host: "127.0.0.1:9"},
		"no host":              {local: loopback},
		"the address bar":      {local: loopback, host: "LocalHost:9", site: "none"},
		"the page itself":      {local: net.IPv6loopback, host: "[::1]:9", origin: "http://[::1]:9", site: "same-origin"},
		"a private network":    {local: private, host: "game.test:9", origin: "http://game.test:9"},
		"another site":         {local: private, host: "game.test:9", site: "cross-site", refused: true},
		"a sibling site":       {local: loopback, host: "localhost:9", site: "same-site", refused: true},
		"another port":         {local: loopback, host: "localhost:9", origin: "http://localhost:8", refused: true},
		"a file":               {local: loopback, host: "localhost:9", origin: "null", refused: true},
		"a name for loopback":  {local: loopback, host: "other.test:9", site: "same-origin", refused: true},
		"a name like loopback": {local: loopback, host: "127.0.0.1.other.test", refused: true},
	} {
		for _, path := range []string{"/", "/healthz", "/inspect/rooms", "/inspect/stream"} {
			ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: c.local})
			r, w := httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil), httptest.NewRecorder()
			r.Host, r.Header = c.host, http.Header{"Origin": {c.origin}, "Sec-Fetch-Site": {c.site}}
			handler.ServeHTTP(w, r)
			assert.Equal(t, map[bool]int{false: http.StatusOK, true: http.StatusForbidden}[c.refused], w.Code, "%s, %s", name, path)
			assert.Regexp(t, "^default-src 'none';.* frame-ancestors 'none'$", w.Header().Get("Content-Security-Policy"))
		}
	}
}
