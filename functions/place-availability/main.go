// Command place-availability says whether a place takes an order.
package main

import (
	"tiffin/shared/place"
	"tiffin/shared/place/availability"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
)

func main() {
	env := boot.Load()
	store := place.NewStore(dynamo.New(env))
	h := handler{store, availability.New(store.Docs), env.Now}
	httpapi.Start(env, httpapi.Route{Key: "GET /v1/places/{id}/availability", Scopes: place.Scopes, Handle: h.ask})
}
