// Package courier is what the courier-facing functions share at their HTTP edge.
// The product itself is in the packages below it.
package courier

import (
	"context"

	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/problem"
)

// Handler serves a request from the courier with the given identity.
type Handler func(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error)

// Route returns a route that only couriers may call.
func Route(key string, handle Handler) httpapi.Route {
	return httpapi.Route{Key: key, Scopes: []string{"courier"}, Handle: func(ctx context.Context, r *httpapi.Request) (httpapi.Reply, error) {
		who := profile.Identity{Unit: r.Caller.Unit, ExternalID: r.Caller.ID}
		if len(who.Check()) > 0 {
			return httpapi.Reply{}, problem.New(problem.Forbidden, "no_identity", "The token does not say which courier of which business unit you are.")
		}
		return handle(ctx, r, who)
	}}
}
