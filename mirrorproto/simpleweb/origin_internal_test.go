package simpleweb

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyLocalPagesInLocalBrowsersNeedNoOrigin(t *testing.T) {
	const here, server = "127.0.0.1:50000", "localhost:27777"
	for _, c := range []struct {
		origin, host, remote string
		admitted             bool
	}{
		{"http://localhost:61234", server, here, true},
		{"https://LOCALHOST", "127.0.0.1:27777", here, true},
		{"http://127.0.0.1:8000", server, "[::1]:50000", true},
		{"http://[::1]:8000", "[::1]:27777", "[::1]:50000", true},
		{"http://game.localhost:8000", server, here, true},
		{"https://other.example", server, here, false},
		{"http://localhost.other.example", server, here, false},
		{"http://127.0.0.1.other.example", server, here, false},
		{"http://notlocalhost", server, here, false},
		{"http://192.0.2.1:8000", server, here, false},
		{"null", server, here, false},
		{"ftp://localhost", server, here, false},
		{"http://localhost:8000", server, "192.0.2.1:50000", false},
		{"http://localhost:8000", "play.example", here, false}, // through a proxy
	} {
		request := &http.Request{Host: c.host, RemoteAddr: c.remote, Header: http.Header{"Origin": {c.origin}}}
		assert.Equal(t, c.admitted, Options{}.allows(request), c)
	}
}
