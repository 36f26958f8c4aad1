package main

import (
	"context"
	"time"

	"tiffin/shared/courier/feed"
	"tiffin/shared/courier/link"
	"tiffin/shared/courier/profile"
	"tiffin/shared/courier/screen"
	"tiffin/shared/courier/screen/feedcard"
	"tiffin/shared/platform/httpapi"
)

type handler struct {
	feeds *feed.Store
	links link.Scheme
	now   func() time.Time
}

type reply struct {
	httpapi.List[feed.Entry]
	Unread int `json:"unread"`
}

func (h handler) get(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	limit, after := r.Page()
	asCard := screen.Wanted(r)
	if err := r.Err(); err != nil {
		return httpapi.Reply{}, err
	}
	part, err := h.feeds.Page(ctx, who, after, limit)
	list := httpapi.NewList(part.Entries, part.Next)
	if err == nil && asCard {
		kit := screen.Kit{Links: h.links, Locale: part.Locale}
		return httpapi.OK(feedcard.New(kit, part, screen.Paging{Limit: limit, Cursor: r.Query.Get("cursor"), Next: list.NextCursor}, h.now())), nil
	}
	return httpapi.OK(reply{list, part.Unread}), err
}
