package simpleweb

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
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
// listener's own address, from a page of this machine, or from one of Origins.
func (o Options) allows(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return true
	}
	if page, err := url.Parse(origin); err == nil && (strings.EqualFold(page.Host, r.Host) || isLocalPage(page, r)) {
		return true
	}
	return slices.ContainsFunc(o.Origins, func(allowed string) bool {
		return allowed == anyOrigin || strings.EqualFold(allowed, origin)
	})
}

// isLocalPage reports whether the page, its browser and the address that it asked for are all of this
// machine, as with Unity's Build And Run, which picks a new port each time. A proxy alone is not enough.
func isLocalPage(page *url.URL, r *http.Request) bool {
	isWeb := page.Scheme == "http" || page.Scheme == "https"
	return isWeb && isLoopback(page.Host) && isLoopback(r.Host) && isLoopback(r.RemoteAddr)
}

// isLoopback takes a HOST or HOST:PORT. It asks no DNS, which a stranger's name could point here.
func isLoopback(address string) bool {
	host := strings.ToLower((&url.URL{Host: address}).Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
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
