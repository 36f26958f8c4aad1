package main

import (
	"context"

	"tiffin/shared/courier"
	"tiffin/shared/courier/device"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/httpapi"
)

type handler struct {
	profiles *profile.Store
	devices  *device.Store
}

func (h handler) routes() []httpapi.Route {
	return []httpapi.Route{
		courier.Route("PUT /v1/me/devices/{device_id}", h.put),
		courier.Route("DELETE /v1/me/devices/{device_id}", h.remove),
	}
}

func (h handler) put(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	var body struct {
		Token string `json:"token"`
	}
	if err := r.Decode(&body); err != nil {
		return httpapi.Reply{}, err
	}
	return httpapi.NoContent, h.devices.Register(ctx, who, r.Path("device_id"), body.Token)
}

func (h handler) remove(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
	me, err := h.profiles.Ensure(ctx, who)
	if err != nil {
		return httpapi.Reply{}, err
	}
	return httpapi.NoContent, h.devices.Unregister(ctx, me.ID, r.Path("device_id"))
}
