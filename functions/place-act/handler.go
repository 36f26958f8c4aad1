package main

import (
	"context"

	"tiffin/shared/place"
	"tiffin/shared/platform/httpapi"
)

type handler struct{ store *place.Store }

func (h handler) route(verb string, action place.Action) httpapi.Route {
	act := func(ctx context.Context, r *httpapi.Request) (httpapi.Reply, error) {
		by, err := place.ActorOf(r.Caller)
		if err != nil {
			return httpapi.Reply{}, err
		}
		return httpapi.Accepted, h.store.Act(ctx, r.ID(), by, action)
	}
	return httpapi.Route{Key: "POST /v1/places/{id}/" + verb, Scopes: place.Scopes, Handle: act}
}
