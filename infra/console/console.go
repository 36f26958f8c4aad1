// Package console serves the web console: a static site that uses the public API,
// and the little that a page cannot do for itself.
//
//	/                              the site, as npm run build wrote it
//	GET  /_console/config          what the page needs to know at its start
//	POST /_console/files/{ticket}  makes an upload or an import, and sends the body there
//	/v1/...                        a deployed API, called with the user's token
package console

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Options say what the console shows. Only Dir is needed.
type Options struct {
	Dir             string   // the built site
	TileURL         string   // of map tiles, with {z}, {x} and {y}; without it maps show outlines alone
	TileAttribution string   // the credit that the tiles' provider asks for
	People          []Person // offered by the local identity picker
	Remote          *Remote  // nil when the local stack serves /v1 and /_local on the same port
}

// Person is a local identity with a name to pick it by.
type Person struct {
	Name  string `json:"name"`
	Scope string `json:"scope"`
	Sub   string `json:"sub"`
	Unit  string `json:"unit"`
}

// Handler returns the console, to be mounted at the root of a loopback server.
func Handler(o Options) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", site(o.Dir))
	mux.HandleFunc("GET /_console/config", o.serveConfig)
	mux.Handle("POST /_console/files/{ticket}", newRelay(o.Remote))
	if o.Remote != nil {
		mux.Handle("/v1/", o.Remote.proxy())
	}
	return guard(policy(o.TileURL), mux)
}

func (o Options) serveConfig(w http.ResponseWriter, _ *http.Request) {
	config := struct {
		TileURL         string   `json:"tile_url"`
		TileAttribution string   `json:"tile_attribution"`
		People          []Person `json:"people"`
		API             string   `json:"api,omitempty"`
		Scopes          []string `json:"scopes,omitempty"`
	}{TileURL: o.TileURL, TileAttribution: o.TileAttribution, People: append([]Person{}, o.People...)}
	if o.Remote != nil {
		config.API, config.Scopes = o.Remote.api.Host, o.Remote.scopes()
	}
	writeJSON(w, http.StatusOK, config)
}

const unbuilt = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tiffin</title>
<h1>The console is not built</h1>
<p>The API is running without it. To get the console, install Node.js 20 or newer, which brings npm, and run:</p>
<pre>cd infra/console &amp;&amp; npm ci &amp;&amp; npm run build</pre>
<p>Then reload this page.</p>
`

// site looks for the build on each request, so that one made later needs no restart.
func site(dir string) http.Handler {
	files := http.FileServer(http.Dir(dir))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		if _, err := os.Stat(filepath.Join(dir, "index.html")); err != nil && r.URL.Path == "/" {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, unbuilt) // the browser may have gone
			return
		}
		files.ServeHTTP(w, r)
	})
}

// policy lets a page run the site's own scripts and talk to its own origin, and no more.
// DivKit and Leaflet lay out by style attributes. Photos come from the company's hosts.
func policy(tileURL string) string {
	images := "'self' data: https: http://127.0.0.1:*"
	if tiles, err := url.Parse(strings.Replace(tileURL, "{s}", "*", 1)); err == nil && tiles.Scheme == "http" {
		images += " http://" + tiles.Host
	}
	return "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; " +
		"img-src " + images + "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}

// refuse answers in the shape of the gateway's own errors, which the page shows.
func refuse(w http.ResponseWriter, status int, message string) {
	writeJSON(w, status, map[string]string{"message": message})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the browser may have gone
}
