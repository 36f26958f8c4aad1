package console

import (
	"net/http"
	"net/url"

	"tiffin/infra/client"
)

// guard keeps other web pages from acting with the user's token, and sets the
// headers that every reply carries.
func guard(policy string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		// Tile servers ask for a referrer, and the origin tells them nothing.
		w.Header().Set("Referrer-Policy", "strict-origin")
		if foreign(r) {
			refuse(w, http.StatusForbidden, "The console answers only its own host and origin.")
			return
		}
		next.ServeHTTP(w, r)
	})
}

// foreign reports whether r came by a name that merely resolves to loopback, or
// from another site's page. Such a page may link to the front door.
func foreign(r *http.Request) bool {
	origin, from := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	return !client.IsLoopback((&url.URL{Host: r.Host}).Hostname()) ||
		origin != "" && origin != "http://"+r.Host ||
		(from == "cross-site" || from == "same-site") && r.URL.Path != "/"
}
