package admin

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// gate lets in the holders of the token, or with no token this machine.
type gate struct {
	// digest is nil with no token. Comparing digests hides the token's length too.
	digest []byte
}

func newGate(token string) gate {
	if token == "" {
		return gate{}
	}
	digest := sha256.Sum256([]byte(token))
	return gate{digest: digest[:]}
}

func (g gate) protect(next http.Handler) http.Handler {
	return fallible(func(w http.ResponseWriter, r *http.Request) error {
		if g.digest == nil {
			if err := checkLocal(r); err != nil {
				return err
			}
		} else if !g.opens(r) {
			w.Header().Set("WWW-Authenticate", `Bearer realm="gasmirror"`)
			return failf(http.StatusUnauthorized, "the admin token is missing or wrong: send it as Authorization: Bearer TOKEN")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// protectPage is for the inspector's page, which holds no data and must load in order to ask for the token.
func (g gate) protectPage(page http.Handler) http.Handler {
	if g.digest != nil {
		return page
	}
	return g.protect(page)
}

func (g gate) opens(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	digest := sha256.Sum256([]byte(strings.TrimLeft(token, " ")))
	return subtle.ConstantTimeCompare(digest[:], g.digest) == 1 && strings.EqualFold(scheme, "Bearer")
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
