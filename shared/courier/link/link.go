// Package link builds the deep links of the mobile app.
package link

import (
	"net/url"

	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/ident"
)

// Scheme is the app's URL scheme.
type Scheme string

// From returns the deployment's scheme.
func From(env boot.Env) Scheme { return Scheme(env.Var("APP_SCHEME")) }

// Profile opens a courier's page.
func (s Scheme) Profile(id ident.ID) string { return string(s) + "://profile/" + id.String() }

// Feed opens the feed.
func (s Scheme) Feed() string { return string(s) + "://feed" }

// Leaderboard opens the board of the courier's region.
func (s Scheme) Leaderboard() string { return string(s) + "://leaderboard" }

// API has the app send a request with its token. It shows the card that a GET
// returns, and after any other method it reloads the card that it was showing.
func (s Scheme) API(method, path string) string {
	return string(s) + "://api?" + url.Values{"method": {method}, "path": {path}}.Encode()
}
