package simpleweb

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const anyOrigin = "*"

// checkOrigin refuses what no browser would send, since it could never match.
func checkOrigin(origin string) error {
	if origin == anyOrigin {
		return nil
	}
	u, err := url.Parse(origin)
	if err != nil || u.Host == "" || strings.Contains(u.Host, "*") || !strings.EqualFold(origin, u.Scheme+"://"+u.Host) {
		return fmt.Errorf(`origin %q must be "*" or look like https://HOST or http://HOST:PORT, with no path or wildcard`, origin)
	}
	if u.Scheme == "http" && u.Port() == "80" || u.Scheme == "https" && u.Port() == "443" {
		return fmt.Errorf("origin %q must leave out :%s, as browsers do", origin, u.Port())
	}
	return nil
}

// allows reports whether r comes from a native client, from a page of the
// listener's own address, or from one of Origins.
func (o Options) allows(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if u, err := url.Parse(origin); origin == "" || err == nil && strings.EqualFold(u.Host, r.Host) {
		return true
	}
	return slices.ContainsFunc(o.Origins, func(allowed string) bool {
		return allowed == anyOrigin || strings.EqualFold(allowed, origin)
	})
}

// warner logs at most once a second, since strangers decide how often it is called.
type warner struct {
	log *slog.Logger

	mu   sync.Mutex
	next time.Time
}

func (w *warner) warn(message string, args ...any) {
	w.mu.Lock()
	now := time.Now()
	due := !now.Before(w.next)
	if due {
		w.next = now.Add(time.Second)
	}
	w.mu.Unlock()
	if due {
		w.log.Warn(message, args...)
	}
}

// Write takes net/http's complaints, such as a failed TLS handshake.
func (w *warner) Write(line []byte) (int, error) {
	w.warn("simpleweb: " + strings.TrimSpace(string(line)))
	return len(line), nil
}
