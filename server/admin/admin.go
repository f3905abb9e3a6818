// Package admin is a server's HTTP interface for operators and orchestrators.
// It has no authentication: keep it off the public network.
package admin

import (
	"encoding/json"
	"net/http"

	"github.com/gasmirror/gasmirror/server"
)

// Handler answers GET /healthz with {"status":"ok","rooms":N}. Any goroutine may use it.
func Handler(s *server.Server) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		health := struct {
			Status string `json:"status"`
			Rooms  int    `json:"rooms"`
		}{Status: "ok", Rooms: len(s.Rooms())}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		// This fails only if the caller has gone.
		_ = json.NewEncoder(w).Encode(health)
	})
	return mux
}
