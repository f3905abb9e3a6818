// Package admin is a server's HTTP interface for operators and orchestrators: health, metrics, profiles, an API for
// rooms and the live inspector. docs/admin.md lists the routes.
package admin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/server"
)

// Options set up a [Handler]. The zero value serves this machine only.
type Options struct {
	// Token is what callers must send as "Authorization: Bearer TOKEN". Make it long and random.
	// With none, other machines get only /healthz and /readyz. An address that keeps sending wrong ones is slowed and logged.
	Token string
	// Reload answers POST /api/reload: it should read the game and call [server.Server.Reload]. The caller sees its error.
	Reload func() error
}

// Handler serves a server's admin routes, and refuses the requests that other web pages make. Any goroutine may use it.
//
// The inspector runs a room again on the request's goroutine, which calls the server's Config.Extensions.
func Handler(s *server.Server, options Options) http.Handler {
	a := &api{server: s, reloadGame: options.Reload, watchers: make(chan struct{}, maxWatchers)}
	gate := newGate(options.Token, s.Logger())

	routes := map[string]methods{
		"/metrics":                  {http.MethodGet: metrics(s)},
		"/debug/pprof/{$}":          {http.MethodGet: http.HandlerFunc(listProfiles)},
		"/debug/pprof/{profile}":    {http.MethodGet: fallible(profile)},
		"/api/rooms":                {http.MethodGet: http.HandlerFunc(a.list), http.MethodPost: fallible(a.create)},
		"/api/rooms/{room}":         {http.MethodGet: a.inRoom(a.show), http.MethodDelete: a.inRoom(closeRoom)},
		"/api/rooms/{room}/kick":    {http.MethodPost: a.inRoom(kick)},
		"/api/rooms/{room}/effects": {http.MethodPost: a.inRoom(applyEffect)},
		"/api/rooms/{room}/move":    {http.MethodPost: a.inRoom(move)},
		"/api/rooms/{room}/scene":   {http.MethodPost: a.inRoom(setScene)},
		"/api/reload":               {http.MethodPost: fallible(a.reload)},
	}
	mux := http.NewServeMux()
	paths := []string{"/healthz", "/readyz"}
	for pattern, handler := range routes {
		mux.Handle(pattern, gate.protect(handler))
		paths = append(paths, strings.TrimSuffix(pattern, "{$}"))
	}
	mux.Handle("/", gate.protect(fallible(func(_ http.ResponseWriter, r *http.Request) error {
		return failf(http.StatusNotFound, "there is no such route%s", suggest.Nearest(r.URL.Path, paths))
	})))
	mux.Handle("/healthz", methods{http.MethodGet: probe(s, false)})
	mux.Handle("/readyz", methods{http.MethodGet: probe(s, true)})
	mux.Handle("/{$}", gate.protectPage(methods{http.MethodGet: http.HandlerFunc(inspectorPage)}))
	mux.Handle("/inspect/rooms", gate.protect(methods{http.MethodGet: http.HandlerFunc(a.listings)}))
	mux.Handle("/inspect/stream", gate.protect(methods{http.MethodGet: http.HandlerFunc(a.stream)}))
	mux.Handle("/inspect/level", gate.protect(methods{http.MethodGet: fallible(a.level)}))
	return guard(mux)
}

// methods is a route. Unlike a ServeMux, it words a wrong method as the other errors are.
type methods map[string]http.Handler

func (m methods) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	method := r.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	if handler := m[method]; handler != nil {
		handler.ServeHTTP(w, r)
		return
	}
	allowed := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
	w.Header().Set("Allow", allowed)
	writeError(w, failf(http.StatusMethodNotAllowed, "this route takes only %s", allowed))
}

// probe needs no token, so it gives away no more than a word.
func probe(s *server.Server, readiness bool) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		code, word := http.StatusOK, "ok"
		if status := s.Status(); len(status.Stalled) > 0 {
			code, word = http.StatusServiceUnavailable, "stalled"
		} else if readiness && status.Draining {
			code, word = http.StatusServiceUnavailable, "draining"
		}
		writeJSON(w, code, map[string]string{"status": word})
	}
}

const maxBody = 16 << 10

// statusError is an error with the status code that reports it.
type statusError struct {
	error
	code int
}

func failf(code int, format string, args ...any) error {
	return statusError{error: fmt.Errorf(format, args...), code: code}
}

// fallible is a handler that has written nothing if it fails.
type fallible func(http.ResponseWriter, *http.Request) error

func (f fallible) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := f(w, r); err != nil {
		writeError(w, err)
	}
}

func writeError(w http.ResponseWriter, err error) {
	code := http.StatusInternalServerError
	if status, ok := errors.AsType[statusError](err); ok {
		code = status.code
	}
	writeJSON(w, code, map[string]string{"error": err.Error()})
}

func writeJSON(w http.ResponseWriter, code int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	// This fails only if the caller has gone.
	_ = json.NewEncoder(w).Encode(value)
}

// fields leads from each name that a body may have to a pointer for its value.
type fields map[string]any

// read takes an empty body for an empty object.
func (f fields) read(w http.ResponseWriter, r *http.Request) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return failf(http.StatusRequestEntityTooLarge, "the body is larger than %d bytes", maxBody)
	}
	var object map[string]json.RawMessage
	if err == nil && len(bytes.TrimSpace(body)) > 0 {
		err = json.Unmarshal(body, &object)
	}
	if err != nil {
		return failf(http.StatusBadRequest, "the body must be a JSON object: %s", plainly(err))
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if f[name] == nil {
			return failf(http.StatusBadRequest, "there is no field %q%s", name, suggest.Nearest(name, slices.Collect(maps.Keys(f))))
		}
		if err := json.Unmarshal(object[name], f[name]); err != nil {
			return failf(http.StatusBadRequest, "field %q: %s", name, plainly(err))
		}
	}
	return nil
}

// plainly leaves out the names of Go's types.
func plainly(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return "unexpected " + wrong.Value
	}
	return err.Error()
}
