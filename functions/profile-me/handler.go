package main

import (
	"context"

	"tiffin/shared/courier"
	"tiffin/shared/courier/account"
	"tiffin/shared/courier/friends"
	"tiffin/shared/courier/privacy"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/httpapi"
)

// acceptedAtOnce is how many waiting requests are accepted before the reply to going open.
// A task accepts the rest.
const acceptedAtOnce = 10

type handler struct {
	profiles *profile.Store
	accounts *account.Accounts
	graph    *friends.Graph
}

func (h handler) routes() []httpapi.Route {
	return []httpapi.Route{
		courier.Route("GET /v1/me", h.get),
		courier.Route("PATCH /v1/me", h.patch),
		courier.Route("DELETE /v1/me", h.erase),
	}
}

func (h handler) get(ctx context.Context, _ *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	me, err := h.profiles.Ensure(ctx, who)
	return httpapi.OK(account.MeOf(me)), err
}

func (h handler) patch(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	var settings account.Settings
	if err := r.Decode(&settings); err != nil {
		return httpapi.Reply{}, err
	}
	me, err := h.accounts.Configure(ctx, who, settings)
	if err == nil && settings.Privacy.Value == privacy.Open {
		_, err = h.graph.AcceptWaiting(ctx, me.ID, acceptedAtOnce)
	}
	return httpapi.OK(account.MeOf(me)), err
}

func (h handler) erase(ctx context.Context, _ *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	return httpapi.Accepted, h.accounts.EraseOwn(ctx, who)
}
