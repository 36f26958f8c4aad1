// Package link builds the deep links of the mobile app.
package link

import (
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
