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

	"github.com/gasmirror/gasmirror/internal/suggest"
)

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
