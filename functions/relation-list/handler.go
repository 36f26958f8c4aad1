package main

import (
	"context"

	"tiffin/shared/courier/friends"
	"tiffin/shared/courier/link"
	"tiffin/shared/courier/profile"
	"tiffin/shared/courier/screen"
	"tiffin/shared/courier/screen/relationcard"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/ident"
)

type handler struct {
	profiles *profile.Store
	graph    *friends.Store
	links    link.Scheme
}

func (h handler) list(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	limit, after := r.Page()
	kind := friends.List(r.OneOf("kind", "friends", "following", "followers", "requests", "blocks"))
	asCard := screen.Wanted(r)
	if err := r.Err(); err != nil {
		return httpapi.Reply{}, err
	}
	var list httpapi.List[profile.Card]
	viewer, err := h.profiles.Ensure(ctx, who, func(ctx context.Context, me ident.ID) error {
		cards, next, err := h.graph.Page(ctx, me, kind, after, limit)
		list = httpapi.NewList(cards, next)
		return err
	})
	if err == nil && asCard {
		kit := screen.Kit{Links: h.links, Locale: viewer.Locale}
		return httpapi.OK(relationcard.New(kit, kind, list.Items, screen.Paging{Limit: limit, Cursor: r.Query.Get("cursor"), Next: list.NextCursor})), nil
	}
	return httpapi.OK(list), err
}
