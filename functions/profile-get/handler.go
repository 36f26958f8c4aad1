package main

import (
	"context"

	"tiffin/shared/courier/link"
	"tiffin/shared/courier/page"
	"tiffin/shared/courier/profile"
	"tiffin/shared/courier/screen"
	"tiffin/shared/courier/screen/profilecard"
	"tiffin/shared/platform/httpapi"
)

type handler struct {
	pages *page.Assembler
	links link.Scheme
}

func (h handler) get(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	asCard := screen.Wanted(r)
	if err := r.Err(); err != nil {
		return httpapi.Reply{}, err
	}
	assembled, err := h.pages.Page(ctx, who, r.ID())
	if err == nil && asCard {
		return httpapi.OK(profilecard.New(h.links, assembled)), nil
	}
	return httpapi.OK(assembled), err
}
