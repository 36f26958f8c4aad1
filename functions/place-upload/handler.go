package main

import (
	"context"
	"net/http"

	"tiffin/shared/place"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/upload"
)

type handler struct{ bucket blob.Bucket }

func (h handler) issue(ctx context.Context, r *httpapi.Request) (httpapi.Reply, error) {
	by, err := place.ActorOf(r.Caller)
	if err != nil {
		return httpapi.Reply{}, err
	}
	ticket, err := upload.Issue(ctx, h.bucket, by.String())
	return httpapi.Reply{Status: http.StatusCreated, Body: ticket}, err
}
