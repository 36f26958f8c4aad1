package main

import (
	"context"

	"tiffin/shared/courier/friends"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/ident"
)

type handler struct {
	profiles *profile.Store
	graph    *friends.Store
}

func (h handler) list(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	limit, after := r.Page()
	kind := friends.List(r.OneOf("kind", "friends", "following", "followers", "requests", "blocks"))
	if err := r.Err(); err != nil {
		return httpapi.Reply{}, err
	}
	var list httpapi.List[profile.Card]
	_, err := h.profiles.Ensure(ctx, who, func(ctx context.Context, me ident.ID) error {
		cards, next, err := h.graph.Page(ctx, me, kind, after, limit)
		list = httpapi.NewList(cards, next)
		return err
	})
	return httpapi.OK(list), err
}
