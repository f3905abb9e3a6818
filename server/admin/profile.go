package admin

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/internal/suggest"
)

// These handlers stand in for net/http/pprof, whose import alone would publish a program's profiles on its default mux.

const maxProfileSeconds = 300

// recording is a profile that is taken over some time.
type recording struct {
	start   func(io.Writer) error
	stop    func()
	seconds int // by default
}

var recordings = map[string]recording{
	"profile": {start: pprof.StartCPUProfile, stop: pprof.StopCPUProfile, seconds: 30},
	"trace":   {start: trace.Start, stop: trace.Stop, seconds: 1},
}

func profileNames() []string {
	names := slices.Collect(maps.Keys(recordings))
	for _, p := range pprof.Profiles() {
		names = append(names, p.Name())
	}
	slices.Sort(names)
	return names
}

func listProfiles(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, map[string]any{"profiles": profileNames()})
}

func profile(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("profile")
	w.Header().Set("Content-Type", "application/octet-stream")
	if rec, ok := recordings[name]; ok {
		return rec.serve(w, r)
	}
	p := pprof.Lookup(name)
	if p == nil {
		return failf(http.StatusNotFound, "there is no profile %q%s", name, suggest.Nearest(name, profileNames()))
	}
	if r.URL.Query().Has("seconds") {
		return failf(http.StatusBadRequest, "only profile and trace take seconds: fetch this one twice, and compare with pprof -base")
	}
	debug, err := parameter(r, "debug", 0, 0, 2)
	if err != nil {
		return err
	}
	collect, err := parameter(r, "gc", 0, 0, 1)
	if err != nil {
		return err
	}
	if collect == 1 {
		runtime.GC()
	}
	if debug > 0 {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	}
	_ = p.WriteTo(w, debug) // fails only if the caller has gone
	return nil
}

func (rec recording) serve(w http.ResponseWriter, r *http.Request) error {
	seconds, err := parameter(r, "seconds", rec.seconds, 1, maxProfileSeconds)
	if err != nil {
		return err
	}
	length := time.Duration(seconds) * time.Second
	// This replaces the http.Server's deadline. A wrapped writer may not support it.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(length + writeTimeout))
	if err := rec.start(w); err != nil {
		return statusError{error: fmt.Errorf("one is being taken already: %w", err), code: http.StatusConflict}
	}
	defer rec.stop()
	select {
	case <-time.After(length):
	case <-r.Context().Done():
	}
	return nil
}

func parameter(r *http.Request, name string, standard, least, most int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return standard, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, failf(http.StatusBadRequest, "%s must be a whole number from %d to %d", name, least, most)
	}
	return n, nil
}
