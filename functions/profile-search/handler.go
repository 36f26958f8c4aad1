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

func (h handler) search(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	limit, after := r.Page()
	prefix, ok := profile.ParseNick(r.Query.Get("nick"))
	if !ok {
		r.Reject("nick", "bad_nick", profile.NickRule)
	}
	if err := r.Err(); err != nil {
		return httpapi.Reply{}, err
	}
	var list httpapi.List[friends.Found]
	_, err := h.profiles.Ensure(ctx, who, func(ctx context.Context, me ident.ID) error {
		found, next, err := h.graph.Search(ctx, me, prefix, after, limit)
		list = httpapi.NewList(found, next)
		return err
	})
	return httpapi.OK(list), err
}
