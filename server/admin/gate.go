package admin

import (
	"crypto/sha256"
	"crypto/subtle"
	"log/slog"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
)

// gate lets in the holders of the token, or with no token this machine.
type gate struct {
	// digest is nil with no token. Comparing digests hides the token's length too.
	digest []byte

	logger   *slog.Logger
	start    time.Time
	guesses  limit.Guesses
	warnings limit.Log
}

func newGate(token string, logger *slog.Logger) *gate {
	g := &gate{logger: logger, start: time.Now(), guesses: limit.Guesses{PerMinute: limit.DefaultGuesses}}
	if token != "" {
		digest := sha256.Sum256([]byte(token))
		g.digest = digest[:]
	}
	return g
}

func (g *gate) protect(next http.Handler) http.Handler {
	return fallible(func(w http.ResponseWriter, r *http.Request) error {
		if err := g.check(w, r); err != nil {
			return err
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func (g *gate) check(w http.ResponseWriter, r *http.Request) error {
	if g.digest == nil {
		return checkLocal(r)
	}
	if r.Header.Get("Authorization") == "" { // no guess: the inspector asks so whether it needs a token
		return challenge(w)
	}
	now := time.Since(g.start)
	turn, err := g.guesses.Begin(r.RemoteAddr, now, 0)
	if err != nil {
		g.warnings.Warn(g.logger, now, "admin request refused after too many wrong tokens", "address", r.RemoteAddr)
		seconds := int(math.Ceil((turn.At - now).Seconds()))
		w.Header().Set("Retry-After", strconv.Itoa(seconds))
		return failf(http.StatusTooManyRequests, "too many wrong tokens from this address: try again in %d s", seconds)
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	digest := sha256.Sum256([]byte(strings.TrimLeft(token, " ")))
	right := subtle.ConstantTimeCompare(digest[:], g.digest) == 1 && strings.EqualFold(scheme, "Bearer")
	g.guesses.End(turn, right)
	if !right {
		g.warnings.Warn(g.logger, now, "wrong admin token", "address", r.RemoteAddr)
		return challenge(w)
	}
	return nil
}

func challenge(w http.ResponseWriter) error {
	w.Header().Set("WWW-Authenticate", `Bearer realm="gasmirror"`)
	return failf(http.StatusUnauthorized, "the admin token is missing or wrong: send it as Authorization: Bearer TOKEN")
}

// protectPage is for the inspector's page, which holds no data and must load in order to ask for the token.
func (g *gate) protectPage(page http.Handler) http.Handler {
	if g.digest != nil {
		return page
	}
	return g.protect(page)
}

var proxyHeaders = []string{"Forwarded", "X-Forwarded-For", "X-Real-Ip", "Via"}

func checkLocal(r *http.Request) error {
	proxied := slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header.Get(name) != "" })
	switch {
	case proxied || !cameByLoopback(r):
		return failf(http.StatusForbidden, "this server has no admin token, so it answers only on a loopback address and not through a proxy")
	case !namesLoopback(r.Host):
		// A site's own name, pointed at 127.0.0.1, would otherwise count as the same origin.
		return failf(http.StatusForbidden, "this server has no admin token, so the Host must be localhost or a loopback address")
	}
	return nil
}

func cameByLoopback(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	return ok && local.IP.IsLoopback() && err == nil && peer.Addr().IsLoopback()
}

func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	// HTTP/1.0 may name no host, which no browser does.
	return host == "" || strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}

// guard keeps other web pages out. Any site that an operator visits can make
// their browser send requests to a private address.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		if fromAnotherPage(r) {
			writeError(w, failf(http.StatusForbidden, "another web page made this request: enter the address in the browser yourself"))
			return
		}
		next.ServeHTTP(w, r)
	})
}

func fromAnotherPage(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" && site != "none" && site != "same-origin" {
		return true
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return false
	}
	parsed, err := url.Parse(origin)
	return err != nil || parsed.Host == "" || !strings.EqualFold(parsed.Host, r.Host)
}
