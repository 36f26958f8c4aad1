package main

import (
	"context"

	"tiffin/shared/courier/account"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/ident"
)

type handler struct{ accounts *account.Accounts }

func (h handler) routes() []httpapi.Route {
	return []httpapi.Route{
		{Key: "PUT /v1/couriers", Scopes: httpapi.Staff("couriers"), Handle: h.put},
		{Key: "DELETE /v1/couriers/{id}", Scopes: httpapi.Staff("couriers"), Handle: h.erase},
	}
}

func (h handler) put(ctx context.Context, r *httpapi.Request) (httpapi.Reply, error) {
	var record account.Record
	if err := r.Decode(&record); err != nil {
		return httpapi.Reply{}, err
	}
	id, err := h.accounts.Store(ctx, record)
	return httpapi.OK(map[string]ident.ID{"id": id}), err
}

func (h handler) erase(ctx context.Context, r *httpapi.Request) (httpapi.Reply, error) {
	return httpapi.Accepted, h.accounts.Erase(ctx, r.ID())
}
