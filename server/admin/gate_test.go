package admin_test

import (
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

	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

func TestGuessesAtTheTokenAreSlowedAndLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		s := newPort(t, server.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))}, admin.Options{}).Server
		handler := admin.Handler(s, admin.Options{Token: "s3cret"})
		guesser, operator := net.IPv4(192, 0, 2, 1), net.IPv4(192, 0, 2, 2)
		get := func(path string, from net.IP, token string) *httptest.ResponseRecorder {
			r, w := arriving(httptest.NewRequest(http.MethodGet, path, nil), from), httptest.NewRecorder()
			if token != "" {
				r.Header.Set("Authorization", "Bearer "+token)
			}
			handler.ServeHTTP(w, r)
			return w
		}
		for range 12 {
			require.Equal(t, http.StatusOK, get("/api/rooms", guesser, "s3cret").Code)
			require.Equal(t, http.StatusUnauthorized, get("/api/rooms", guesser, "").Code, "no token is no guess")
			require.Equal(t, http.StatusUnauthorized, get("/metrics", guesser, "s3cre").Code)
		}
		assert.Equal(t, 12, strings.Count(log.String(), `msg="wrong admin token" address=192.0.2.1:1`))
		for range 500 {
			w := get("/api/rooms", guesser, "s3cret")
			require.Equal(t, http.StatusTooManyRequests, w.Code, "the right one is not told apart")
			require.Equal(t, "5", w.Header().Get("Retry-After"))
		}
		assert.Equal(t, http.StatusOK, get("/api/rooms", operator, "s3cret").Code)
		assert.Equal(t, http.StatusOK, get("/healthz", guesser, "s3cre").Code)
		assert.Equal(t, 100, strings.Count(log.String(), "level=WARN"))
		assert.NotContains(t, log.String(), "s3cre")

		time.Sleep(5 * time.Second)
		assert.Equal(t, http.StatusOK, get("/api/rooms", guesser, "s3cret").Code)
	})
}
