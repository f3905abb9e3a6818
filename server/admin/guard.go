package admin

import (
	"net/http"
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
