package main

import (
	"context"

	"tiffin/shared/courier/page"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/httpapi"
)

type handler struct{ pages *page.Assembler }

func (h handler) get(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	assembled, err := h.pages.Page(ctx, who, r.ID())
	return httpapi.OK(assembled), err
}
