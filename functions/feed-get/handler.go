package main

import (
	"context"

	"tiffin/shared/courier/feed"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/httpapi"
)

type handler struct{ feeds *feed.Store }

type reply struct {
	httpapi.List[feed.Entry]
	Unread int `json:"unread"`
}

func (h handler) get(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	limit, after := r.Page()
	if err := r.Err(); err != nil {
		return httpapi.Reply{}, err
	}
	part, err := h.feeds.Page(ctx, who, after, limit)
	return httpapi.OK(reply{httpapi.NewList(part.Entries, part.Next), part.Unread}), err
}
