// Package admin is a server's HTTP interface for operators and orchestrators.
// It has no authentication, and shows all that happens in a room: keep it off the public network.
package admin

import (
	"encoding/json"
	"net/http"

	"github.com/gasmirror/gasmirror/server"
)

// Handler answers GET /healthz with {"status":"ok","rooms":N}, and serves the live inspector at /. The routes under
// /inspect/ are private to that page, and may change in any release. Any goroutine may use it.
//
// It refuses requests that other web pages make, and on a loopback address any Host but localhost or such an address.
// The inspector runs a room again on the request's goroutine, which calls the server's Config.Extensions.
func Handler(s *server.Server) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, struct {
			Status string `json:"status"`
			Rooms  int    `json:"rooms"`
		}{Status: "ok", Rooms: len(s.Rooms())})
	})
	i := &inspector{server: s, watchers: make(chan struct{}, maxWatchers)}
	mux.HandleFunc("GET /{$}", i.page)
	mux.HandleFunc("GET /inspect/rooms", i.rooms)
	mux.HandleFunc("GET /inspect/stream", i.stream)
	return guard(mux)
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	// This fails only if the caller has gone.
	_ = json.NewEncoder(w).Encode(value)
}
