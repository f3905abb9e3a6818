package admin_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

func TestHealthz(t *testing.T) {
	game, err := ruleset.Load(arena.Files)
	require.NoError(t, err)
	s, err := server.New(server.Config{Game: game, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	defer s.Close()
	_, err = s.OpenRoom("lobby")
	require.NoError(t, err)
	ask := func(method, path string) *httptest.ResponseRecorder {
		w := httptest.NewRecorder()
		admin.Handler(s).ServeHTTP(w, httptest.NewRequest(method, path, nil))
		return w
	}

	health := ask(http.MethodGet, "/healthz")
	assert.Equal(t, http.StatusOK, health.Code)
	assert.JSONEq(t, `{"status":"ok","rooms":1}`, health.Body.String())
	assert.Equal(t, http.StatusMethodNotAllowed, ask(http.MethodPost, "/healthz").Code)
	assert.Equal(t, http.StatusNotFound, ask(http.MethodGet, "/rooms").Code)
}
