package admin

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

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
		switch {
		case fromAnotherPage(r):
			http.Error(w, "Another web page made this request. Enter the address in the browser yourself.", http.StatusForbidden)
		case cameByLoopback(r) && !namesLoopback(r.Host):
			// A site's own name, pointed at 127.0.0.1, would otherwise count as the same origin.
			http.Error(w, "On a loopback address, the Host must be localhost or a loopback address.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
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

func cameByLoopback(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && local.IP.IsLoopback()
}

func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	// A health check in HTTP/1.0 names no host, which no browser does.
	return host == "" || strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}
